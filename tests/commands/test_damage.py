from tests.driver import MERISIEL


async def test_damage_drains_temp_then_stamina_then_hit_points(table):
    merisiel = await table.player_with(MERISIEL)
    await merisiel.run("/temp amount:2")
    reply = await merisiel.run("/damage amount:10")
    assert reply.public_text == "Merisiel takes 10 damage: Temp HP 2 → 0 · SP 5 → 0 · HP 10 → 7"
    assert reply.buttons == ["Undo"]
