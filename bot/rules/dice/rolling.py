"""Rolling an expression, keeping every die for the reply."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from bot.rules.dice.syntax import (
    MAX_DICE,
    Ability,
    Bracketed,
    Expression,
    Labelled,
    Negated,
    Node,
    Operation,
    Throw,
    parse,
)
from bot.rules.errors import Refusal
from bot.rules.sheet import Modifier, Sheet
from bot.rules.text import shorten

MAX_AMOUNT = 100_000
MAX_TOTAL = 10**15

Dice = Callable[[int], int]
"""The source of all chance: given a number of sides, a face from 1 to that number."""

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Thrown(NamedTuple):
    notation: str
    sides: int
    faces: tuple[int, ...]
    dropped: frozenset[int] = frozenset()
    """Positions in `faces`."""

    @property
    def kept(self) -> list[int]:
        return [face for at, face in enumerate(self.faces) if at not in self.dropped]


class Label(NamedTuple):
    text: str


Part = str | Thrown | Modifier | Label


class Roll(NamedTuple):
    total: int
    parts: tuple[Part, ...]
    """The working from left to right; a string is a number, an operator or a bracket."""

    @property
    def natural(self) -> int | None:
        """The face of the d20, when just one counts."""
        faces = [face for part in self.parts if isinstance(part, Thrown) and part.sides == 20 for face in part.kept]
        return faces[0] if len(faces) == 1 else None


def roll(text: str, dice: Dice, sheet: Sheet | None = None) -> list[Roll]:
    """One roll for each repeat. Abilities' names take their modifiers from `sheet`."""
    expression = parse(text, lambda name: bool(sheet and sheet.ability_modifier(name, d20=False)))
    roller = _Roller(expression, dice, sheet)
    return [roller.roll() for _ in range(expression.repeats)]


def roll_amount(text: str, dice: Dice, sheet: Sheet | None = None) -> Roll:
    """A number or dice that stands for damage or healing."""
    if text.isascii() and text.isdigit() and len(text) < len(str(MAX_AMOUNT)) and (number := int(text)):
        return Roll(number, (str(number),))  # Most amounts are a plain number, which needs no parser.
    first, *others = roll(text, dice, sheet)
    if others:
        raise Refusal("An amount is a single roll, so it takes no repeats. To multiply, write 2*(1d6+3).")
    if first.total > MAX_AMOUNT:
        raise Refusal(f"An amount can be at most {MAX_AMOUNT:,}.")
    if first.total < 1:
        raise Refusal(f"That comes to {first.total}. An amount below 1 changes nothing.")
    return first


class _Roller:
    def __init__(self, expression: Expression, dice: Dice, sheet: Sheet | None) -> None:
        self.expression = expression
        self.dice = dice
        self.sheet = sheet
        self.dice_left = MAX_DICE
        self.parts: list[Part] = []

    def roll(self) -> Roll:
        self.parts = []
        total = self.value(self.expression.root)
        if abs(total) > MAX_TOTAL:
            raise Refusal(f"A total can be at most {MAX_TOTAL:,}. Use smaller numbers.")
        return Roll(total, tuple(self.parts))

    def value(self, node: Node) -> int:
        match node:
            case int():
                self.parts.append(str(node))
                return node
            case Throw():
                return self.throw(node)
            case Operation():
                return self.operation(node)
            case Ability(name):
                return self.ability(name)
            case Negated(term):
                self.parts.append("-")
                return -self.value(term)
            case Bracketed(inner):
                self.parts.append("(")
                total = self.value(inner)
                self.parts.append(")")
                return total
            case Labelled(term, label):
                total = self.value(term)
                self.parts.append(Label(label))
                return total

    def operation(self, node: Operation) -> int:
        left = self.value(node.left)
        self.parts.append(f" {node.operator} ")
        right = self.value(node.right)
        if node.operator == "/" and right == 0:
            raise Refusal("That divides by zero. Change what follows the “/”.")
        return _OPERATORS[node.operator](left, right)

    def ability(self, name: str) -> int:
        modifier = self.sheet and (
            self.sheet.ability_modifier(name, d20=self.expression.has_d20) or self.sheet.checks().get(name.title())
        )
        if not modifier:
            whose = f"one of {self.sheet.name}'s abilities" if self.sheet else "an ability of a character of yours"
            raise Refusal(
                f"“{shorten(name, 20)}” is not dice, a number or {whose}. "
                "Try something like 2d6+3 or 1d8+str; a label goes after its dice, as in 2d6 fire."
            )
        self.parts.append(modifier)
        return modifier.value

    def throw(self, node: Throw) -> int:
        faces: list[int] = []
        owed = node.how_many
        while owed:
            if owed > self.dice_left:
                raise Refusal(f"That is more than {MAX_DICE} dice, counting repeats and explosions. Roll fewer.")
            self.dice_left -= 1
            faces.append(self.dice(node.sides))
            owed -= not (node.explodes and faces[-1] == node.sides)
        thrown = Thrown(node.notation, node.sides, tuple(faces), _dropped(faces, node.keeps))
        self.parts.append(thrown)
        return sum(thrown.kept)


def _dropped(faces: list[int], keeps: tuple[tuple[str, int], ...]) -> frozenset[int]:
    kept = sorted(range(len(faces)), key=faces.__getitem__)
    for kind, number in keeps:
        match kind:
            case "k" | "kh":
                kept = kept[-number:]
            case "kl":
                kept = kept[:number]
            case "d" | "dl":
                kept = kept[number:]
            case _:
                kept = kept[: len(kept) - number]
    return frozenset(range(len(faces))).difference(kept)
