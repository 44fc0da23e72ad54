"""A used Staff or Rod stays used in other hands, and a companion waits for its dead owner."""

import pytest

from tests.games.expedition.helpers import Scenario


def mages():
    """Ann has used her Staff, and the party is between stages."""
    table = Scenario("Ann:human:mage", "Bob:human:mage", "Cy").equip("Ann", "staff")
    return table.reach("obstacles").do("cast Ann Ann strong").reach("halt")


@pytest.mark.parametrize("route", [["Ann Bob"], ["Ann Cy", "Cy Bob"]])
def test_a_used_staff_is_spent_in_any_hands_until_the_next_trip(route):
    table = mages()
    for hands in route:
        table.do(f"give {hands} staff")
    table.reach("boss").refuses("cast Bob Bob strong", "unused staff")
    table.do("cast Bob Bob").refuses("cast Bob Bob", "no spell left")
    table.reach("town").reach("obstacles").do("cast Bob Bob strong")
    assert table.bonus("cross Bob") == 2


def test_an_inherited_staff_is_spent_too():
    table = mages().edit("Ann", hp=1).reach("traps", 1).do("dodge Ann", 1, 6).do("share Bob")
    table.refuses("cast Bob Bob strong", "unused staff")


def test_of_two_staffs_the_unused_one_is_handed_on_and_the_used_one_sold():
    table = mages().edit("Ann", items=("staff", "staff")).do("give Ann Bob staff").reach("boss")
    assert table.do("cast Bob Bob strong").bonus("attack Bob") == 2
    table = mages().edit("Ann", items=("staff", "staff")).do("home")
    table.do("sell Ann staff").do("give Ann Bob staff")
    assert table.do("cast Bob Bob strong").bonus("steal Bob") == 2


@pytest.mark.parametrize(("use", "dice"), [("Cy", [1]), ("Cy Bob", [1, 1])])
def test_a_used_rod_is_spent_in_any_hands_until_the_next_trip(use, dice):
    table = Scenario("Ann", "Bob", "Cy").equip("Ann", "rod")
    table.edit("Ann", hp=1).edit("Bob", hp=1).edit("Cy", hp=1)
    table.do(f"heal Ann {use}", *dice).do("give Ann Bob rod")
    table.refuses("heal Bob Ann Cy", "used on this trip")
    assert table.do("heal Bob Ann", 5)["Ann"].hp == 1 + 3  # a d3
    assert table.do("depart greenskins").do("heal Bob Cy", 4)["Cy"].hp == 2 + 4  # a d6


def bereaved():
    """In town, with Ann dead and her pet alive."""
    table = Scenario("Ann", "Bob").equip("Ann", "pet Rex")
    return table.reach("traps", 1).do("dodge Ann", 1, 6).reach("town")


def test_a_companion_waits_in_town_for_its_owners_elixir():
    table = bereaved().equip("Bob", "elixir").do("revive Bob Ann").do("depart greenskins")
    assert table["Rex"].owner == table["Ann"].id


@pytest.mark.parametrize("verb", ["depart", "epic"])
def test_a_companion_passes_on_when_the_party_departs(verb):
    table = bereaved()
    assert table["Rex"].owner == table["Ann"].id
    assert table.do(f"{verb} greenskins")["Rex"].owner == table["Bob"].id


def test_a_newcomer_takes_over_the_companion_of_the_hero_replaced():
    table = bereaved().do("replace Ann Di")
    assert table["Rex"].owner == table["Di"].id
