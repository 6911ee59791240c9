"""A running bot expires old data by itself."""

import time

from tests.hosting.databases import execute, query
from tests.hosting.ledger import Ledger
from tests.loopback import Member, until

MONTH = 31 * 24 * 60 * 60


async def test_a_server_that_left_a_month_ago_goes_unless_it_is_back(discord, bot):
    for server in (1, 2):
        await Ledger(discord, server).open()
    await bot.kill()
    then = int(time.time()) - MONTH
    execute(bot.db, f"INSERT OR REPLACE INTO departures SELECT server_id, {then}, {then} FROM parties")
    discord.gateway.servers = {1}
    await bot.start()
    await until(lambda: not query(bot.db, "SELECT * FROM departures"))
    owners = query(bot.db, "SELECT server_id FROM parties LEFT JOIN characters ON party_id = parties.id")
    assert owners == [(Member(server=1).server_id,)]
    assert query(bot.db, "SELECT name FROM characters") == [("Amiri",)]
