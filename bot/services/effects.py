"""Storing an outcome: the one road by which play changes a sheet."""

from dataclasses import replace

from bot.rules.game import Outcome
from bot.rules.npc.sheet import Npc
from bot.rules.pathfinder.creature import Creature, Vitals
from bot.rules.sheet import Sheet
from bot.services import prompts
from bot.services.offers import with_offer, without_offers
from bot.services.session import Session
from bot.services.story import WRAP, quoted, secret
from bot.services.working import show_moves
from bot.store import tables
from bot.store.characters import Character, Offer


def apply(
    session: Session, character: Character, outcome: Outcome[Sheet], doing: str, *, in_story: bool = True
) -> Character:
    """Store the outcome, say `<name> <doing>: <what moved>`, and offer whatever its owner must do next.

    A correction by hand is not `in_story`, and so moves nobody in the turn order.
    """
    before, after = _vitals(character.sheet), _vitals(outcome.sheet)
    stored = replace(
        character, sheet=outcome.sheet, dying_serial=character.dying_serial + (before.dying != after.dying)
    )
    if before.dying and not after.dying:
        stored = without_offers(stored, "worsen")
    rescuable = after.death == "dying" and not before.death and _has_hero_points(session, stored)
    if rescuable:
        stored = with_offer(stored, Offer(kind="rescue", change=session.record()))
    stored = session.put_character(stored)
    session.say(f"{session.name(stored)} {doing}{moves(session, character, stored)}")
    if outcome.remarks and not stored.is_enemy:
        session.say(f"-# {quoted(' '.join(outcome.remarks))}")
    if rescuable:
        session.suggest(prompts.hero_points_step(stored))
    if after.dying != before.dying:
        session.suggest(*prompts.dying_steps(stored, session.house))
    knocked_out = after.down and not after.death and (not before.down or (after.dying and not before.dying))
    if rescuable or after.dying > before.dying or (_is_out(session, stored) and not _is_out(session, character)):
        session.ping(stored)
    if knocked_out and in_story:
        _drop_in_order(session, stored)
    return stored


def moves(session: Session, before: Character, after: Character) -> str:
    """What moved, to end a line with. Of an enemy, players learn only how hurt it looks."""
    moved = show_moves(before.sheet, after.sheet, session.house)
    exact = WRAP + moved if " · " in moved else moved and f": {moved}"
    if isinstance(after.sheet, Npc) and after.is_enemy:
        return secret(exact, f": {quoted(after.sheet.appearance(session.house))}")
    return exact


def _vitals(sheet: Sheet) -> Vitals:
    return sheet.vitals if isinstance(sheet, Creature) else _UNTOUCHED


_UNTOUCHED = Vitals()


def _is_out(session: Session, character: Character) -> bool:
    sheet = character.sheet
    if isinstance(sheet, Creature):  # Its whole status would cost a derivation of every pool.
        return sheet.is_unconscious
    return bool(sheet.status(session.house).conditions.get("unconscious"))


def _has_hero_points(session: Session, character: Character) -> bool:
    return isinstance(character.sheet, Creature) and prompts.has_hero_points(character.sheet, session.house)


def _drop_in_order(session: Session, character: Character) -> None:
    for table in tables.fighting(session.db, session.party.id, character.id):
        fight = table.play.fight
        if fight and (moved := fight.after_knockout(character.id)) != fight:
            session.put_play(table, table.play.but(fight=moved))
            waiting = " Recovery waits for their next one." if _vitals(character.sheet).dying else ""
            session.say(f"-# {session.name(character)} moves to just before this turn.{waiting}")
