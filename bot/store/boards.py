"""Where each party's live boards are posted."""

import sqlite3
from typing import NamedTuple


class Board(NamedTuple):
    party_id: int
    channel_id: int
    message_id: int
    gm_told: bool = False
    """A GM has been told that it cannot be edited."""


def of_party(db: sqlite3.Connection, party_id: int) -> list[Board]:
    sql = "SELECT party_id, channel_id, message_id, gm_told FROM boards WHERE party_id = ?"
    return [Board(*row) for row in db.execute(sql, (party_id,))]


def put(db: sqlite3.Connection, board: Board) -> None:
    """A channel has one board, so a new one takes over from the old."""
    db.execute("INSERT OR REPLACE INTO boards (party_id, channel_id, message_id, gm_told) VALUES (?, ?, ?, ?)", board)


def set_told(db: sqlite3.Connection, board: Board) -> None:
    db.execute("UPDATE boards SET gm_told = ?4 WHERE party_id = ?1 AND channel_id = ?2 AND message_id = ?3", board)


def delete(db: sqlite3.Connection, board: Board) -> None:
    db.execute("DELETE FROM boards WHERE party_id = ? AND channel_id = ? AND message_id = ?", board[:3])
