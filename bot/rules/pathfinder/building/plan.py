"""A character in the making: only what the player has chosen. Everything else is derived from it."""

from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import Field

from bot.rules.house import HouseRules
from bot.rules.model import Model, Name
from bot.rules.pathfinder.abilities import abilities
from bot.rules.pathfinder.catalogue import Ancestry, Background, Class, Code, Codes
from bot.rules.pathfinder.hero import MAX_SCORE, TOP_LEVEL
from bot.rules.pathfinder.training import MAX_LIST_TEXT
from bot.rules.pathfinder.typed import key_options
from bot.rules.scores import Abilities

Method = Literal["points", "boosts", "rolled"]
Part = Literal["ancestry", "background", "class"]
PARTS: tuple[Part, ...] = get_args(Part)

STARTING_SCORE = 10
HIGHEST_AT_CREATION = 18
KEY = "key"
"""The slot that holds the key ability."""
BACKGROUND = "background-boost"
"""The slot that holds the background's own boost."""

Text = Annotated[str, Field(max_length=MAX_LIST_TEXT)]
Score = Annotated[int, Field(ge=1, le=MAX_SCORE)]


class Lineage(NamedTuple):
    """An ancestry's boosts and flaws once the variants are applied. Under alternative scores, Dex is still a choice."""

    boosts: tuple[str, ...]
    free_boosts: int
    flaws: tuple[str, ...]


class Plan(Model):
    method: Method
    alternative: bool = False
    gradual: bool = False
    name: Name | None = None
    level: int = Field(default=1, ge=1, le=TOP_LEVEL)
    ancestry: Ancestry | None = None
    background: Background | None = None
    class_: Class | None = None
    two_free_boosts: bool = False
    skills: Text = ""
    feats: Text = ""
    bought: tuple[Score, Score, Score, Score, Score, Score] = (10, 10, 10, 10, 10, 10)
    """In point buy, the scores at `level`, in the order of the abilities."""
    rolled: tuple[Score, ...] = Field(default=(), max_length=6)
    attempt: int | None = Field(default=None, ge=1, le=1_000_000)
    picks: dict[Name, Codes] = Field(default={}, max_length=50)
    """By slot. A pick that a later change has made illegal is ignored."""
    page: Name | None = None
    """The part, slot or page that the player has opened; None is whatever comes next."""
    searches: dict[Part, Name] = {}
    """Text that named no one row of the catalogue."""
    homebrew: dict[Part, Annotated[dict[Name, Text], Field(max_length=5)]] = {}
    """What was last typed into each homebrew form, so that a slip loses none of it."""
    refused_scores: Text = ""
    """Likewise for scores, until they are typed well or set by a button."""

    @property
    def abilities(self) -> Abilities:
        return abilities(self.alternative)

    @property
    def bought_scores(self) -> dict[str, int]:
        return dict(zip(self.abilities.codes, self.bought, strict=True))

    @property
    def chosen_key(self) -> Code | None:
        """The key ability that the player asked for, if the class allows it."""
        allowed = key_options(self.class_, self.alternative, subclasses=True) if self.class_ else self.abilities.codes
        return next((code for code in self.picks.get(KEY, ()) if code in allowed), None)

    @property
    def lineage(self) -> Lineage:
        if self.ancestry is None:
            return Lineage((), 1, ())
        if self.two_free_boosts:
            return Lineage((), 2, ())
        boosts, flaws = self._merged(self.ancestry.boosts), self._merged(self.ancestry.flaws)
        return Lineage(boosts, self.ancestry.free_boosts + len(self.ancestry.boosts) - len(boosts), flaws)

    def _merged(self, codes: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys("str" if self.alternative and code == "con" else code for code in codes))

    @property
    def can_take_two_free_boosts(self) -> bool:
        """Whether that option would change anything."""
        return bool(self.ancestry and self.but(two_free_boosts=False).lineage != Lineage((), 2, ()))

    @property
    def awaits_dice(self) -> bool:
        return self.method == "rolled" and not self.rolled

    def part(self, part: Part) -> Ancestry | Background | Class | None:
        return {"ancestry": self.ancestry, "background": self.background, "class": self.class_}[part]

    def picking(self, slot: str, *codes: str) -> Self:
        return self.but(picks={**self.picks, slot: codes})

    def under(self, house: HouseRules) -> Self:
        """A draft follows the party's variants until it is saved."""
        return self.but(alternative=house.alternative_scores, gradual=house.gradual_boosts)
