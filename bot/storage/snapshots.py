"""Each channel's undo stack: what its latest actions changed, as it was before."""

from typing import NamedTuple

from pydantic_core import from_json, to_json

from bot.storage.database import Connection
from bot.storage.packing import pack, unpack
from bot.storage.state import Row


class Step(NamedTuple):
    """An action that can be undone."""

    action_id: int
    campaign_id: int
    channel_id: int
    encounter_id: int | None  # if it changed one
    author_id: int | None
    public: bool


class Replaced(NamedTuple):
    before: Row
    deleted: bool


class Snapshot(NamedTuple):
    version: int | None  # the encounter's; None if the action started it
    state: str | None
    records: list[Replaced]


def push(db: Connection, step: Step, snapshot: Snapshot) -> None:
    db.run(
        "INSERT INTO snapshots VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *step,
        snapshot.version,
        snapshot.state and pack(snapshot.state.encode()),
        pack(to_json(snapshot.records)) if snapshot.records else None,
    )


def stack(db: Connection, channel: int, campaign: int | None) -> list[tuple[Step, int | None, bool]]:
    """Newest first: each step, its encounter's guest GM, and whether it changed any record."""
    rows = db.run(
        """
        SELECT s.action_id, s.campaign_id, s.channel_id, s.encounter_id, s.author_id, s.public,
            e.guest_id, s.records IS NOT NULL
        FROM snapshots s LEFT JOIN encounters e ON e.id = s.encounter_id
        WHERE s.channel_id = ? AND s.campaign_id = ? ORDER BY s.seq DESC
        """,
        channel,
        campaign,
    )
    return [(Step._make(row[:6]), row[6], row[7]) for row in rows]


def pop(db: Connection, step: Step) -> Snapshot:
    where, values = "WHERE channel_id = ? AND action_id = ?", (step.channel_id, step.action_id)
    ((version, state, records),) = db.run(f"SELECT version, state, records FROM snapshots {where}", *values)
    db.run(f"DELETE FROM snapshots {where}", *values)
    replaced = from_json(unpack(records)) if records else []
    return Snapshot(version, state and unpack(state).decode(), [Replaced(Row(*r), d) for r, d in replaced])
