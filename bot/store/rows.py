"""Rows that changes touch, and that undo can therefore put back."""

import sqlite3
from functools import cache
from operator import itemgetter
from typing import ClassVar, Protocol

_IDENTITY = ("party_id", "owner_id", "borrower_id", "channel_id", "name", "name_key", "chosen", "deleted_at")
_IN_PLAY = ("dying_serial", "offers", "format", "sheet")

UNDOABLE = {
    "parties": ("setup",),
    "characters": (*_IDENTITY, *_IN_PLAY),
    "tables": ("play",),
    "drafts": ("token", "updated_at", "state"),
    "attempts": ("count",),
    "creatures": ("name", "level", "format", "sheet"),
}
"""The columns that a change can alter, by table. Each table also has `id` and `revision`."""


class Record(Protocol):
    kind: ClassVar[str]
    """A key of UNDOABLE."""

    @property
    def id(self) -> int: ...

    def columns(self) -> dict[str, object]: ...


class _Update:
    def __init__(self, kind: str, names: tuple[str, ...], unchanged: tuple[str, ...] = ()) -> None:
        setting = ", ".join(f"{name} = ?" for name in (*names, "revision"))
        self._sql = f"UPDATE {kind} SET {setting} WHERE id = ?" + "".join(f" AND {name} IS ?" for name in unchanged)
        bound = [*names, "revision", "id", *unchanged]
        self._in_order = itemgetter(*bound)  # sqlite3 is slow to bind by name.

    def run(self, db: sqlite3.Connection, values: dict[str, object]) -> int:
        return db.execute(self._sql, self._in_order(values)).rowcount


_UPDATE = {kind: _Update(kind, names) for kind, names in UNDOABLE.items()}
_UPDATE_IN_PLAY = _Update("characters", _IN_PLAY, unchanged=_IDENTITY)
"""SQLite rewrites the indexes on every column that is set, even to its old value. Most changes need none of that."""


@cache
def _insert(table: str, *names: str) -> str:
    return f"INSERT INTO {table} (id, {', '.join(names)}) VALUES (NULL, {', '.join('?' * len(names))})"


def insert(db: sqlite3.Connection, table: str, **columns: object) -> int:
    return db.execute(_insert(table, *columns), tuple(columns.values())).lastrowid or 0


def update(db: sqlite3.Connection, record: Record, revision: int) -> None:
    values = {**record.columns(), "id": record.id, "revision": revision}
    if record.kind != "characters" or not _UPDATE_IN_PLAY.run(db, values):
        _UPDATE[record.kind].run(db, values)
