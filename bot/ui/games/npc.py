"""An NPC's sheet."""

from bot.rules.npc.sheet import Npc
from bot.rules.text import signed
from bot.ui.games import Description


def describe(npc: Npc) -> Description:
    modifiers = "\n".join(f"{each.name} {signed(each.value)}" for each in npc.checks().values())
    return Description(npc.calling, [("Initiative and saves", modifiers)], "NPC")
