"""Keeping a long-lived process small and its garbage collector quiet."""

import asyncio
import ctypes
import gc
import platform

TRIM_SECONDS = 10

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # From glibc's malloc.h.
_LARGE = 300 * 1024
"""Just over the 256 KiB that asyncio asks for at every read of a socket, which must stay cheap."""


def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def settle() -> None:
    """Call once start-up has made its objects. They last for ever, and most of a command's need no collector.

    Once glibc has freed one large block, such as an upload, it would keep all later ones in its heap and never give
    their room back. A fixed threshold stops that.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(5000)
    if libc := _glibc():
        libc.mallopt(_M_MMAP_THRESHOLD, _LARGE)
        libc.mallopt(_M_TRIM_THRESHOLD, 4 * _LARGE)


async def keep_trimmed() -> None:
    """Socket reads leave gaps all through glibc's heap, which stay resident until it is asked to give them back."""
    libc = _glibc()
    while libc:
        await asyncio.sleep(TRIM_SECONDS)
        libc.malloc_trim(0)
