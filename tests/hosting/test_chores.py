"""The running bot notices servers that removed it, and expires their data."""

import time

from tests.hosting.databases import execute, query
from tests.hosting.ledger import Ledger
from tests.loopback import Member, payloads, until

MONTH = 31 * 24 * 60 * 60


async def test_a_server_that_removed_the_bot_goes_after_a_month_and_no_other_does(discord, bot):
    stays, returns, leaves = (Member(server).server_id for server in (1, 2, 3))

    def departed():
        return {server for (server,) in query(bot.db, "SELECT server_id FROM departures")}

    for server in (1, 2, 3):
        await discord.gateway.dispatch(server, "GUILD_CREATE", payloads.server(Member(server).server_id))
        await Ledger(discord, server).open()
    await discord.gateway.dispatch(1, "GUILD_DELETE", {"id": str(stays), "unavailable": True})
    await discord.gateway.dispatch(2, "GUILD_DELETE", {"id": str(returns)})
    await discord.gateway.dispatch(3, "GUILD_DELETE", {"id": str(leaves)})
    await until(lambda: departed() == {returns, leaves})
    await bot.kill()

    execute(bot.db, f"UPDATE departures SET left_at = {int(time.time()) - MONTH}")
    discord.gateway.servers = {1, 2}
    await bot.start()
    await until(lambda: not departed())
    assert query(bot.db, "SELECT server_id FROM parties ORDER BY id") == [(stays,), (returns,)]
    assert query(bot.db, "SELECT count(*) FROM characters") == [(2,)]
