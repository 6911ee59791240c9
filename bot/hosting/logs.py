"""The log, on standard error."""

import logging

import discord

from bot.settings import Settings


class _Redacting(logging.Formatter):
    """Nothing logs the token on purpose, but a library's traceback might."""

    def __init__(self, secret: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        return text.replace(self._secret, "[token]") if self._secret else text


def configure(settings: Settings) -> None:
    """Libraries never log at debug level, where they would show what members typed and each interaction's token."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings.token.get_secret_value() if settings.token else None))
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler])
    logging.getLogger("discord.gateway").setLevel(max(level, logging.INFO))
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # Breather has no voice.
