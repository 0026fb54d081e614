"""The open database: one writer behind a lock, and a reader that never waits for it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from sqlite3 import SQLITE_BUSY, SQLITE_FULL, SQLITE_IOERR, OperationalError
from typing import Any

import aiosqlite

from bot.rules.refusal import Refusal
from bot.storage import files

LOCK_PATIENCE_SECONDS = 10


class StorageTrouble(Refusal):
    """The database can't take a write just now. The host should hear of it."""


class Connection:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.raw = connection

    @classmethod
    async def open(cls, path: Path, *, writes: bool) -> "Connection":
        raw = await aiosqlite.connect(path, isolation_level=None, timeout=LOCK_PATIENCE_SECONDS)
        await raw.executescript(
            f"PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA query_only = {not writes};"
            "PRAGMA journal_size_limit = 16777216;"
        )
        return cls(raw)

    async def run(self, sql: str, *parameters: Any) -> list[Any]:
        """One statement and its rows, in one trip to SQLite's thread."""
        return list(await self.raw.execute_fetchall(sql, parameters))

    async def run_many(self, sql: str, rows: list[tuple[Any, ...]]) -> None:
        if rows:
            await self.raw.executemany(sql, rows)


class Database:
    def __init__(self, path: Path, writer: Connection, reader: Connection) -> None:
        self.reader = reader
        self._path = path
        self._writer = writer
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        files.prepare(path, files.migrations())
        return cls(path, await Connection.open(path, writes=True), await Connection.open(path, writes=False))

    async def close(self) -> None:
        async with self._lock:
            await self.reader.raw.close()
            await self._writer.raw.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """Commits, or changes nothing. Never await Discord inside one."""
        async with self._lock:
            try:
                await self._writer.run("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.raw.commit()
            except BaseException as error:
                await self._writer.raw.rollback()
                code = error.sqlite_errorcode & 0xFF if isinstance(error, OperationalError) else None
                if code == SQLITE_BUSY:
                    raise StorageTrouble("The database is busy, so nothing changed. Try again shortly.") from error
                if code in (SQLITE_FULL, SQLITE_IOERR):
                    raise StorageTrouble(
                        "That couldn't be saved, so nothing changed. Tell the bot's host that its disk may be full."
                    ) from error
                raise

    @asynccontextmanager
    async def long_read(self) -> AsyncIterator[Connection]:
        """A consistent view on a connection of its own, for reads that would hold up autocomplete."""
        connection = await Connection.open(self._path, writes=False)
        try:
            await connection.run("BEGIN")
            yield connection
        finally:
            await connection.raw.close()
