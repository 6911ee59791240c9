"""What each game adds to a sheet. The module named after a game's key has its `describe`."""

from importlib import import_module
from typing import NamedTuple

from bot.rules.sheet import Sheet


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
