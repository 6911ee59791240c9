"""Bringing a database file up to this release's schema."""

import sqlite3
from importlib.resources import files


class UnusableDatabase(Exception):
    """The file cannot be used as it is. The message says why."""


def migrations() -> list[str]:
    folder = files(__package__).joinpath("migrations")
    return [script.read_text(encoding="utf-8") for script in sorted(folder.iterdir(), key=lambda each: each.name)]


def migrate(db: sqlite3.Connection) -> None:
    """Apply each missing migration, all or nothing. Call this before turning foreign keys on."""
    scripts = migrations()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > len(scripts):
        raise UnusableDatabase("it was written by a newer Breather; upgrade Breather or restore a backup")
    for number, script in enumerate(scripts[version:], start=version + 1):
        db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")
