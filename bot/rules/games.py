"""Every game: each package beside this file whose `game` module has a `GAME`."""

import operator
import pkgutil
from functools import reduce
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

import bot.rules
from bot.rules.game import Game
from bot.rules.sheet import Sheet


def _discover() -> dict[str, Game[Any]]:
    modules = [f"bot.rules.{found.name}.game" for found in pkgutil.iter_modules(bot.rules.__path__) if found.ispkg]
    games = [import_module(module).GAME for module in modules if find_spec(module)]
    return {game.key: game for game in games}


GAMES = _discover()

_ANY_SHEET: Any = reduce(operator.or_, (game.sheet for game in GAMES.values()))
SHEETS: TypeAdapter[Sheet] = TypeAdapter(Annotated[_ANY_SHEET, Field(discriminator="game")])


def game_of(sheet: Sheet) -> Game[Any]:
    return GAMES[sheet.game]
