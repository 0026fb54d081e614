"""Fights, each as one row of JSON."""

from typing import Literal, NamedTuple

from bot.storage.connection import Connection

Status = Literal["running", "ended", "undone"]


class StoredFight(NamedTuple):
    id: int
    campaign_id: int
    channel_id: int
    ruleset: str
    guest_id: int | None
    status: Status
    version: int  # the action that last wrote it
    state: bytes


def add(db: Connection, fight: StoredFight) -> None:
    db.run("INSERT INTO fights VALUES (?, ?, ?, ?, ?, ?, ?, CAST(? AS TEXT))", *fight)


def save(db: Connection, fight: int, version: int, state: bytes) -> None:
    db.run("UPDATE fights SET version = ?, state = CAST(? AS TEXT) WHERE id = ?", version, state, fight)


def set_status(db: Connection, fight: int, status: Status) -> None:
    db.run("UPDATE fights SET status = ? WHERE id = ?", status, fight)


def set_guest(db: Connection, fight: int, guest: int | None) -> None:
    db.run("UPDATE fights SET guest_id = ? WHERE id = ?", guest, fight)


def latest(db: Connection, channel: int) -> int | None:
    rows = db.run("SELECT id FROM fights WHERE channel_id = ? AND status != 'undone' ORDER BY id DESC LIMIT 1", channel)
    return rows[0][0] if rows else None
