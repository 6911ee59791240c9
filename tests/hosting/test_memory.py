"""Freed memory goes back to the system."""

import platform
import subprocess
import sys

import pytest

from bot.hosting import memory
from tests.loopback.process import CHECKOUT

on_glibc = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc's allocator is tuned")

MIB = 2**20
PRELUDE = """
import asyncio, os, pathlib
from bot.hosting import memory

def resident():
    return int(pathlib.Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
"""


def printed_by(script):
    """The allocator's settings are the whole process's, so each script gets its own."""
    return int(subprocess.check_output([sys.executable, "-c", PRELUDE + script], cwd=CHECKOUT))


@on_glibc
def test_an_upload_leaves_nothing_resident():
    script = """
memory.fix_thresholds()
before = resident()
for _ in range(3):
    upload = os.urandom(8 * 2**20)
    del upload
print(resident() - before)
"""
    assert printed_by(script) < MIB


@on_glibc
def test_gaps_in_the_heap_are_given_back():
    script = """
blocks = [os.urandom(64 * 1024) for _ in range(512)]
del blocks[::2]
before = resident()
memory.TRIM_SECONDS = 0

async def trim():
    trimming = asyncio.create_task(memory.keep_trimmed())
    for _ in range(5):
        await asyncio.sleep(0)
    trimming.cancel()

asyncio.run(trim())
print(before - resident())
"""
    assert printed_by(script) > 12 * MIB  # Of the 16 that were freed; the ends of each gap share pages with a block.


@pytest.mark.parametrize("system", ["darwin", "win32"])
async def test_other_systems_allocators_are_left_alone(system, monkeypatch):
    loaded = []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(memory.ctypes, "CDLL", loaded.append)
        memory.fix_thresholds()
        await memory.keep_trimmed()
    assert loaded == []
