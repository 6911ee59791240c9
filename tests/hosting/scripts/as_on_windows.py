"""`breather`, on an event loop that lacks signal handlers as Windows' does."""

import asyncio

from bot.cli import main

asyncio.SelectorEventLoop.add_signal_handler = asyncio.AbstractEventLoop.add_signal_handler
main()
