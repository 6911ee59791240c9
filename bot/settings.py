"""Settings, from the environment or a `.env` file."""

import difflib
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot import envfile
from bot.rules.text import plain_signs

PREFIX = "BREATHER_"
TOKEN = "DISCORD_TOKEN"
ENV_FILE = Path(".env")

_VARIABLE = re.compile(r"\$\{?[A-Za-z_]|%[A-Za-z_]\w*%")


class BadSetting(Exception):
    """The message names the setting, and never shows its value."""


class Shards(NamedTuple):
    first: int
    last: int

    @property
    def ids(self) -> list[int]:
        return list(range(self.first, self.last + 1))


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, populate_by_name=True)

    token: SecretStr | None = Field(default=None, validation_alias=TOKEN)
    db: Path = Field(default_factory=lambda: platformdirs.user_data_path("breather", appauthor=False) / "breather.db")
    backups: int = Field(default=7, ge=0, le=3650)
    """How many daily backups are kept; 0 makes none."""
    backup_dir: Path | None = None
    shard_count: int | None = Field(default=None, ge=1, le=10_000)
    """Across all processes; Discord recommends a number if this is unset."""
    shards: Annotated[Shards | None, NoDecode] = None
    """Those that this process runs; all of them if this is unset."""
    board_delay: float = Field(default=1.0, ge=0, le=60)
    """Seconds for which edits to a live board are gathered."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @property
    def backup_folder(self) -> Path:
        return self.backup_dir or self.db.parent / "backups"

    @property
    def leads(self) -> bool:
        """The process with shard 0 does what must be done once: it syncs, migrates, backs up and expires."""
        return self.shards is None or self.shards.first == 0

    @field_validator("token")
    @classmethod
    def _as_pasted(cls, token: SecretStr | None) -> SecretStr | None:
        text = token.get_secret_value().strip().strip("\"'").removeprefix("Bot ") if token else ""
        if not re.fullmatch(r"[!-~]*", text):
            raise ValueError("it holds a space or a character that no token has; paste it again")
        return SecretStr(text) if text else None

    @field_validator("db", "backup_dir")
    @classmethod
    def _in_full(cls, path: Path | None) -> Path | None:
        """Locks and the WAL sit beside the real file, by whichever name it was reached."""
        try:
            full = path and Path(os.path.expandvars(path)).expanduser().resolve()
        except RuntimeError as error:
            raise ValueError(error) from None
        if full and any(_VARIABLE.search(each.name) and not each.exists() for each in (full, *full.parents)):
            raise ValueError("it uses a variable that is not set")
        return full

    @field_validator("shards", mode="before")
    @classmethod
    def _a_range(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        found = re.fullmatch(r"([0-9]{1,5})(?: *(?:-|\.\.) *([0-9]{1,5}))?", plain_signs(value).strip())
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise ValueError("give one shard or a range, such as 2 or 0-3")
        return Shards(int(found[1]), int(found[2] or found[1]))

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shards and self.shards.last >= (self.shard_count or 0):
            raise ValueError(f"shards count from 0, so it needs a {PREFIX}SHARD_COUNT above {self.shards.last}")
        return self


VARIABLES = {TOKEN if field == "token" else PREFIX + field.upper(): field for field in Settings.model_fields}


def load_settings() -> Settings:
    """The environment wins over the `.env` file in the working directory."""
    saved = _saved_values()
    given: dict[str, Any] = {
        name if name == TOKEN else field: saved[name]
        for name, field in VARIABLES.items()
        if saved.get(name) and not os.environ.get(name)
    }
    try:
        return Settings(**given)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        where = error["loc"][0] if error["loc"] else "shards"
        name = next(name for name, field in VARIABLES.items() if where in (name, field))
        reason = error["msg"].removeprefix("Value error, ").replace("Input", "it", 1)
        raise BadSetting(f"{name} is not usable: {reason}.") from None


def _saved_values() -> dict[str, str]:
    """A misspelt name is refused, or `BREATHER_DATABASE` would quietly start an empty campaign."""
    # Notepad adds .txt, and Explorer hides that it did. A folder named .env is someone's virtual environment.
    path = next((each for each in (ENV_FILE, ENV_FILE.with_name(".env.txt")) if each.is_file()), None)
    if path is None:
        return {}
    try:
        values = envfile.parse(path.read_bytes())
    except ValueError as error:
        raise BadSetting(f"Cannot read {path.resolve()}: {error}.") from None
    if complaints := _not_settings(values, path.resolve()):
        raise BadSetting(complaints[0])
    return values


def ignored_variables() -> list[str]:
    """These are not refused, because a container platform sets variables that are named after the service."""
    return _not_settings(os.environ, "The environment")


def _not_settings(names: Iterable[str], source: Path | str) -> list[str]:
    strays = (name for name in names if name.startswith(PREFIX) and name not in VARIABLES)
    nearest = {name: difflib.get_close_matches(name, VARIABLES, n=1, cutoff=0)[0] for name in strays}
    return [f"{source} sets {name}, which is not a setting. The nearest is {meant}." for name, meant in nearest.items()]
