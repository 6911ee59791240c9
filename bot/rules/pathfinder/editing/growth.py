"""Editing a hero's level, and what is saved towards higher scores."""

import re

from bot.rules.choices import means_nothing
from bot.rules.errors import Refusal
from bot.rules.names import choose
from bot.rules.pathfinder import levelling
from bot.rules.pathfinder.editing.build import number, off_budget
from bot.rules.pathfinder.hero import MAX_SAVED_POINTS, TOP_LEVEL, BoostSet, Growth, Hero
from bot.rules.scores import MAX_SCORES_TEXT
from bot.rules.text import bounded, whole_number

_METHODS: dict[str, levelling.Method] = {
    "points": "points",
    "boosts": "boosts",
    "gradual": "gradual",
    "Ability Points": "points",
    "point buy": "points",
    "gradual boosts": "gradual",
}


def with_level(hero: Hero, text: str) -> Hero:
    """Levels bring their points or boosts, and take them back. A sheet with no method yet is only corrected."""
    level, growth = whole_number(text, "A level", 1, TOP_LEVEL), hero.growth
    if growth.method is None:
        owed_from = growth.owed_from if growth.owed_from and growth.owed_from < level else None
        return hero.but(level=level, growth=growth.but(owed_from=owed_from))
    if level >= hero.level:
        return levelling.gain(hero, level).sheet
    brought = levelling.gain(hero.but(level=level, growth=Growth(method=growth.method)), hero.level).sheet
    boosts = {each.level: each.unspent for each in brought.growth.sets}
    sets = [each.but(unspent=max(0, each.unspent - boosts.get(each.level, 0))) for each in growth.sets]
    kept = tuple(each for each in sets if _earned(growth, each.level, level))
    lowered = hero.but(level=level, growth=growth.but(points=max(0, growth.points - brought.growth.points), sets=kept))
    if hero.unspent - lowered.unspent < brought.unspent:  # Some of it was spent, and stays in the scores.
        return off_budget(hero, level=level, growth=lowered.growth)
    return lowered


def _earned(growth: Growth, last_of_set: int, level: int) -> int:
    return levelling.boosts_earned(last_of_set, level, gradual=growth.method == "gradual")


def method(hero: Hero) -> str:
    return hero.growth.method or ""


def with_method(hero: Hero, text: str) -> Hero:
    """Points do not turn into boosts, nor boosts into points. With none, the next level-up asks."""
    chosen, growth = None if means_nothing(text) else choose(text, _METHODS, "levelling method"), hero.growth
    if chosen == growth.method:
        return hero
    if chosen and growth.method is None:
        return levelling.with_method(hero, chosen, 0)
    return off_budget(hero, growth=Growth(method=chosen, sets=growth.sets if chosen in ("boosts", "gradual") else ()))


def with_saved(hero: Hero, text: str) -> Hero:
    """Saved boosts go to the latest sets that have room for them."""
    growth = hero.growth
    if growth.method is None:
        raise Refusal(
            f"{hero.name}'s sheet does not say whether those are points or boosts. Set Levelling method first."
        )
    if growth.method == "points":
        return off_budget(hero, growth=growth.but(points=number(text, "Saved points", 0, MAX_SAVED_POINTS), sets=()))
    latest_first = [_set_ending_at(hero, level) for level in reversed(levelling.SET_LEVELS)]
    room = [max(0, _earned(growth, each.level, hero.level) - len(each.used)) for each in latest_first]
    left, sets = number(text, f"Saved boosts at level {hero.level}", 0, sum(room)), []
    for each, most in zip(latest_first, room, strict=True):
        if left or (each.used and each.level > hero.level):
            sets.append(each.but(unspent=min(left, most)))
        left -= min(left, most)
    return off_budget(hero, growth=growth.but(points=0, sets=tuple(s for s in sets[::-1] if s.unspent or s.used)))


def _set_ending_at(hero: Hero, level: int) -> BoostSet:
    return next((each for each in hero.growth.sets if each.level == level), BoostSet(level=level))


def _present_set(hero: Hero) -> BoostSet:
    return _set_ending_at(hero, levelling.end_of_set(hero.level))


def boosted(hero: Hero) -> str:
    return ", ".join(code.title() for code in _present_set(hero).used)


def with_boosted(hero: Hero, text: str) -> Hero:
    names = [] if means_nothing(text) else re.findall(r"\w+", bounded(text, "Scores", MAX_SCORES_TEXT))
    used = tuple(dict.fromkeys(hero.abilities.code(name) for name in names if name.lower() != "and"))
    present = _present_set(hero)
    if len(used) + present.unspent > (earned := _earned(hero.growth, present.level, hero.level)):
        raise Refusal(
            f"By level {hero.level} this set has given {earned} of its boosts, with {present.unspent} still saved. "
            "Name fewer scores, or lower Saved points or boosts first."
        )
    earlier = [each for each in hero.growth.sets if each.level < present.level][-3:]
    return off_budget(hero, growth=hero.growth.but(sets=(*earlier, present.but(used=used))))
