"""Reading the data tables that ship with each game."""

import csv
from importlib.resources import files


def read_table(package: str, name: str) -> list[dict[str, str]]:
    """The rows of `data/<name>.csv` in a game's package."""
    text = files(package).joinpath("data", f"{name}.csv").read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


def alternatives(cell: str) -> tuple[str, ...]:
    return tuple(cell.split("|")) if cell else ()
