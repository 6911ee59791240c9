"""Raising scores with level: by Ability Points, by four boosts at once, or by gradual boosts."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Literal

from bot.rules.errors import Refusal
from bot.rules.game import FollowUp, Outcome, Question, Raise
from bot.rules.pathfinder.hero import MAX_SCORE, BoostSet, Growth, Hero
from bot.rules.text import counted, listed

Method = Literal["points", "boosts", "gradual"]

HIGHEST_BOUGHT = 22
POINTS_GAINED = {level: 2 + (level - 1) // 5 for level in range(2, 21)}
"""Table 4-2, by level."""
RAISE_COST = {8: 1, 9: 1, 10: 1, 11: 1, 12: 1, 13: 2, 14: 2, 15: 3, 16: 3, 17: 4, 18: 5, 19: 6, 20: 7, 21: 8}
"""Table 4-3, by current score."""

_PATH_TO_PERFECTION = {7: "one save master", 11: "a second save master", 15: "one of those two legendary"}


def boosted(score: int) -> int:
    return score + (2 if score < 18 else 1)


def raise_cost(score: int) -> int:
    return RAISE_COST[max(8, score)]


def gain(hero: Hero, level: int) -> Outcome[Hero]:
    """Until a sheet has said how its scores grow, it only remembers the level from which it is owed."""
    growth = hero.growth
    if growth.method is None:
        growth = growth.but(owed_from=growth.owed_from or hero.level)
    else:
        growth = _grown(growth, hero.level, level)
    return Outcome(hero.but(level=level, growth=growth), _rank_choices(hero, level))


def _grown(growth: Growth, old: int, new: int) -> Growth:
    levels = range(old + 1, new + 1)
    if growth.method == "points":
        return growth.but(points=min(1000, growth.points + sum(POINTS_GAINED[level] for level in levels)))
    sets = {each.level: each for each in growth.sets}
    for level in levels:
        last_of_set = (level + 4) // 5 * 5
        boosts = int(level % 5 != 1) if growth.method == "gradual" else 4 * (level == last_of_set)
        if boosts:
            current = sets.get(last_of_set, BoostSet(level=last_of_set))
            sets[last_of_set] = current.but(unspent=min(4, current.unspent + boosts))
    return growth.but(sets=_still_open(list(sets.values()), new)[-4:])


def _still_open(sets: Sequence[BoostSet], level: int) -> tuple[BoostSet, ...]:
    return tuple(each for each in sets if each.unspent or each.level > level)


def _rank_choices(hero: Hero, level: int) -> tuple[str, ...]:
    """Ranks that hang on a choice which the sheet does not hold."""
    gained = range(hero.level + 1, level + 1)
    advice = "Set it with /character edit."
    if hero.class_.name == "Monk" and (paths := [path for at, path in _PATH_TO_PERFECTION.items() if at in gained]):
        return (f"Path to Perfection makes {listed(paths)}. {advice}",)
    if hero.class_.name == "Cleric" and ("fortitude" not in hero.ranks or 13 in gained or 15 in gained):
        return (f"Saves follow the cloistered doctrine; a warpriest's or battle creed's ranks differ. {advice}",)
    return ()


def question(hero: Hero) -> Question | None:
    if hero.growth.method is not None:
        return None
    answers = (("Boosts", "grow-boosts"), ("Gradual boosts", "grow-gradual"), ("Ability Points", "grow-points"))
    return Question("Do their scores rise by boosts or by points?", tuple(FollowUp(*each) for each in answers))


def with_method(hero: Hero, method: Method, points_saved: int) -> Hero:
    """Answer the question, and collect what the levels gained meanwhile have brought."""
    if hero.growth.method is not None:
        raise Refusal(f"That has been answered for {hero.name} already. To change it, use /character edit.")
    return hero.but(
        growth=_grown(Growth(method=method, points=points_saved), hero.growth.owed_from or hero.level, hero.level)
    )


def saved(hero: Hero) -> str:
    if hero.growth.method == "points":
        return counted(hero.unspent, "Ability Point")
    used = next((each.used for each in hero.growth.sets if each.used), ())
    return counted(hero.unspent, "boost") + (f" (this set has used {listed(c.title() for c in used)})" if used else "")


def raises(hero: Hero) -> tuple[Raise, ...]:
    scores = {code: hero.scores[code] for code in hero.abilities.codes}
    if hero.growth.method == "points":
        return tuple(
            Raise(code, score + 1, counted(raise_cost(score), "point"))
            for code, score in scores.items()
            if score < HIGHEST_BOUGHT and raise_cost(score) <= hero.growth.points
        )
    return tuple(
        Raise(code, boosted(score))
        for code, score in scores.items()
        if score < MAX_SCORE and any(each.unspent and code not in each.used for each in hero.growth.sets)
    )


def spend(hero: Hero, text: str) -> Hero:
    return reach(hero, hero.abilities.read(text))


def reach(hero: Hero, scores: Mapping[str, int]) -> Hero:
    """Spend what is saved to reach these scores, which are without any apex item."""
    for code, score in scores.items():
        if score < hero.scores[code]:
            raise Refusal(f"{code.title()} is {hero.scores[code]}, and levelling never lowers it. Use /character edit.")
    higher = {code: score for code, score in scores.items() if score > hero.scores[code]}
    growth = _paid_in_points(hero, higher) if hero.growth.method == "points" else _paid_in_boosts(hero, higher)
    return hero.but(scores=hero.scores | higher, growth=growth)


def _paid_in_points(hero: Hero, scores: Mapping[str, int]) -> Growth:
    if any(score > HIGHEST_BOUGHT for score in scores.values()):
        raise Refusal(f"Ability Points raise a score to {HIGHEST_BOUGHT} at most, not counting an apex item.")
    cost = sum(raise_cost(step) for code, score in scores.items() for step in range(hero.scores[code], score))
    if cost > hero.growth.points:
        raise Refusal(
            f"That costs {counted(cost, 'Ability Point')}, and {hero.name} has {hero.growth.points} at level "
            f"{hero.level}. Raise less, or save up."
        )
    return hero.growth.but(points=hero.growth.points - cost)


def _paid_in_boosts(hero: Hero, scores: Mapping[str, int]) -> Growth:
    needed = [(code, _boosts_between(code, hero.scores[code], score)) for code, score in scores.items()]
    total = sum(boosts for _, boosts in needed)
    if total > hero.unspent:
        raise Refusal(f"That takes {counted(total, 'boost')}, and {hero.name} has {saved(hero)} at level {hero.level}.")
    sets = _placed(needed, hero.growth.sets)
    if sets is None:
        raise Refusal(f"Boosts of one set must go to different scores. {hero.name} has {saved(hero)}; spread them out.")
    return hero.growth.but(sets=_still_open(sets, hero.level))


def _boosts_between(code: str, old: int, new: int) -> int:
    steps = [old]
    while steps[-1] < min(new, MAX_SCORE):
        steps.append(boosted(steps[-1]))
    if steps[-1] != new:
        raise Refusal(f"A boost adds 2, or 1 from 18 up, so {code.title()} cannot go from {old} to {new}.")
    return len(steps) - 1


def _placed(needed: Sequence[tuple[str, int]], sets: tuple[BoostSet, ...]) -> tuple[BoostSet, ...] | None:
    """Give each score's boosts to different sets, the earliest that leave room for the rest."""
    if not needed:
        return sets
    code, boosts = needed[0]
    open_sets = [at for at, each in enumerate(sets) if each.unspent and code not in each.used]
    for chosen in combinations(open_sets, boosts):
        spent = tuple(
            each.but(unspent=each.unspent - 1, used=(*each.used, code)) if at in chosen else each
            for at, each in enumerate(sets)
        )
        if (placed := _placed(needed[1:], spent)) is not None:
            return placed
    return None
