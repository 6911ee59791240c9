"""Damage, healing, temporary Hit Points and corrections."""

from typing import Annotated, Literal

from bot.client import Interaction
from bot.rules.errors import Refusal
from bot.rules.game import Hit
from bot.rules.noted import STANDARD_CONDITIONS
from bot.rules.pathfinder.checks import Degree
from bot.services import adjusting, harm, saves
from bot.ui.cog import Cog
from bot.ui.options import Characters, Dc, Suggested
from bot.ui.running import act

cog = Cog()

What = Annotated[str, Suggested((*adjusting.KEYS, *STANDARD_CONDITIONS))]


@cog.command("damage")
async def damage(
    interaction: Interaction,
    amount: str,
    target: Characters | None = None,
    from_crit: bool = False,
    nonlethal: bool = False,
    save: Literal["fortitude", "reflex", "will"] | None = None,
    dc: Dc | None = None,
    reason: str | None = None,
) -> None:
    """Deal damage: temp HP go first, then Stamina, then Hit Points.

    Args:
        amount: A number, or dice such as 2d6+3
        target: Names with commas, Goblin 1-3, party or enemies; your active character if left out
        from_crit: A critical hit: it raises dying by 2. The amount is not doubled
        nonlethal: Knocks out without dying
        save: Makes it a basic save, which each target answers by button
        dc: The DC of the save
    """
    if save and dc:
        await act(interaction, saves.call_for_saves, amount, target, Hit(0, from_crit, nonlethal), save, dc, reason)
    elif save or dc:
        raise Refusal("A basic save needs both save and dc. Give both, or neither.")
    else:
        await act(interaction, harm.damage, amount, target, from_crit, nonlethal, reason)


@cog.control("save")
async def answer_save(interaction: Interaction, change: int, result: str, character: int) -> None:
    await act(interaction, saves.answer_save, change, None if result == saves.ROLL else Degree(int(result)), character)


@cog.control("save-npcs")
async def roll_for_npcs(interaction: Interaction, change: int) -> None:
    await act(interaction, saves.roll_for_npcs, change)


@cog.command("heal")
async def heal(
    interaction: Interaction, amount: str, target: Characters | None = None, reason: str | None = None
) -> None:
    """Restore Hit Points. Healing never restores Stamina.

    Args:
        amount: A number, or dice such as 1d8+8
        target: Names with commas between them, or party; your active character if left out
    """
    await act(interaction, harm.heal, amount, target, reason)


@cog.command("temp")
async def temp(interaction: Interaction, amount: str, target: Characters | None = None) -> None:
    """Give temporary Hit Points, which never stack.

    Args:
        amount: A number or dice
        target: Names with commas between them, or party; your active character if left out
    """
    await act(interaction, harm.give_temp, amount, target)


@cog.control("temp")
async def keep_other_temp(interaction: Interaction, character: int, change: int) -> None:
    await act(interaction, harm.keep_other_temp, character, change)


@cog.command("adjust")
async def adjust(
    interaction: Interaction, what: What, value: str, target: Characters | None = None, reason: str | None = None
) -> None:
    """Set or shift a pool or condition by hand, or note a condition such as frightened.

    Args:
        what: A pool or condition; any other word is noted on the sheet
        value: 3 sets it, +1 or -2 shifts it, yes notes it without a number, and 0 ends it
        target: Names with commas between them, or party; your active character if left out
    """
    await act(interaction, adjusting.adjust, what, value, target, reason)


@cog.control("adjust")
async def confirm_adjustment(interaction: Interaction, slip: int, meaning: int) -> None:
    await act(interaction, adjusting.confirm, slip, meaning)
