"""Damage, healing and temporary Hit Points."""

from bot.rules.dice import Roll, Thrown, roll_amount
from bot.rules.game import Hit, Outcome
from bot.rules.games import game_of
from bot.rules.pathfinder import dying
from bot.rules.pathfinder.creature import Creature
from bot.rules.sheet import Modifier
from bot.services import rights
from bot.services.effects import apply
from bot.services.offers import take_offer, with_offer, without_offers
from bot.services.report import Step
from bot.services.session import Session
from bot.services.story import secret
from bot.services.targets import Who, find_several, for_each, require_part, sheet_as
from bot.services.working import because, show_roll
from bot.store import characters
from bot.store.characters import Character, Offer


def rolled_amount(session: Session, amount: str, *, hidden: bool = False) -> int:
    """Roll once for every target, with the caller's own modifiers, and show the working if there is any."""
    if amount.isascii() and amount.isdigit():
        return roll_amount(amount, session.dice).total
    roller = characters.active(session.db, session.party.id, session.caller.member_id)
    roll = roll_amount(amount, session.dice, roller.sheet if roller else None)
    if len(roll.parts) > 1 or isinstance(roll.parts[0], Thrown | Modifier):
        line = f"🎲 {show_roll(roll)}{_whose_modifier(session, roll, roller)}"
        session.say(secret(line) if hidden else line)
    return roll.total


def _whose_modifier(session: Session, roll: Roll, roller: Character | None) -> str:
    return f" for {session.name(roller)}" if roller and any(isinstance(p, Modifier) for p in roll.parts) else ""


def damage(session: Session, amount: str, target: Who, critical: bool, nonlethal: bool, reason: str | None) -> None:
    targets, why = find_several(session, target), because(reason)
    hit = Hit(rolled_amount(session, amount), critical, nonlethal)

    def hurt(character: Character) -> None:
        rights.require_can_damage(session, character)
        take_hit(session, character, hit, " from a critical" * critical + why)

    for_each(session, targets, hurt)


def take_hit(session: Session, character: Character, hit: Hit, why: str = "") -> None:
    """Any damage ends an offer to rally, and the choice between two lots of temp HP."""
    harm = require_part(character, game_of(character.sheet).harm, "/damage")
    outcome = harm.take_damage(character.sheet, hit, session.house)
    kind = " nonlethal" * hit.nonlethal + " damage"
    hurt = apply(session, without_offers(character, "rally", "temp"), outcome, f"takes **{hit.amount}**{kind}{why}")
    for each in harm.follow_ups(character.sheet, hurt.sheet):
        session.suggest(Step(each.label, each.action, (hurt.id, hurt.revision), whose=hurt.name))


def heal(session: Session, amount: str, target: Who, reason: str | None) -> None:
    targets, why = find_several(session, target), because(reason)
    total = rolled_amount(session, amount)

    def mend(character: Character) -> None:
        rights.require_can_help(session, character)
        harm = require_part(character, game_of(character.sheet).harm, "/heal")
        outcome = harm.heal(character.sheet, total, session.house)
        if outcome.sheet == character.sheet:
            outcome = Outcome(outcome.sheet, ("HP was already full, and healing restores nothing else.",))
        apply(session, character, outcome, f"is healed for **{total}**{why}")

    for_each(session, targets, mend)


def give_temp(session: Session, amount: str, target: Who) -> None:
    targets = find_several(session, target)
    if any(each.is_enemy for each in targets):
        session.keep_secret()
    total = rolled_amount(session, amount, hidden=all(each.is_enemy for each in targets))

    def give(character: Character) -> None:
        rights.require_can_help(session, character)
        creature = sheet_as(character, Creature, "/temp")
        outcome, other = dying.gain_temp(creature, total), min(total, creature.vitals.temp)
        character = without_offers(character, "temp")
        if other and total != creature.vitals.temp and not character.is_enemy:
            character = with_offer(character, Offer(kind="temp", change=session.record(), amount=other))
            session.suggest(
                Step(f"Keep {other} instead", "temp", (character.id, session.record()), whose=creature.name)
            )
        amount_told = secret(f"**{total}** ") if character.is_enemy else f"**{total}** "
        apply(session, character, outcome, f"is given {amount_told}temp HP")

    for_each(session, targets, give)


def keep_other_temp(session: Session, character_id: int, change_id: int) -> None:
    """The owner chooses between old and new, until damage or a rest has used either."""
    character, offer = take_offer(session, character_id, change_id, "temp")
    creature = sheet_as(character, Creature, "/temp")
    apply(session, character, Outcome(creature.having(temp=offer.amount)), "keeps the other temp HP")
