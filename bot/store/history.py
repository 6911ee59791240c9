"""Changes, and the before-images that undo them."""

import sqlite3
from typing import Literal, NamedTuple

from bot.store import rows

State = Literal["undoable", "gm-undoable", "undone", "expired", "final"]

NOBODY = 0
"""Stands for a member whose data has been erased."""

MEMBERS = "members"
"""The kind of touch that records a mention of a member, so that it can be found and erased."""


class Entry(NamedTuple):
    id: int
    party_id: int
    member_id: int
    at: int
    state: State
    lines: list[str]


class Touch(NamedTuple):
    kind: str
    row_id: int
    image: str | None


def _image(names: tuple[str, ...]) -> str:
    return f"json_object({', '.join(f'{name!r}, {name}' for name in (*names, 'revision'))})"


def _from_image(names: tuple[str, ...]) -> str:
    return ", ".join(f"{name} = json_extract(:image, '$.{name}')" for name in (*names, "revision"))


_KEEP_IMAGE = {
    kind: f"INSERT OR IGNORE INTO touches SELECT ?, '{kind}', id, {_image(names)} FROM {kind} WHERE id = ?"
    for kind, names in rows.UNDOABLE.items()
}
_RESTORE = {kind: f"UPDATE {kind} SET {_from_image(names)} WHERE id = :id" for kind, names in rows.UNDOABLE.items()}


def begin(db: sqlite3.Connection, party_id: int, member_id: int, at: int) -> int:
    return rows.insert(db, "changes", party_id=party_id, member_id=member_id, at=at)


def finish(db: sqlite3.Connection, change_id: int, state: State, lines: list[str]) -> None:
    db.execute("UPDATE changes SET state = ?, lines = ? WHERE id = ?", (state, "\n".join(lines), change_id))


def keep_image(db: sqlite3.Connection, change_id: int, record: rows.Record) -> None:
    """Copy the row as it stands, unless this change has copied it already."""
    db.execute(_KEEP_IMAGE[record.kind], (change_id, record.id))


def mention(db: sqlite3.Connection, change_id: int, kind: str, row_id: int) -> None:
    """Record that a change's lines name a character or a member, without making that part of the undo."""
    db.execute("INSERT OR IGNORE INTO touches VALUES (?, ?, ?, NULL)", (change_id, kind, row_id))


def restore(db: sqlite3.Connection, change_id: int) -> None:
    """Put back every row that the change touched. Raises IntegrityError if a name has been taken since."""
    for touch in touches(db, change_id):
        if touch.image:
            db.execute(_RESTORE[touch.kind], {"image": touch.image, "id": touch.row_id})
    db.execute("UPDATE changes SET state = 'undone' WHERE id = ?", (change_id,))
    db.execute("UPDATE touches SET image = NULL WHERE change_id = ?", (change_id,))


def touches(db: sqlite3.Connection, change_id: int) -> list[Touch]:
    return [
        Touch(*row) for row in db.execute("SELECT kind, row_id, image FROM touches WHERE change_id = ?", (change_id,))
    ]


def revision(db: sqlite3.Connection, touch: Touch) -> int | None:
    """The latest change to the touched row, or None if the row is gone."""
    row = db.execute(f"SELECT revision FROM {touch.kind} WHERE id = ?", (touch.row_id,)).fetchone()
    return int(row["revision"]) if row else None


def following(db: sqlite3.Connection, change_id: int, touch: Touch) -> int | None:
    """The next change to the same row that still stands."""
    sql = """SELECT change_id FROM touches
        WHERE kind = ? AND row_id = ? AND change_id > ? AND image IS NOT NULL ORDER BY change_id LIMIT 1"""
    row = db.execute(sql, (touch.kind, touch.row_id, change_id)).fetchone()
    return int(row["change_id"]) if row else None


def _entries(db: sqlite3.Connection, sql: str, *values: object) -> list[Entry]:
    return [
        Entry(row["id"], row["party_id"], row["member_id"], row["at"], row["state"], row["lines"].split("\n"))
        for row in db.execute(sql, values)
    ]


def get(db: sqlite3.Connection, party_id: int, change_id: int) -> Entry | None:
    return next(iter(_entries(db, "SELECT * FROM changes WHERE id = ? AND party_id = ?", change_id, party_id)), None)


def latest_by(db: sqlite3.Connection, party_id: int, member_id: int) -> Entry | None:
    """The member's latest change that still stands."""
    sql = """SELECT * FROM changes WHERE party_id = ? AND member_id = ? AND state IN ('undoable', 'gm-undoable')
        ORDER BY id DESC LIMIT 1"""
    return next(iter(_entries(db, sql, party_id, member_id)), None)


def of_party(db: sqlite3.Connection, party_id: int, before: int, most: int) -> list[Entry]:
    sql = "SELECT * FROM changes WHERE party_id = ? AND id < ? ORDER BY id DESC LIMIT ?"
    return _entries(db, sql, party_id, before, most)


def concerning(db: sqlite3.Connection, party_id: int, member_id: int) -> list[Entry]:
    """The member's own changes, and those that name them or a character of theirs. Oldest first."""
    sql = f"""SELECT * FROM changes WHERE +party_id = ?1 AND id IN (
            SELECT id FROM changes WHERE party_id = ?1 AND member_id = ?2
            UNION SELECT change_id FROM touches WHERE kind = '{MEMBERS}' AND row_id = ?2
            UNION SELECT change_id FROM touches
                WHERE kind = 'characters' AND row_id IN (SELECT id FROM characters WHERE owner_id = ?2)
        ) ORDER BY id"""
    return _entries(db, sql, party_id, member_id)


def of_character(db: sqlite3.Connection, party_id: int, character_id: int, before: int, most: int) -> list[Entry]:
    sql = """SELECT changes.* FROM touches CROSS JOIN changes ON changes.id = change_id
        WHERE kind = 'characters' AND row_id = ? AND change_id < ? AND party_id = ? ORDER BY change_id DESC LIMIT ?"""
    return _entries(db, sql, character_id, before, party_id, most)
