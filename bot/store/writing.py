"""What the writer's thread does: changes in shared transactions, where a long one gives way to other servers'.

SQLite has one writer, and a change is all or nothing. So a change that gives way is rolled back while the others
commit, and its statements so far are then run again. That is quick: nearly all of its time went on working them out.
"""

import re
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Set
from typing import Any, NamedTuple, cast

MAX_BATCH = 32
"""Enough to share the cost of a commit, and few enough that none of them waits long for it."""
TURN_SECONDS = 0.025
"""How long a change works before it gives way."""

_NEW_ROW = re.compile(r"INSERT INTO (\w+) \(id, ")
"""As `rows.insert` writes it, which is the only source of ids."""


class Replayed(Exception):
    """This interaction has been acted on already."""


class Once(NamedTuple):
    interaction_id: int
    at: int


class Job(NamedTuple):
    work: Callable[[sqlite3.Connection], Any]
    once: Once | None
    server_id: int | None
    """None if it may reach any server. Then it neither gives way nor is let through."""
    settle: Callable[[object], None]
    """Given its result or its exception, on the event loop."""


Results = list[tuple[Job, object]]


class Line:
    """The jobs that are waiting. Both threads use it."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._jobs)

    def join(self, job: Job) -> None:
        with self._lock:
            self._jobs.append(job)

    def put_back(self, jobs: list[Job]) -> None:
        with self._lock:
            self._jobs[:0] = jobs

    def take(self, paused: Set[int | None] = frozenset()) -> list[Job]:
        """The first batch, but for the jobs of these servers."""
        with self._lock:
            taken: list[Job] = []
            left: list[Job] = []
            for job in self._jobs:
                (left if len(taken) == MAX_BATCH or job.server_id in paused else taken).append(job)
            self._jobs = left
        return taken


class Batch:
    """Changes that waited together share one commit, each in its own savepoint."""

    def __init__(
        self,
        db: sqlite3.Connection,
        line: Line,
        announce: Callable[[Results], object],
        paused: Set[int | None] = frozenset(),
    ) -> None:
        """`announce` takes the results that are committed before the batch is over."""
        self._db, self._line, self._announce, self._paused = db, line, announce, paused
        self._jobs: list[Job] = []
        self._done: Results = []

    def run(self, jobs: list[Job]) -> Results:
        self._jobs = list(jobs)
        try:
            try:
                self._db.execute("BEGIN IMMEDIATE")
                while self._jobs:
                    result = self._savepoint(self._jobs[0])
                    self._done.append((self._jobs.pop(0), result))
                self._db.execute("COMMIT")
            finally:
                self._db.rollback()
        except Exception as error:
            return [(job, error) for job in (*(job for job, _ in self._done), *self._jobs)]
        return self._done

    def _begin(self, once: Once | None) -> bool:
        """False for a replay. The mark is outside the savepoint, so that a refused interaction stays refused."""
        if once and not self._db.execute("INSERT OR IGNORE INTO interactions (id, at) VALUES (?, ?)", once).rowcount:
            return False
        self._db.execute("SAVEPOINT change")
        return True

    def _savepoint(self, job: Job) -> object:
        db = self._db
        if not self._begin(job.once):
            return Replayed()
        try:
            result = job.work(db if job.server_id is None else cast("sqlite3.Connection", _Noting(db, self._give_way)))
        except Exception as error:
            if not db.in_transaction:  # SQLite gave up the whole transaction, as it may on a full disk.
                raise
            db.execute("ROLLBACK TO change")
            result = error
        db.execute("RELEASE change")
        return result

    def _give_way(self, so_far: "_Noting") -> None:
        """The server's other changes stay in line, so it finds its rows as it left them."""
        db, job = self._db, self._jobs[0]
        paused = self._paused | {None, job.server_id}
        self._line.put_back(self._jobs[1:])
        del self._jobs[1:]
        others = self._line.take(paused)
        if not others and not self._done:
            return
        try:
            db.execute("ROLLBACK TO change")
            if job.once:
                db.execute("DELETE FROM interactions WHERE id = ?", (job.once.interaction_id,))
            so_far.reserve_ids()
            db.execute("COMMIT")
            self._announce(self._done)
            self._done, waiting, others = [], others, []
            self._announce(Batch(db, self._line, self._announce, paused).run(waiting))
            db.execute("BEGIN IMMEDIATE")
            self._begin(job.once)
            so_far.run_again()
        except BaseException:
            self._line.put_back(others)
            db.rollback()
            raise


class _Noting:
    """A connection that notes what one change writes, and has it give way between statements."""

    def __init__(self, db: sqlite3.Connection, give_way: Callable[["_Noting"], None]) -> None:
        self._db, self._give_way = db, give_way
        self._written: list[tuple[str, Any, int, int | None]] = []
        self._until = time.monotonic() + TURN_SECONDS

    def __getattr__(self, name: str) -> object:
        return getattr(self._db, name)

    def execute(self, sql: str, values: Any = ()) -> sqlite3.Cursor:  # noqa: ANN401
        if time.monotonic() >= self._until:
            self._give_way(self)
            self._until = time.monotonic() + TURN_SECONDS
        cursor = self._db.execute(sql, values)
        if cursor.description is None:
            self._written.append((sql, values, cursor.rowcount, cursor.lastrowid))
        return cursor

    def executemany(self, sql: str, each_values: Iterable[object]) -> None:
        for values in each_values:
            self.execute(sql, values)

    def reserve_ids(self) -> None:
        """They are in its lines and buttons already, so nobody else may be given them."""
        new_rows = ((_NEW_ROW.match(sql), row_id) for sql, _, _, row_id in self._written)
        for table, row_id in sorted({(found[1], row_id) for found, row_id in new_rows if found}):
            sql = "INSERT INTO sqlite_sequence SELECT ?1, 0 WHERE ?1 NOT IN (SELECT name FROM sqlite_sequence)"
            self._db.execute(sql, (table,))
            self._db.execute("UPDATE sqlite_sequence SET seq = ?2 WHERE name = ?1 AND seq < ?2", (table, row_id))

    def run_again(self) -> None:
        for sql, values, rows, row_id in self._written:
            same = sql.replace("VALUES (NULL,", f"VALUES ({row_id},") if _NEW_ROW.match(sql) else sql
            if self._db.execute(same, values).rowcount != rows:
                error = sqlite3.OperationalError("another process's expiry or erasure reached the same rows")
                error.sqlite_errorcode = sqlite3.SQLITE_BUSY
                raise error
