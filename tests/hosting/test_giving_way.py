"""A long change lets other servers' changes through, and is still all or nothing."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.rules.errors import Refusal
from bot.store import meta, rows, writing
from bot.store.database import Database, tentatively
from tests.hosting.databases import query


@pytest.fixture
async def database(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "TURN_SECONDS", 0)
    opened = await Database.open(tmp_path / "breather.db")
    yield opened
    await opened.close()


def note(db, at):
    return rows.insert(db, "erasures", at=at)


async def interrupted(database, first, rest, *others, once=None):
    """The results of a change of server 1, and of the `(work, server)` that arrive between its two halves."""
    halfway, go_on = threading.Event(), threading.Event()

    def long(db):
        made = first(db)
        halfway.set()
        go_on.wait(30)
        return made, rest(db)

    writes = [asyncio.create_task(database.write(long, once=once, server_id=1))]
    await asyncio.to_thread(halfway.wait, 30)
    writes += [asyncio.create_task(database.write(work, server_id=server)) for work, server in others]
    await asyncio.sleep(0)
    go_on.set()
    return await asyncio.gather(*writes, return_exceptions=True)


async def test_only_other_servers_pass_and_they_see_nothing_of_it_and_take_none_of_its_ids(database, tmp_path):
    def first(db):
        kept = note(db, 10)
        with tentatively(db) as roll_back:
            note(db, 99)
            roll_back()
        return kept

    def rest(db):
        note(db, 11)
        return query(tmp_path / "breather.db", "SELECT at FROM erasures")

    def count(db):
        return db.execute("SELECT count(*) FROM erasures").fetchone()[0]

    others = (count, 1), (count, None), (lambda db: (count(db), note(db, 20)), 2)
    assert await interrupted(database, first, rest, *others) == [(1, [(20,)]), 3, 3, (0, 3)]
    assert query(tmp_path / "breather.db", "SELECT id, at FROM erasures") == [(1, 10), (3, 20), (4, 11)]


async def test_one_that_is_refused_after_giving_way_leaves_nothing(database, tmp_path):
    def rest(db):
        note(db, 11)
        raise Refusal("No.")

    refused, _ = await interrupted(database, lambda db: note(db, 10), rest, (lambda db: note(db, 20), 2))
    assert isinstance(refused, Refusal)
    assert query(tmp_path / "breather.db", "SELECT at FROM erasures") == [(20,)]


async def test_its_interaction_counts_as_seen_only_once_it_is_over(database, tmp_path):
    """Otherwise one that a kill cut off would be ignored when Discord delivers it again."""

    def seen(_):
        return query(tmp_path / "breather.db", "SELECT id FROM interactions")

    def rest(db):
        note(db, 11)
        raise Refusal("No.")

    once = writing.Once(interaction_id=7, at=0)
    _, meanwhile = await interrupted(database, lambda db: note(db, 10), rest, (seen, 2), once=once)
    assert meanwhile == []
    with pytest.raises(writing.Replayed):
        await database.write(lambda db: note(db, 12), once=once, server_id=1)


async def test_one_whose_rows_have_gone_meanwhile_changes_nothing(database, tmp_path):
    await database.write(lambda db: meta.put(db, "row", "old"))
    failed, _ = await interrupted(
        database,
        lambda db: db.execute("UPDATE meta SET value = 'new'").rowcount,
        lambda db: note(db, 11),
        (lambda db: meta.delete(db, "row"), 2),
    )
    assert failed.sqlite_errorcode == sqlite3.SQLITE_BUSY
    assert query(tmp_path / "breather.db", "SELECT * FROM erasures") == []


async def test_a_long_read_holds_up_no_other(database):
    go_on = threading.Event()
    long = asyncio.create_task(database.read(lambda _: go_on.wait(30)))
    await asyncio.sleep(0)
    await database.read(lambda _: go_on.set())
    assert await long


async def test_scrubbing_among_changes_harms_nothing_and_waits_for_a_reader(database, tmp_path, monkeypatch):
    def churn(db, turn):
        for number in range(turn, 3000, 7):
            meta.put(db, f"key {number * 7919 % 3001}", f"{turn}" * (number % 1500))

    async def churning():
        for turn in range(1, 20):
            await database.write(lambda db, turn=turn: churn(db, turn))

    def contents():
        return query(tmp_path / "breather.db", "SELECT * FROM meta")

    await database.write(lambda db: churn(db, 0))
    await asyncio.gather(churning(), database.scrub(), database.scrub())
    before = contents()
    assert await database.scrub()
    assert contents() == before
    assert query(tmp_path / "breather.db", "PRAGMA integrity_check") == [("ok",)]

    monkeypatch.setattr("bot.store.database.CHECKPOINT_SECONDS", 0.1)
    with closing(sqlite3.connect(tmp_path / "breather.db", isolation_level=None)) as backup:
        backup.execute("BEGIN").execute("SELECT count(*) FROM meta").fetchall()
        await database.write(lambda db: meta.put(db, "later", "1"))
        assert not await database.scrub()
