"""A hit's way through defences and a shield into the pools."""

import re

from bot.rules.game import Outcome
from bot.rules.hits import Hit
from bot.rules.house import HouseRules
from bot.rules.pathfinder import dying
from bot.rules.pathfinder.combat import bearing, shields
from bot.rules.pathfinder.combat.amounts import SAVE
from bot.rules.pathfinder.combat.damage_types import term
from bot.rules.pathfinder.combat.effects import MAX_EFFECTS, Effect
from bot.rules.pathfinder.combat.resisting import Resisted, has_void_healing, resist
from bot.rules.pathfinder.creature import C, Creature
from bot.rules.sheet import require_alive


def take_damage(creature: C, hit: Hit, house: HouseRules) -> Outcome[C]:
    """An amount with no type or tag is taken as finished, and passes every defence."""
    if not (hit.parts or hit.tags or hit.blocked or creature.effects or creature.defenses) and hit.amount:
        return _take_plain(creature, hit, house)
    require_alive(creature)
    if any(part.type or part.category for part in hit.parts) or any(tag != SAVE for tag in hit.tags):
        resisted = resist(creature, hit)
    else:
        passed = [("Damage with no type passes its defences.", "")] if creature.defenses else []
        resisted = Resisted(hit, {}, hit.amount, passed)
    remarks, hints = [exact for exact, _ in resisted.steps], [hint for _, hint in resisted.steps if hint]
    hurt, amount = creature, resisted.total
    if hit.blocked:
        blocked = shields.block(creature, hit, amount)
        hurt, amount = blocked.sheet, blocked.taken or 0
        remarks += blocked.remarks
        hints += blocked.hints
    if hurt.effects:
        hurt = _with_regeneration_stopped(bearing.after(hurt, "hostile act"), resisted)
    if amount:
        outcome = _take_plain(hurt, Hit(amount, resisted.hit.critical, hit.nonlethal), house)
        hurt = outcome.sheet
        remarks += outcome.remarks
    if (amount or not hit.amount) and hit.scale != "none" and not hurt.is_dead:
        for part in (each for each in resisted.hit.parts if each.category == "persistent"):
            hurt = _added(hurt, bearing.persistent(part.dice, part.type, resisted.hit.scale))
    immune = bool(hit.parts) and not resisted.hit.parts
    return Outcome(hurt, tuple(remarks), tuple(hints), amount if amount != hit.amount else None, immune)


def _take_plain(creature: C, hit: Hit, house: HouseRules) -> Outcome[C]:
    """What is left when nothing more has a say."""
    outcome = dying.take_damage(creature.having(asleep=False) if creature.vitals.asleep else creature, hit, house)
    fallen = bearing.after_falling(creature, outcome.sheet)
    return outcome if fallen is outcome.sheet else Outcome(fallen, outcome.remarks)


def _added(creature: C, effect: Effect) -> C:
    """A sheet that is full of effects still takes the hit."""
    return bearing.with_effect(creature, effect) if len(creature.effects) < MAX_EFFECTS else creature


def _with_regeneration_stopped(creature: C, resisted: Resisted) -> C:
    regeneration, dealt = creature.effect("regeneration"), [type_ for type_, left in resisted.left.items() if left]
    if regeneration and dealt and not {*dealt, *resisted.hit.tags}.isdisjoint(regeneration.stopped_by):
        return _added(creature, bearing.known("regeneration stopped"))
    return creature


def is_healed_by(creature: Creature, amount: str) -> bool:
    """Given an amount as it was typed. Vitality healing skips the undead, and void healing the living."""
    labels = set(map(term, re.findall("[a-z]+", amount.lower())))
    return ("vitality" if has_void_healing(creature) else "void") not in labels
