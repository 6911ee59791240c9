"""Discord wants a first response within 3 seconds, so a slow interaction is deferred."""

import asyncio
import logging
from typing import Any

import discord

from bot.client import UNREACHABLE, Interaction

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 2.0
ALREADY_ANSWERED = 40060


class _Deadline:
    """The deferral is private, because the first response fixes what a refusal that follows it would show."""

    def __init__(self, interaction: Interaction, handler: asyncio.Task[Any]) -> None:
        self.deferring: asyncio.Task[bool] | None = None
        self.timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._expire, interaction, handler)

    def _expire(self, interaction: Interaction, handler: asyncio.Task[Any]) -> None:
        if not handler.done():  # Or the member would be left watching "thinking…" with no answer to come.
            self.deferring = asyncio.create_task(_defer(interaction))


async def _defer(interaction: Interaction) -> bool:
    try:
        async with interaction.client.bounded_answer():
            await interaction.response.defer(ephemeral=True, thinking=True)
    except (discord.HTTPException, *UNREACHABLE) as error:
        if getattr(error, "code", 0) != ALREADY_ANSWERED:
            log.warning("Could not defer interaction %s: %r", interaction.id, error)
            interaction.extras["may be deferred"] = True
            return False
    interaction.extras["answered"] = True
    return True


def start(interaction: Interaction, handler: asyncio.Task[Any]) -> None:
    interaction.extras["deadline"] = _Deadline(interaction, handler)


async def stop(interaction: Interaction) -> bool:
    """Call before responding. True if a deferral is now waiting for its message."""
    deadline: _Deadline | None = interaction.extras.pop("deadline", None)
    if deadline is None:
        return False
    deadline.timer.cancel()
    return deadline.deferring is not None and await deadline.deferring
