"""Discord wants a first response within 3 seconds, so a slow interaction is deferred."""

import asyncio
import logging

import discord

from bot.client import Interaction

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 2.0


class _Deadline:
    """The deferral is private, because the first response fixes what a refusal that follows it would show."""

    def __init__(self, interaction: Interaction) -> None:
        self.deferring: asyncio.Task[None] | None = None
        self.timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._expire, interaction)

    def _expire(self, interaction: Interaction) -> None:
        self.deferring = asyncio.create_task(_defer(interaction))


async def _defer(interaction: Interaction) -> None:
    try:
        await interaction.response.defer(ephemeral=True, thinking=True)
    except discord.HTTPException as error:
        log.warning("Could not defer interaction %s: %s", interaction.id, error)


def start(interaction: Interaction) -> None:
    interaction.extras["deadline"] = _Deadline(interaction)


async def stop(interaction: Interaction) -> bool:
    """Call before responding. True if a deferral is now waiting for its message."""
    deadline: _Deadline | None = interaction.extras.pop("deadline", None)
    if deadline is None:
        return False
    deadline.timer.cancel()
    if deadline.deferring:
        await deadline.deferring
    return interaction.response.is_done()
