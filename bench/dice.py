"""Parsing and rolling, by turns with the `d20` package. Each side uses its own source of chance, and keeps no cache."""

import time
from collections.abc import Callable
from statistics import median

import d20

from bench.results import Result
from bench.stage import Stage
from bot.app import system_dice
from bot.rules.dice import roll

EXPRESSIONS = ("1d20+7", "2d6+3", "4d6kh3", "2d20kl1-1", "8d6", "(1d8+4)*2", "1d12+2d6+1d4+5", "3d6[fire]+1d4[cold]")
"""Both read these alike."""
TURNS = 7
ROUNDS = 300


def _rate(roll_one: Callable[[str], object]) -> float:
    start = time.perf_counter()
    for text in EXPRESSIONS * ROUNDS:
        roll_one(text)
    return len(EXPRESSIONS) * ROUNDS / (time.perf_counter() - start)


async def measure(_: Stage) -> list[Result]:
    roller = d20.Roller()
    turns = [
        (
            _rate(lambda text: roll(text, system_dice)[0].total),
            # Its parser, called directly, is what `Roller.roll` runs when the text is not in its cache.
            _rate(lambda text: roller.roll(d20.diceast.parser.parse(text, start="expr")).total),
        )
        for _ in range(TURNS)
    ]
    ours, theirs = map(median, zip(*turns, strict=True))
    found = f"{ours / theirs:.1f} times: {ours:,.0f} a second against {theirs:,.0f}"
    return [Result("Parse and roll, against `d20` with its cache off", "at least its rate", found, ours >= theirs)]
