"""Stored `/damage` at full speed, by turns with a bot that sends the same reply and does no work."""

import random
import time
from pathlib import Path
from statistics import median

from bench.results import Result
from bench.stage import Bot, Stage
from bench.world import HEROES, gm
from tests.loopback import Exchange, in_flight

SERVERS = 1000
IN_FLIGHT = 32
TURNS = 7
HITS = 2000
"""In each turn."""
TARGET = 0.4


async def _hit(bot: Bot, chance: random.Random) -> Exchange:
    reply = await bot.discord.run(gm(chance.randint(1, SERVERS)), f"/damage amount:2 target:{chance.choice(HEROES)}")
    reply.button("Undo")  # Raises if nothing was stored.
    return reply


async def _rate(bot: Bot, chance: random.Random) -> float:
    start = time.perf_counter()
    await in_flight(IN_FLIGHT, (_hit(bot, chance) for _ in range(HITS)))
    return HITS / (time.perf_counter() - start)


async def measure(stage: Stage) -> list[Result]:
    chance = random.Random(1)
    async with stage.breather(SERVERS) as breather:
        text = (await _hit(breather, chance)).messages[0]["content"]
        async with stage.script(Path(__file__).with_name("idle.py"), text, servers=SERVERS) as idle:
            _warm_up, *turns = [(await _rate(breather, chance), await _rate(idle, chance)) for _ in range(TURNS + 1)]
    ratios = [ours / theirs for ours, theirs in turns]
    ours, theirs = map(median, zip(*turns, strict=True))
    found = f"{median(ratios):.3f} ({min(ratios):.2f} to {max(ratios):.2f}): {ours:,.0f} a second against {theirs:,.0f}"
    title = f"Stored `/damage`, {IN_FLIGHT} in flight, against a bot that does no work"
    return [Result(title, f"at least {TARGET} of its rate; the aim is 0.7", found, median(ratios) >= TARGET)]
