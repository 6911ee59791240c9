"""The next steps to offer for a character in its present state."""

from bot.rules.house import HouseRules
from bot.rules.pathfinder.creature import Creature
from bot.rules.pathfinder.hero import Hero
from bot.rules.turns import Fight
from bot.services.report import Step
from bot.store.characters import Character


def has_hero_points(creature: Creature, house: HouseRules) -> bool:
    return house.hero_stabilize and isinstance(creature, Hero) and creature.vitals.hero_points > 0


def dying_steps(character: Character, house: HouseRules) -> list[Step]:
    """An enemy is always offered Stabilize, because a missing button would give its Resolve away."""
    creature, name = character.sheet, character.name
    if not isinstance(creature, Creature) or not creature.vitals.dying:
        return []
    steps = [Step("Recovery check", "recovery", (character.id, character.dying_serial), "primary", whose=name)]
    if house.stamina == "on" and house.resolve_stabilize and (character.is_enemy or creature.resolve.current):
        steps.append(Step("Stabilize", "stabilize", (character.id,), "good", whose=name))
    if has_hero_points(creature, house):
        steps.append(hero_points_step(character))
    return steps


def hero_points_step(character: Character) -> Step:
    return Step("Spend Hero Points", "hero-points", (character.id,), whose=character.name)


def wake_steps(character: Character) -> list[Step]:
    waking = isinstance(character.sheet, Creature) and character.sheet.vitals.waking
    return [Step("Wake", "wake", (character.id,), "good", whose=character.name)] if waking else []


def breather_step(character: Character) -> Step:
    return Step("Take a Breather", "breather", (character.id,), "primary", whose=character.name)


def own_breather_step() -> Step:
    """For the active character of whoever presses it."""
    return Step("Take a Breather", "breather", (0,))


def join_step() -> Step:
    return Step("Join", "join", tone="good")


def next_step(fight: Fight) -> Step:
    return Step("Next", "next", (fight.turn,), "primary")
