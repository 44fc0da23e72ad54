"""Movement, doors and locations."""

import pytest

from dungeons_tui.games.dmd.map.grid import MapGrid, grid_of
from tests.games.dmd.helpers import Scenario, duel, room

FIELD = "1.......g " + "......... " * 7


def test_a_turn_moves_a_creature_its_speed_and_a_diagonal_step_is_one():
    table = duel(plan=FIELD).refuses("move Ann 7,7", "No path within 6 m").do("move Ann 6,6")
    assert (table.ann.at, table.movement) == ((6, 6), 0)
    table.refuses("move Ann 6,7", "No movement")


def test_movement_is_split_around_an_action():
    table = duel(plan="....1..g").do("move Ann 6,0").do("attack Ann Gob", 2)
    table.refuses("move Ann 1,0", "within 4 m").do("move Ann 2,0")


def test_a_dash_spends_the_main_action_to_move_again():
    table = duel(plan=FIELD).do("move Ann 0,2").do("dash Ann")
    assert table.refuses("dash Ann", "main action is spent").movement == 10


@pytest.mark.parametrize("sign", "#TO=W_LS")
def test_no_corner_is_cut(sign):
    table = duel(plan=f"1{sign} .. g.").refuses("move Ann 1,0", "In the way")
    assert table.do("move Ann 1,1").movement == 4


def test_only_the_conscious_block_a_cell():
    table = duel(plan="12..g").refuses("move Ann 2,0", "No path").refuses("move Ann 1,0", "taken")
    assert table.do("damage Bob 20").do("move Ann 2,0").movement == 4


def test_a_solid_structure_blocks_a_cell():
    things = [{"id": "a", "name": "A", "at": [1, 0], "solid": False}]
    things += [{"id": "b", "name": "B", "at": [2, 0]}]
    Scenario("1..", here={"structure": things}).do("move Ann 1,0").refuses("move Ann 2,0", "taken")


def test_standing_takes_all_the_movement_and_a_dash_still_moves():
    table = duel(plan=FIELD, ann={"prone": True})
    table.refuses("move Ann 0,1", "stand up first").refuses("flee Ann", "stand up first")
    table.do("stand Ann").refuses("move Ann 0,1", "No movement")
    assert table.do("dash Ann").do("move Ann 0,6").ann.at == (0, 6)


def test_standing_needs_the_movement_unspent():
    table = duel(plan=FIELD).refuses("stand Ann", "is standing").do("move Ann 0,1")
    table.do("set Ann prone yes").refuses("stand Ann", "whole turn's movement")


def test_fleeing_needs_the_border_or_an_exit_and_movement_left():
    plan, way = "..... .1.2. ..g.. .....", {"exit": [{"to": "yard", "at": [2, 1]}]}
    table = duel(plan=plan, here=way, rooms=[room("yard")]).refuses("flee Ann", "edge of the map")
    start = table.state
    for cell in ("0,1", "2,1"):
        table.state = start
        assert table.do(f"move Ann {cell}").do("flee Ann").ann.fled
    duel(plan=FIELD).do("move Ann 0,6").refuses("flee Ann", "No movement")


def test_a_runner_is_frozen_off_the_board_until_the_battle_ends():
    table = duel(plan="12g").do("flee Ann").refuses("say Ann hello", "fled")
    table.refuses("attack Bob Ann", "fled").do("move Bob 0,0")
    assert [table.end().turn for _ in range(2)] == ["Gob", "Bob"]
    assert (table.do("peace").ann.fled, table.ann.at) == (False, (1, 0))


def test_a_door_costs_one_movement_in_a_battle():
    table = duel(plan="g1+...").do("open Ann 2,0").do("close Ann 2,0")
    assert (table.movement, table.world.fight.action) == (4, True)
    assert table.do("move Ann 3,0").movement == 1
    table.do("close Ann 2,0").refuses("open Ann 2,0", "No movement")


def test_a_door_does_not_close_on_anybody():
    table = Scenario("12").do("paint open-door 1,0").do("close Ann 1,0")
    assert grid_of(table.view(), "hall")[1, 0] == "/"


def test_a_door_that_is_only_remembered_cannot_be_closed():
    table = Scenario("/1....", here={"sight": 2}, seat="Ann").do("move Ann 3,0")
    table.gm("paint wall 0,0").do("close Ann 0,0")
    assert table.known_map() == "#....."


def test_in_free_play_nobody_counts_steps_and_the_party_follows_its_leader():
    table = Scenario("21" + "." * 14, seat="party").do("move Ann 15,0")
    assert table["Bob"].at == (0, 0)
    assert table.do("lead Ann 9,0")["Bob"].at == (10, 0)


def test_a_walk_stops_when_an_enemy_comes_into_sight():
    table = Scenario("1......g", here={"sight": 4}, seat="Ann").do("move Ann 4,0")
    assert (table.ann.at, table.told) == ((3, 0), "In sight: Gob.")


def test_exploring_uncovers_the_whole_map():
    table = Scenario("1.#.. ..+.. ..#..", seat="party")
    for _ in range(4):
        table.do("explore Ann")
    assert (table.known_map(), table.told) == (
        "..#.. ../.. ..#..",
        "There is nothing more to explore here.",
    )


@pytest.mark.parametrize("plan", ["1n+.", "12+."])
def test_exploring_tells_a_barred_way_from_the_end_of_the_map(plan):
    table = Scenario(plan, seat="Ann").do("explore Ann")
    assert table.told == "Ann: something is in the way."


def test_a_leader_is_told_who_bars_the_way_and_not_who_follows():
    Scenario("12n.").refuses("lead Ann 3,0", "In the way: Ned.")


def locked(**lock):
    here = {"lock": [{"at": [2, 0], **lock}] if lock else [], "comfort": True}
    table = Scenario("21L.", here=here, seat="party", rooms=[room("yard")])
    assert table.known_map() == "..+?"
    assert "It is locked" in table.do("open Ann 2,0").told
    return table


def test_each_hero_has_one_try_at_a_lock_between_rests_with_the_better_stat():
    table = locked(difficulty=15).gm("set Ann str 14", "grant Ann bread 2")
    table.do("unlock Ann 2,0", 13).refuses("unlock Ann 2,0", "tried this lock")
    assert table.do("rest").do("unlock Ann 2,0", 14).known_map() == "../."


def test_a_lock_with_no_entry_has_the_usual_difficulty():
    assert locked().do("unlock Ann 2,0", 12).do("unlock Bob 2,0", 13).known_map() == "../."


def test_a_key_opens_a_lock_that_was_tried_before_it_was_found():
    table = locked(key="key").do("unlock Ann 2,0").refuses("unlock Bob 2,0", "tried this lock")
    assert table.gm("grant Bob key").do("unlock Ann 2,0").known_map() == "../."


def test_a_key_in_another_location_is_no_use():
    table = locked(key="key").gm("grant Bob key", "send yard Bob", "table hall")
    assert "only to its key" in table.do("unlock Ann 2,0").told


def test_in_a_battle_a_lock_takes_the_main_action_and_no_movement():
    table = duel(plan="g1......L").do("move Ann 7,0").do("unlock Ann 8,0", 13)
    assert not table.world.fight.action


def test_a_search_finds_secret_doors_and_lurkers_within_four_cells():
    table = Scenario("S....1.gh.S", seat="Ann").gm("hide Gob", "put Hob 9,0", "hide Hob")
    table.do("move Ann 4,0").do("search Ann", 12)
    assert (table.known_map(), table.sees()) == ("#.........#", [])
    assert (table.do("search Ann", 13).known_map(), table.sees()) == ("+.........#", ["Gob"])


def two_rooms(**way):
    yard = room("yard", "....", about="Wet.", exit=[{"to": "hall", "at": [3, 0]}])
    here = {"exit": [{"to": "yard", "at": [4, 0], **way}], "cache": [{"at": [0, 0], "coins": 1}]}
    return Scenario("21...", here=here, rooms=[yard], seat="party")


def test_the_party_travels_together_and_a_location_stays_as_it_was_left():
    table = two_rooms().do("take Ann 0,0").do("travel Ann yard")
    assert (table.told, table.ann.at, table["Bob"].place) == ("Yard Wet.", (3, 0), "yard")
    table.do("travel Ann hall").refuses("take Ann 0,0", "Nothing lies there")
    assert table.do("travel Ann yard").told == "Yard"


def test_a_hero_travels_alone_or_carries_the_unconscious():
    assert two_rooms().do("travel Ann yard alone")["Bob"].place == "hall"
    assert two_rooms().do("travel Ann yard", seat="Ann")["Bob"].place == "hall"
    assert two_rooms().gm("damage Bob 20").do("travel Ann yard")["Bob"].place == "yard"


def test_an_exit_is_barred_until_its_conditions_hold():
    table = two_rooms(needs=["paid"], unless=["item:gem"], barred="Pay first.")
    table.refuses("travel Ann yard", "Pay first.").gm("flag paid", "grant Bob gem")
    table.refuses("travel Ann yard", "Pay first.").gm("revoke Bob gem").do("travel Ann yard")


def test_the_party_leaves_by_the_exit_that_it_knows():
    ways = [{"to": "yard", "at": [0, 0]}, {"to": "yard", "at": [7, 0]}]
    table = Scenario(".#1.....", here={"exit": ways}, rooms=[room("yard")], seat="party")
    assert table.do("travel Ann yard").ann.place == "yard"


def test_a_cell_that_an_author_left_in_a_side_view_is_ignored():
    table = Scenario("", here={"cache": [{"at": [3, 3], "coins": 2}]}, seat="party")
    assert table.do("take Ann").ann.coins == 2


def test_one_with_no_room_by_the_stairs_is_put_past_the_door_and_not_through_the_wall():
    ground = MapGrid(("#....#", "######", "#<.+.#", "######"), frozenset(), 9)
    assert next(ground.free_cells_near((1, 2), {(1, 2), (2, 2)})) == (4, 2)
