"""Settings, from the environment or a `.env` file."""

from pathlib import Path

import platformdirs
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BREATHER_", env_file=".env", extra="ignore", env_ignore_empty=True)

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    db: Path = Field(default_factory=lambda: platformdirs.user_data_path("breather", appauthor=False) / "breather.db")
    board_delay: float = Field(default=1.0, ge=0, le=60)
    """Seconds for which edits to a live board are gathered."""
