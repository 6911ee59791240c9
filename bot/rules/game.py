"""What a game offers to the commands that all games share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from bot.rules.house import HouseRules
from bot.rules.sheet import Sheet

S = TypeVar("S", bound=Sheet)
S_co = TypeVar("S_co", bound=Sheet, covariant=True)


@dataclass(frozen=True, slots=True)
class Outcome(Generic[S_co]):
    """A sheet after something happened to it."""

    sheet: S_co
    remarks: tuple[str, ...] = ()
    """Plain sentences for what the moved pools and conditions do not say by themselves."""


class Hit(NamedTuple):
    amount: int
    critical: bool = False
    nonlethal: bool = False


class Adjustment(NamedTuple):
    """A number to set, or to shift by."""

    number: int
    relative: bool = False

    def applied_to(self, current: int, lowest: int, highest: int) -> int:
        return max(lowest, min(highest, current + self.number if self.relative else self.number))


class FollowUp(NamedTuple):
    """A button that a game wants on a shared command's reply."""

    label: str
    action: str


@dataclass(frozen=True, kw_only=True)
class Harm(Generic[S]):
    """For a game with hit points."""

    take_damage: Callable[[S, Hit, HouseRules], Outcome[S]]
    heal: Callable[[S, int, HouseRules], Outcome[S]]
    rest: Callable[[S, int, HouseRules], Outcome[S]]
    """Rest for a number of nights."""
    follow_ups: Callable[[S, S], tuple[FollowUp, ...]] = lambda _before, _after: ()
    """Buttons to offer after damage. Each is given the character's id and revision."""


@dataclass(frozen=True, kw_only=True)
class Adjusting(Generic[S]):
    """For a game with pools or conditions that can be corrected by hand."""

    keys: tuple[str, ...]
    adjust: Callable[[S, str, Adjustment, HouseRules], Outcome[S]]


class Raise(NamedTuple):
    """One step that a character can afford now: `code` goes to `value`, as typed in `scores`."""

    code: str
    value: int
    cost: str = ""
    """A word or two for the button: `3 points`."""


class Question(NamedTuple):
    text: str
    answers: tuple[FollowUp, ...]
    """Each is given the character's id, and any typed scores that wait for the answer."""


@dataclass(frozen=True, kw_only=True)
class Levelling(Generic[S]):
    top_level: int
    gain: Callable[[S, int], Outcome[S]]
    """Go up to a level, saving whatever it brings."""
    spend: Callable[[S, str], S]
    """Spend what is saved to reach the typed scores. Part of it may stay saved."""
    saved: Callable[[S], str]
    """What is waiting to be spent, in words: `3 Ability Points`."""
    raises: Callable[[S], tuple[Raise, ...]] = lambda _: ()
    """The steps offered as buttons."""
    question: Callable[[S], Question | None] = lambda _: None
    """What must be answered before anything can be spent."""
    own_builder: str | None = None
    """The action of a button, given the character's id, that opens the game's own builder in place of `raises`."""


class Choice(NamedTuple):
    """One stored choice, as text that can be edited and handed back."""

    key: str
    label: str
    value: str
    hint: str
    """An example or a rule, in at most 100 characters."""
    afresh: str = ""
    """For a list that typed text adds to: the start of a text that replaces it. A form holds the whole list."""


@dataclass(frozen=True, kw_only=True)
class Editing(Generic[S]):
    choices: Callable[[S], tuple[Choice, ...]]
    edit: Callable[[S, str, str, bool], S]
    """Given a choice's key, its new text, and whether a GM is editing."""
    keep_spent: Callable[[S, S], S]
    """Given the stored sheet and one imported over it: the imported one, with the stored one's losses."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S]):
    """A part left as None is something that the game lacks, and its commands say so."""

    key: str
    title: str
    sheet: type[S]
    harm: Harm[S] | None = None
    adjusting: Adjusting[S] | None = None
    levelling: Levelling[S] | None = None
    editing: Editing[S] | None = None
    instead: Mapping[str, str] | None = None
    """For a shared command that the game lacks, the command to use in its place."""
