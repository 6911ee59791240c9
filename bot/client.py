"""The discord.py client, and what it holds for commands and buttons."""

import hashlib
import json
import logging
from collections.abc import Awaitable, Callable
from typing import TypeAlias

import discord
from discord import app_commands

from bot.rules.dice import Dice
from bot.services.session import Runner
from bot.settings import Settings
from bot.store import meta
from bot.store.database import Database

log = logging.getLogger(__name__)

PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
}
"""Replies need none. These are for the live board, and for announcing what was answered in private."""

Interaction: TypeAlias = discord.Interaction["Breather"]


class Breather(discord.AutoShardedClient):
    """`bot.app` sets the attributes that come from the layers above this one."""

    tree: app_commands.CommandTree["Breather"]
    on_interaction: Callable[[Interaction], Awaitable[None]]
    refresh_boards: Callable[[int, Interaction | None], None]
    """Given a party's id, and the interaction of a GM who can be told of a board that cannot be edited."""
    runner: Runner

    def __init__(self, settings: Settings, dice: Dice, clock: Callable[[], float]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.settings = settings
        self._dice = dice
        self._clock = clock

    async def setup_hook(self) -> None:
        self.settings.db.parent.mkdir(parents=True, exist_ok=True)
        self.runner = Runner(await Database.open(self.settings.db), self._dice, self._clock)
        await self._sync_commands()
        least = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
        log.info("Invite Breather: %s", discord.utils.oauth_url(self.application_id or 0, permissions=least))

    async def _sync_commands(self) -> None:
        """Discord allows few syncs a day, so sync only for a changed tree or another application."""
        tree = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, tree], sort_keys=True).encode()).hexdigest()
        if await self.runner.database.read(lambda db: meta.get(db, "commands")) != digest:
            await self.tree.sync()
            await self.runner.database.write(lambda db: meta.put(db, "commands", digest))
            log.info("Synced %d commands with Discord", len(tree))

    async def close(self) -> None:
        await super().close()
        await self.close_database()

    async def close_database(self) -> None:
        if hasattr(self, "runner"):
            await self.runner.database.close()
