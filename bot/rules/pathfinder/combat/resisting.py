"""What immunity, weakness, resistance and Hardness leave of a hit."""

from collections.abc import Collection
from typing import NamedTuple

from bot.rules.hits import Hit
from bot.rules.pathfinder.combat.amounts import SAVE, by_type, scaled
from bot.rules.pathfinder.combat.damage_types import GROUPS, TYPES
from bot.rules.pathfinder.combat.gear import Defense
from bot.rules.pathfinder.combat.modifiers import terms_of
from bot.rules.pathfinder.creature import Creature

_PETRIFIED_HARDNESS = 8
_MOST_CHOICES = 5
"""Resistances whose type is chosen, for one hit. The search grows as a power of this."""


class Resisted(NamedTuple):
    hit: Hit
    """Without the doubling and the parts that the creature is immune to."""
    left: dict[str, int]
    """By type, before Hardness."""
    total: int
    steps: list[tuple[str, str]]
    """What happened, each exactly and in words without numbers."""


def has_void_healing(creature: Creature) -> bool:
    return "undead" in creature.traits or "void healing" in creature.traits


def is_immune(creature: Creature, type_: str) -> bool:
    """To a type of damage, by its defences or by what it is."""
    void_healing, construct = has_void_healing(creature), "construct" in creature.traits
    by_nature = {"vitality": not void_healing, "void": void_healing or construct, "spirit": construct}
    return by_nature.get(type_, False) or any(_covers(each, type_) for each in creature.immunities)


def _covers(name: str, type_: str) -> bool:
    return name in (type_, "all") or type_ in GROUPS.get(name, ())


def resist(creature: Creature, hit: Hit) -> Resisted:
    steps: list[tuple[str, str]] = []
    hit = _after_immunities(creature, hit, steps)
    left = {type_: amount for type_, amount in by_type(hit.parts, hit.scale).items() if amount}
    tags = {*hit.tags, *(part.category for part in hit.parts if part.category in ("splash", "precision"))}
    tags |= {"silver"} if "dawnsilver" in tags else set()
    tags |= set() if "magical" in tags else {"non magical"}

    dealt = list(left)
    for weakness in (each for each in creature.defenses if each.kind == "weak"):
        if reached := [type_ for type_ in dealt if _applies(weakness, type_, tags)]:
            left[reached[0]] += weakness.value
            steps.append((f"Weakness to {weakness.type}: +{weakness.value}.", f"It is weak to {weakness.type}."))
    for type_, (name, less) in _best_resistances(creature, hit, left, tags).items():
        left[type_] -= less
        steps.append((f"Resistance to {name}: -{less} {type_}".strip() + ".", f"It resists {type_ or 'the damage'}."))

    total = sum(left.values())
    hard = [each.value for each in creature.defenses if each.kind == "hardness"]
    if less := min(total, max([*hard, _PETRIFIED_HARDNESS * bool(creature.effect("petrified"))])):
        steps.append((f"Hardness: -{less}.", "It is hard to damage."))
    return Resisted(hit, left, total - less, steps)


def _after_immunities(creature: Creature, hit: Hit, steps: list[tuple[str, str]]) -> Hit:
    immunities = creature.immunities
    whole = [each for each in (*hit.tags, *["nonlethal"] * hit.nonlethal) if each in immunities and each not in TYPES]
    removed = whole or [
        name
        for part in hit.parts
        for name in (part.type if is_immune(creature, part.type) else "", part.category)
        if name and (name == part.type or name in immunities)
    ]
    parts = (
        () if whole else tuple(each for each in hit.parts if each.type not in removed and each.category not in removed)
    )
    if hit.critical and SAVE not in hit.tags and "critical hits" in immunities:
        hit = hit._replace(critical=False, scale="full" if hit.scale == "double" else hit.scale)
        removed.append("critical hits")
    for name in dict.fromkeys(removed):
        why = "Vitality harms only the undead." if name == "vitality" and name not in immunities else ""
        steps.append((why or f"Immune to {name}.", f"It is immune to {name}."))
    return hit._replace(parts=parts)


def _matches(names: Collection[str], type_: str, tags: Collection[str]) -> bool:
    """`magical silver` needs both."""
    return any(
        all(word in tags or _covers(word, type_) for word in words)
        for name in names
        for words in ([name], name.split())
    )


def _applies(defense: Defense, type_: str, tags: Collection[str]) -> bool:
    named = _covers(defense.type, type_) or (defense.type in tags and defense.type not in TYPES)
    return named and not _matches(defense.exceptions, type_, tags)


def _best_resistances(
    creature: Creature, hit: Hit, left: dict[str, int], tags: Collection[str]
) -> dict[str, tuple[str, int]]:
    """For each type, the resistance that it gets and what that takes off: whatever leaves the least damage."""
    resistances = [each for each in creature.defenses if each.kind == "resist"]
    granted = terms_of(creature.conditions().values(), ("physical resistance",))
    resistances += [Defense(kind="resist", type="physical", value=each.value) for each in granted]
    if not resistances:
        return {}

    def saving(defense: Defense, type_: str) -> tuple[str, int]:
        most = left[type_] if _applies(defense, type_, tags) else 0
        if defense.type == "precision":
            precise = sum(each.amount for each in hit.parts if (each.category, each.type) == ("precision", type_))
            most = min(most, scaled(precise, hit.scale))
        return defense.type, min(most, defense.value * (1 + _matches(defense.double_vs, type_, tags)))

    options = [{type_: saved for type_ in left if (saved := saving(each, type_))[1]} for each in resistances]
    fixed = sorted((pair for each in options if len(each) == 1 for pair in each.items()), key=lambda pair: pair[1][1])
    plans = {frozenset[str](): dict(fixed)}
    for choice in [each for each in options if len(each) > 1][:_MOST_CHOICES]:
        for taken, plan in list(plans.items()):
            for type_ in (each for each in choice if each not in taken):
                tried = {**plan, type_: choice[type_]}
                plans[taken | {type_}] = max(plans.get(taken | {type_}, tried), tried, key=_saved)
    return max(plans.values(), key=_saved)


def _saved(plan: dict[str, tuple[str, int]]) -> int:
    return sum(less for _, less in plan.values())
