"""Rooms, hazards, wanderers, XP, travel and groups."""

import pytest
from attrs import evolve

from dungeons_tui.content.language import translator
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.play import Play
from dungeons_tui.games.delve.items.gains import come_by
from dungeons_tui.games.delve.phases import exploring
from tests.games.delve.helpers import Scenario


@pytest.mark.parametrize(
    ("way", "spot"), [("north", "0,1"), ("east", "1,0"), ("south", "0,-1"), ("west", "-1,0")]
)
def test_coordinates(way, spot):
    assert Scenario("warrior").do(f"go {way}").at == spot


@pytest.mark.parametrize(("hero", "told"), [("warrior", True), ("rogue +lockpick", False)])
def test_exploring_on_tells_of_a_chest_that_nobody_can_open(hero, told):
    t = Scenario(hero).enter(chest="locked").do("explore")
    assert ("The locked chest at (0 : 1) stays on the map" in t.told) == told


@pytest.mark.parametrize(("lair", "first"), [("8,0", "1,0"), ("0,-8", "0,-1")])
def test_exploring_towards_the_relic_takes_the_new_room_nearest_its_lair(lair, first):
    t = Scenario("warrior")
    assert t.put(evolve(t.world, lair=lair)).do("explore relic").at == first


def test_exploring_towards_the_relic_ends_in_its_lair_and_not_after_it_is_taken():
    t = Scenario("warrior").chart(relic=True)
    assert t.put(evolve(t.world, lair="0,1")).do("explore relic").world.group.relic
    t.refuses("explore relic", "has left its lair")


def test_walls_and_locks_stop_a_step():
    Scenario("warrior").enter(doors="L#..").refuses("go north", "locked").refuses("go east", "wall")


@pytest.mark.parametrize(("size", "twelfths"), [(1, 12), (2, 6), (3, 4), (4, 3)])
def test_a_room_pays_once_shared_exactly_and_the_entrance_never(size, twelfths):
    t = Scenario(*["warrior"] * size).enter().do("go south").do("go north", "2/6")
    assert [hero.xp for hero in t.world.heroes] == [twelfths] * size


@pytest.mark.parametrize(
    ("level", "xp"), list(enumerate([5, 15, 30, 50, 80, 120, 170, 230, 300], 2))
)
def test_a_level_adds_to_the_current_hp_and_mana(level, xp):
    t = Scenario("monk").edit("Ann", level=level - 1, xp=(xp - 2) * 12, hp=1, mana=0, luck=0)
    assert t.enter().ann.level == level - 1
    t.chart("0,2").do("go north")
    assert (t.ann.level, t.ann.hp, t.ann.mana, t.ann.luck) == (level, 3, 1, 1)


def test_there_is_no_level_after_the_tenth():
    assert Scenario("giant").edit("Ann", level=10, xp=12000).enter().ann.level == 10


@pytest.mark.parametrize(("rolls", "hp"), [("4/6", 8), ("3/6 3/4", 5)])
def test_the_leader_meets_a_trap_which_is_spent_either_way(rolls, hp):
    t = Scenario("warrior", "rogue").enter(rolls, trap="pit").do("go south").do("go north", "2/6")
    assert (t.hp, t.xp) == ([hp, 6], [1.5, 1.5])


def test_an_obstacle_is_seen_first_and_turning_back_is_free():
    t = Scenario("barbarian").enter(obstacle="chasm").refuses("go north", "not possible").do("back")
    assert (t.at, t.xp, t.do("go north").phase) == ("0,0", [0], "obstacle")


def test_each_hero_rolls_and_failure_hurts_but_crosses():
    t = Scenario("warrior", "rogue").enter(obstacle="chasm").do("cross Bob", "3/8 2/4")
    t.refuses("back", "crossed").refuses("cross Bob", "already").do("cross", "4/6")
    assert (t.hp, t.xp) == ([8, 4], [0.5, 0.5])
    assert t.do("go south").do("go north", "2/6").phase == "exploring"


def test_a_chest_gives_gold_and_an_item_once():
    t = Scenario("warrior").enter(chest="shut")
    found = (t.ann.gold, t.pack())
    assert 1 <= t.ann.gold <= 4
    assert t.game.content.wares[t.pack()[0]].tier == "simple"
    t.do("go south").do("go north", "2/6")
    assert (t.ann.gold, t.pack()) == found


def test_what_nobody_can_carry_stays_in_the_room():
    assert Scenario("warrior rope rope rope rope").enter(chest="shut").world.room.items


def test_a_locked_chest_waits_and_its_room_pays():
    t = Scenario("rogue lockpick").enter(chest="locked")
    assert (t.xp, t.ann.gold) == ([1], 0)
    assert t.do("pick Ann", "4/8").refuses("pick Ann", "no locked chest").ann.gold


def test_a_boon_works_once():
    t = Scenario("necromancer").edit("Ann", hp=1, mana=0).enter("3/6", boon="spring")
    t.do("go south").do("go north", "2/6")
    assert (t.hp, t.ann.mana) == ([4], 1)


def test_a_wanderer_comes_on_a_one_a_level_weaker_and_at_depth_0_has_no_loot():
    t = Scenario("warrior mithril-sword").enter().chart("0,2").do("go north").chart("0,3")
    t.put(evolve(t.world, depth=0))
    t.do("go north").do("go south", "1/6 4/4")
    assert t.game.content.monsters[t.world.room.monster].level == 2
    assert (t.do("attack", "9/10").xp, t.ann.gold) == ([5], 0)
    assert t.game.content.monsters[t.do("go south", "1/6 4/4").world.room.monster].level == 1


def corridor(*heroes, **more):
    """The group at the dead end 0,3, having walked there."""
    t = Scenario(*heroes, **more)
    for y in (1, 2, 3):
        t.chart(f"0,{y}", "##.#" if y == 3 else ".#.#").do("go north")
    return t


def test_travel_rolls_for_wanderers_and_stops_at_one():
    assert corridor("warrior").do("travel 0 1", "2/6 6/6").at == "0,1"
    assert corridor("warrior").do("home", "2/6 2/6").phase == "surface"
    t = corridor("warrior").do("home", "1/6 4/4")
    assert (t.at, t.phase) == ("0,2", "fight")
    t.do("retreat").refuses("home", "No safe way")


def test_travel_never_crosses_an_obstacle_unasked():
    t = corridor("warrior").chart("0,2", ".#.#", obstacle="chasm", visited=True)
    assert t.refuses("travel 0 1", "No safe way").do("travel 0 2").phase == "obstacle"


def test_explore_goes_to_the_nearest_new_room_unless_it_is_known_to_be_dangerous():
    assert corridor("warrior").do("explore", "2/6 2/6").at == "1,0"
    assert Scenario("warrior").chart().do("explore").at == "0,1"
    assert Scenario("warrior").place_foe().do("explore").at == "1,0"


def test_the_marching_order_changes_only_out_of_a_fight():
    t = Scenario("warrior", "rogue").do("order Bob").enter("4/8", trap="pit").do("go south").meet()
    for text in ("order Ann", "split Ann", "give Ann Bob 1"):
        t.refuses(text, "not possible")


def test_trading():
    t = Scenario("warrior scroll-slow rope", "mage rope rope rope rope").edit("Ann", gold=3)
    t.refuses("give Ann Bob rope", "no room").refuses("give Ann Bob 4", "only 3")
    t.do("give Ann Bob scroll-slow").do("give Ann Bob 1")
    assert (t["Bob"].spells, t["Bob"].gold, t.do("pool Bob")["Bob"].gold) == (("slow",), 1, 3)
    assert t.edit("Bob", hp=0).do("give Bob Ann rope").pack() == ["rope", "rope"]


def test_groups_earn_apart_and_rejoin_in_one_room():
    t = (
        Scenario("warrior rope", "mage")
        .refuses("split Ann Bob", "Each group")
        .do("split Ann")
        .enter()
    )
    t.refuses("join", "No other").refuses("give Ann Bob rope", "another group")
    t.do("switch Bob").do("go north").do("join")
    assert (t.xp, t.world.group.members, t.world.waiting) == ([1, 0], (2, 1), ())


def test_each_group_has_its_own_fight():
    t = Scenario("warrior", "mage").do("split Ann").meet().do("attack", "2/2 1/8").do("switch Bob")
    t.refuses("go north", "Another group").chart("1,0", monster="foe").do("go east", "4/4")
    assert (t.dealt, t.do("switch Ann").dealt) == (0, 2)


def test_a_fallen_group_lies_there_until_it_is_fetched():
    t = Scenario("mage", "warrior").do("split Ann").melee(hp=1).do("wait", "6/8")
    t.refuses("switch Ann", "on their feet").do("go north", "4/4").do("attack", "1/2 1/2")
    assert t.do("join").world.group.members == (2, 1)


def test_an_obstacle_cleared_by_one_group_is_cleared_for_the_other():
    t = Scenario("warrior", "mage").do("split Ann").enter(obstacle="chasm").do("switch Bob")
    t.do("go north").do("cross", "4/6").do("switch Ann").do("join")
    assert t.xp == [0, 1]


def test_a_boon_waits_until_somebody_needs_it():
    t = Scenario("warrior").enter(boon="spring").do("go south").edit("Ann", hp=1)
    assert t.do("go north", "2/6 3/6").hp == [4]
    assert not t.world.room.boon


def test_a_level_that_everyone_reaches_is_told_once():
    t = Scenario("warrior", "mage").edit("Ann", xp=59).edit("Bob", xp=59).enter()
    assert t.told.count("level 2") == 1 and "The party reaches level 2!" in t.told


def test_loot_goes_to_a_hero_whom_it_serves():
    t = Scenario("dwarf", "mage", "hunter +short-bow")
    play = Play(t.game, t.state, Dice())
    for ware in ("crystal", "arrows"):
        come_by(play, ware)
    assert [t.put(play.world).pack(name) for name in ("Ann", "Bob", "Cy")] == [
        [],
        ["crystal"],
        ["short-bow", "arrows"],
    ]


def test_the_way_to_the_relic_is_offered_without_a_search_for_it(monkeypatch):
    t = Scenario("warrior")
    monkeypatch.delattr(exploring, "_route_to_the_relic")
    assert t.offer("explore relic").refusal is None


def test_russian_declines_the_room_that_a_journey_names():
    told = translator("ru")(Scenario("warrior").offer("explore").explanation)
    assert told.startswith("В ближайшую ко входу новую комнату, за входом.")
