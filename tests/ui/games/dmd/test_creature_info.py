"""A creature's card shows its stat block's own text to the GM alone."""

from types import SimpleNamespace

from dungeons_tui.ui.games.dmd import creature_info
from tests.games.dmd.combat.test_monster_powers import monster
from tests.games.dmd.helpers import say


def test_features_and_coming_stages_are_for_the_gm_alone():
    feature = {"name": "Amphibious", "text": "It breathes [b]water[/b].\nAnd air."}
    table = monster("1.", [1, 0], feature=[feature], stage=[{"at": 50, "trait": "furious"}])
    table.edit("Beast", disclosed=True)

    def notes(seat):
        lines = creature_info.gm_notes(
            SimpleNamespace(say=say), table.view(seat), table["Beast"], 60
        )
        return ["".join(text for text, _tone in line).strip() for line in lines]

    assert notes("gm")[1:] == [
        "At 50% of its HP it gains: Furious.",
        "Amphibious: It breathes [b]water[/b].",
        "And air.",
    ]
    assert notes("party") == []
