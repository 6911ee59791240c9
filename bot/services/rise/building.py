"""The steps that Rise's two builders share. Each returns the draft to show, or None once it is saved."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from bot.rules.errors import Refusal
from bot.rules.rise.attributes import ATTRIBUTES
from bot.rules.rise.build import Build
from bot.rules.rise.buying import Purchase
from bot.rules.rise.rolling import Rolling
from bot.rules.rise.sheet import RiseSheet
from bot.rules.rise.species import read_species
from bot.rules.text import counted, whole_number
from bot.services.characters import free_name, save_new
from bot.services.drafts import Draft, Drafts
from bot.services.levelling import offer_spending
from bot.services.session import Session

B = TypeVar("B", bound=Build)

BOUGHT = Drafts("pointbuy-rise", Purchase)
ROLLED = Drafts("rollstats-rise", Rolling)


def pressed(session: Session, token: int) -> Draft[Any]:
    """The token says which builder a button belongs to."""
    rolled = ROLLED.current(session)
    return rolled if rolled and rolled.token == token else BOUGHT.pressed(session, token)


def _drafts_of(build: Build) -> Drafts[Any]:
    return ROLLED if isinstance(build, Rolling) else BOUGHT


def _revise(session: Session, token: int, step: Callable[[Build], Build]) -> Draft[Any]:
    draft = pressed(session, token)
    return _drafts_of(draft.state).update(session, draft, step(draft.state))


def identified(session: Session, build: B, name: str | None, species: str | None) -> B:
    return build.but(
        name=free_name(session, name) if name else build.name,
        species=read_species(species) if species else build.species,
    )


def set_name(session: Session, token: int, name: str, level: str) -> Draft[Any]:
    def named(build: Build) -> Build:
        if isinstance(build, Purchase) and level:
            build = build.but(level=whole_number(level, "The level", 1, RiseSheet.TOP_LEVEL)).with_scores({})
        return identified(session, build, name, None)

    return _revise(session, token, named)


def set_species(session: Session, token: int, species: str) -> Draft[Any]:
    return _revise(session, token, lambda build: build.but(species=read_species(species) if species else None))


def choose_bonus(session: Session, token: int, species: str) -> Draft[Any] | None:
    """When the bonus was all that kept a roll from being saved at once, this saves it."""
    draft = set_species(session, token, species)
    return save_if_settled(session, draft) if isinstance(draft.state, Rolling) else draft


def step_score(session: Session, token: int, code: str, value: int) -> Draft[Any]:
    return _revise(session, token, lambda build: build.stepped(ATTRIBUTES.code(code), value))


def type_scores(session: Session, token: int, scores: str) -> Draft[Any]:
    return _revise(session, token, lambda build: build.with_scores(ATTRIBUTES.read(scores)))


def save(session: Session, token: int, warned_of: int) -> Draft[Any] | None:
    """`warned_of` is how many points the pressed button said would be lost. If it is out of date, warn again."""
    draft = pressed(session, token)
    build: Build = draft.state
    sheet = build.finished()
    if build.is_wasteful and build.points_left != warned_of:
        return draft
    finish(session, build, sheet, lost=build.points_left)
    return None


def save_if_settled(session: Session, draft: Draft[Rolling]) -> Draft[Rolling] | None:
    rolling = draft.state
    if rolling.leaves_no_choice:
        with suppress(Refusal):  # The dice must stand. The builder shows what is missing, or Save says what is wrong.
            finish(session, rolling, rolling.finished(), lost=rolling.points_left)
            return None
    return draft


def finish(session: Session, build: Build, sheet: RiseSheet, lost: int = 0) -> None:
    character = save_new(session, sheet, f"{counted(lost, 'point was', 'points were')} not spent." if lost else "")
    offer_spending(session, character)
    _drafts_of(build).close(session, saved=True)
