"""Deleting a campaign, and what is no longer needed.

The work is done in short transactions, so that other tables play on. The next sweep finishes any that was cut short.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from bot.storage import wiping
from bot.storage.connection import Connection
from bot.storage.database import Database

DAY = 24 * 60 * 60
KEPT_FOR = 30 * DAY
LULL = 15 * 60
_DELETED_AT_ONCE = 100
_NO_SERVER = 0  # where a campaign belongs while it is being deleted

Posted = tuple[int, int, int]  # a board's channel, fight and message

# Its server has been without the bot since ?1, and nobody there has played since.
_ABANDONED = """
SELECT id FROM campaigns c JOIN departures d USING (guild_id) WHERE d.at <= ?1 AND NOT EXISTS (
    SELECT 1 FROM campaigns other WHERE other.guild_id = c.guild_id
    AND (SELECT at FROM log WHERE campaign_id = other.id ORDER BY seq DESC LIMIT 1) > ?1
)
"""

# A step of a fight that has been over since ?1, or one beneath it, which undo could reach only through it.
_OUT_OF_REACH = """
EXISTS (
    SELECT 1 FROM steps later JOIN fights f ON f.id = later.fight_id
    WHERE later.channel_id = steps.channel_id AND later.seq >= steps.seq AND f.status != 'running'
    AND (SELECT at FROM log WHERE channel_id = f.channel_id AND fight_id = f.id ORDER BY seq DESC LIMIT 1) <= ?1
)
"""

logger = logging.getLogger(__name__)


async def erase_campaign(database: Database, campaign: int) -> list[Posted]:
    """Returns the boards that it leaves behind."""
    posted = await database.write(_retire, campaign)
    await _delete_retired(database, campaign)
    await database.wipe_deleted()
    return posted


def posted_boards(db: Connection, where: str, value: int) -> list[Posted]:
    sql = "SELECT channel_id, id, message_id FROM fights JOIN boards ON fight_id = id WHERE message_id IS NOT NULL"
    return db.run(f"{sql} AND {where}", value)


def _retire(db: Connection, campaign: int) -> list[Posted]:
    """Takes a campaign out of play in one step, so that nobody meets it half deleted."""
    posted = posted_boards(db, "campaign_id = ?", campaign)
    db.run("DELETE FROM imports WHERE channel_id IN (SELECT id FROM channels WHERE campaign_id = ?)", campaign)
    db.run("DELETE FROM channels WHERE campaign_id = ?", campaign)
    db.run("DELETE FROM fights WHERE campaign_id = ? AND status = 'running'", campaign)
    db.run("UPDATE campaigns SET guild_id = ?, gms = '[]' WHERE id = ?", _NO_SERVER, campaign)
    return posted


async def _delete_retired(database: Database, campaign: int) -> None:
    for table in ("log", "steps", "fights", "records"):
        await _delete(database, table, "campaign_id = ?1", campaign)
    await database.write(Connection.run, "DELETE FROM campaigns WHERE id = ?", campaign)
    await database.write(wiping.ask)


async def _delete(database: Database, table: str, where: str, value: int) -> None:
    """Each row is looked at again as it goes, in case it has come back into use."""
    found = await database.long_read(Connection.run, f"SELECT rowid FROM {table} WHERE {where} ORDER BY rowid", value)
    for at in range(0, len(found), _DELETED_AT_ONCE):
        rows = ", ".join(str(row) for (row,) in found[at : at + _DELETED_AT_ONCE])
        await database.write(Connection.run, f"DELETE FROM {table} WHERE rowid IN ({rows}) AND {where}", value)


def note_departure(db: Connection, guild: int, now: int) -> None:
    db.run("INSERT OR REPLACE INTO departures VALUES (?, ?)", guild, now)


def cancel_departure(db: Connection, guild: int) -> None:
    db.run("DELETE FROM departures WHERE guild_id = ?", guild)


async def note_use(database: Database, guild: int) -> None:
    """Someone on a server without the bot has used its commands, so that server's 30 days start again."""
    with _surviving("Noting that a server is in use"):
        if await database.read(Connection.run, "SELECT 1 FROM departures WHERE guild_id = ?", guild):
            await database.write(cancel_departure, guild)


async def sweep(database: Database, present: set[int], now: int) -> None:
    """Deletes what has expired. `present` holds every server that has the bot, even those in an outage."""
    long_ago = now - KEPT_FOR
    with _surviving("Looking for abandoned campaigns"):
        await database.write(_note_absences, present, now)
        for (campaign,) in await database.long_read(Connection.run, _ABANDONED, long_ago):
            await database.write(_retire_if_abandoned, campaign, long_ago)
    with _surviving("Deleting campaigns"):
        sql = "SELECT id FROM campaigns WHERE guild_id = ?"
        for (campaign,) in await database.read(Connection.run, sql, _NO_SERVER):
            with _surviving(f"Deleting campaign {campaign}"):
                await _delete_retired(database, campaign)
    for table, where, before in (
        ("imports", "at <= ?1", now - DAY),
        ("log", "campaign_id IS NULL AND at <= ?1", long_ago),
        ("steps", _OUT_OF_REACH, long_ago),
    ):
        with _surviving(f"Deleting from {table}"):
            await _delete(database, table, where, before)
    with _surviving("Wiping what was deleted"):
        await database.wipe_in_a_lull(now - LULL)
        await database.wipe_deleted()


def _note_absences(db: Connection, present: set[int], now: int) -> None:
    absent = {guild for (guild,) in db.run("SELECT DISTINCT guild_id FROM campaigns")} - present - {_NO_SERVER}
    for (guild,) in db.run("SELECT guild_id FROM departures"):
        if guild not in absent:
            cancel_departure(db, guild)
    db.executemany("INSERT OR IGNORE INTO departures VALUES (?, ?)", [(guild, now) for guild in absent])


def _retire_if_abandoned(db: Connection, campaign: int, since: int) -> None:
    if db.run(f"{_ABANDONED} AND id = ?2", since, campaign):
        _retire(db, campaign)


@contextmanager
def _surviving(chore: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        logger.exception("%s failed, and will be tried again", chore)
