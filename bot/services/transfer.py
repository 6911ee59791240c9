"""Exporting and importing characters."""

from bot.rules.errors import Refusal
from bot.services.session import Session
from bot.services.targets import Who, find
from bot.store.characters import Character


def exportable(session: Session, who: Who) -> Character:
    """Anyone may see a player's sheet, and so may export it."""
    character = find(session, who)
    if character.owner_id is None:
        raise Refusal(f"{character.name} is an NPC, and only players' characters can be exported.")
    return character
