"""The base of everything that is stored."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, StringConstraints

from bot.rules.names import MAX_NAME

Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME, pattern=r"^[^\x00-\x1f]+$")]


class Model(BaseModel):
    """Frozen data. Validators check shape and generous bounds only, so that a new rule never stops a sheet loading."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        """A copy with these fields replaced."""
        return self.model_copy(update=changes)
