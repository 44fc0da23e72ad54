"""The coach goes to the keeper for its odds, and not because the party can grow no further."""

import pytest
from attrs import evolve

from dungeons_tui.games.delve.ai import exploring
from tests.games.delve.helpers import Scenario


@pytest.mark.parametrize(("hp", "goes"), [(2, True), (500, False)])
def test_a_party_of_the_top_level_enters_the_lair_only_if_it_may_win(hp, goes):
    t = Scenario("warrior iron-sword").edit("Ann", level=10, xp=300 * 12, hp=26)
    t.place_foe(hp=hp, die=6, boss=True).put(evolve(t.world, lair="0,1", keeper="foe"))
    assert (exploring.goal(t.view, t.world) == "0,1") == goes
