"""Deleting a user's data, a campaign, and what is no longer needed.

The work is done in short transactions, so that other tables play on. Running any of it again finishes it.
"""

import zlib
from typing import Any

from pydantic_core import from_json, to_json

from bot.rules.model import without_users
from bot.storage import state
from bot.storage.database import Connection, Database
from bot.storage.log import FAST

DAY = 24 * 60 * 60
KEPT_FOR = 30 * DAY
_BATCH = 200


async def erase_campaign(database: Database, campaign: int) -> None:
    await _delete_log(database, "campaign_id = ?", campaign)
    async with database.transaction() as db:
        await db.run(
            "DELETE FROM imports WHERE channel_id IN (SELECT id FROM channels WHERE campaign_id = ?)", campaign
        )
        await db.run("DELETE FROM snapshots WHERE campaign_id = ?", campaign)
        await db.run("DELETE FROM campaigns WHERE id = ?", campaign)


async def _delete_log(database: Database, where: str, *values: int) -> None:
    while True:
        async with database.transaction() as db:
            await db.run(f"DELETE FROM log WHERE seq IN (SELECT seq FROM log WHERE {where} LIMIT {_BATCH})", *values)
            if await db.run("SELECT changes()") == [(0,)]:
                return


async def erase_user(database: Database, user: int) -> None:
    """Deletes the fights and loose rolls that were theirs alone, and their id and name everywhere else."""
    mention = str(user)
    async with database.long_read() as db:
        fights = await db.run("SELECT channel_id, id FROM encounters WHERE guest_id = ?", user)
        entries = await db.run("SELECT seq FROM log WHERE user_id = ? OR instr(players, ?)", user, mention)
        encounters = await db.run("SELECT id FROM encounters WHERE instr(state, ?)", mention)
        campaigns = await db.run(
            "SELECT id FROM campaigns WHERE instr(gms, ?1) UNION SELECT campaign_id FROM records WHERE instr(body, ?1) "
            "UNION SELECT campaign_id FROM log WHERE user_id = ?2 OR instr(players, ?1) "
            "UNION SELECT campaign_id FROM encounters WHERE instr(state, ?1)",
            mention,
            user,
        )
        snapshots = await db.run(
            "SELECT seq FROM snapshots WHERE campaign_id IN (SELECT value FROM json_each(?))",
            to_json([campaign for (campaign,) in campaigns]).decode(),
        )
    for channel, fight in fights:
        await _erase_encounter(database, channel, fight)
    for scrub, rows in (
        (_scrub_snapshot, snapshots),
        (_scrub_encounter, encounters),
        (_scrub_campaign, campaigns),
        (_scrub_entry, entries),
    ):
        for at in range(0, len(rows), 10):
            async with database.transaction() as db:
                for (key,) in rows[at : at + 10]:
                    await scrub(db, key, user)
    async with database.transaction() as db:
        await db.run("DELETE FROM imports WHERE user_id = ?", user)


async def _erase_encounter(database: Database, channel: int, encounter: int) -> None:
    # Its secrets must not outlive it, or they would fall to the campaign's GMs.
    async with database.transaction() as db:
        where = "channel_id = ?1 AND encounter_id = ?2"
        await db.run(
            f"DELETE FROM snapshots WHERE channel_id = ?1 AND action_id IN (SELECT id FROM log WHERE {where})",
            channel,
            encounter,
        )
        await db.run(f"DELETE FROM log WHERE {where}", channel, encounter)
        await db.run("DELETE FROM encounters WHERE id = ?", encounter)


def _scrubbed(body: Any, user: int) -> Any:
    """JSON text without the user's id. Text that no longer reads loses just the digits."""
    if not body or str(user) not in body:
        return body
    try:
        return to_json(without_users(from_json(body), lambda other: other == user)).decode()
    except ValueError:
        return body.replace(str(user), "0")


def _repacked(blob: bytes | None, user: int) -> bytes | None:
    return blob and zlib.compress(_scrubbed(zlib.decompress(blob).decode(), user).encode(), FAST)


async def _scrub_entry(db: Connection, seq: int, user: int) -> None:
    await db.run("DELETE FROM log WHERE seq = ? AND user_id = ? AND campaign_id IS NULL", seq, user)
    await db.run("UPDATE log SET user_id = NULL, user_name = NULL WHERE seq = ? AND user_id = ?", seq, user)
    for players, events in await db.run(
        "SELECT players, events FROM log WHERE seq = ? AND instr(players, ?)", seq, str(user)
    ):
        others = " ".join(player for player in players.split() if player != str(user))
        await db.run("UPDATE log SET players = ?, events = ? WHERE seq = ?", others, _repacked(events, user), seq)


async def _scrub_encounter(db: Connection, encounter: int, user: int) -> None:
    for (body,) in await db.run("SELECT state FROM encounters WHERE id = ?", encounter):
        await db.run("UPDATE encounters SET state = ? WHERE id = ?", _scrubbed(body, user), encounter)
    await db.run("UPDATE boards SET version = -1 WHERE encounter_id = ?", encounter)  # so that it is redrawn


async def _scrub_campaign(db: Connection, campaign: int, user: int) -> None:
    for (gms,) in await db.run("SELECT gms FROM campaigns WHERE id = ?", campaign):
        await state.set_gms(db, campaign, [gm for gm in from_json(gms) if gm != user])
    rows = [row for row in await state.load_records(db, campaign) if str(user) in (row.body or "")]
    await state.save_records(db, campaign, [row._replace(body=_scrubbed(row.body, user)) for row in rows])


async def _scrub_snapshot(db: Connection, seq: int, user: int) -> None:
    for fight, records in await db.run("SELECT state, records FROM snapshots WHERE seq = ?", seq):
        if records:
            replaced = from_json(zlib.decompress(records))
            scrubbed = [([*row[:-1], _scrubbed(row[-1], user)], deleted) for row, deleted in replaced]
            records = zlib.compress(to_json(scrubbed), FAST)
        await db.run(
            "UPDATE snapshots SET state = ?, records = ?, author_id = nullif(author_id, ?) WHERE seq = ?",
            _repacked(fight, user),
            records,
            user,
            seq,
        )


async def note_departure(database: Database, guild: int, now: int) -> None:
    async with database.transaction() as db:
        await db.run("INSERT OR REPLACE INTO departures VALUES (?, ?)", guild, now)


async def cancel_departure(database: Database, guild: int) -> None:
    async with database.transaction() as db:
        await db.run("DELETE FROM departures WHERE guild_id = ?", guild)


async def sweep(database: Database, present: set[int], now: int) -> None:
    """Deletes what has expired. `present` holds every server that has the bot, even those in an outage."""
    here = to_json(sorted(present)).decode()
    async with database.transaction() as db:
        await db.run("DELETE FROM departures WHERE guild_id IN (SELECT value FROM json_each(?))", here)
        await db.run(
            "INSERT OR IGNORE INTO departures SELECT DISTINCT guild_id, ? FROM campaigns "
            "WHERE guild_id NOT IN (SELECT value FROM json_each(?))",
            now,
            here,
        )
        await db.run("DELETE FROM departures WHERE guild_id NOT IN (SELECT guild_id FROM campaigns)")
        await db.run("DELETE FROM imports WHERE at <= ?", now - DAY)
        expired = await db.run(
            "SELECT id FROM campaigns JOIN departures USING (guild_id) WHERE at <= ?", now - KEPT_FOR
        )
    for (campaign,) in expired:
        await erase_campaign(database, campaign)
    await _delete_log(database, "campaign_id IS NULL AND at <= ?", now - KEPT_FOR)
