"""The database as a file: creating, migrating, backing up and restoring it."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

APPLICATION_ID = 0x4D54544C  # "MTTL"
OWNER_ONLY = 0o600


class DatabaseRefused(Exception):
    """The file was left untouched. The text says why."""


def migrations() -> list[str]:
    scripts = sorted((files("bot.storage") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def prepare(path: Path, scripts: list[str]) -> None:
    """Creates the database or brings it up to date, backing it up first."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(OWNER_ONLY)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = _version(connection, path, len(scripts))
        for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
            if file.exists():
                file.chmod(OWNER_ONLY)
        if 0 < version < len(scripts):
            _copy(connection, _unused(path, f"v{version}"))
        connection.execute("PRAGMA journal_mode = WAL")
        if pending := "\n".join(scripts[version:]):
            stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(scripts)};"
            connection.executescript(f"BEGIN IMMEDIATE; {pending}\n{stamp} COMMIT;")


def backup(database: Path, target: Path) -> None:
    """Copies a database, even while a bot is writing to it."""
    if target.exists():
        raise DatabaseRefused(f"{target} already exists. Name a new file.")
    with closing(_open_existing(database)) as source:
        _copy(source, target)


def restore(saved: Path, database: Path) -> Path | None:
    """Replaces a database with a backup. Returns where the replaced data was kept."""
    with closing(_open_existing(saved)) as source:
        if not _version(source, saved, len(migrations())) or source.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise DatabaseRefused(f"{saved} is empty or damaged.")
        if saved.resolve() == database.resolve():
            raise DatabaseRefused(f"{saved} is the database itself. Name a backup.")
        _require_idle(database)
        kept = _unused(database, "replaced") if database.exists() else None
        # Moved, not copied: a database that needs restoring may not open.
        for suffix in ("", "-wal", "-shm"):
            if (file := Path(f"{database}{suffix}")).exists():
                file.rename(f"{kept or _unused(database, 'replaced')}{suffix}")
        _copy(source, database)
    return kept


def _require_idle(path: Path) -> None:
    if not path.exists():
        return
    try:
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK;")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise DatabaseRefused(f"{path} is in use. Stop the bot first.") from error


def _open_existing(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise DatabaseRefused(f"There is no database at {path}.")
    return sqlite3.connect(path)


def _version(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    version, application, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if application != APPLICATION_ID and (tables or version):
        raise DatabaseRefused(f"{path} is not a Mettle database.")
    if version > newest:
        raise DatabaseRefused(f"{path} was written by a newer Mettle. Upgrade, or restore an older backup.")
    return int(version)


def _copy(source: sqlite3.Connection, target: Path) -> None:
    """Writes beside the target first, so that a failure leaves nothing that looks like a backup."""
    partial = _unused(target, "partial")
    partial.touch(OWNER_ONLY)
    try:
        with closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.rename(target)
    finally:
        partial.unlink(missing_ok=True)


def _unused(path: Path, label: str) -> Path:
    number = 1
    while (candidate := Path(f"{path}.{label}-{number}.bak")).exists():
        number += 1
    return candidate
