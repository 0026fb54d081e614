"""Writes that share a commit don't share a fate, and none waits for ever."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.storage import writes
from bot.storage.connection import Connection
from bot.storage.database import Database
from bot.storage.writes import StorageTrouble


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "mettle.db")
    create = "CREATE TABLE notes (id INTEGER PRIMARY KEY, body, about REFERENCES notes DEFERRABLE INITIALLY DEFERRED)"
    await database.write(Connection.run, create)
    yield database
    await database.close()


def note(db, number):
    db.run("INSERT INTO notes (id) VALUES (?)", number)
    return number


async def noted(database):
    return [number for (number,) in await database.read(Connection.run, "SELECT id FROM notes")]


def fill_the_disk(db):
    db.run("PRAGMA max_page_count = 100")
    db.run("INSERT INTO notes (body) VALUES (zeroblob(1000000))")


class Panic(BaseException):
    pass


def panic(_):
    raise Panic


@pytest.mark.parametrize(
    ("fail", "error"),
    [
        (lambda db: db.run("SELECT json_extract('{', '$.a')"), sqlite3.OperationalError),
        (lambda db: db.run("SELECT CAST(x'ff' AS TEXT)"), sqlite3.OperationalError),
        (lambda db: db.run("INSERT OR ROLLBACK INTO notes (id) VALUES (99)"), sqlite3.IntegrityError),
        (lambda db: db.run("UPDATE notes SET about = -1 WHERE id = 99"), sqlite3.IntegrityError),
        (fill_the_disk, StorageTrouble),
        (lambda _: next(iter(())), RuntimeError),
        (panic, Panic),
    ],
    ids=["damaged JSON", "damaged text", "rolls all back", "fails the commit", "too large", "StopIteration", "panic"],
)
async def test_a_failing_write_spares_the_rest_of_its_commit(database, fail, error):
    def spoiled(db, _):
        note(db, 99)
        fail(db)

    all_are_waiting = threading.Event()
    busy = database.write(lambda _: all_are_waiting.wait(10))
    shared = (database.write(spoiled if number == 5 else note, number) for number in range(20))
    together = asyncio.gather(busy, *shared, return_exceptions=True)
    asyncio.get_running_loop().call_soon(all_are_waiting.set)
    _, *results = await asyncio.wait_for(together, 10)
    assert isinstance(results.pop(5), error)
    assert results == await noted(database) == [number for number in range(20) if number != 5]


async def test_a_read_that_raises_stop_iteration_returns(database):
    with pytest.raises(RuntimeError):
        await asyncio.wait_for(database.read(lambda _: next(iter(()))), 10)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(writes, "LOCK_PATIENCE_SECONDS", 1)


async def test_under_a_lock_each_write_has_its_own_patience(impatient, database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "mettle.db", isolation_level=None)) as intruder:
        intruder.execute("BEGIN EXCLUSIVE")
        early = [asyncio.create_task(database.write(note, number)) for number in range(200)]
        await asyncio.sleep(0.9)
        late = asyncio.create_task(database.write(note, 200))
        await asyncio.wait(early[:1])
        await asyncio.sleep(0.1)
    results = await asyncio.gather(*early, return_exceptions=True)
    assert {type(result) for result in results} == {StorageTrouble}
    assert [await late] == await noted(database) == [200]
