"""What a running bot does by itself, most of it at the start and then every hour."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from bot.client import Breather
from bot.hosting import backups, memory
from bot.hosting.errors import EXPECTED, one_line
from bot.services import retention

log = logging.getLogger(__name__)

PERIOD_SECONDS = 60 * 60


def start(bot: Breather) -> list[asyncio.Task[None]]:
    """Each has its own task, so that a backup never waits for Discord."""
    chores = [_repeat("expire old data", lambda: _expire(bot)), memory.keep_trimmed()]
    if bot.settings.leads:
        chores += [
            _repeat("make the daily backup", lambda: _back_up(bot)),
            _repeat("sync the commands", bot.sync_commands, after=PERIOD_SECONDS),
        ]
    return list(map(asyncio.create_task, chores))


async def _repeat(what: str, chore: Callable[[], Awaitable[None]], after: float = 0) -> None:
    await asyncio.sleep(after)
    while True:
        try:
            await chore()
        except EXPECTED as error:
            log.error("Could not %s, and will try again in an hour. %s", what, one_line(error))
        except Exception:
            log.exception("Could not %s, and will try again in an hour", what)
        await asyncio.sleep(PERIOD_SECONDS)


async def _back_up(bot: Breather) -> None:
    if made := await asyncio.to_thread(backups.daily, bot.settings, time.time()):
        log.info("Backed up to %s", made)


async def _expire(bot: Breather) -> None:
    """Each process knows only its own shards' servers, and knows them all only once it is ready."""
    await bot.wait_until_ready()
    database, now = bot.runner.database, int(time.time())
    await retention.roll_call(database, {guild.id for guild in bot.guilds}, bot.shards.keys(), bot.shard_count, now)
    if bot.settings.leads:
        await retention.expire(database, now)
