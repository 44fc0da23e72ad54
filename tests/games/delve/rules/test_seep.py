"""Seep carries one hero, who can then let the others in."""

import pytest

from tests.games.delve.helpers import Scenario


def at_the_door(things="seep", **beyond):
    t = Scenario("warrior", f"mage {things}").enter(doors="L...")
    return t.chart("0,2", "..L.", **beyond)


@pytest.mark.parametrize(
    ("thing", "text"),
    [("seep", "cast Bob seep north"), ("potion-clear", "use Bob potion-clear north")],
)
@pytest.mark.parametrize("follow", ["go north", "travel 0 2"])
def test_the_caster_enters_alone_and_the_others_may_follow(thing, text, follow):
    t = at_the_door(thing).do(text)
    assert [(group.members, group.at) for group in t.world.groups] == [((2,), "0,2"), ((1,), "0,1")]
    assert t.xp == [0.5, 1.5]
    assert t.do("switch Ann").do(follow).do("join").world.group.members == (1, 2)
    t.do("go south", "2/6").refuses("go north", "locked")


def test_the_caster_meets_the_trap_and_the_monster_alone():
    assert at_the_door(trap="pit").do("cast Bob seep north", "1/6 3/4").hp == [8, 3]
    t = at_the_door(monster="animal-1").do("cast Bob seep north", "1/4")
    t.do("switch Ann").refuses("go north", "fighting there")
    assert t.do("switch Bob").do("retreat", "1/4").do("join").at == "0,1"


def test_a_fallen_caster_opens_no_door():
    t = at_the_door(trap="pit").edit("Bob", hp=1).do("cast Bob seep north", "1/6 3/4")
    assert t.refuses("go north", "locked").world.group.members == (1,)


@pytest.mark.parametrize(("hp", "relics"), [(8, [False, True]), (0, [True, False])])
def test_the_relic_stays_behind_only_with_a_hero_on_their_feet(hp, relics):
    t = at_the_door().edit("Ann", hp=hp)
    t.put(t.world.in_group(relic=True)).do("cast Bob seep north")
    assert [group.relic for group in t.world.groups] == relics
