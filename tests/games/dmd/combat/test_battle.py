"""Sides, initiative, turns, and how a battle ends."""

import pytest

from dungeons_tui.engine.dice.sources import RealDice
from tests.games.dmd.helpers import Scenario, duel, entry, room

YARD = room("yard", "... ...", entrance=[2, 1], exit=[{"to": "hall", "at": [0, 0]}])


def test_initiative_is_a_bare_die_within_each_side_and_the_side_that_began_goes_first():
    nimble = {"stats": {"dex": 20}}
    table = Scenario("12gh").edit("Ann", **nimble).do("battle", 3, 4, 19, 20)
    assert table.order == "Bob Ann Hob Gob"
    assert Scenario("12gh").do("battle enemies", 2, 1, 19, 20).order == "Gob Hob Bob Ann"


def test_only_the_tied_roll_again_and_only_among_themselves():
    assert Scenario("123g").do("battle", 9, 8, 9, 5, 5, 1, 2, 9).order == "Cy Ann Bob Gob"


def test_initiative_is_rolled_once_and_rounds_repeat():
    table, turns = Scenario("12g").fight(), []
    for _ in range(7):
        turns.append(f"{table.round}{table.turn}")
        table.end()
    assert turns == ["1Ann", "1Bob", "1Gob", "2Ann", "2Bob", "2Gob", "3Ann"]


def test_a_turn_gives_the_action_and_the_movement_back():
    table = duel(plan="g1......").do("attack Ann Gob", 2).do("move Ann 7,0").end()
    table.refuses("dash Ann", "another's turn").end()
    assert (table.world.fight.action, table.movement) == (True, 6)


def test_one_hero_brings_the_party_and_the_neutrals_in_as_allies():
    assert (
        Scenario("n12g").gm("allow battle").do("battle", 3, 2, 1, 1, seat="Bob").order
        == "Ann Bob Ned Gob"
    )


def test_those_out_of_sight_and_bystanders_stay_out_but_a_band_comes_together():
    plan = "1gn#h ..... ###.# ##k.#"
    table = Scenario(plan).edit("Ned", bystander=True).edit("Hob", tag="g")
    assert table.gm("allow battle").do("battle", 1, 2, 1, seat="Ann").order == "Ann Gob Hob"


def test_a_battle_needs_an_enemy_and_a_named_neutral_becomes_one():
    table = Scenario("1n").refuses("battle", "no enemy").refuses("battle Ann", "hero")
    assert table.offer("battle Ned").action.caution(table.view())
    assert table.gm("allow battle").do("battle Ned", 1, 1, seat="Ann")["Ned"].side == "enemies"


def test_a_latecomer_goes_last_on_its_side():
    table = Scenario("1g+h.").fight().gm("create Pal 5 5 1 ally", "paint open-door 2,0")
    assert table.order == "Ann Pal Gob Hob"
    assert [table.end().turn for _ in range(4)] == ["Pal", "Gob", "Hob", "Ann"]


def test_a_latecomer_whose_side_has_acted_waits_for_the_next_round():
    table = Scenario("1gh.").fight().end().gm("create Pal 5 5 1 ally")
    assert [table.end().turn for _ in range(3)] == ["Hob", "Ann", "Pal"]


def test_the_gm_reorders_and_nobody_gains_or_loses_a_turn():
    table = Scenario("123g").fight().do("order Cy 1")
    assert (table.order, table.turn) == ("Cy Ann Bob Gob", "Ann")
    assert [table.end().turn for _ in range(4)] == ["Cy", "Bob", "Gob", "Cy"]


def test_removing_the_last_in_the_order_on_its_turn_begins_the_next_round():
    table = Scenario("1gh").fight().end(2).do("remove Hob")
    assert (table.turn, table.round) == ("Ann", 2)


def test_with_the_first_knocked_out_the_second_begins_the_next_round():
    table = Scenario("12g").fight().end().do("damage Ann 20").end(2)
    assert (table.turn, table.round) == ("Bob", 2)


def test_an_effect_that_lasts_until_a_turn_survives_that_of_one_who_tied():
    table = Scenario("12g").do("battle", 9, 9, 2, 1, 5).end(2).do("effect Gob dazed 1 Bob")
    assert (table.end().turn, table.effects("Gob")) == ("Ann", ["dazed"])
    assert (table.end().turn, table.effects("Gob")) == ("Bob", [])


def test_an_effect_still_ends_if_its_source_is_knocked_out_or_removed():
    for gone in ("damage Hob 20", "remove Hob"):
        table = Scenario("1gh").fight().gm("effect Ann dazed 1 Hob", gone)
        assert table.end(2).effects("Ann") == []


def test_the_unconscious_have_no_turn_and_healing_gives_their_place_back():
    table = Scenario("123g").fight().do("damage Bob 99")
    assert (table["Bob"].hp, table["Bob"].dead, table.end().turn) == (0, False, "Cy")
    table.refuses("attack Cy Bob", "unconscious").refuses("say Bob help", "unconscious")
    table.do("heal Bob 3")
    assert [table.end().turn for _ in range(3)] == ["Gob", "Ann", "Bob"]


def test_one_who_comes_to_under_another_moves_aside():
    table = Scenario("12.g").fight().do("damage Bob 20").do("move Ann 1,0").do("heal Bob 1")
    assert table["Bob"].at in ((0, 0), (2, 0))


@pytest.mark.parametrize("verb", ["betray", "surrender"])
def test_changing_sides_needs_ones_turn_and_gives_no_second(verb):
    table = Scenario("12g").fight().refuses(f"{verb} Bob", "another's turn").do(f"{verb} Ann")
    assert (table.ann.side, table.order) == ("enemies", "Bob Gob Ann")
    assert [table.end().turn for _ in range(5)] == ["Bob", "Gob", "Bob", "Gob", "Ann"]


def test_a_traitor_keeps_the_battle_going_and_is_one_of_the_party_after_it():
    table = Scenario("12g").fight().do("betray Ann").do("damage Gob 20")
    assert table.phase == "battle"
    assert (table.do("damage Ann 20").phase, table.ann.side, table.ann.hp) == ("free", "allies", 1)


@pytest.mark.parametrize("how", ["damage Gob 20", "surrender Gob", "flee Gob", "kill Gob"])
def test_it_ends_when_no_enemy_is_left_and_fallen_allies_rise_with_1_hp(how):
    table = Scenario("12nhg").fight().gm("damage Bob 20", "damage Ned 20", "damage Hob 20").end()
    assert "The battle is won" in table.do(how).told
    assert [table[name].hp for name in ("Ann", "Bob", "Ned", "Hob")] == [20, 1, 1, 0]


def test_only_the_gm_kills_and_the_dead_do_not_rise():
    table = Scenario("12g").fight().do("kill Bob").refuses("heal Bob 1", "dead").do("peace")
    assert (table.phase, table["Bob"].hp, table.gob.hp) == ("free", 0, 20)
    assert not table.do("set Bob hp 3")["Bob"].dead


def test_with_a_gm_a_defeat_or_a_retreat_leaves_the_rest_to_the_gm():
    table = duel().do("damage Ann 20")
    assert ("is lost" in table.told, table.phase, table.ann.hp) == (True, "free", 1)
    assert "retreats" in table.fight().do("flee Ann").told
    assert (table.phase, table.ann.fled) == ("free", False)


def test_with_no_gm_a_defeat_ends_the_adventure_and_the_party_may_give_up():
    assert duel().do("give-up", seat="party").phase == "defeat"
    assert duel(ann={"hp": 2}).do("end Ann", 11, seat="party").phase == "defeat"


def test_with_no_gm_a_retreat_leads_back_to_the_last_location():
    table = Scenario("1g", rooms=[YARD]).gm("send yard", "send hall").fight()
    assert (table.do("flee Ann", seat="party").ann.place, table.phase) == ("yard", "free")


def test_the_absent_join_at_the_entrance_unless_the_gm_leaves_them_out():
    table = Scenario("123g.", here={"entrance": [4, 0]}, rooms=[YARD])
    table.gm("send yard Bob Cy", "bench Cy", "table hall").fight()
    assert (table.order, table["Bob"].at, table["Cy"].place) == ("Ann Bob Gob", (4, 0), "yard")
    assert (table.do("involve Cy").order, table["Cy"].place) == ("Ann Bob Cy Gob", "hall")


def test_an_absent_hero_whom_the_gm_has_made_an_enemy_joins_too():
    table = Scenario("12g", rooms=[YARD]).gm("send yard Bob", "set Bob side enemies", "table hall")
    assert table.fight().order == "Ann Bob Gob"


def side_view(**here):
    gob = {"kind": "dummy", "name": "Gob"}
    return Scenario("", here={"creature": [gob], **here}, rooms=[YARD])


@pytest.mark.parametrize(
    ("here", "text", "field"),
    [
        ({}, "battle", "open-field"),
        ({}, "battle yard", "yard"),
        ({"battle_map": "yard"}, "battle", "yard"),
    ],
)
def test_a_side_views_battle_is_fought_on_a_map_and_all_come_back(here, text, field):
    table = side_view(**here).edit("Ann", hand="sword").refuses("move Ann 1,1", "side view")
    table.fight(text)
    assert table.ann.place == table.gob.place == field
    table.do("throw Ann Gob", 2).do("peace")
    assert table.ann.place == table.gob.place == table.world.stage == "hall"
    assert table.do("take Ann").ann.pack == ("sword",)


def test_those_kept_out_of_a_battle_are_not_left_on_its_field():
    table = side_view().gm("recruit Bob:plain", "create Hob 5 5").fight()
    table.gm("effect Bob dazed 2", "bench Bob Hob", "damage Bob 20", "peace")
    assert (table["Bob"].place, table["Hob"].place, table["Bob"].hp) == ("hall", "hall", 1)


def test_with_no_gm_enemies_attack_a_hero_whom_they_see_within_five_cells():
    table = Scenario("1.......g", seat="party").do("move Ann 2,0")
    assert table.phase == "free"
    table.do("move Ann 7,0", 5, 5, 2)
    assert (table.ann.at, table.order, table.turn) == ((3, 0), "Gob Ann", "Ann")
    assert Scenario("1..g").do("move Ann 2,0", seat="Ann").phase == "free"


def test_an_enemy_does_not_notice_a_hero_through_a_wall_because_another_sees_it():
    assert Scenario("1.#g......2", seat="party").do("move Ann 1,0").phase == "free"


def test_real_dice_are_asked_for_one_at_a_time_through_a_whole_battle():
    table = Scenario("1g", seat="party").edit("Ann", hand="sword").edit("Gob", hp=10)
    steps = ("battle", 7, 7, "attack Ann Gob", 11, "end Ann", 20, "attack Ann Gob", 12)
    for step in steps:
        assert (table.question == "die-wanted") == isinstance(step, int)
        table.play(f"die {step}" if isinstance(step, int) else step, RealDice())
    assert (table.phase, table.ann.hp, table.gob.hp) == ("free", 16, 0)


def npc_turn(plan, *faces, gob=None, **more):
    table = Scenario(plan, **more).edit("Gob", **(gob or {})).fight("battle enemies")
    return table.do("npc", *faces)


def test_an_npc_goes_round_a_wall_and_attacks():
    table = npc_turn("g#1 .#. ...", 11)
    assert (table.gob.at, table.ann.hp, table.turn) == ((2, 1), 18, "Ann")


def test_an_npc_opens_a_door_but_not_a_locked_one():
    assert npc_turn("g+..1", 11).gob.at == (3, 0)
    assert npc_turn("gL..1").gob.at == (0, 0)


def test_an_npc_dashes_when_nobody_is_in_reach():
    assert npc_turn("g" + "." * 14 + "1").gob.at == (12, 0)


def test_an_archer_shoots_from_where_it_stands():
    table = npc_turn("g......1", 11, gob={"hand": "bow"})
    assert (table.gob.at, table.ann.hp) == ((0, 0), 17)


def test_an_npc_picks_the_wounded_and_spares_the_immune_and_the_fallen():
    for bob, hps in (({"hp": 5}, (20, 3)), ({"hp": 0}, (18, 0))):
        table = Scenario("1g2").edit("Bob", **bob).fight("battle enemies").do("npc", 11)
        assert (table.ann.hp, table["Bob"].hp) == hps
    table = Scenario("1g2").edit("Ann", hp=5, affinities={"slashing": "immune"})
    assert table.fight("battle enemies").do("npc", 11)["Bob"].hp == 18


def test_an_npc_stands_up_and_a_stunned_one_does_not_attack():
    assert not npc_turn("g..1", gob={"prone": True}).gob.prone
    stun = entry("stun", stuns=True)
    assert npc_turn("g1", gob={"traits": ("stun",)}, effect=[stun]).turn == "Ann"


def test_an_npc_casts_heals_its_fallen_and_does_not_burn_its_friends():
    assert npc_turn("g_1", 11, gob={"powers": ("bolt",)}).ann.hp == 16
    table = (
        Scenario("hg_1").edit("Gob", powers=("mend",)).fight("battle enemies").gm("damage Hob 20")
    )
    assert table.do("npc")["Hob"].hp == 6
    blast = entry("blast", level=1, aim="cell", range=6, radius=1, damage={"fire": 9})
    assert npc_turn("g_1h", gob={"powers": ("blast",)}, spell=[blast]).ann.hp == 20
    assert npc_turn("g_1.h", gob={"powers": ("blast",)}, spell=[blast]).ann.hp == 11


def test_npcs_act_singly_or_as_a_side():
    table = Scenario("g1h .k.").fight().refuses("npc", "hero's turn").end()
    assert table.do("npc", 11).turn == "Hob"
    assert (table.do("npcs", 11, 11).turn, table.ann.hp) == ("Ann", 14)


def test_a_side_stops_at_the_other_sides_npcs():
    table = Scenario("1ng").fight().end().do("npcs", 11)
    assert (table.turn, table.gob.hp) == ("Gob", 18)


def test_npcs_queue_up_in_a_corridor():
    assert npc_turn("g....h1").gob.at == (4, 0)


def test_with_no_gm_npcs_take_their_own_turns_and_with_one_they_wait():
    assert duel().do("end Ann", 11, seat="party").turn == "Ann"
    assert duel().do("end Ann", seat="Ann").turn == "Gob"
