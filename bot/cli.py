"""The `breather` command."""

import argparse
import sys
from importlib.util import find_spec

from bot.app import create_bot
from bot.settings import Settings

NO_TOKEN = (
    "No DISCORD_TOKEN is set. Create an application at https://discord.com/developers/applications, "
    "press Reset Token on its Bot page, and put the token in .env or the environment. "
    "To try Breather without one: breather demo"
)


def _run() -> None:
    settings = Settings()
    if settings.token is None:
        sys.exit(NO_TOKEN)
    create_bot(settings).run(settings.token.get_secret_value(), root_logger=True)


def _demo(port: int | None) -> None:
    if find_spec("simcord") is None:
        sys.exit('The demo needs the "demo" extra. In a checkout of Breather: pip install ".[demo]"')
    from bot import demo

    demo.main(port)


def main() -> None:
    parser = argparse.ArgumentParser(prog="breather", description="A Discord bot for tabletop groups.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="run the bot on Discord")
    commands.add_parser("demo", help="play in a browser, without a token").add_argument("--port", type=int)
    args = parser.parse_args()
    if args.command == "demo":
        _demo(args.port)
    else:
        _run()
