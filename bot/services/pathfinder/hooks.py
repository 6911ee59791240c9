"""Pathfinder's use cases behind shared commands."""

from bot.services.hooks import Hooks
from bot.services.pathfinder import encounters, experience, saves

HOOKS = Hooks(
    call_for_saves=saves.call_for_saves,
    threat=encounters.threat_lines,
    before_fight_ends=experience.offer_award,
    before_turn_ends=saves.remind,
)
