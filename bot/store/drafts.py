"""Unfinished characters, and the count of each member's attempts at rolling one."""

import sqlite3
from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, slots=True)
class StoredDraft:
    kind: ClassVar[str] = "drafts"

    id: int
    token: int
    updated_at: int
    state: str | None
    revision: int

    def columns(self) -> dict[str, object]:
        return {"token": self.token, "updated_at": self.updated_at, "state": self.state}


@dataclass(frozen=True, slots=True)
class Attempts:
    kind: ClassVar[str] = "attempts"

    id: int
    count: int

    def columns(self) -> dict[str, object]:
        return {"count": self.count}


def get(db: sqlite3.Connection, party_id: int, member_id: int, builder: str) -> StoredDraft | None:
    sql = """SELECT id, token, updated_at, state, revision FROM drafts
        WHERE party_id = ? AND member_id = ? AND builder = ?"""
    row = db.execute(sql, (party_id, member_id, builder)).fetchone()
    return StoredDraft(*row) if row else None


def get_or_create(db: sqlite3.Connection, party_id: int, member_id: int, builder: str) -> StoredDraft:
    if stored := get(db, party_id, member_id, builder):
        return stored
    db.execute("INSERT INTO drafts (party_id, member_id, builder) VALUES (?, ?, ?)", (party_id, member_id, builder))
    return get_or_create(db, party_id, member_id, builder)


def attempts(db: sqlite3.Connection, party_id: int, member_id: int) -> Attempts:
    db.execute("INSERT OR IGNORE INTO attempts (party_id, member_id) VALUES (?, ?)", (party_id, member_id))
    sql = "SELECT id, count FROM attempts WHERE party_id = ? AND member_id = ?"
    return Attempts(*db.execute(sql, (party_id, member_id)).fetchone())
