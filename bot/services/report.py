"""What a use case hands back for the reply."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.rules.house import HouseRules
from bot.store.characters import Character


class Step(NamedTuple):
    """A likely next step, shown as a button. `action` names its handler in `cogs`, which is given `args`."""

    label: str
    action: str
    args: tuple[int | str, ...] = ()
    tone: Literal["plain", "primary", "good", "danger"] = "plain"
    disabled: bool = False
    whose: str | None = None
    """A character's name, added to the label when one reply has steps for several."""


@dataclass(slots=True)
class Report:
    party_id: int
    house: HouseRules
    by_gm: bool
    lines: list[str] = field(default_factory=list)
    """In the marks of `story`."""
    names: dict[int, str] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    pings: list[int] = field(default_factory=list)
    sheets: list[Character] = field(default_factory=list)
    audience: Literal["table", "caller", "both"] = "table"
    """`both` is for a command whose options hold a secret: answered in private, announced in a message of its own."""
    undo: int | None = None
    """The change that an Undo button would take back."""
    stale_boards: Sequence[int] = ()
    """The parties whose live boards may have changed."""
