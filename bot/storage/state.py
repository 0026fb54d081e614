"""Campaigns, their records and their encounters."""

import json
from typing import Literal, NamedTuple

from bot.storage.database import Connection

Status = Literal["running", "ended", "undone"]


class Encounter(NamedTuple):
    id: int
    campaign_id: int
    channel_id: int
    ruleset: str
    guest_id: int | None
    status: Status
    version: int
    state: str


class Row(NamedTuple):
    """One record. A body of None stands for its absence."""

    shelf: str
    key: str
    place: int = 0
    version: int = 0
    body: str | None = None


class Place(NamedTuple):
    """What a channel holds."""

    campaign_id: int | None
    home: str | None
    gms: list[int]
    campaign: Row
    entries: int  # on all its rosters
    encounter: Encounter | None
    action_is_logged: bool

    @property
    def encounter_id(self) -> int | None:
        return self.encounter.id if self.encounter else None

    @property
    def guest(self) -> int | None:
        return self.encounter.guest_id if self.encounter else None


# An encounter keeps the campaign that it began in. Otherwise a channel has its own, or its parent's.
_PLACE = """
SELECT c.id, c.home, c.gms, r.version, r.body, EXISTS (SELECT 1 FROM log WHERE id = ?4),
    (SELECT count(*) FROM records WHERE campaign_id = c.id AND shelf > ''), e.*
FROM (SELECT 1)
LEFT JOIN encounters e
    ON e.id = coalesce(?3, (SELECT id FROM encounters WHERE channel_id = ?1 AND status = 'running'))
    AND e.channel_id = ?1
LEFT JOIN campaigns c ON c.id = coalesce(
    e.campaign_id, (SELECT campaign_id FROM channels WHERE id = ?1), (SELECT campaign_id FROM channels WHERE id = ?2)
)
LEFT JOIN records r ON (r.campaign_id, r.shelf, r.key) = (c.id, '', '')
"""


def load_place(
    db: Connection, channel: int, parent: int | None = None, encounter: int | None = None, action: int | None = None
) -> Place:
    """The channel's running encounter, or the one asked for, and its campaign."""
    (row,) = db.run(_PLACE, channel, parent, encounter, action)
    campaign_id, home, gms, version, body, logged, entries, *found = row
    campaign = Row("", "", 0, version or 0, body)
    fight = Encounter(*found) if found[0] else None
    return Place(campaign_id, home, json.loads(gms or "[]"), campaign, entries, fight, logged)


def load_records(db: Connection, campaign: int | None, shelf: str | None = None) -> list[Row]:
    """A shelf's records in the order added, or every shelf's."""
    rows = db.run(
        "SELECT shelf, key, place, version, body FROM records WHERE campaign_id = ?1 AND shelf = coalesce(?2, shelf)",
        campaign,
        shelf,
    )
    return sorted(map(Row._make, rows), key=lambda row: (row.shelf, row.place))


def record_versions(db: Connection, campaign: int) -> dict[tuple[str, str], int]:
    rows = db.run("SELECT shelf, key, version FROM records WHERE campaign_id = ?", campaign)
    return {(shelf, key): version for shelf, key, version in rows}


def save_records(db: Connection, campaign: int, rows: list[Row]) -> None:
    if not rows:
        return
    db.executemany(
        "DELETE FROM records WHERE (campaign_id, shelf, key) = (?, ?, ?)",
        [(campaign, row.shelf, row.key) for row in rows if row.body is None],
    )
    db.executemany(
        "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (campaign_id, shelf, key) "
        "DO UPDATE SET place = excluded.place, version = excluded.version, body = excluded.body",
        [(campaign, *row) for row in rows if row.body is not None],
    )


def add_encounter(db: Connection, encounter: Encounter) -> None:
    db.run("INSERT INTO encounters VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *encounter)


def save_state(db: Connection, encounter: int, version: int, state: str) -> None:
    db.run("UPDATE encounters SET version = ?, state = ? WHERE id = ?", version, state, encounter)


def set_status(db: Connection, encounter: int, status: Status) -> None:
    db.run("UPDATE encounters SET status = ? WHERE id = ?", status, encounter)


def set_guest(db: Connection, encounter: int, guest: int | None) -> None:
    db.run("UPDATE encounters SET guest_id = ? WHERE id = ?", guest, encounter)


def latest_encounter(db: Connection, channel: int) -> int | None:
    rows = db.run(
        "SELECT id FROM encounters WHERE channel_id = ? AND status != 'undone' ORDER BY id DESC LIMIT 1", channel
    )
    return rows[0][0] if rows else None


def add_campaign(db: Connection, campaign: int, guild: int, channel: int, home: str) -> None:
    db.run("INSERT INTO campaigns (id, guild_id, home) VALUES (?, ?, ?)", campaign, guild, home)
    link_channel(db, channel, campaign)


def link_channel(db: Connection, channel: int, campaign: int) -> None:
    db.run("INSERT OR REPLACE INTO channels VALUES (?, ?)", channel, campaign)


def linked_channels(db: Connection, campaign: int | None) -> list[int]:
    return [channel for (channel,) in db.run("SELECT id FROM channels WHERE campaign_id = ?", campaign)]


def set_gms(db: Connection, campaign: int, gms: list[int]) -> None:
    db.run("UPDATE campaigns SET gms = ? WHERE id = ?", json.dumps(gms), campaign)


def campaigns_run_by(db: Connection, guild: int | None, user: int) -> list[tuple[int, str]]:
    """Each one's id and name."""
    return db.run(
        """
        SELECT c.id, coalesce(json_extract(r.body, '$.name'), c.home) FROM campaigns c
        LEFT JOIN records r ON (r.campaign_id, r.shelf, r.key) = (c.id, '', '')
        WHERE c.guild_id = ? AND ? IN (SELECT value FROM json_each(c.gms)) ORDER BY c.id
        """,
        guild,
        user,
    )
