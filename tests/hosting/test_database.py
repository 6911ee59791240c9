"""The store's own promises."""

import asyncio
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from bot.store import database as module
from bot.store import meta
from bot.store.database import Database


@pytest.fixture
async def database(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "BUSY_SECONDS", 1.0)
    opened = await Database.open(tmp_path / "breather.db")
    yield opened
    await opened.close()


async def test_a_checkpoint_waits_out_our_own_reader_and_empties_the_wal(database, tmp_path):
    reading = threading.Event()

    def slow_read(db):
        meta.get(db, "name")
        reading.set()
        time.sleep(0.2)

    await database.write(lambda db: meta.put(db, "name", "Merisiel"))
    read = asyncio.create_task(database.read(slow_read))
    await asyncio.to_thread(reading.wait)
    await database.write(lambda db: db.execute("DELETE FROM meta").rowcount)
    assert await database.checkpoint()
    await read
    assert (tmp_path / "breather.db-wal").stat().st_size == 0
    assert b"Merisiel" not in (tmp_path / "breather.db").read_bytes()


async def test_a_checkpoint_reports_a_reader_that_outlasts_it(database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "breather.db", isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM meta").fetchall()
        await database.write(lambda db: meta.put(db, "name", "Merisiel"))
        assert not await database.checkpoint()
    assert await database.checkpoint()
