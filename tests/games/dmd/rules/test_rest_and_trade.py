"""Goods, trade, rest, crafting, counters and levels."""

import pytest

from tests.games.dmd.helpers import Scenario, duel

HANDLING = [
    "use Ann potion",
    "give Ann Bob potion",
    "pay Ann Bob 1",
    "loot Ann Hob",
    "take Ann 1,1",
    "swap Ann potion",
]


@pytest.mark.parametrize("text", HANDLING)
def test_handling_an_item_costs_the_main_action_in_a_battle_and_is_free_outside(text):
    def table():
        laid = Scenario("21h ..g", here={"cache": [{"at": [1, 1], "items": ["gem"]}]})
        return laid.edit("Ann", pack=("potion",), coins=3).edit("Hob", hp=0, coins=1)

    assert not table().fight().do(text).world.fight.action
    assert table().do(text).fight().world.fight.action


def test_things_and_coins_change_hands():
    table = Scenario("1..2").edit("Ann", pack=("gem", "key"), coins=5)
    table.refuses("pay Ann Bob 6", "only 5").gm("pay Ann Bob 2", "give Ann Bob gem", "drop Ann key")
    table.refuses("give Ann Bob gem", "does not have").do("take Bob 0,0")
    assert (table.ann.pack, table.ann.coins) == ((), 3)
    assert (table["Bob"].pack, table["Bob"].coins) == (("gem", "key"), 2)


def test_in_a_battle_things_are_given_to_a_neighbour():
    duel(plan="g1.2", ann={"pack": ("gem",)}).refuses("give Ann Bob gem", "the reach is 1")


def test_only_a_fallen_npc_or_a_dead_hero_is_looted():
    table = Scenario("21g").edit("Gob", hand="sword", worn=("mail",), pack=("gem",), coins=4)
    table.edit("Bob", hp=0, coins=1).refuses("loot Ann Gob", "fallen").refuses(
        "loot Ann Bob", "dead"
    )
    table.gm("damage Gob 20", "loot Ann Gob", "kill Bob", "loot Ann Bob")
    assert (sorted(table.ann.pack), table.ann.coins) == (["gem", "mail", "sword"], 5)
    table.refuses("loot Ann Gob", "Nothing")


def test_a_merchant_sells_at_the_price_and_buys_at_half():
    table = Scenario("1n").edit("Ned", sells=("sword",)).edit("Ann", coins=10, pack=("gem",))
    table.refuses("buy Ann bow", "No merchant").refuses("sell Ann gem", "No merchant")
    table.do("buy Ann sword").refuses("buy Ann sword", "only 1")
    assert (table.do("sell Ann sword").ann.coins, table.ann.pack) == (5, ("gem",))


def weary(comfort=True, bread=2, **more):
    table = Scenario("12.", here={"comfort": comfort}, seat="party", **more)
    return table.edit("Ann", hp=1, mana=0).edit("Bob", hp=0, pack=("bread",) * bread)


def test_a_rest_takes_a_ration_each_and_restores_hp_mana_and_marked_counters():
    table = weary(bread=3).gm("effect Ann dazed")
    table.do("counter Ann songs 1 3").do("counter Ann arrows 4 20 no-rest").do("rest")
    assert (table.ann.hp, table.ann.mana, table["Bob"].hp) == (20, 5, 20)
    assert (table["Bob"].pack, table.ann.effects) == (("bread",), ())
    assert [counter.value for counter in table.ann.counters] == [3, 4]


def test_a_rest_is_for_all_or_none_and_needs_comfort():
    weary(bread=1).refuses("rest", "2 rations").refuses("rest", "2 rations", seat="gm")
    weary(comfort=False).refuses("rest", "comfort")
    duel().refuses("rest", "not possible now")


def test_comfort_is_the_gms_word():
    table = weary(comfort=False).do("rest", seat="Ann")
    assert table.told == "The party asks whether it can rest here."  # any player may have asked
    table.gm("no")
    assert table.ann.hp == 1
    assert table.do("rest", seat="Ann").gm("yes").ann.hp == 20
    assert weary(comfort=False).gm("rest").ann.hp == 20


def test_crafting_pools_the_materials_and_lasts_from_a_rest_until_somebody_moves():
    table = weary(recipe=[{"makes": "potion", "needs": ["gem", "key"], "count": 2}])
    table.gm("grant Ann gem 2", "grant Bob key").refuses("craft Ann potion", "during a rest")
    table.do("rest").do("craft Ann potion").refuses("craft Ann potion", "lacks: Key")
    assert (table.ann.pack, table["Bob"].pack) == (("gem", "potion", "potion"), ())
    table.gm("grant Bob key").do("move Bob 2,0").refuses("craft Ann potion", "during a rest")


def test_a_players_own_counter_is_made_changed_and_removed():
    table = Scenario(seat="Ann").do("counter Ann luck 3").refuses("counter Ann luck 4", "up to 3")
    [counter] = table.do("counter Ann luck 1").ann.counters
    assert (counter.value, counter.most) == (1, 3)
    assert table.do("counter Ann luck 0 0").ann.counters == ()


def test_a_level_adds_what_the_calling_says_and_no_score_passes_20():
    ann = Scenario().gm("set Ann str 19", "level Ann").ann
    assert (ann.level, ann.hp, ann.mana, ann.defence, ann.speed, ann.attack) == (2, 24, 6, 11, 7, 1)
    assert (ann.score("str"), ann.powers) == (20, ("bolt",))
    Scenario(level=3).refuses("level Ann", "no level left").refuses("level Gob", "no level left")
