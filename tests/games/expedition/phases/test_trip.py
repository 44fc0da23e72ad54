"""Setting out, obstacles, traps, treasure and the way home."""

import pytest

from tests.games.expedition.helpers import GAME, Scenario

FACTIONS = ("Зеленокожие", "Мертвецы", "Слуги Зла", "Демоны", "Бестии", "Зверолюди")


@pytest.mark.parametrize(("face", "name"), list(enumerate(FACTIONS, 1)))
def test_the_faction_is_rolled_or_chosen(face, name):
    rolled, chosen = Scenario("Ann").do("depart", face), Scenario("Ann").do(f'depart "{name}"')
    trip = rolled.party.trip
    faction = GAME.content.factions[trip.faction]
    assert faction.name.ru == name
    assert trip.minions in [minions.id for minions in faction.minions]
    assert trip.boss in [boss.id for boss in faction.bosses]
    assert chosen.party == rolled.party


def test_each_faction_has_all_its_minions_and_bosses():
    counts = [(len(faction.minions), len(faction.bosses)) for faction in GAME.content.faction]
    assert counts == [(4, 3), (5, 5), (6, 5), (5, 3), (5, 6), (6, 5)]


def test_the_reason_for_a_trip_is_typed_or_suggested():
    assert "They owe us money" in Scenario("Ann").do("depart greenskins They owe us money").told
    table = Scenario("Ann").do("depart greenskins")
    assert GAME.content.scenery[table.party.trip.suggested_reason].en in table.told


@pytest.mark.parametrize(("face", "damage"), [(1, 5), (2, 5), (3, 3), (4, 3)])
def test_a_deadly_obstacle_deals_a_d6_and_a_minor_one_a_d3(face, damage):
    table = Scenario("Ann").reach("pathfinding").do("path Ann", face).do("cross Ann", 1, 5)
    assert table.hp == [6 - damage]


@pytest.mark.parametrize("face", [5, 6])
def test_no_obstacles_means_that_nobody_rolls(face):
    assert Scenario("Ann").reach("pathfinding").do("path Ann", face).phase == "halt"


def test_a_total_outside_1_to_6_reads_as_the_end_row():
    assert "Deadly" in Scenario("Ann:dwarf:mage").reach("pathfinding").do("path Ann", 1).told
    assert "No obstacles" in Scenario("Ann:elf:hunter").reach("pathfinding").do("path Ann", 6).told


def test_the_pathfinder_alone_gives_the_bonus():
    table = Scenario("Ann", "Bob:elf:hunter").reach("pathfinding")
    assert (table.bonus("path Ann"), table.bonus("path Bob")) == (0, 2)


def test_everyone_crosses_once_the_pathfinder_too():
    table = Scenario("Ann", "Bob").reach("obstacles").do("cross Bob", 4)
    table.refuses("cross Bob", "rolled already")
    assert table.phase == "obstacles"
    assert table.do("cross Ann", 4).phase == "halt"


@pytest.mark.parametrize("stage", ["obstacles", "traps"])
@pytest.mark.parametrize("face", range(1, 7))
def test_obstacles_and_traps_hurt_on_1_to_3_and_are_passed_either_way(stage, face):
    table = Scenario("Ann").reach(stage).do("all", face, *[1] * (face <= 3))
    assert (table.hp, table.phase) == ([5 if face <= 3 else 6], "halt")


@pytest.mark.parametrize(("face", "damage"), [(1, 5), (2, 5), (3, 3), (4, 3)])
def test_deadly_traps_deal_a_d6_and_ordinary_ones_a_d3(face, damage):
    assert Scenario("Ann").reach("traps", face).do("dodge Ann", 1, 5).hp == [6 - damage]


@pytest.mark.parametrize("face", [5, 6])
def test_no_traps_means_that_nobody_rolls(face):
    assert Scenario("Ann").reach("halt").do("onward", face).phase == "halt"


def test_pure_luck_takes_no_bonus_spell_reroll_or_epic_penalty():
    table = Scenario("Ann:elf:thief", "Bob:demon:mage").equip("Ann", "lantern", "experience")
    table.do("epic greenskins").do("cast Bob Bob").do("path Ann", 6)
    table.refuses("cast Bob Ann", "no such roll")
    assert table.bonus("onward") == 0
    assert table.do("onward", 1).question is None
    table.reach("halt")
    assert table.bonus("onward") == 0
    assert table.do("onward", 1).question is None


def test_a_trailblazer_rolls_once_for_each_participant():
    table = Scenario("Ann", "Bob:human:thief", "Cy").equip("Ann", "pet Rex human").reach("traps")
    table.do("blaze Bob", 3, 3, 3, 3)
    assert (table.phase, table.hp) == ("halt", [6, 6, 6, 6])


def test_a_trailblazer_goes_first_himself():
    Scenario("Ann", "Bob").reach("traps").refuses("cover Ann Bob", "first")


def test_a_trailblazers_failure_hurts_only_him_and_still_clears_the_way():
    table = Scenario("Ann", "Bob").reach("traps").do("dodge Ann", 4).do("cover Ann Bob", 3, 3)
    assert (table.phase, table.hp) == ("halt", [4, 6])


def test_a_trailblazer_stops_at_a_wound_and_the_rest_may_roll_for_themselves():
    table = Scenario("Ann", "Bob", "Cy").reach("traps").do("blaze Ann", 4, 1, 1)
    table.refuses("dodge Bob", "rolled already")
    table.refuses("cover Ann Bob", "through already")
    assert table.do("dodge Cy", 1, 3).hp == [5, 6, 4]


def test_when_a_trailblazer_dies_another_takes_over():
    table = Scenario("Ann", "Bob", "Cy").reach("traps", 1).do("blaze Ann", 1, 6).do("share Bob")
    table.refuses("blaze Ann", "dead")
    table.do("blaze Bob", 4, 4)
    assert (table.phase, table.hp) == ("halt", [0, 6, 6])


def test_a_torch_covers_one_of_a_trailblazers_rolls():
    table = Scenario("Ann", "Bob").equip("Ann", "torch").reach("traps").do("dodge Ann torch", 3)
    assert table.bonus("cover Ann Bob") == 0
    table.refuses("cover Ann Bob torch", "does not have")


@pytest.mark.parametrize("stage", ["obstacles", "traps", "minions"])
def test_the_party_may_turn_home_after_a_stage_but_not_within_it(stage):
    table = Scenario("Ann").reach(stage)
    table.refuses("home", "not possible now")
    table.reach("halt").do("home")
    assert (table.phase, table.hp, table.party.trip.won) == ("town", [6], False)


@pytest.mark.parametrize(("face", "coins"), [(1, 3), (2, 3), (3, 5), (4, 5), (5, 10), (6, 10)])
def test_treasure_is_a_d3_a_d6_or_one_d6_doubled(face, coins):
    assert Scenario("Ann").reach("treasure").do("search Ann", face, 5).coins == [3 + coins]


def test_each_hero_searches_once():
    table = Scenario("Ann", "Bob").reach("treasure").do("search Ann", 3, 1)
    table.refuses("search Ann", "rolled already")
    assert table.do("all", 3, 2).coins == [4, 5]


def test_treasure_may_be_taken_as_an_item_of_that_value():
    table = Scenario("Ann").reach("treasure").do("search Ann", 5, 5)
    table.refuses("take Ann lantern", "worth just")
    table.refuses("take Ann toughening", "there is no")
    table.do("take Ann weapon")
    assert (table["Ann"].items, table.coins) == (("weapon",), [3])
    table.refuses("take Ann weapon", "no fresh find")


def test_an_item_is_chosen_before_the_party_moves_on():
    Scenario("Ann").reach("treasure").do("search Ann", 3, 2).do("home").refuses(
        "take Ann map", "find"
    )
