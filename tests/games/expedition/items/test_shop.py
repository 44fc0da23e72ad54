"""Prices, selling, trading and what each piece of equipment does."""

import pytest

from tests.games.expedition.helpers import GAME, Scenario
from tests.games.expedition.rules.test_heroes import bonuses

PRICES = {
    **dict.fromkeys(("map", "torch", "potion", "ale"), 2),
    **dict.fromkeys(("spyglass", "rope", "lantern", "lockpicks", "amulet", "outfit"), 5),
    **dict.fromkeys(("pet", "elixir"), 5),
    **dict.fromkeys(("weapon", "armour", "staff", "rod", "ally", "toughening", "experience"), 10),
}
NOT_ITEMS = ("pet", "ally", "toughening", "experience")
ITEMS = [ware for ware in PRICES if ware not in NOT_ITEMS]
GEAR_BONUSES = {
    "spyglass": {"path": 1},
    "rope": {"cross": 1},
    "lantern": {"dodge": 1, "search": 1},
    "lockpicks": {"steal": 1},
    "outfit": {"carouse": 1},
}
CONSUMABLES = pytest.mark.parametrize(
    ("item", "gear", "phase", "verb", "dice"),
    [
        ("map", "spyglass", "pathfinding", "path", [4]),
        ("torch", "lantern", "traps", "dodge", [3]),
        ("torch", "lantern", "treasure", "search", [4, 1]),
        ("ale", "outfit", "town", "carouse", [2]),
    ],
)


def test_the_shop_has_19_entries():
    assert sorted(GAME.content.wares) == sorted(PRICES)
    assert len(PRICES) == 19


@pytest.mark.parametrize(("ware", "price"), PRICES.items())
def test_a_ware_costs_its_price(ware, price):
    table = Scenario("Ann").edit("Ann", coins=price - 1)
    table.refuses(f"buy Ann {ware}", f"It costs {price}")
    assert table.edit("Ann", coins=price).do(f"buy Ann {ware}").coins == [0]


@pytest.mark.parametrize("item", ITEMS)
def test_an_item_sells_for_its_full_price(item):
    table = Scenario("Ann").equip("Ann", item).do(f"sell Ann {item}")
    assert (table.coins, table["Ann"].items) == ([3 + PRICES[item]], ())
    table.refuses(f"sell Ann {item}", "does not have")


@pytest.mark.parametrize("ware", NOT_ITEMS)
def test_upgrades_and_companions_are_never_sold_staked_or_traded(ware):
    table = Scenario("Ann", "Bob").equip("Ann", ware).reach("town")
    table.refuses(f"sell Ann {ware}", "not for resale")
    table.refuses(f"gamble Ann {ware}", "there is no")
    table.refuses(f"give Ann Bob {ware}", "there is no")


def test_the_shop_is_in_town_and_never_runs_out():
    table = Scenario("Ann").equip("Ann", *["potion"] * 20).reach("halt")
    assert len(table["Ann"].items) == 20
    table.refuses("buy Ann map", "not possible now")
    table.refuses("sell Ann potion", "not possible now")


@pytest.mark.parametrize("item", ITEMS)
def test_carrying_an_item_gives_its_lasting_bonuses_and_a_duplicate_adds_nothing(item):
    for copies in (1, 2):
        assert bonuses(Scenario("Ann").equip("Ann", *[item] * copies)) == GEAR_BONUSES.get(item, {})


def test_an_item_helps_only_the_one_who_carries_it():
    assert bonuses(Scenario("Ann", "Bob").equip("Bob", *GEAR_BONUSES)) == {}


@CONSUMABLES
def test_a_consumable_gives_1_once(item, gear, phase, verb, dice):
    table = Scenario("Ann").equip("Ann", item, item).reach(phase)
    assert table.bonus(f"{verb} Ann {item}") == 1
    assert table.do(f"{verb} Ann {item}", *dice)["Ann"].items == (item,)


@CONSUMABLES
def test_items_give_at_most_1_so_a_consumable_on_top_is_refused(item, gear, phase, verb, dice):
    table = Scenario("Ann").equip("Ann", item, gear).reach(phase)
    table.refuses(f"{verb} Ann {item}", "add nothing")


def test_a_consumable_serves_only_its_own_roll():
    table = Scenario("Ann").equip("Ann", "torch", "spyglass").reach("pathfinding")
    table.refuses("path Ann torch", "cannot be spent")
    table.refuses("path Ann spyglass", "cannot be spent")


@pytest.mark.parametrize("foe", ["minions", "boss"])
@pytest.mark.parametrize("copies", [1, 2])
def test_a_magic_weapon_doubles_wounds(foe, copies):
    table = Scenario(*"ABCDE").equip("A", *["weapon"] * copies).reach(foe)
    assert table.do("attack A", 5).stage.wounds == 2


@pytest.mark.parametrize(
    ("stage", "damage"), [("obstacles", 2), ("traps", 2), ("minions", 1), ("boss", 2)]
)
def test_magic_armour_takes_1_off_a_hit_in_fights_only(stage, damage):
    table = Scenario("Ann").equip("Ann", "armour", "armour").reach(stage).do("all", 1, 3)
    assert table.hp == [6 - damage]


def test_magic_armour_is_no_use_in_a_brawl():
    assert Scenario("Ann").equip("Ann", "armour").reach("town").do("steal Ann", 1, 3).hp == [4]


@pytest.mark.parametrize(("face", "damage"), [(1, 0), (2, 0), (3, 1), (6, 4)])
def test_armour_adds_to_the_undeads_toughness_and_the_floor_is_0(face, damage):
    table = Scenario("Ann:undead:priest").equip("Ann", "armour").reach("boss")
    assert table.do("attack Ann", 1, face).hp == [6 - damage]


@pytest.mark.parametrize(
    ("phase", "verb"), [("obstacles", "cross"), ("traps", "dodge"), ("town", "steal")]
)
def test_the_undeads_toughness_covers_all_damage(phase, verb):
    assert Scenario("Ann:undead:priest").reach(phase).do(f"{verb} Ann", 1, 5).hp == [4]


def test_toughening_is_repeatable_and_raises_current_hp_too():
    table = Scenario("Ann").edit("Ann", hp=5).equip("Ann", "toughening", "toughening")
    assert table.hp == [7]
    assert table.do("heal Ann Ann", 6).hp == [8]


@pytest.mark.parametrize("phase", ["town", "halt", "treasure"])
def test_goods_change_hands_in_town_and_between_stages(phase):
    table = (
        Scenario("Ann", "Bob").equip("Ann", "map", "rope").reach(phase).do("give Ann Bob 2 rope")
    )
    assert (table.coins, table["Ann"].items, table["Bob"].items) == ([1, 5], ("map",), ("rope",))


@pytest.mark.parametrize("phase", ["pathfinding", "obstacles", "traps", "minions", "boss"])
def test_goods_never_change_hands_within_a_stage(phase):
    Scenario("Ann", "Bob").reach(phase).refuses("give Ann Bob 1", "never within")


def test_one_lantern_cannot_be_passed_round_the_hoard():
    table = Scenario("Ann", "Bob").equip("Ann", "lantern").reach("treasure").do("search Ann", 1, 1)
    table.refuses("give Ann Bob lantern", "never within")
    table.do("search Bob", 1, 1).do("give Ann Bob lantern")


def test_nobody_gives_what_they_do_not_have():
    table = Scenario("Ann", "Bob").equip("Ann", "map")
    table.refuses("give Ann Bob 4", "It costs 4")
    table.refuses("give Ann Bob map map", "does not have")
    table.refuses("give Ann Bob", "Name some")
    table.refuses("give Ann Ann 1", "somebody else")
