"""Passing the turn."""

from collections.abc import Sequence

from bot.rules.errors import Refusal
from bot.rules.pathfinder import dying
from bot.rules.pathfinder.creature import Creature
from bot.rules.turns import Fight
from bot.services import prompts, rights
from bot.services.effects import apply
from bot.services.session import Session
from bot.store import characters, tables
from bot.store.characters import Character
from bot.store.tables import Table


def fight_here(session: Session) -> tuple[Table, Fight]:
    table = session.table
    if table.play.fight is None:
        raise Refusal("There is no fight in this channel. Begin one with /init start.")
    return table, table.play.fight


def combatants(session: Session, fight: Fight) -> dict[int, Character]:
    return {each.id: each for each in characters.several(session.db, session.party.id, fight.combatants)}


def stepped(fight: Fight, direction: int, present: dict[int, Character]) -> Fight | None:
    """The dead take no turns."""
    return fight.stepped(direction, {each.id for each in present.values() if not each.sheet.is_dead})


def next_turn(session: Session, turn: int | None = None) -> None:
    """A button passes the `turn` it was made for, so that two presses at once end one turn."""
    table, fight = fight_here(session)
    if turn not in (None, fight.turn):
        raise Refusal("That turn has ended already. Use the newest Next button, or /init show.")
    present = combatants(session, fight)
    following = stepped(fight, 1, present)
    if following is None:
        raise Refusal("Nobody is in the order who can take a turn. Press Join, or use /init join.")
    acting = present.get(fight.current or following.current or 0)
    if not session.is_gm and not (acting and rights.controls(session, acting)):
        doing = "end someone else's turn" if fight.current else "begin, unless your character goes first"
        rights.require_gm(session, doing)
    open_turn(session, table, following.but(by_next=True), present)


def open_turn(
    session: Session, table: Table, fight: Fight, present: dict[int, Character], *, wake: bool = True
) -> None:
    character = present[fight.current or 0]
    steps = prompts.dying_steps(character, session.house)
    fight = fight.but(turn=session.record(), recovery_due=bool(steps))
    session.put_play(table, table.play.but(fight=fight))
    session.say(f"▶️ Round {fight.round}: {session.name(character)}'s turn" + (", and they are dying" if steps else ""))
    if wake:
        wake_if_due(session, character)
    following = stepped(fight, 1, present)
    if following and following.current != fight.current:
        session.say(f"-# Then {session.name(present[following.current or 0])}")
    session.ping(character)
    session.suggest(*steps, prompts.next_step(fight))


def wake_if_due(session: Session, character: Character) -> None:
    if isinstance(character.sheet, Creature) and character.sheet.vitals.waking:
        apply(session, character, dying.wake(character.sheet, session.house), "wakes")


def withdraw(session: Session, leaving: Sequence[Character]) -> None:
    """Take characters out of every turn order that they are in."""
    ids = [each.id for each in leaving]
    for table in {
        found.id: found for each in ids for found in tables.fighting(session.db, session.party.id, each)
    }.values():
        withdraw_from(session, table, ids)


def withdraw_from(session: Session, table: Table, ids: Sequence[int]) -> None:
    """If it was the turn of one of them, the next turn begins."""
    fight = table.play.fight or Fight()
    staying = {key: each for key, each in combatants(session, fight).items() if key not in ids}
    order = tuple(place for place in fight.order if place.who not in ids)
    if fight.current not in ids:
        session.put_play(table, table.play.but(fight=fight.but(order=order)))
    elif following := stepped(fight, 1, staying):
        open_turn(session, table, following.but(order=order), staying)
    else:
        session.put_play(table, table.play.but(fight=fight.but(order=order, current=None, recovery_due=False)))
