"""The same play against a large database and one of a tenth its size, by turns."""

from statistics import median

from bench.play import Play
from bench.results import Result, ms
from bench.stage import Stage
from bench.world import CHANGES, CHARACTERS

SERVERS = 10_000
FIGHTS = 20
TURNS = 20
COMMANDS = 200
"""In each turn, one at a time."""
TARGET = 1.2


async def measure(stage: Stage) -> list[Result]:
    async with stage.breather(SERVERS // 10) as small_bot, stage.breather(SERVERS) as large_bot:
        seconds: dict[Play, list[float]] = {
            Play(large_bot.discord, SERVERS): [],
            Play(small_bot.discord, SERVERS // 10): [],
        }
        for play in seconds:
            await play.start_fights(FIGHTS)
        for _ in range(TURNS):
            for play, taken in seconds.items():
                taken += [(await play.act()).seconds for _ in range(COMMANDS)]
        mebibytes, file_mebibytes = await large_bot.mebibytes(), large_bot.process.db.stat().st_size / 2**20
    for play in seconds:
        play.check()
    large, small = map(median, seconds.values())
    title = f"{SERVERS * CHARACTERS:,} characters and {SERVERS * CHANGES:,} history rows, against a tenth of that"
    found = f"{large / small:.2f}: {ms(large)} against {ms(small)}"
    found += f", with a file of {file_mebibytes:,.0f} MiB and {mebibytes:.0f} MiB of memory"
    return [Result(title, f"median latency at most {TARGET} times", found, large / small <= TARGET)]
