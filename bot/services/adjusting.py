"""Setting a pool or condition by hand."""

from collections.abc import Sequence

from bot.rules.errors import Refusal
from bot.rules.game import Adjustment, Outcome
from bot.rules.games import GAMES, game_of
from bot.rules.model import Model
from bot.rules.names import fold, matches, near_misses
from bot.rules.noted import FULL, MAX_CONDITION_NAME, STANDARD_CONDITIONS, read_adjustment, with_note
from bot.rules.sheet import Sheet
from bot.rules.text import bounded
from bot.services import rights, slips
from bot.services.effects import apply
from bot.services.report import Step
from bot.services.session import Session
from bot.services.story import quoted, secret
from bot.services.targets import Who, find, find_several, for_each, lacks
from bot.services.working import because
from bot.store.characters import Character

_BY_GAME = sorted((game.adjusting.keys for game in GAMES.values() if game.adjusting), key=len, reverse=True)
KEYS = tuple(dict.fromkeys(key for keys in _BY_GAME for key in keys))
"""As they are suggested: first those of the game that has the most to adjust."""

_SYNONYMS = {
    "hit points": "hp",
    "health": "hp",
    "stamina": "sp",
    "stamina points": "sp",
    "temp hp": "temp",
    "rp": "resolve",
    "resolve points": "resolve",
    "fate cards": "fate",
}
_BY_FOLDED_NAME = {
    fold(name): key for name, key in (dict(zip(KEYS, KEYS, strict=True)) | _SYNONYMS).items() if key in KEYS
}
_STANDARD = {fold(name): name for name in STANDARD_CONDITIONS}


class _Request(Model):
    """Kept while the player says whether a near miss was meant."""

    meanings: tuple[str, ...]
    value: str
    targets: tuple[int, ...]
    reason: str | None


def adjust(session: Session, what: str, value: str, target: Who, reason: str | None) -> None:
    targets, typed = find_several(session, target), bounded(what, "A condition's name", MAX_CONDITION_NAME).lower()
    if not fold(typed):
        raise Refusal("Say what to adjust, such as hp, resolve or frightened.")
    if fold(typed).startswith("max") and fold(typed).removeprefix("max").removeprefix("imum") in _BY_FOLDED_NAME:
        raise Refusal("A maximum comes from the sheet. Change it with /character edit.")
    key = _BY_FOLDED_NAME.get(fold(typed)) or _STANDARD.get(fold(typed))
    known = key or matches(typed, [name for each in targets for name in each.sheet.noted]) == [typed]
    likely = [] if known else _likely_keys(typed)
    if not likely:
        _adjust(session, key or typed, value, targets, reason)
        return
    read_adjustment(value)
    because(reason)
    for_each(session, targets, lambda each: rights.require_control(session, each))
    request = _Request(
        meanings=(*likely, typed), value=value, targets=tuple(each.id for each in targets), reason=reason
    )
    slip_id = slips.keep(session, "adjust", request)
    session.whisper(f"Did you mean **{likely[0]}**? Otherwise “{quoted(typed)}” is noted as it is, and not applied.")
    session.suggest(*(Step(f"Adjust {each}", "adjust", (slip_id, at), "primary") for at, each in enumerate(likely)))
    session.suggest(Step(f"Note “{typed}”", "adjust", (slip_id, len(likely))))


def _likely_keys(typed: str) -> list[str]:
    known = _BY_FOLDED_NAME | _STANDARD
    near = near_misses(typed, _BY_FOLDED_NAME, cutoff=0.75) + near_misses(typed, _STANDARD, cutoff=0.8)
    return list(dict.fromkeys(known[name] for name in near + matches(typed, known)))[:3]


def confirm(session: Session, slip_id: int, meaning: int) -> None:
    request = slips.take(session, "adjust", _Request, slip_id)
    targets = [find(session, each) for each in request.targets]
    _adjust(session, request.meanings[meaning], request.value, targets, request.reason)


def _adjust(session: Session, what: str, value: str, targets: Sequence[Character], reason: str | None) -> None:
    change, why = read_adjustment(value), because(reason)
    if any(each.is_enemy for each in targets):
        session.keep_secret()

    def correct(character: Character) -> None:
        rights.require_control(session, character)
        outcome = _adjusted(session, character, what, change)
        if outcome.sheet.status(session.house) == character.sheet.status(session.house) and (
            outcome.sheet.noted == character.sheet.noted
        ):
            raise Refusal(f"That leaves {character.name}'s {what} as it is. Nothing was changed.")
        doing = f"is adjusted{secret(why) if character.is_enemy else why}"
        apply(session, character, outcome, doing, in_story=False)

    for_each(session, targets, correct)
    if what not in KEYS and fold(what) not in _STANDARD and change != Adjustment(0):
        session.say("-# That is a note on the sheet, and changes no number.")


def _adjusted(session: Session, character: Character, what: str, change: Adjustment | None) -> Outcome[Sheet]:
    if what not in KEYS:
        if change is FULL:
            raise Refusal(f"Give {what} a number, or yes.")
        return Outcome(with_note(character.sheet, what, change))
    adjusting = game_of(character.sheet).adjusting
    if adjusting is None or what not in adjusting.keys:
        raise lacks(character, what)
    status = character.sheet.status(session.house)
    if (change is None and what not in status.conditions) or (change is FULL and what not in status.pools):
        raise Refusal(f"Give {what} a number: 3 sets it, and +1 or -2 shifts it.")
    return adjusting.adjust(character.sheet, what, change or Adjustment(1), session.house)
