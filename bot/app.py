"""The one wiring point: settings, dice and a clock in; a client with its cogs out."""

import pkgutil
import secrets
import time
from collections.abc import Callable
from importlib import import_module

import cogs
from bot.client import Breather
from bot.rules.dice import Dice
from bot.settings import Settings
from bot.ui.cog import Cog
from bot.ui.dispatch import Controls, Tree
from bot.ui.live_board import LiveBoards


def system_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def all_cogs() -> list[Cog]:
    """The `cog` of each module under `cogs`."""
    modules = (import_module(found.name) for found in pkgutil.walk_packages(cogs.__path__, "cogs."))
    return [module.cog for module in modules if hasattr(module, "cog")]


def create_bot(settings: Settings, dice: Dice = system_dice, clock: Callable[[], float] = time.time) -> Breather:
    bot = Breather(settings, dice, clock)
    families = all_cogs()
    bot.tree = Tree(bot)
    for command in dict.fromkeys(command for cog in families for command in cog.commands):
        bot.tree.add_command(command)
    bot.on_interaction = Controls(families).dispatch
    bot.refresh_boards = LiveBoards(bot).refresh
    return bot
