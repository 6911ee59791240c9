"""A message as plain data, and its translation for discord.py."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord

from bot.rules.text import shorten
from bot.services.report import Step

MAX_BUTTONS = 25
MAX_OPTIONS = 25
ROW = 5

_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "good": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None
    selected: bool = False


class Menu(NamedTuple):
    """A select menu, which fills a row. Its handler reads what was picked with `forms.picked`."""

    placeholder: str
    action: str
    args: tuple[int | str, ...]
    options: Sequence[Option]


Row = Sequence[Step] | Menu


@dataclass(frozen=True, slots=True, kw_only=True)
class Reply:
    text: str = ""
    embeds: Sequence[discord.Embed] = ()
    rows: Sequence[Row] = ()
    file: tuple[str, bytes] | None = None
    pings: Sequence[int] = ()
    private: bool = False
    in_place: bool = False
    """For a private reply to a control on a private message: edit that message instead of sending another."""
    apart: bool = False
    """Post it as an ordinary message, which shows nothing of the command."""

    def content(self) -> dict[str, Any]:
        """The arguments that sending and editing share."""
        content: dict[str, Any] = {"content": self.text or None, "embeds": self.embeds, "view": _Components(self.rows)}
        if self.pings:
            content["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(each) for each in self.pings])
        return content

    def files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(self.file[1]), self.file[0])] if self.file else []

    def new_message(self) -> dict[str, Any]:
        """A link in someone's text must not unfold into a preview."""
        return {**self.content(), "files": self.files(), "suppress_embeds": not self.embeds}


def custom_id(action: str, args: Sequence[int | str]) -> str:
    """`action:arg:arg`. Old messages stay in channels, so these formats never change. Only the last may hold a `:`."""
    return ":".join([action, *map(str, args)])


def rows_of(steps: Sequence[Step], width: int = ROW) -> list[Row]:
    return [steps[at : at + width] for at in range(0, len(steps), width)]


class _Components(discord.ui.View):
    """Just the JSON: `dispatch.Controls` handles every press from its id alone, so discord.py has nothing to keep.

    A whole View, with its random id, future and items, slows every command. These are all that discord.py asks of one
    when it sends or edits a message.
    """

    timeout = None

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows

    def to_components(self) -> list[dict[str, Any]]:
        filled = ([_select(row)] if isinstance(row, Menu) else list(map(_button, row)) for row in self._rows if row)
        return [{"type": discord.ComponentType.action_row.value, "components": each} for each in filled]

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def has_components_v2(self) -> bool:
        return False


def _button(step: Step) -> dict[str, Any]:
    return {
        "type": discord.ComponentType.button.value,
        "style": _STYLES[step.tone].value,
        "label": shorten(step.label, 80),
        "custom_id": custom_id(step.action, step.args),
        "disabled": step.disabled,
    }


def _select(menu: Menu) -> dict[str, Any]:
    options = [
        discord.SelectOption(
            label=shorten(each.label, 100),
            value=each.value,
            description=each.description and shorten(each.description, 100),
            default=each.selected,
        )
        for each in menu.options
    ]
    select: discord.ui.Select[discord.ui.View] = discord.ui.Select(
        custom_id=custom_id(menu.action, menu.args), placeholder=shorten(menu.placeholder, 150), options=options
    )
    return dict(select.to_component_dict())
