"""What a character sheet of any game can tell the rest of the bot."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.rules.house import HouseRules
from bot.rules.model import Model, Name

MAX_NOTED = 10
MAX_NOTED_VALUE = 999


class Pool(NamedTuple):
    current: int
    max: int

    @property
    def is_full(self) -> bool:
        return self.current >= self.max


class Modifier(NamedTuple):
    """A number from the sheet, with the name to show beside it."""

    name: str
    value: int


@dataclass(frozen=True, slots=True)
class Status:
    """Everything that moves in play. Replies, history, the party view and exports are all drawn from it."""

    pools: Mapping[str, Pool] = field(default_factory=dict)
    """In the order they are shown: sp, hp, resolve, pp, ap, lionheart."""
    temp: int | None = None
    conditions: Mapping[str, int | bool] = field(default_factory=dict)
    """All that the game applies, those at 0 or False included. `dead` and `unconscious` mean the same in any game."""
    counters: Mapping[str, int] = field(default_factory=dict)
    """Small stocks, by the name to show: Hero Points, Fate Cards."""


class Sheet(Model):
    """A sheet stores choices and losses; every maximum and modifier is derived."""

    game: str
    name: Name
    level: int = Field(default=1, ge=1, le=30)
    scores: dict[str, int] = {}
    noted: dict[Name, Annotated[int, Field(ge=0, le=MAX_NOTED_VALUE)]] = Field(default={}, max_length=MAX_NOTED)
    """Conditions that are shown but not applied; 0 is one without a value."""
    attempt: int | None = Field(default=None, ge=1, le=1_000_000)
    """Which attempt at rolling attributes this was, if they were rolled."""
    imported: bool = False
    """It came from a file, so only the file vouches for its dice and its budget."""

    @property
    @abstractmethod
    def calling(self) -> str:
        """A few words to go beside the name: `Rogue 3`."""

    @property
    def final_scores(self) -> Mapping[str, int]:
        """The scores used in play, with whatever is added on top of the stored ones."""
        return self.scores

    @property
    def unspent(self) -> int:
        """Saved points, boosts or XP."""
        return 0

    @property
    def is_dead(self) -> bool:
        return False

    def status(self, house: HouseRules) -> Status:
        return Status()

    def ability_modifier(self, name: str, *, d20: bool) -> Modifier | None:
        """What an ability's name adds to dice, or None if it names no ability. `d20`: the roll has a d20 in it."""
        return None

    def checks(self) -> Mapping[str, Modifier]:
        """Everything that a d20 check can be made with, by name. Empty in a game without d20 checks."""
        return {}
