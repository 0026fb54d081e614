"""Small facts about the bot itself."""

from bot.storage.connection import Connection


def recall(db: Connection, key: str) -> str | None:
    rows = db.run("SELECT value FROM meta WHERE key = ?", key)
    return rows[0][0] if rows else None


def remember(db: Connection, key: str, value: str) -> None:
    db.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)
