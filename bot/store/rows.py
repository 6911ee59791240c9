"""Rows that changes touch, and that undo can therefore put back."""

import sqlite3
from typing import ClassVar, Protocol

UNDOABLE = {
    "parties": ("setup",),
    "characters": (
        "party_id",
        "owner_id",
        "channel_id",
        "name",
        "name_key",
        "chosen",
        "dying_serial",
        "deleted_at",
        "offers",
        "format",
        "sheet",
    ),
    "tables": ("play",),
    "drafts": ("token", "updated_at", "state"),
    "attempts": ("count",),
}
"""The columns that a change can alter, by table. Each table also has `id` and `revision`."""


class Record(Protocol):
    kind: ClassVar[str]
    """A key of UNDOABLE."""

    @property
    def id(self) -> int: ...

    def columns(self) -> dict[str, object]: ...


_UPDATE = {
    kind: f"UPDATE {kind} SET {', '.join(f'{name} = :{name}' for name in (*names, 'revision'))} WHERE id = :id"
    for kind, names in UNDOABLE.items()
}


def insert(db: sqlite3.Connection, table: str, **columns: object) -> int:
    sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    return db.execute(sql, tuple(columns.values())).lastrowid or 0


def update(db: sqlite3.Connection, record: Record, revision: int) -> None:
    db.execute(_UPDATE[record.kind], {**record.columns(), "id": record.id, "revision": revision})
