"""What each game adds to a sheet. The module named after a game's key has its `describe`."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from bot.rules.sheet import Sheet

TYPED_IN = "Typed in, held to no budget"


class Description(NamedTuple):
    """Markdown, in which the game's module has escaped any text from users. Pools and conditions are added for it."""

    subtitle: str
    sections: list[tuple[str, str]]
    """Headings and their text. An empty section is left out, and a long one runs on."""
    footer: str = ""
    """Plain text."""


def describe(sheet: Sheet) -> Description:
    description: Description = import_module(f"{__name__}.{sheet.game}").describe(sheet)
    return description


def side_by_side(items: Sequence[str], width: int = 2) -> list[str]:
    """Lines of a few items each, short enough for a phone."""
    return [" · ".join(items[at : at + width]) for at in range(0, len(items), width)]
