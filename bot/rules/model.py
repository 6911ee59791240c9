"""The base of everything that is stored."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from bot.rules.names import MAX_NAME

Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME, pattern=r"^[^\x00-\x1f]+$")]


def omitted(default: object) -> Any:  # noqa: ANN401
    """A field's default that is left out of the stored form, which is read and written at every hit."""
    is_default = (default,).__contains__  # Unlike `==`, it knows the default itself at a glance.
    if default == {}:  # Or pydantic would make a deep copy for each sheet.
        return Field(default_factory=dict, exclude_if=is_default)
    return Field(default=default, exclude_if=is_default)


class Model(BaseModel):
    """Frozen data. Validators check shape and generous bounds only, so that a new rule never stops a sheet loading."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        """A copy with these fields replaced. It is `model_copy` in a third of the time, and a hit makes several."""
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", self.__dict__ | changes)
        given = self.__pydantic_fields_set__  # Shared where it can be, since nothing adds to a frozen model's.
        object.__setattr__(copy, "__pydantic_fields_set__", given if given.issuperset(changes) else {*given, *changes})
        object.__setattr__(copy, "__pydantic_extra__", None)
        object.__setattr__(copy, "__pydantic_private__", None)
        return copy
