from tests.driver import MERISIEL


async def test_damage_drains_temp_then_stamina_then_hit_points(table):
    merisiel = await table.player_with(MERISIEL)
    await merisiel.run("/temp amount:2")
    reply = await merisiel.run("/damage amount:10")
    assert reply.public_text == "Merisiel takes 10 damage\nTemp HP 2 → 0 · SP 5 → 0 · HP 10 → 7"
    assert reply.buttons == ["Undo"]


async def test_a_member_cannot_damage_anothers_character(table):
    await table.player_with(MERISIEL)
    before = await table.dump()
    reply = await table.member().run("/damage amount:10 target:Merisiel")
    assert reply.refused
    assert "Only their player or a GM" in reply.text
    assert await table.dump() == before
