"""Small facts about the bot itself, and imports that await their confirmation."""

from bot.storage.database import Connection


async def recall(db: Connection, key: str) -> str | None:
    rows = await db.run("SELECT value FROM meta WHERE key = ?", key)
    return rows[0][0] if rows else None


async def remember(db: Connection, key: str, value: str) -> None:
    await db.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)


async def hold_import(db: Connection, channel: int, user: int, preview: int, at: int, contents: bytes) -> None:
    await db.run("INSERT OR REPLACE INTO imports VALUES (?, ?, ?, ?, ?)", channel, user, preview, at, contents)


async def take_import(db: Connection, channel: int, user: int, preview: int) -> bytes | None:
    where = "WHERE (channel_id, user_id, id) = (?, ?, ?)"
    rows = await db.run(f"SELECT contents FROM imports {where}", channel, user, preview)
    await db.run(f"DELETE FROM imports {where}", channel, user, preview)
    return rows[0][0] if rows else None
