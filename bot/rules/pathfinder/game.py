"""Pathfinder's part in the shared commands."""

from bot.rules.game import Adjusting, Game, Harm
from bot.rules.pathfinder import adjusting, dying, stamina
from bot.rules.pathfinder.hero import Hero

GAME: Game[Hero] = Game(
    key="pathfinder",
    title="Pathfinder",
    sheet=Hero,
    harm=Harm(take_damage=dying.take_damage, heal=dying.heal, rest=stamina.rest),
    adjusting=Adjusting(keys=adjusting.HERO_KEYS, adjust=adjusting.adjust),
)
