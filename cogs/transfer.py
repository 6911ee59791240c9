"""/character export and import"""

from bot.client import Interaction
from bot.rules.transfer.export import export_file
from bot.services import transfer
from bot.ui.cog import Cog
from bot.ui.markdown import escape
from bot.ui.options import AnyCharacter
from bot.ui.reply import Reply
from bot.ui.running import look
from bot.ui.sending import send
from cogs.groups import CHARACTER

cog = Cog()


@cog.command("export", CHARACTER)
async def export(interaction: Interaction, character: AnyCharacter | None = None) -> None:
    """Get a sheet as a file, to keep or to import in another server.

    Args:
        character: Whose; your active character if left out
    """
    done = await look(interaction, transfer.exportable, character)
    text = f"Here is **{escape(done.value.name)}**. `/character import` reads this file, in any server."
    await send(interaction, Reply(text=text, file=export_file(done.value.sheet, done.report.house), private=True))
