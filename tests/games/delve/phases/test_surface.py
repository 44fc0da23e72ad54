"""New heroes, rest, the shop, the relic, the endings and the house rules."""

import pytest
from attrs import evolve

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import Setup
from dungeons_tui.games.delve.model.world import Item
from tests.games.delve.helpers import GAME, Scenario, say


def test_a_new_hero_has_three_simple_items_and_nothing_else():
    spec = "Ann:mage:scroll-seep,iron-sword,rope:&:red:Born: yes"
    [ann] = GAME.begin(Setup((spec,)), Dice()).world.heroes
    assert (ann.spells, ann.gear, ann.pack) == (("seep",), (Item("iron-sword"),), (Item("rope"),))
    assert (ann.gold, ann.luck, ann.glyph, ann.colour, ann.story) == (0, 1, "&", "red", "Born: yes")


@pytest.mark.parametrize("calling", GAME.content.callings)
def test_the_suggested_kit_is_three_simple_items(calling):
    kit = GAME.content.callings[calling].kit
    assert [GAME.content.wares[ware].tier for ware in kit] == ["simple"] * 3


@pytest.mark.parametrize(
    "heroes",
    [
        ("Ann",),
        ("Ann:pirate",),
        ("Ann:mage:rope,rope",),
        ("Ann:mage:rope,rope,steel-sword",),
        ("north:mage",),
        ("Ann:mage", "ann:monk"),
        tuple(f"{name}:mage" for name in "ABCDE"),
    ],
)
def test_an_impossible_party_is_refused(heroes):
    with pytest.raises(InvalidError):
        GAME.begin(Setup(heroes), Dice())


def test_only_the_surface_restores_and_trades():
    t = Scenario("mage").edit("Ann", hp=1, mana=0, gold=2).refuses("buy Ann rope", "not possible")
    assert (t.do("home").hp, t.ann.mana) == ([6], 3)


def test_the_shop_recharges_a_staff_at_full_price_and_pays_nothing_for_an_empty_one():
    t = Scenario("mage", surface=True).edit("Ann", gold=5, pack=(Item("staff-slow", 3),) * 2)
    t.do("sell Ann staff-slow").do("recharge Ann staff-slow")
    assert (t.ann.gold, t.ann.pack) == (0, (Item("staff-slow"),))
    t.refuses("recharge Ann staff-slow", "needs charging")


def test_a_scroll_needs_no_room():
    t = Scenario("mage rope rope rope rope", surface=True).edit("Ann", gold=4)
    assert t.do("buy Ann scroll-seep").refuses("buy Ann scroll-seep", "no room").ann.spells


def in_the_lair(*heroes, rolls="4/4", **more):
    t = Scenario(*heroes, **more).place_foe(hp=1).chart(monster="foe", relic=True)
    return t.put(evolve(t.world, lair="0,1")).do("go north", rolls)


def with_the_relic(*heroes, **more):
    return in_the_lair(*heroes, **more).do("attack", "1/2 1/2")


def test_the_relic_counts_on_the_surface_and_makes_retirement_a_victory():
    t = with_the_relic("warrior")
    assert (t.world.group.relic, t.world.relics) == (True, 0)
    summary = t.game.summary(t.do("home").do("retire").view)
    assert (summary.ending, summary.score) == ("victory", 103)
    t.refuses("descend", "over")


def test_retiring_without_it():
    t = Scenario("warrior", "mage", surface=True).refuses("retire", "first trip").do("descend")
    t.do("split Ann").do("home").refuses("retire", "still in the dungeon")
    assert t.do("switch Bob").do("home").do("retire").phase == "retired"


def test_a_new_dungeon_takes_the_relic_of_the_old():
    t = with_the_relic("warrior").do("home").do("anew").refuses("anew", "First bring")
    assert (t.world.rooms, t.world.dungeon, t.xp) == ({}, 2, [2])


def test_the_relic_stays_with_those_who_wait_and_is_shared_on_joining():
    t = with_the_relic("warrior", "mage").do("split Bob")
    assert (t.world.group.relic, t.do("join").world.group.relic) == (False, True)


def wipe_out(t, place):
    t.edit("Ann", hp=1, gold=7)
    if place == "fight":
        return t.melee().do("wait", "8/8")
    if place == "trap":
        return t.enter("1/6 4/4", trap="pit")
    return t.enter(obstacle="chasm").do("cross", "1/6 4/4")


@pytest.mark.parametrize("place", ["fight", "trap", "obstacle"])
def test_a_lost_party_ends_the_game_unless_it_is_rescued(place):
    assert wipe_out(Scenario("warrior"), place).phase == "defeat"
    t = wipe_out(Scenario("warrior iron-sword rope", house_rules=("rescue",)), place)
    assert (t.phase, t.hp, t.ann.gold, t.ann.items) == ("surface", [8], 0, (Item("iron-sword"),))


def test_a_rescued_party_loses_the_relic():
    t = with_the_relic("warrior", house_rules=("rescue",)).edit("Ann", hp=1)
    t.chart("0,2", trap="pit").do("go north", "1/6 4/4")
    assert (t.world.relics, t.world.rooms["0,1"].relic) == (0, True)


def test_slipping_past_takes_the_house_rule_and_an_eight():
    Scenario("halfling").meet("12/12").refuses("slip", "house rule")
    Scenario("halfling", house_rules=("slip-past",)).meet("7/12").refuses("slip", "8 or more")
    t = Scenario("halfling", "barbarian", house_rules=("slip-past",))
    t.meet("8/12").refuses("slip", "never")


def test_slipping_past_gives_room_xp_and_steals_the_relic():
    t = in_the_lair("halfling", rolls="8/12", house_rules=("slip-past",)).do("slip")
    assert (t.xp, t.ann.gold, t.world.room.monster, t.world.group.relic) == ([1], 0, "foe", True)
    assert t.do("go south").do("go north", "8/12").do("slip").xp == [1]


def test_a_group_that_slipped_past_stays_out_of_anothers_fight():
    t = Scenario("halfling", "warrior", house_rules=("slip-past",)).do("split Ann")
    t.meet("8/12", hp=1).do("slip").do("switch Bob").do("go north", "4/4").do("switch Ann")
    t.refuses("join", "No other").do("switch Bob").do("attack", "1/2 1/2").do("join")
    assert t.xp == [1, 1]


@pytest.mark.parametrize(("ware", "level", "xp"), [("lantern", 3, 15), ("magic-bag", 6, 80)])
def test_the_scarce_shop_keeps_stock_for_higher_levels(ware, level, xp):
    t = Scenario("warrior", house_rules=("scarce-shop",), surface=True).edit("Ann", gold=12)
    t.do("buy Ann rope").edit("Ann", level=level - 1, xp=xp * 12 - 1)
    t.refuses(f"buy Ann {ware}", f"level {level}").edit("Ann", level=level, xp=xp * 12)
    t.do(f"buy Ann {ware}")


def test_the_scarce_shop_sells_one_golden_elixir_a_level():
    t = Scenario("warrior", house_rules=("scarce-shop",), surface=True)
    t.edit("Ann", gold=20, level=3, xp=29 * 12).do("buy Ann elixir-golden")
    t.refuses("buy Ann elixir-golden", "only one").do("use Ann elixir-golden", "1/10")
    t.do("buy Ann elixir-golden")


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"hp": 9}, "hp"),
        ({"mana": 1}, "mana"),
        ({"level": 2}, "level"),
        ({"calling": "pirate"}, "calling"),
        ({"pack": (Item("rope"),) * 5}, "pack"),
        ({"gear": (Item("rope"),)}, "gear"),
        ({"spells": ("seep",)}, "spells"),
        ({"lit": "torch"}, "lit"),
    ],
)
def test_an_impossible_hero_is_a_problem_that_names_the_field(changes, field):
    t = Scenario("warrior").edit("Ann", **changes)
    [problem] = t.game.problems(t.state)
    assert say(problem).startswith(f"Ann: “{field}”")


def test_the_fallen_score_their_xp_but_not_their_gold():
    t = (
        Scenario("mage")
        .enter()
        .edit("Ann", gold=7)
        .do("go south")
        .place_foe("1,0")
        .do("go east", "1/4")
    )
    summary = t.game.summary(t.do("attack", "1/2 8/8").view)
    assert (summary.ending, summary.score) == ("defeat", 1)


def test_no_rumour_tells_of_a_relic_that_is_home():
    t = with_the_relic("warrior").do("home")
    assert "rumour" not in say(t.game.summary(t.view).situation)


def test_a_hero_raised_on_the_surface_is_rested_at_once():
    t = Scenario("priest resurrection", "warrior", surface=True).edit("Bob", hp=0)
    assert (t.do("cast Ann resurrection Bob").hp, t.ann.mana) == ([6, 8], 3)
