"""Races, classes and the making of a party."""

import pytest

from dungeons_tui.engine.errors import InvalidError
from tests.games.expedition.helpers import GAME, Scenario, say

SMALL = {"carouse": 1, "steal": 1, "gamble": 1, "dodge": 1, "attack": -1}
BARBARIAN = {"attack": 1, "carouse": -1, "steal": -1, "gamble": -1, "dodge": -1}
HEALERS = ("saint", "angel", "dryad")
UNLIVING = ("undead", "golem")
OUTSIDERS = ("demon", "elemental", "djinn")
RACES = {
    "human": (6, {}),
    "dwarf": (7, {"search": 1, "cross": -1, "path": -1}),
    "elf": (5, {"path": 1, "cross": 1, "search": -1}),
    **dict.fromkeys(("halfling", "goblin", "skaven", "kobold"), (5, SMALL)),
    **dict.fromkeys(("orc", "gnoll", "minotaur", "ogre", "troll", "lizardfolk"), (7, BARBARIAN)),
    **dict.fromkeys(UNLIVING + OUTSIDERS, (6, {"carouse": -1})),
    **dict.fromkeys(HEALERS, (6, {"search": -1})),
}
CLASSES = {
    "warrior": (7, {"attack": 1}),
    "thief": (6, {"search": 1, "dodge": 1, "steal": 1}),
    "hunter": (6, {"cross": 1, "path": 1}),
    "priest": (6, {}),
    "mage": (6, {}),
    "bard": (6, {"carouse": 1, "gamble": 1}),
}


def bonuses(table):
    """Ann's bonuses to the eight kinds of check, over one whole trip."""
    found = {
        "path": table.reach("pathfinding").bonus("path Ann"),
        "cross": table.reach("obstacles", 1).bonus("cross Ann"),
        "dodge": table.reach("traps").bonus("dodge Ann"),
        "attack": table.reach("boss").bonus("attack Ann"),
        "search": table.reach("treasure").bonus("search Ann"),
        "carouse": table.reach("town").bonus("carouse Ann"),
        "steal": table.bonus("steal Ann"),
        "gamble": 0 if table["Ann"].race in HEALERS else table.bonus("gamble Ann 1"),
    }
    return {verb: bonus for verb, bonus in found.items() if bonus}


def test_there_are_21_races_and_6_classes():
    races, classes = GAME.party.options().traits
    assert [race.id for race in races.options] == list(RACES)
    assert [hero_class.id for hero_class in classes.options] == list(CLASSES)
    assert (len(RACES), len(CLASSES)) == (21, 6)


@pytest.mark.parametrize("race", RACES)
def test_a_race_gives_its_hp_and_bonuses(race):
    table = Scenario(f"Ann:{race}:priest")
    assert (table["Ann"].hp, bonuses(table)) == RACES[race]


@pytest.mark.parametrize("hero_class", CLASSES)
def test_a_class_gives_its_hp_and_bonuses(hero_class):
    table = Scenario(f"Ann:human:{hero_class}", dice=[1] * (hero_class == "bard"))
    assert (table["Ann"].hp, bonuses(table)) == CLASSES[hero_class]


def test_race_and_class_add_up():
    table = Scenario("Ann:orc:warrior")
    assert table.hp == [8]
    assert table.reach("boss").bonus("attack Ann") == 2


@pytest.mark.parametrize("race", RACES)
def test_only_the_unliving_take_1_less_damage(race):
    table = Scenario(f"Ann:{race}:priest").reach("boss").do("attack Ann", 1, 3)
    assert RACES[race][0] - table["Ann"].hp == (2 if race in UNLIVING else 3)


@pytest.mark.parametrize("race", RACES)
def test_racial_powers_belong_to_their_races_alone(race):
    table = Scenario(f"Ann:{race}:thief", "Bob:angel:priest").edit("Ann", hp=1).edit("Bob", hp=1)
    table.reach("town")

    def allowed(text):
        return table.offer(text).refusal is None

    assert allowed("cast Ann Bob") == (race in OUTSIDERS)
    assert allowed("touch Ann Bob") == (race in HEALERS)
    assert allowed("gamble Ann 1") == (race not in HEALERS)
    assert allowed("heal Bob Ann") == (race not in UNLIVING + OUTSIDERS)
    assert allowed("touch Bob Ann") == (race not in UNLIVING + OUTSIDERS)


def test_everyone_starts_with_3_coins():
    assert Scenario("Ann", "Bob:dwarf:thief").coins == [3, 3]


@pytest.mark.parametrize(("face", "coins"), [(1, 4), (2, 4), (3, 5), (4, 5), (5, 6), (6, 6)])
def test_a_bard_starts_with_a_d3_more_which_is_half_a_d6_rounded_up(face, coins):
    assert Scenario("Ann:human:bard", dice=[face]).coins == [coins]


def test_a_party_has_at_most_6_heroes():
    assert len(Scenario(*"ABCDEF").names) == 6
    with pytest.raises(InvalidError) as error:
        Scenario(*"ABCDEFG")
    assert "from 1 to 6" in say(error.value.text)


@pytest.mark.parametrize("heroes", [heroes for _, heroes in GAME.party.options().ready_made])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_ready_made_party_can_start(heroes, language):
    assert Scenario(*(hero.spellings(language) for hero in heroes)).phase == "town"


def test_the_first_living_hero_leads_unless_another_is_named():
    table = Scenario("Ann", "Bob", "Cy")
    assert table.party.leader.name == "Ann"
    assert table.do("leader Cy").party.leader.name == "Cy"
    table.reach("boss").do("attack Cy", 1, 6)
    assert table.party.leader.name == "Ann"
    table.refuses("leader Cy", "dead")


def test_in_town_a_dead_hero_may_be_replaced_by_a_new_one():
    table = Scenario("Ann", "Bob").reach("boss").do("all", 1, 6, 5)
    table.refuses("replace Ann", "not possible now")
    table.do("flee").refuses("replace Bob", "Only a dead hero")
    table.do("replace Ann Cy dwarf bard", 6)
    assert (table.names, table.hp, table.coins) == (["Cy", "Bob"], [7, 6], [6, 3])
    assert table.party.fallen == ("Ann",)


def test_the_table_fails_a_test_whose_dice_do_not_fit():
    with pytest.raises(AssertionError, match="missing"):
        Scenario("Ann").reach("boss").do("attack Ann", 1)
    with pytest.raises(AssertionError, match="left over"):
        Scenario("Ann").reach("boss").do("attack Ann", 6, 6)
