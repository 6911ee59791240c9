"""The stored form of a sheet, and the one upgrade chain that the database, undo and exports share."""

import json
from collections import OrderedDict
from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from bot.rules.games import GAMES, SHEETS
from bot.rules.sheet import Sheet


def _to_format_2(sheet: dict[str, Any]) -> dict[str, Any]:
    game = GAMES.get(str(sheet.get("game")))
    return game.from_format_1(sheet) if game else sheet


UPGRADES: tuple[Callable[[dict[str, Any]], dict[str, Any]], ...] = (_to_format_2,)
"""Each turns a sheet of one format into the next, starting from format 1."""

FORMAT_VERSION = len(UPGRADES) + 1

_LONGEST_KEPT = 8000


class _Lately(OrderedDict[str, Sheet]):
    """Sheets by their whole text, so nothing here can go stale."""

    def __init__(self, most: int) -> None:
        self._most = most

    def keep(self, text: str, sheet: Sheet) -> Sheet:
        if len(text) <= _LONGEST_KEPT:
            self[text] = sheet
            if len(self) > self._most:
                self.popitem(last=False)
        return sheet


_read = _Lately(256)
"""Every turn of a fight reads all of its combatants."""
_written = _Lately(16)
"""An amendment reads at once what it has just written. Keeping more only slows a busy bot."""


def read_sheet(text: str, version: int) -> Sheet:
    """Raises pydantic's ValidationError if the text is no sheet."""
    for upgrade in UPGRADES[version - 1 :]:
        text = json.dumps(upgrade(json.loads(text)))
    return _written.get(text) or _read.get(text) or _read.keep(text, SHEETS.validate_json(text))


def write_sheet(sheet: Sheet, replacing: str = "") -> str:
    """The sheet as JSON, without its defaults. It is read back first, so that nothing is stored that would not load.

    If only play has changed it from the text that it is `replacing`, only the fields that differ are read back.
    """
    text = f'{{"game":"{sheet.game}",{sheet.model_dump_json(exclude_defaults=True)[1:]}'
    was = _read.pop(replacing, None) or _written.pop(replacing, None)
    if was and (changed := _changed_by_play(was, sheet)) is not None:
        _written.keep(text, sheet.but(**{name: _read_back(sheet, name) for name in changed}))
    else:
        _written.keep(text, SHEETS.validate_json(text))
    return text


def _changed_by_play(before: Sheet, after: Sheet) -> list[str] | None:
    """None if anything else has changed too."""
    if type(before) is not type(after):
        return None
    was, now = vars(before), vars(after)
    changed = {name: now[name] for name in after.IN_PLAY if now[name] is not was[name]}
    return list(changed) if was | changed == now else None


def _read_back(sheet: Sheet, name: str) -> object:
    field = _field(type(sheet), name)
    return field.validator.validate_json(field.serializer.to_json(getattr(sheet, name), exclude_defaults=True))


@cache
def _field(kind: type[Sheet], name: str) -> TypeAdapter[object]:
    return TypeAdapter(kind.model_fields[name].rebuild_annotation())
