"""A sheet's stored choices, in any game: finding one, and comparing two sheets by them."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.game import Choice
from bot.rules.names import choose, fold

NOTHING = "none"


class Difference(NamedTuple):
    label: str
    old: str
    new: str


def means_nothing(text: str) -> bool:
    """A cleared box in a form, or a word for it where Discord allows no empty option."""
    return fold(text) in ("", NOTHING, "nothing", "no", "clear", "remove")


def find_choice(typed: str, choices: Iterable[Choice]) -> Choice:
    by_label = {choice.label: choice for choice in choices}
    by_key = {fold(choice.key): choice for choice in by_label.values()}
    return by_key.get(fold(typed)) or choose(typed, by_label, "field")


def differences(before: Iterable[Choice], after: Iterable[Choice]) -> list[Difference]:
    """Of a list, such as scores or skills, only the items that differ are given."""
    old, new = ({choice.label: choice.value for choice in choices} for choices in (before, after))
    pairs = {label: (old.get(label, ""), new.get(label, "")) for label in new | old}
    return [Difference(label, *_differing_items(*pair)) for label, pair in pairs.items() if pair[0] != pair[1]]


def _differing_items(old: str, new: str) -> tuple[str, str]:
    separator = "; " if "; " in old + new else ", "
    was, now = old.split(separator), new.split(separator)
    gone, come = [item for item in was if item not in now], [item for item in now if item not in was]
    if not gone and not come:  # Only their order, or how often one is there, has changed.
        gone, come = was, now
    return separator.join(gone) or NOTHING, separator.join(come) or NOTHING
