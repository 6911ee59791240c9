"""Copying the WAL into the main file while changes go on."""

import sqlite3
from contextlib import closing
from pathlib import Path

DURABLE = ("synchronous = FULL", "fullfsync = ON")
"""For any connection that writes or copies. A plain fsync on macOS stops short of the disk."""


def main_file(db: sqlite3.Connection) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()["file"])


def copy(db: sqlite3.Connection) -> None:
    """As much as no reader still needs. It waits for nobody."""
    db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def copy_beside_the_writer(reader: sqlite3.Connection) -> None:
    """`reader` is in a transaction, and its snapshot is what makes this safe.

    Before 3.51.3, SQLite can lose pages if a commit restarts the WAL as another connection begins to copy it. A
    snapshot that reads from the WAL prevents the restart, and one that does not prevents the copy.
    """
    reader.execute("SELECT 1 FROM meta").fetchone()
    with closing(sqlite3.connect(main_file(reader), isolation_level=None)) as db:
        for pragma in DURABLE:
            db.execute(f"PRAGMA {pragma}")
        copy(db)
