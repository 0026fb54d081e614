"""Compression for the log, undo snapshots and pending imports."""

import zlib
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from pydantic_core import from_json, to_json

_APART = b"\0"  # no JSON holds it
# Up to these sizes, compressing takes longer than storing. The log is kept for good, and a snapshot for 50 actions.
_SHORT_ENTRY_BYTES = 256
_SHORT_SNAPSHOT_BYTES = 2000

unpack = zlib.decompress


def pack(data: bytes) -> bytes:
    return _packed([data], is_short=len(data) <= _SHORT_ENTRY_BYTES)


def pack_texts(head: Any, texts: Sequence[bytes] = ()) -> bytes:
    """Texts that are JSON already aren't quoted again, and a whole campaign of them is never joined in memory."""
    parts = chain([start := to_json(head)], (_APART + text for text in texts))
    return _packed(parts, is_short=len(start) + sum(map(len, texts)) <= _SHORT_SNAPSHOT_BYTES)


def unpack_texts(blob: bytes) -> tuple[Any, list[bytes]]:
    head, *texts = unpack(blob).split(_APART)
    return from_json(head), texts


def _packed(parts: Iterable[bytes], *, is_short: bool) -> bytes:
    # zlib's default tables take longer to clear than a small fight takes to compress. Level 0 only stores.
    packer = zlib.compressobj(0, wbits=10, memLevel=3) if is_short else zlib.compressobj(1, wbits=12, memLevel=5)
    return b"".join([*map(packer.compress, parts), packer.flush()])
