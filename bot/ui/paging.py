"""Long lists, a page at a time."""

from collections.abc import Iterable
from typing import NamedTuple

import discord

from bot.services.report import Step
from bot.ui.markdown import pack
from bot.ui.sheet import COLOUR

ROOM = 2000
"""Characters on a page: about two screens of a phone."""


class Page(NamedTuple):
    embed: discord.Embed
    steps: list[Step]


def page_of(title: str, blocks: Iterable[str], number: int, action: str, *, separator: str = "\n") -> Page:
    """Page `number`, counted from 0, with buttons that pass their page's number to `action`."""
    pages = pack(blocks, ROOM, separator)
    number = max(0, min(number, len(pages) - 1))
    embed = discord.Embed(title=title, description=pages[number], colour=COLOUR)
    if len(pages) > 1:
        embed.set_footer(text=f"Page {number + 1} of {len(pages)}")
    neighbours = ((number - 1, f"◀ Page {number}"), (number + 1, f"Page {number + 2} ▶"))
    return Page(embed, [Step(label, action, (to,)) for to, label in neighbours if 0 <= to < len(pages)])
