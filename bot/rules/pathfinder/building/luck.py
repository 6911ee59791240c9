"""Rolling six scores, and the exact odds of what comes up."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from bot.rules.dice import Dice, Roll, roll

SCORES = 6
THROWS = 6**4
WAYS = Counter(sum(faces) - min(faces) for faces in product(range(1, 7), repeat=4))
"""How many of the 1,296 throws of 4d6 give each score."""
MEAN = Fraction(sum(score * ways for score, ways in WAYS.items()), THROWS)


class Luck(NamedTuple):
    """The shares of all sets of six whose total is lower, and higher."""

    lower: Fraction
    higher: Fraction


def roll_scores(dice: Dice) -> list[Roll]:
    return roll(f"{SCORES}x 4d6dl1", dice)


@cache
def _totals() -> Counter[int]:
    totals = Counter({0: 1})
    for _ in range(SCORES):
        before, totals = totals, Counter()
        for (total, sets), (score, ways) in product(before.items(), WAYS.items()):
            totals[total + score] += sets * ways
    return totals


def luck(scores: Sequence[int]) -> Luck:
    total, every = sum(scores), THROWS**SCORES
    lower = sum(sets for other, sets in _totals().items() if other < total)
    return Luck(Fraction(lower, every), Fraction(every - lower - _totals()[total], every))
