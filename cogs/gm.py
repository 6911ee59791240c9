"""/gm: a party's GMs, channels and settings."""

from typing import Annotated, Literal

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.client import Interaction
from bot.services import gm
from bot.ui.cog import Cog
from bot.ui.options import Between, PartyName
from bot.ui.running import act, caller, places_of
from cogs.groups import GM

cog = Cog()

Rerolls = Annotated[int, Between("Attempts", 0, 1000)]


@cog.command("add", GM)
async def add(interaction: Interaction, user: discord.User | None = None, role: discord.Role | None = None) -> None:
    """Name a GM of this party.

    Args:
        user: A member; yourself if both are left out
        role: Everyone with this role
    """
    await act(interaction, gm.appoint, user.id if user else None, role.id if role else None)


@cog.command("remove", GM)
async def remove(interaction: Interaction, user: discord.User | None = None, role: discord.Role | None = None) -> None:
    """Remove a GM of this party.

    Args:
        user: A member who is named as a GM
        role: A role that is named as GM
    """
    await act(interaction, gm.dismiss, user.id if user else None, role.id if role else None)


@cog.command("bind", GM)
async def bind(
    interaction: Interaction, party: PartyName, channel: AppCommandChannel | AppCommandThread | None = None
) -> None:
    """Tie a channel or category to a party with its own GMs, settings and characters.

    Args:
        party: A new name starts a party; Main is the server's default one
        channel: A channel, thread or category; this channel if left out
    """
    places = (places_of(channel.resolve()) or (channel.id,)) if channel else caller(interaction).places
    await act(interaction, gm.bind, party, places)


@cog.command("settings", GM)
async def settings(
    interaction: Interaction,
    stamina: Literal["on", "off", "no-limit"] | None = None,
    resolve_stabilize: bool | None = None,
    hero_stabilize: bool | None = None,
    gradual_boosts: bool | None = None,
    alternative_scores: bool | None = None,
    rerolls: Rerolls | None = None,
    deck_negatives: Literal["match", "range"] | None = None,
) -> None:
    """Show or change this party's settings.

    Args:
        stamina: The Stamina rules; no-limit has no Resolve. Switching loses nothing
        resolve_stabilize: Whether the dying can spend Resolve to stabilize
        hero_stabilize: Whether the dying can spend Hero Points to stabilize
        gradual_boosts: New Pathfinder sheets gain their boosts one level at a time
        alternative_scores: New Pathfinder sheets have Agility and no Constitution
        rerolls: Attempts at rolling attributes that each member gets; 0 is unlimited
        deck_negatives: In Deck of Adventures, a negative modifier needs a match, or narrows the range
    """
    given: dict[str, object] = {
        "stamina": stamina,
        "resolve_stabilize": resolve_stabilize,
        "hero_stabilize": hero_stabilize,
        "gradual_boosts": gradual_boosts,
        "alternative_scores": alternative_scores,
        "rerolls": rerolls,
        "deck_negatives": deck_negatives,
    }
    changes = {name: value for name, value in given.items() if value is not None}
    await act(interaction, gm.settings, changes | ({"rerolls": None} if rerolls == 0 else {}))
