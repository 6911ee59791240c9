from tests.browser import open_demo
from tests.driver import MERISIEL


def test_the_demo_plays_an_evening():
    with open_demo() as demo:
        demo.view_as("Newcomer")
        assert "Resolve 4/4" in demo.run(f"/pointbuy pathfinder {MERISIEL} background:criminal")
        assert "SP 5 → 0 · HP 10 → 7" in demo.run("/damage amount:8")
        assert "SP 0 → 5 · Resolve 4 → 3" in demo.run("/breather")
        demo.view_as("GM")
        assert "Dying 1" in demo.run("/damage amount:45 target:Valeros")
        demo.view_as("Ana")
        assert "Wounded 1" in demo.press("Stabilize")
        party = demo.run("/party")
        assert "Merisiel · Rogue 1" in party
        assert "HP 7/10" in party
