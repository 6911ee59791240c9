"""The connections, and the only place where work crosses to their threads."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Self, TypeVar

import aiosqlite

from bot.store import scrubbing, wal
from bot.store.schema import migrate
from bot.store.writing import MAX_BATCH, Batch, Job, Line, Once, Results

log = logging.getLogger(__name__)

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

BUSY_SECONDS = 10.0
CHECKPOINT_SECONDS = 1.5
"""How long a checkpoint goes on trying. No process can write during a try, so each is brief."""
_TRY_SECONDS = 0.02
PAUSE_SECONDS = 0.005
"""Between the batches of a long job, so that other changes, and other processes, get their turn."""
_MOST_READERS = 6
QUIET_TURNS = 8
"""More turns of the event loop than it takes to carry a command from the gateway's socket to `write`."""

_PRAGMAS = ("journal_mode = WAL", *wal.DURABLE, "foreign_keys = ON", "secure_delete = ON")
# Savepoints keep their journals in memory, and 16 MB of pages holds the history's indexes for busy servers.
_TUNING = ("temp_store = MEMORY", "cache_size = -16000")
_WAL_BYTES = 16_000_000
"""How far the WAL grows before a commit stops to make a checkpoint."""
_CHECKPOINT_EVERY = 1000
"""Changes. Ordinary ones fill about half of that, so no commit has to."""


def result_code(error: BaseException) -> int:
    """SQLite's primary code for an error, or 0 if it did not come from SQLite."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class Database:
    """One connection writes and others read, so that a read waits for neither an open change nor a long read."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, path: Path | None = None) -> None:
        """Given the `path`, it opens more readers when they are needed."""
        self._writer = writer
        self._readers = [reader]
        self._idle = [reader]
        self._reading = asyncio.Semaphore(_MOST_READERS)
        self._path = path
        self._file: BinaryIO | None = None
        self._waiting = Line()
        self._draining: asyncio.Task[None] | None = None
        self._catching_up: asyncio.Task[None] | None = None
        self._since_checkpoint = 0

    @classmethod
    async def open(cls, path: Path) -> Self:
        writer = await _connect(path, _prepare_writer)
        try:
            return cls(writer, await _connect(path, _prepare_reader), path)
        except BaseException:
            await writer.close()
            raise

    async def close(self) -> None:
        """Finish the changes that are waiting, then close."""
        if self._draining:
            await asyncio.wait([self._draining])
        if self._catching_up:
            await asyncio.wait([self._catching_up])
        for connection in (*self._readers, self._writer):
            await connection.close()
        if self._file:  # Only now, since closing any handle on the file drops all of this process's locks on it.
            self._file.close()

    async def read(self, work: Work[T]) -> T:
        """Run `work` against one consistent snapshot."""
        async with self._reading:
            if not self._idle and self._path:
                self._readers.append(reader := await _connect(self._path, _prepare_reader))
            else:
                reader = self._idle.pop() if self._idle else self._readers[0]
            try:
                return await _hop(reader, lambda db: _snapshot(db, work))
            finally:
                self._idle.append(reader)

    async def write_in_batches(self, batch: Work[bool]) -> None:
        """Until it says that it found nothing to do."""
        while await self.write(batch):  # noqa: ASYNC110 - each turn does a batch of the work
            await asyncio.sleep(PAUSE_SECONDS)

    async def write(self, work: Work[T], once: Once | None = None, server_id: int | None = None) -> T:
        """Run `work` all or nothing, and return after its commit. Cancelling the wait does not cancel the work.

        Work that keeps to one server's rows gives its `server_id`, and then holds up no other server for long.
        """
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.join(Job(work, once, server_id, partial(_settle, future)))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return await future

    async def checkpoint(self) -> bool:
        """Move every committed change into the main file and empty the WAL, so that no old page is left in either.

        It waits for readers, ours included. False if one, such as a backup, outlasted `CHECKPOINT_SECONDS`.
        """
        return await self._keep_trying(_checkpoint)

    async def scrub(self) -> bool:
        """Clear what deleted rows left in the gaps of pages, between changes. False if a reader held it up."""
        path = await self.read(wal.main_file)
        file = self._file = self._file or path.open("r+b", buffering=0)
        log_file, start = path.with_name(f"{path.name}-wal"), 0

        def stretch(db: sqlite3.Connection) -> bool:
            return _checkpoint(db) and scrubbing.scrub(db, file, log_file, start)

        while start < os.fstat(file.fileno()).st_size:
            if not await self._keep_trying(stretch):
                return False
            await asyncio.to_thread(os.fsync, file.fileno())
            start += scrubbing.STRETCH
        return True

    async def _keep_trying(self, attempt: Work[bool]) -> bool:
        for _ in range(round(CHECKPOINT_SECONDS / (2 * _TRY_SECONDS))):
            if await _hop(self._writer, attempt):
                return True
            await asyncio.sleep(_TRY_SECONDS)
        return False

    async def vacuum(self) -> None:
        """Rewrite the file, which clears what deleted rows left in the gaps of its pages. Changes wait meanwhile."""
        await _hop(self._writer, _vacuum)

    async def _drain(self) -> None:
        try:
            while self._waiting:
                await self._gather()
                await self._commit(jobs := self._waiting.take())
                self._since_checkpoint += len(jobs)
                if self._since_checkpoint >= _CHECKPOINT_EVERY and self._catching_up is None:
                    self._catching_up = asyncio.create_task(self._catch_up())
        finally:
            self._draining = None

    async def _catch_up(self) -> None:
        """A checkpoint that holds no change up. The writer then copies what came meanwhile, so the WAL starts over."""
        try:
            await self.read(wal.copy_beside_the_writer)
            await _hop(self._writer, wal.copy)
        except sqlite3.Error as error:
            log.warning("Could not move the WAL into the database, and will try again: %s", error)
        finally:
            self._catching_up, self._since_checkpoint = None, 0

    async def _gather(self) -> None:
        """Let commands that have already arrived join the batch. An idle loop takes these turns in microseconds.

        Started sooner, the writer's thread would only fight the event loop for the interpreter's lock.
        """
        quiet = 0
        while quiet < QUIET_TURNS and (waiting := len(self._waiting)) < MAX_BATCH:
            await asyncio.sleep(0)
            quiet = quiet + 1 if len(self._waiting) == waiting else 0

    async def _commit(self, jobs: list[Job]) -> None:
        loop = asyncio.get_running_loop()

        def announce(results: Results) -> None:
            loop.call_soon_threadsafe(self._announce, results)

        try:
            self._announce(await _hop(self._writer, lambda db: Batch(db, self._waiting, announce).run(jobs)))
        except Exception as error:  # The connection is closed.
            self._announce([(job, error) for job in jobs])

    def _announce(self, results: Results) -> None:
        for job, result in results:
            job.settle(result)
            if isinstance(result, sqlite3.Error) and result_code(result) == sqlite3.SQLITE_BUSY:
                while later := self._waiting.take():  # Or each later batch would wait as long again, in turn.
                    for each in later:
                        each.settle(result)


async def _hop(connection: aiosqlite.Connection, work: Work[T]) -> T:
    """Run a whole function on the connection's thread, for which aiosqlite has no public call."""
    result: T = await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]
    return result


async def _connect(path: Path, prepare: Work[object]) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
    connection.row_factory = sqlite3.Row
    try:
        await _hop(connection, prepare)
    except BaseException:
        await connection.close()
        raise
    return connection


def _prepare_writer(db: sqlite3.Connection) -> None:
    migrate(db)
    (page_bytes,) = db.execute("PRAGMA page_size").fetchone()
    for pragma in (*_PRAGMAS, *_TUNING, f"wal_autocheckpoint = {_WAL_BYTES // page_bytes}"):
        db.execute(f"PRAGMA {pragma}")


def _prepare_reader(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA query_only = ON")


def _vacuum(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA temp_store = FILE")  # It makes a copy of the whole database.
    try:
        db.execute("VACUUM").close()
    finally:
        db.execute("PRAGMA temp_store = MEMORY")


def _checkpoint(db: sqlite3.Connection) -> bool:
    db.execute(f"PRAGMA busy_timeout = {_TRY_SECONDS * 1000:.0f}")
    try:
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not busy
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")


def _snapshot(db: sqlite3.Connection, work: Work[T]) -> T:
    db.execute("BEGIN")
    try:
        return work(db)
    finally:
        db.rollback()


def _settle(future: asyncio.Future[Any], result: object) -> None:
    if future.done():
        return
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)


@contextmanager
def tentatively(db: sqlite3.Connection) -> Iterator[Callable[[], object]]:
    """A savepoint within a change. It is rolled back by an exception, or by calling what this yields."""
    db.execute("SAVEPOINT tentatively")
    roll_back = partial(db.execute, "ROLLBACK TO tentatively")
    try:
        yield roll_back
    except Exception:
        if db.in_transaction:
            roll_back()
        raise
    finally:
        if db.in_transaction:
            db.execute("RELEASE tentatively")
