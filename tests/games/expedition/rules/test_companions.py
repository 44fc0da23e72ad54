"""Pets and allies."""

import pytest

from tests.games.expedition.helpers import Scenario


def with_companions(*others):
    """Ann, with Rex the pet and Al the ally, in this order."""
    return Scenario("Ann", *others).equip("Ann", "pet Rex human", "ally Al human priest")


def test_a_hero_may_own_one_pet_and_one_ally():
    table = with_companions("Bob").edit("Ann", coins=50)
    table.refuses("buy Ann pet", "one pet and one ally")
    table.refuses("buy Ann ally", "one pet and one ally")
    table.refuses("buy Al pet", "no companions of their own")
    table.equip("Bob", "pet", "ally")


def test_a_pet_has_a_race_but_no_class():
    table = Scenario("Ann").edit("Ann", coins=5)
    table.refuses("buy Ann pet Rex orc warrior", "no class")
    assert table.do("buy Ann pet Rex orc")["Rex"].hp == 7
    assert table.reach("boss").bonus("attack Rex") == 1


def test_an_ally_has_a_race_and_a_class():
    table = Scenario("Ann").equip("Ann", "ally Al orc warrior")
    assert (table["Al"].hp, table.reach("boss").bonus("attack Al")) == (8, 2)


def test_companions_bring_no_coins_not_even_a_bard():
    table = Scenario("Ann").equip("Ann", "ally Al human bard")
    assert (table.coins, table["Al"].coins) == ([3], 0)
    table.refuses("give Ann Al 1", "no purse")
    table.refuses("give Al Ann 1", "no purse")


def test_companions_use_racial_powers():
    table = Scenario("Ann").equip("Ann", "pet Rex dryad", "ally Al djinn thief").edit("Ann", hp=1)
    table.reach("boss").do("touch Rex Ann", 6).do("cast Al Ann")
    assert (table["Ann"].hp, table.bonus("attack Ann")) == (4, 1)


@pytest.mark.parametrize("stage", ["obstacles", "traps", "minions"])
def test_companions_face_every_danger(stage):
    assert with_companions().reach(stage).do("all", 1, 1, 1, 3, 1, 5).hp == [5, 4, 3]


def test_a_companion_may_be_pathfinder_or_trailblazer_but_not_leader():
    table = with_companions()
    table.refuses("leader Al", "Only a hero")
    table.reach("pathfinding").do("path Rex", 6).do("onward", 3).do("blaze Rex", 4, 4, 4)


@pytest.mark.parametrize("foe", ["minions", "boss"])
def test_companions_wound_and_help_but_add_nothing_to_the_wounds_needed(foe):
    table = with_companions("Bob").reach(foe).do("attack Rex", 5).do("help Rex Ann", 5)
    assert (table.stage.wounds, table.stage.needed, table.bonus("attack Ann")) == (1, 2, 1)


def test_companions_get_no_treasure():
    table = with_companions().reach("treasure")
    table.refuses("search Rex", "no treasure")
    table.refuses("search Al", "no treasure")
    assert table.do("all", 3, 4).coins == [7]


def test_a_pet_may_carouse_but_not_steal_or_gamble():
    table = with_companions().reach("town").do("carouse Rex", 5).do("reward toughening")
    assert table["Rex"].hp == 7
    table.refuses("steal Rex", "only carouse")
    table.refuses("gamble Rex 1", "only carouse")


def test_an_allys_winnings_go_to_its_owner():
    table = Scenario("Ann").equip("Ann", "ally Al human bard").reach("town")
    assert table.do("steal Al", 5, 5).coins == [6]
    assert table.do("gamble Al 6", 3).coins == [12]
    assert table.do("carouse Al", 2, 1).coins == [13]


def test_an_ally_uses_equipment_and_a_pet_does_not():
    table = with_companions().equip("Ann", "rope").edit("Ann", coins=5)
    table.refuses("give Ann Rex rope", "cannot use equipment")
    table.refuses("buy Rex rope", "cannot use equipment")
    assert table.do("give Ann Al rope").reach("obstacles").bonus("cross Al") == 1


def test_a_pet_may_be_given_a_potion():
    table = with_companions().equip("Ann", "potion").edit("Rex", hp=1).do("potion Ann Rex", 6)
    assert table["Rex"].hp == 4


def test_a_dead_companion_is_past_the_elixir_and_may_be_bought_anew():
    table = with_companions().equip("Ann", "elixir").reach("boss").do("attack Rex", 1, 6)
    table.refuses("revive Ann Rex", "only heroes")
    assert table.reach("town").names == ["Ann", "Al"]
    table.equip("Ann", "pet Rex")


def test_sharing_out_a_dead_allys_goods_cannot_reach_its_owners_purse():
    table = with_companions("Bob").equip("Al", "rope").reach("traps", 1).do("dodge Al", 1, 6)
    table.refuses("share Bob 3", "no purse")
    table.do("share Bob")
    assert (table.coins, table["Bob"].items) == ([3, 3], ("rope",))


def test_a_dead_owners_companions_finish_the_trip_then_pass_to_a_hero_with_room_or_leave():
    table = with_companions("Bob").equip("Bob", "ally Cy").equip("Al", "rope")
    table.reach("traps", 1).do("dodge Ann", 1, 6).reach("treasure")
    assert table.names == ["Ann", "Rex", "Al", "Bob", "Cy"]
    assert table.do("home").do("depart greenskins").names == ["Ann", "Rex", "Bob", "Cy"]
    assert (table["Rex"].owner, table["Bob"].items) == (table["Bob"].id, ("rope",))


def test_with_every_hero_dead_the_campaign_is_lost_though_companions_live():
    assert with_companions().reach("boss").do("attack Ann", 1, 6).phase == "defeat"


def test_an_ally_with_an_elixir_saves_the_campaign():
    table = with_companions().equip("Al", "elixir").reach("boss").do("all defend", 1, 6, 6, 6)
    table.refuses("flee", "only an Elixir")
    assert table.do("revive Al Ann").do("flee").hp == [1, 6, 6]


def test_an_ally_may_win_the_elixir_off_the_last_heros_body():
    table = with_companions().equip("Ann", "elixir").reach("boss").do("attack Ann", 1, 6)
    table.refuses("revive Al Ann", "no Elixir")
    table.reach("treasure").refuses("home", "only an Elixir")
    assert table.do("revive Al Ann").do("home").coins == [3]


def test_a_pet_cannot_use_the_last_heros_elixir():
    table = Scenario("Ann").equip("Ann", "pet", "elixir").reach("boss")
    assert table.do("attack Ann", 1, 6).phase == "defeat"
