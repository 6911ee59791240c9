"""Latency under mixed play that arrives at its own pace, whether or not the bot keeps up."""

import asyncio
import random
import time

from bench.play import Play
from bench.results import Result, ms, percentile
from bench.stage import Stage

SERVERS = 200
FIGHTS = 50
RATE = 100
SECONDS = 30
TARGET_SECONDS = 0.050


async def _latency(play: Play, due: float) -> float:
    """From when it should have been sent, so that a stall of the stand-in hides nothing."""
    await play.act()
    return time.perf_counter() - due


async def measure(stage: Stage) -> list[Result]:
    async with stage.breather(SERVERS) as bot:
        play, chance, sent = Play(bot.discord, SERVERS), random.Random(1), []
        await play.start_fights(FIGHTS)
        start = time.perf_counter()
        for due in sorted(start + chance.uniform(0, SECONDS) for _ in range(RATE * SECONDS)):
            await asyncio.sleep(due - time.perf_counter())
            sent.append(asyncio.create_task(_latency(play, due)))
        seconds = await asyncio.gather(*sent)
    play.check()
    p99 = percentile(seconds, 99)
    found = f"p99 {ms(p99)}; median {ms(percentile(seconds, 50))}, slowest {ms(max(seconds))}"
    title = f"Mixed play at {RATE} commands a second, autocomplete included"
    return [Result(title, f"p99 under {ms(TARGET_SECONDS)}", found, p99 < TARGET_SECONDS)]
