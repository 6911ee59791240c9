"""The discord.py client, and what it holds for commands and buttons."""

import asyncio
import hashlib
import json
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, Protocol, TypeAlias
from weakref import WeakSet

import aiohttp
import discord
from discord import app_commands

from bot.clock import DiscordClock
from bot.rules.dice import Dice
from bot.services import retention
from bot.services.core.runner import Runner
from bot.settings import Settings
from bot.store import meta
from bot.store.database import Database
from bot.worker.process import Worker

log = logging.getLogger(__name__)

PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
}
"""Replies need none. These are for the live board, and for announcing what was answered in private."""

UNREACHABLE = (aiohttp.ClientError, OSError, discord.RateLimited)
"""What a request raises when Discord gives no answer, or asks for too long a wait. A timeout is an OSError."""

LONGEST_WAIT_SECONDS = 30
"""For a rate limit. discord.py takes no less."""
CALL_SECONDS = 10.0
SYNC_SECONDS = 30
CLOSING_SECONDS = 20

_UNHEARD = frozenset(("socket_event_type", "app_command_completion"))
"""Each comes with every command, and discord.py is slow to find that nothing listens."""
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)

Interaction: TypeAlias = discord.Interaction["Breather"]


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=discord.Permissions(**dict.fromkeys(PERMISSIONS, True)))


class Boards(Protocol):
    def refresh(self, party_id: int, gm: Interaction | None) -> None: ...


class Breather(discord.AutoShardedClient):
    runner: Runner
    """There is one once the database is open, from `setup_hook` on."""

    def __init__(
        self,
        settings: Settings,
        dice: Dice,
        clock: Callable[[], float],
        *,
        recommended_shards: int | None = None,
        make_tree: Callable[["Breather"], app_commands.CommandTree["Breather"]] = app_commands.CommandTree,
        make_boards: Callable[["Breather"], Boards] | None = None,
        on_control: Callable[[Interaction], Awaitable[None]] | None = None,
    ) -> None:
        """The last three are what the layers above this one bring: commands, live boards and the controls' router.

        Only a `DiscordClock` can tell that an interaction is too old. simcord's ids do not follow the time.
        """
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_WAIT_SECONDS,
            shard_count=settings.shard_count or recommended_shards,
            shard_ids=settings.shards.ids if settings.shards else None,  # type: ignore[arg-type]  # None is all.
        )
        self.settings = settings
        self.in_flight: WeakSet[asyncio.Task[Any]] = WeakSet()
        """The tasks that `close` lets finish."""
        self.worker = Worker()
        self.mentions: dict[str, str] = {}
        """What makes each command tappable, by its full name."""
        self._unlisted: set[int] = set()
        """The servers in play since the last roll call that the gateway does not list: they have no bot user."""
        self._resuming: set[int] = set()
        self._dice = dice
        self._clock = clock
        self._on_control = on_control
        self._boards = make_boards(self) if make_boards else None
        self.tree = make_tree(self)

    async def on_interaction(self, interaction: Interaction) -> None:
        if self._on_control:
            await self._on_control(interaction)

    def refresh_boards(self, party_id: int, gm: Interaction | None) -> None:
        """`gm` is the interaction of a GM who can be told of a board that cannot be edited."""
        if self._boards:
            self._boards.refresh(party_id, gm)

    def dispatch(self, event: str, /, *args: Any, **kwargs: object) -> None:  # noqa: ANN401
        """The tree has taken commands and autocomplete already, so they need no task for `on_interaction`."""
        if event in _UNHEARD:
            return
        if event == "shard_connect":
            self._forget_unlisted_servers(args[0])
        if event == "shard_disconnect":
            self._resuming.add(args[0])
        elif event in ("shard_connect", "shard_resumed"):
            self._resuming.discard(args[0])
        elif event == "interaction":
            self._receive(args[0])
        if event != "interaction" or args[0].type in _CONTROLS:
            super().dispatch(event, *args, **kwargs)

    def _receive(self, interaction: Interaction) -> None:
        """This runs in the gateway's order, and before any handler's task does."""
        server_id = interaction.guild_id or 0
        replayed = (server_id >> 22) % (self.shard_count or 1) in self._resuming
        if isinstance(self._clock, DiscordClock) and not self._clock.is_in_time(interaction.id, replayed=replayed):
            interaction.extras["too old"] = True
        if server_id and server_id not in self._unlisted and self.get_guild(server_id) is None:
            self._unlisted.add(server_id)
            super().dispatch("unlisted_server", server_id)

    def take_roll_call(self) -> set[int]:
        """The servers that the gateway lists, and any other that has been in play since the last call."""
        unlisted, self._unlisted = self._unlisted, set()
        return unlisted | {guild.id for guild in self.guilds}

    def bounded_answer(self, seconds: float | None = None) -> asyncio.Timeout:
        """Around an answer to an interaction: raise `TimeoutError` after `seconds`, or else `CALL_SECONDS`."""
        return asyncio.timeout(seconds or CALL_SECONDS)

    @asynccontextmanager
    async def bounded(self, seconds: float | None = None) -> AsyncIterator[None]:
        """The same around any other call to Discord, which may be held up by the global rate limit."""
        try:
            async with self.bounded_answer(seconds):
                yield
        except TimeoutError:
            # A request that is cancelled while it sleeps out a global limit leaves every later one waiting for it.
            if self.http._global_over:
                self.http._global_over.set()
            raise

    def _forget_unlisted_servers(self, shard_id: int) -> None:
        """A new session has just listed its servers, all as unavailable so far. Any other removed the bot meanwhile.

        discord.py would keep those until a restart, and so their data would never expire.
        """
        for guild in list(self.guilds):
            if guild.shard_id == shard_id and not guild.unavailable:
                self._connection._remove_guild(guild)

    async def setup_hook(self) -> None:
        self.runner = Runner(await Database.open(self.settings.db), self._dice, self._clock)
        await self.load_mentions()
        if self.settings.leads:
            await self.sync_commands()

    async def load_mentions(self) -> None:
        """A subcommand is mentioned with the id of its group. A group cannot be run, so it has no mention."""
        key = meta.COMMAND_IDS.format(self.application_id)
        ids = json.loads(await self.runner.database.read(lambda db: meta.get(db, key) or "{}"))
        names = (each.qualified_name for each in self.tree.walk_commands() if isinstance(each, app_commands.Command))
        self.mentions = {name: f"</{name}:{ids[top]}>" for name in names if (top := name.split()[0]) in ids}

    async def sync_commands(self) -> None:
        """Discord allows few syncs a day, so sync only for a changed tree or another application.

        A failure is only logged: the commands that Discord already has go on working.
        """
        tree = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, tree], sort_keys=True).encode()).hexdigest()
        if await self.runner.database.read(lambda db: meta.get(db, meta.COMMANDS)) == digest:
            return
        try:
            async with self.bounded(SYNC_SECONDS):
                ids = json.dumps({command.name: command.id for command in await self.tree.sync()})
        except (discord.HTTPException, *UNREACHABLE) as error:
            log.error("Could not sync the commands, and will try again in an hour: %r", error)
            return
        await self.runner.database.write(lambda db: meta.put(db, meta.COMMAND_IDS.format(self.application_id), ids))
        await self.runner.database.write(lambda db: meta.put(db, meta.COMMANDS, digest))
        await self.load_mentions()
        log.info("Synced %d commands with Discord", len(tree))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.server_joined(self.runner.database, guild.id)

    async def on_unlisted_server(self, server_id: int) -> None:
        """At once, since the bot may be stopped before the next roll call."""
        await retention.server_joined(self.runner.database, server_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._unlisted.discard(guild.id)
        await retention.server_left(self.runner.database, guild.id, int(self._clock()))

    async def close(self) -> None:
        """Take no more interactions, and answer those already taken while the connection for replies is open."""
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()), return_exceptions=True)
        try:
            async with asyncio.timeout(CLOSING_SECONDS):
                while unfinished := [task for task in self.in_flight if not task.done()]:
                    await asyncio.wait(unfinished)
        except TimeoutError:
            log.warning("Closing with %d replies unsent; each change is saved whole or not at all", len(unfinished))
            for task in unfinished:
                task.cancel()
        await super().close()
        await self.release()

    async def release(self) -> None:
        """Let go of all that is not Discord's."""
        await self.worker.stop()
        await self.close_database()

    async def close_database(self) -> None:
        if hasattr(self, "runner"):
            await self.runner.database.close()
