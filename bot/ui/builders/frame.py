"""The frame of a builder's private message."""

from collections.abc import Iterable, Sequence

import discord

from bot.client import Interaction
from bot.services.report import Report
from bot.ui.markdown import escape
from bot.ui.reply import Reply, Row
from bot.ui.running import tell
from bot.ui.sending import send
from bot.ui.sheet import COLOUR

_MOVED = Reply(text="-# Continued below.", private=True, in_place=True)
_SAVED = Reply(text="Saved. The sheet is in the channel.", private=True, in_place=True)


def panel(name: str | None, lines: Iterable[str], sections: dict[str, list[str]], rows: Sequence[Row]) -> Reply:
    """Empty lines and sections are left out."""
    embed = discord.Embed(title=escape(name or "New character"), description="\n".join(filter(None, lines)))
    embed.colour = COLOUR
    for heading, section in sections.items():
        if text := "\n".join(filter(None, section)):
            embed.add_field(name=heading, value=text, inline=False)
    return Reply(embeds=[embed], rows=rows, private=True, in_place=True)


async def answer(interaction: Interaction, report: Report, builder: Reply | None) -> None:
    """With no builder to show, the character is saved, and the pressed message loses its buttons.

    Public dice would push a builder off a phone's screen, so after a press that rolls, it moves below them.
    """
    if not interaction.message:
        await tell(interaction, report, builder)
    elif builder and report.lines:
        await tell(interaction, report, _MOVED)
        await send(interaction, builder)
    else:
        await tell(interaction, report, builder or _SAVED)
