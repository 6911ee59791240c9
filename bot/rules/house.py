"""The variants that a party plays with."""

from typing import Literal

from bot.rules.model import Model


class HouseRules(Model):
    stamina: Literal["on", "off", "no-limit"] = "on"
    resolve_stabilize: bool = True
    hero_stabilize: bool = True
    gradual_boosts: bool = False
    alternative_scores: bool = False
    rerolls: int | None = None
    """Attempts allowed at rolling attributes, the first included; None is unlimited."""
    deck_negatives: Literal["match", "range"] = "match"
