"""A hazard has a turn in the order, and is no creature."""

from dungeons_tui.engine.dice.sources import Dice
from tests.games.dmd.helpers import Scenario


def battle(text, plan="12.g"):
    return Scenario(plan).fight().do(text)


def test_it_acts_every_round_before_the_creature_named():
    table = battle("hazard Roof Bob")
    for round_ in (1, 2):
        table.end()
        assert (table.question, table.round) == ("hazard-acts", round_)
        table.refuses("end Bob", "Roof", "Bob").refuses("go-on", "GM", "Bob")
        table.gm("damage all 1", "go-on").end(2)
    assert table.ann.hp == 18


def test_with_rounds_it_counts_down_strikes_once_and_is_gone():
    table = battle("hazard Roof 2").end(3)
    assert (table.question, "Roof: rounds left: 1." in table.heard("Ann")) == (None, True)
    assert (table.end(3).question, table.world.fight.hazards) == ("hazard-acts", ())


def test_it_outlasts_the_creature_that_it_preceded():
    table = battle("hazard Roof Hob", "1.gh").do("remove Hob")
    assert table.question == "hazard-acts"
    assert table.do("go-on").end(2).question == "hazard-acts"


def test_it_is_not_skipped_with_the_fallen_at_the_end_of_a_round():
    table = battle("hazard Roof Hob", "1.gh").do("kill Hob").end(2)
    assert table.question == "hazard-acts"
    assert table.do("go-on").question is None


def test_npcs_who_act_by_themselves_stop_for_it():
    table = battle("hazard Roof Hob", "1.gh").end().play("npcs", Dice())
    assert (table.question, table.turn) == ("hazard-acts", "Hob")


def test_a_hidden_one_changes_nothing_that_a_player_gets():
    table, plain = battle("hazard Zugzwang hidden Bob"), Scenario("12.g").fight()
    assert table.heard("Ann") == ""
    table.end(), plain.end()
    assert "Zugzwang" in table.told
    assert (table.view("Ann"), table.heard("Ann")) == (plain.view("Ann"), plain.heard("Ann"))


def test_its_place_does_not_betray_a_hidden_creature():
    table = Scenario("1.gh").fight().gm("hide Gob", "hazard Roof Gob")
    assert [one.before for one in table.view("Ann").world.fight.hazards] == [table["Hob"].id]


def test_it_is_averted_or_ends_with_the_battle():
    table = battle("hazard Roof").refuses("hazard roof", "already").gm("hazard Tide", "avert roof")
    assert [one.name for one in table.world.fight.hazards] == ["Tide"]
    assert table.do("peace").refuses("hazard Roof", "battle").world.fight.hazards == ()
