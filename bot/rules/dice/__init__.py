"""The dice language."""

from bot.rules.dice.rolling import Dice, Label, Part, Roll, Thrown, roll, roll_amount

__all__ = ["Dice", "Label", "Part", "Roll", "Thrown", "roll", "roll_amount"]
