"""Top-level commands whose subcommands come from several modules."""

from discord.app_commands import Group

CHARACTER = Group(name="character", description="Look after your characters")
ENTER = Group(name="enter", description="Type in a character that you already have")
GM = Group(name="gm", description="Run the party")
POINTBUY = Group(name="pointbuy", description="Build a character by spending points")
ROLLSTATS = Group(name="rollstats", description="Build a character by rolling its attributes")
