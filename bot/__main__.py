"""`python -m bot`, the same as the `breather` command."""

from bot.cli import main

main()
