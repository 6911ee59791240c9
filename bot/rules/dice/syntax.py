"""Turning dice text into an expression."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bot.rules.errors import Refusal, require_between
from bot.rules.text import bounded, plain_signs, shorten

MAX_TEXT = 200
MAX_DICE = 500
MAX_SIDES = 10_000
MAX_REPEATS = 20
MAX_BRACKETS = 20
MAX_NUMBER = 1_000_000

_EXAMPLE = "Try something like 2d6+3, 4d6kh3 or 1d8+str."
_REPEATS = re.compile(r"([0-9]+) ?x ?(?=[0-9(+-]|d[0-9%])", re.IGNORECASE)
_KEEP = r"(kh|kl|dh|dl|k|d)(?:([0-9]+)|(?![^\W\d_]))"
_KEEPS = re.compile(_KEEP, re.IGNORECASE)
_DICE = re.compile(rf"([0-9]*)d([0-9]+|%)((?:!|{_KEEP})*)", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]+")
_WORD = re.compile(r"[^\s+\-*/()\[\]]+")
_ENCLOSED_LABEL = re.compile(r"\(([^\d()+*/]+)\)|\[([^\d\[\]+*/]+)\]")
_HYPHENATED = re.compile(r"-([^\W\d_]+)(?![\w%])")
_NOT_A_LABEL = re.compile(r"^(?:kh|kl|dh|dl|k|d|df|x|!+|adv|dis|(?:dis)?advantage)$|\d|[<>=^%]", re.IGNORECASE)


class Throw(NamedTuple):
    """Some dice of one size, such as 4d6kh3."""

    notation: str
    how_many: int
    sides: int
    explodes: bool
    keeps: tuple[tuple[str, int], ...]


class Ability(NamedTuple):
    name: str


class Negated(NamedTuple):
    term: "Node"


class Bracketed(NamedTuple):
    inner: "Node"


class Labelled(NamedTuple):
    term: "Node"
    label: str


class Operation(NamedTuple):
    left: "Node"
    operator: str
    right: "Node"


Node = int | Throw | Ability | Negated | Bracketed | Labelled | Operation


class Expression(NamedTuple):
    root: Node
    repeats: int
    has_d20: bool


def parse(text: str, is_ability: Callable[[str], bool]) -> Expression:
    line = plain_signs(bounded(text, "Dice text", MAX_TEXT))
    repeats = 1
    if prefix := _REPEATS.match(line):
        repeats = require_between("Repeats", int(prefix[1]), 1, MAX_REPEATS)
        line = line[prefix.end() :]
    parser = _Parser(line, is_ability)
    root = parser.sum(depth=0)
    if parser.peek():
        raise parser.leftover()
    return Expression(root, repeats, parser.has_d20)


class _Parser:
    def __init__(self, text: str, is_ability: Callable[[str], bool]) -> None:
        self.text = text
        self.at = 0
        self.is_ability = is_ability
        self.has_d20 = False

    def peek(self) -> str:
        if self.text.startswith(" ", self.at):
            self.at += 1
        return self.text[self.at : self.at + 1]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def take_sign(self, signs: str) -> str:
        if (sign := self.peek()) and sign in signs:
            self.at += 1
            return sign
        return ""

    def sum(self, depth: int) -> Node:
        node = self.product(depth)
        while operator := self.take_sign("+-"):
            node = Operation(node, operator, self.product(depth))
        return node

    def product(self, depth: int) -> Node:
        node = self.signed_term(depth)
        while operator := self.take_sign("*/"):
            node = Operation(node, operator, self.signed_term(depth))
        return node

    def signed_term(self, depth: int) -> Node:
        negative = False
        while sign := self.take_sign("+-"):
            negative ^= sign == "-"
        node = self.term(depth)
        if label := self.label():
            node = Labelled(node, label)
        return Negated(node) if negative else node

    def term(self, depth: int) -> Node:
        if self.take_sign("("):
            if depth == MAX_BRACKETS:
                raise Refusal(f"Brackets can go at most {MAX_BRACKETS} deep. Use fewer.")
            inner = self.sum(depth + 1)
            if not self.take_sign(")"):
                raise self.leftover() if self.peek() else Refusal("A bracket is never closed. Add the “)”.")
            return Bracketed(inner)
        if dice := self.take(_DICE):
            return self.throw(dice)
        if number := self.take(_NUMBER):
            return require_between("A number in dice", int(number[0]), 0, MAX_NUMBER)
        if word := self.take(_WORD):
            return Ability(word[0])
        place = f"before “{shorten(self.text[self.at :], 20)}”" if self.peek() else "at the end"
        raise Refusal(f"A number or dice is missing {place}. {_EXAMPLE}")

    def throw(self, dice: re.Match[str]) -> Throw:
        how_many = require_between("The number of dice", int(dice[1] or 1), 1, MAX_DICE)
        sides = require_between("A die's sides", 100 if dice[2] == "%" else int(dice[2]), 1, MAX_SIDES)
        explodes = "!" in dice[3]
        if explodes and sides == 1:
            raise Refusal("A one-sided die would explode for ever. Leave out the “!”.")
        keeps = tuple((kind.lower(), int(number or 1)) for kind, number in _KEEPS.findall(dice[3]))
        left = how_many
        for kind, number in keeps:
            kept = number if kind[0] == "k" else left - number
            if not 1 <= kept <= left:
                raise Refusal(f"{dice[0]} must keep from 1 to {left} of its dice. Try something like 4d6kh3.")
            left = kept
        self.has_d20 |= sides == 20
        return Throw(dice[0].lower(), how_many, sides, explodes, keeps)

    def label(self) -> str:
        words = []
        while self.peek():
            if enclosed := self.take(_ENCLOSED_LABEL):
                words.append((enclosed[1] or enclosed[2]).strip())
            elif (word := _WORD.match(self.text, self.at)) and not _NOT_A_LABEL.search(word[0]):
                self.at = word.end()
                words.append(word[0] + self.rest_of_word())
            else:
                break
        return " ".join(words)

    def rest_of_word(self) -> str:
        """The `-guard` of `off-guard`, but not the `-str` of `fire-str`."""
        start = self.at
        while (more := _HYPHENATED.match(self.text, self.at)) and not self.is_ability(more[1]):
            self.at = more.end()
        return self.text[start : self.at]

    def leftover(self) -> Refusal:
        rest = shorten(self.text[self.at :], 20)
        if rest[0] == ")":
            return Refusal("A “)” closes no bracket. Remove it, or add the “(”.")
        if rest.lower().startswith(("adv", "dis")):
            return Refusal("For advantage, roll 2d20kh; for disadvantage, 2d20kl.")
        if _NUMBER.match(rest) or _DICE.match(rest) or rest[0] == "(":
            return Refusal(f"Nothing joins “{rest}” to what comes before it. Put + - * or / between terms.")
        return Refusal(
            f"I cannot read “{rest}”. Keep, drop and ! must touch their dice, and a label has no digits. {_EXAMPLE}"
        )
