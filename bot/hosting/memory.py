"""Keeping a long-lived process small and its garbage collector quiet."""

import asyncio
import ctypes
import gc
import sys

TRIM_SECONDS = 10

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # From glibc's malloc.h.
_LARGE = 300 * 1024
"""Just over the 256 KiB that asyncio asks for at every read of a socket, which must stay cheap."""


def _glibc() -> ctypes.CDLL | None:
    libc = ctypes.CDLL(None) if sys.platform == "linux" else None
    return libc if hasattr(libc, "gnu_get_libc_version") else None


def collect_less() -> None:
    """What start-up made lasts for ever, and most of what a command makes is freed without the collector.

    A full batch of commands holds about 4,000 objects, so a threshold near that would scan them at nearly every batch.
    Collections are then so rare that a full one waits only for Python's own rule, a quarter more old objects.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 0)


def fix_thresholds() -> None:
    """Left to itself, glibc maps fresh memory for each read of a socket until it has freed one large block, such as an
    upload. From then on it keeps blocks of that size in its heap, and does not give their room back.
    """
    if libc := _glibc():
        libc.mallopt(_M_MMAP_THRESHOLD, _LARGE)
        libc.mallopt(_M_TRIM_THRESHOLD, 4 * _LARGE)


async def keep_trimmed() -> None:
    """Socket reads leave gaps all through glibc's heap, which stay resident until it is asked to give them back."""
    libc = _glibc()
    while libc:
        await asyncio.sleep(TRIM_SECONDS)
        libc.malloc_trim(0)
