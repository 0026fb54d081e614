"""The open database: one writer, and a reader that never waits for it."""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiosqlite

from bot.rules.refusal import Refusal
from bot.storage import files

LOCK_PATIENCE_SECONDS = 10
MOST_IN_A_COMMIT = 32

P = ParamSpec("P")
T = TypeVar("T")


class StorageTrouble(Refusal):
    """The database can't take a write just now. The host should hear of it."""


class Connection(sqlite3.Connection):
    def run(self, sql: str, *parameters: Any) -> list[Any]:
        return self.execute(sql, parameters).fetchall()


Work = Callable[Concatenate[Connection, P], T]


class _Lane(aiosqlite.Connection):
    """A connection whose thread takes whole transactions, one after another.

    So they can't interleave or await Discord, and each costs one trip to the thread, not one a statement.
    """

    def __init__(self, path: Path, *, writes: bool) -> None:
        def connect() -> Connection:
            db = Connection(path, isolation_level=None, timeout=LOCK_PATIENCE_SECONDS)
            db.executescript(
                f"PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA query_only = {not writes};"
                "PRAGMA journal_size_limit = 16777216; PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON;"
            )
            return db

        super().__init__(connect, iter_chunk_size=64)
        self._begin = "BEGIN IMMEDIATE" if writes else "BEGIN"

    async def transact(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        def transaction(db: Connection) -> T:
            with db:  # commits, or rolls back
                db.execute(self._begin)
                return work(db, *args, **kwargs)

        result: T = await self._execute(transaction, self._conn)  # type: ignore[no-untyped-call]
        return result


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._writer = _Lane(path, writes=True)
        self._reader = _Lane(path, writes=False)
        self._waiting: list[tuple[Callable[[Connection], Any], asyncio.Future[Any]]] = []
        self._committer: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> "Database":
        files.prepare(path, files.migrations())
        database = cls(path)
        await database._writer
        await database._reader
        return database

    async def close(self) -> None:
        if self._committer:
            await self._committer
        await self._reader.close()
        await self._writer.close()

    async def write(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Commits all of `work`, or none of it, and only then returns."""
        committed: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((lambda db: work(db, *args, **kwargs), committed))
        self._committer = self._committer or asyncio.create_task(self._commit_waiting())
        return await committed

    async def _commit_waiting(self) -> None:
        """Writes that arrive while the disk is busy share the next commit."""
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:MOST_IN_A_COMMIT], self._waiting[MOST_IN_A_COMMIT:]
                try:
                    results = await self._writer.transact(_attempt_each, [work for work, _ in batch])
                except Exception as error:
                    results = [_explained(error) for _ in batch]
                for (_, committed), result in zip(batch, results, strict=True):
                    if not committed.cancelled():
                        (committed.set_exception if isinstance(result, Exception) else committed.set_result)(result)
        finally:
            self._committer = None

    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._reader.transact(work, *args, **kwargs)

    async def long_read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Reads on a connection of its own, so as not to hold up autocomplete."""
        lane = _Lane(self._path, writes=False)
        async with lane:
            return await lane.transact(work, *args, **kwargs)


def _attempt_each(db: Connection, works: list[Callable[[Connection], Any]]) -> list[Any]:
    """Each one's result, or the error for which it alone was rolled back."""
    results = []
    for work in works:
        db.execute("SAVEPOINT work")
        try:
            results.append(work(db))
        except sqlite3.OperationalError:
            raise  # SQLite may have rolled back the whole transaction
        except Exception as error:
            db.execute("ROLLBACK TO work")
            results.append(error)
        db.execute("RELEASE work")
    return results


def _explained(error: Exception) -> Exception:
    code = error.sqlite_errorcode & 0xFF if isinstance(error, sqlite3.OperationalError) else None
    if code == sqlite3.SQLITE_BUSY:
        trouble = StorageTrouble("The database is busy, so nothing changed. Try again shortly.")
    elif code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        trouble = StorageTrouble("That couldn't be saved, so nothing changed. Tell the host that the disk may be full.")
    else:
        return error
    trouble.__cause__ = error
    return trouble
