"""How long things are kept, and removing them afterwards."""

import asyncio
from collections.abc import Collection, Set
from functools import partial

from bot.services import story
from bot.services.session import KEPT_SECONDS
from bot.store import expiry
from bot.store.database import Database, Work

DAY = 24 * 60 * 60

_PAUSE_SECONDS = 0.005
"""Between batches, so that another process gets the write lock."""


async def expire(database: Database, now: int) -> None:
    """Remove whatever has had its time. It is safe to stop at any point, and to run from several processes."""
    before = now - KEPT_SECONDS
    sweeps: list[Work[bool]] = [
        partial(expiry.departed_server, before=before, kept_seconds=KEPT_SECONDS),
        partial(expiry.images, before=before),
        partial(expiry.deleted_character, before=before, reword=_without_old_names),
        partial(expiry.drafts, before=before),
        partial(expiry.slips, before=before),
        partial(expiry.interactions, before=now - DAY),
    ]
    for sweep in sweeps:
        while await database.write(sweep):  # noqa: ASYNC110 - each turn does a batch of the work
            await asyncio.sleep(_PAUSE_SECONDS)
    await database.checkpoint()


def _without_old_names(character_id: int, line: str) -> str:
    return story.without_quotes(line) if story.reference(character_id) in line else line


async def server_left(database: Database, server_id: int, now: int) -> None:
    await database.write(partial(expiry.note_absent, server_ids=[server_id], now=now))


async def server_joined(database: Database, server_id: int) -> None:
    await database.write(partial(expiry.note_present, server_ids=[server_id]))


async def roll_call(
    database: Database, present: Set[int], shard_ids: Collection[int], shard_count: int | None, now: int
) -> None:
    """Catch up with removals and returns that no event told of. `present` includes servers that are having an outage.

    Only the servers of these shards are judged, since the process cannot see the rest.
    """
    known, departed = await database.read(lambda db: (expiry.known_servers(db), expiry.departed_servers(db)))
    absent = [each for each in (known | departed) - present if (each >> 22) % (shard_count or 1) in shard_ids]
    await database.write(partial(expiry.note_present, server_ids=departed & present))
    for at in range(0, len(absent), expiry.BATCH):
        await database.write(partial(expiry.note_absent, server_ids=absent[at : at + expiry.BATCH], now=now))
