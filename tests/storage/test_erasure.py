"""The sweep deletes what has expired, and nothing that is in use."""

import sqlite3

import pytest

from bot.storage import erasure, files, wiping
from bot.storage.connection import Connection
from bot.storage.erasure import DAY

TABLES = ("campaigns", "channels", "records", "fights", "boards", "log", "steps")


@pytest.fixture
async def played(club):
    await club.gm("bean character", name="Mira", level=7)
    await club.gm("bean start")
    club.sql("UPDATE log SET at = 0")
    return club


async def sweep(club, day, *, present=False):
    await erasure.sweep(club.env.bot.service.database, {club.guild.id} if present else set(), day * DAY)
    return {table for table in TABLES if club.sql(f"SELECT * FROM {table}")}


async def play(club, day, person, command, **options):
    assert not (await person(command, **options)).refused
    club.sql("UPDATE log SET at = ? WHERE seq = (SELECT max(seq) FROM log)", day * DAY)


async def test_a_servers_data_goes_30_days_after_the_bot_does(played):
    for day, present in [(0, False), (29, True), (40, False), (69, False)]:
        assert await sweep(played, day, present=present) == set(TABLES)
    assert await sweep(played, 70) == set()


async def test_play_anywhere_on_a_server_without_the_bot_keeps_all_of_its_campaigns(played):
    await sweep(played, 0)
    await play(played, 29, played.alice.at(played.guild.create_text_channel("other")), "morale gm")
    await sweep(played, 58)
    assert played.sql("SELECT count(*) FROM campaigns") == [(2,)]
    assert await sweep(played, 59) == set()


async def test_a_mere_look_starts_the_30_days_again(played):
    await sweep(played, 0)
    await erasure.note_use(played.env.bot.service.database, played.guild.id)
    assert [await sweep(played, day) for day in (30, 59, 60)] == [set(TABLES), set(TABLES), set()]


async def test_a_campaign_that_is_played_during_the_sweep_stays(played, monkeypatch):
    database = played.env.bot.service.database
    await sweep(played, 0)
    long_read = database.long_read

    async def interrupted(*arguments):
        found = await long_read(*arguments)
        played.sql("UPDATE log SET at = ?", 30 * DAY)
        return found

    monkeypatch.setattr(database, "long_read", interrupted)
    assert await sweep(played, 30) == set(TABLES)


async def test_an_error_stops_only_its_own_chore_and_the_next_sweep_finishes_it(played, caplog):
    await sweep(played, 0)
    played.sql("INSERT INTO imports VALUES (1, 1, 1, 0, '')")
    played.sql("CREATE TRIGGER fault BEFORE DELETE ON records BEGIN SELECT raise(ABORT, 'damaged'); END")
    assert "records" in await sweep(played, 30)
    assert "damaged" in caplog.text
    assert played.sql("SELECT * FROM imports") == []
    played.sql("DROP TRIGGER fault")
    assert await sweep(played, 31) == set()


async def test_undo_steps_go_30_days_after_their_fight_ends(played):
    gm, thread = played.gm, played.gm.at(played.thread("aside"))
    await play(played, 0, thread, "bean start")
    await play(played, 10, gm, "morale end")
    await play(played, 11, gm, "bean character", name="Brom", level=2)
    await sweep(played, 39, present=True)
    assert played.sql("SELECT count(*) FROM steps") == [(5,)]
    await sweep(played, 40, present=True)
    assert [(await person("morale undo")).refused for person in (thread, gm, gm)] == [False, False, True]
    assert "The fight" in await gm("morale log")


async def test_a_database_too_large_to_rebuild_in_play_is_wiped_once_nobody_is_playing(played):
    database = played.env.bot.service.database
    await database.write(Connection.run, "PRAGMA secure_delete = OFF")
    large = "INSERT INTO meta VALUES ('large', 'Zedekiah' || hex(zeroblob(?)))"
    await database.write(Connection.run, large, wiping.MOST_BYTES_IN_PLAY)
    await database.write(Connection.run, "DELETE FROM meta WHERE key = 'large'")
    await database.write(wiping.ask)
    for now, stays in ((erasure.LULL - 1, True), (erasure.LULL, False)):
        await erasure.sweep(database, {played.guild.id}, now)
        assert (b"Zedekiah" in played.path.read_bytes()) is stays


def test_a_database_too_large_to_rebuild_in_play_is_wiped_at_the_next_start(tmp_path):
    path = tmp_path / "mettle.db"
    files.prepare(path, files.migrations())
    database = sqlite3.connect(path, isolation_level=None)
    database.execute("PRAGMA secure_delete = OFF")
    database.execute("INSERT INTO meta VALUES ('large', 'Zedekiah' || hex(zeroblob(?)))", (wiping.MOST_BYTES_IN_PLAY,))
    database.execute("DELETE FROM meta")
    wiping.ask(database)
    assert wiping.wipe_in_play(database)
    database.close()
    assert b"Zedekiah" in path.read_bytes()
    files.prepare(path, files.migrations())
    assert b"Zedekiah" not in path.read_bytes()
