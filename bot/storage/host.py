"""Small facts about the bot itself, and imports that await their confirmation."""

from bot.rules.refusal import Refusal
from bot.storage.database import Connection


def recall(db: Connection, key: str) -> str | None:
    rows = db.run("SELECT value FROM meta WHERE key = ?", key)
    return rows[0][0] if rows else None


def remember(db: Connection, key: str, value: str) -> None:
    db.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)


def hold_import(db: Connection, channel: int, user: int, preview: int, at: int, contents: bytes) -> None:
    db.run("INSERT OR REPLACE INTO imports VALUES (?, ?, ?, ?, ?)", channel, user, preview, at, contents)


def take_import(db: Connection, channel: int, user: int, preview: int) -> bytes:
    where = "WHERE (channel_id, user_id, id) = (?, ?, ?)"
    rows = db.run(f"SELECT contents FROM imports {where}", channel, user, preview)
    if not rows:
        raise Refusal("That preview has been used, replaced or has expired. Run /morale import again.")
    db.run(f"DELETE FROM imports {where}", channel, user, preview)
    return bytes(rows[0][0])
