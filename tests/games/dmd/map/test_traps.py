import pytest

from dungeons_tui.engine.dice.sources import RealDice
from dungeons_tui.engine.errors import InvalidError
from tests.games.dmd.adventures.helpers import Table
from tests.games.dmd.helpers import Scenario, entry, say

CORRIDOR = "1....."
HALL = "...... 1..... ......"


def darts(at=(2, 0), **fields):
    return {"trap": [{"name": "Darts", "at": list(at), "harm": {"piercing": 5}, **fields}]}


def traps_seen(table, seat="party"):
    return [(one.name.en, one.at) for one in table.view(seat).content.location("hall").trap]


@pytest.mark.parametrize(("face", "hp"), [(12, 15), (13, 20)])
def test_it_stops_a_walk_and_hurts_a_hero_who_fails_the_check(face, hp):
    table = Scenario(CORRIDOR, "party", here=darts(about="Click.")).do("move Ann 5,0", face)
    assert (table.ann.at, table.ann.hp) == ((2, 0), hp)
    assert "Ann sets off a trap: Darts! Click." in table.heard("party")


def test_it_goes_off_once_unless_it_repeats():
    once = Scenario(CORRIDOR, "party", here=darts(difficulty=0))
    once.do("move Ann 2,0").do("move Ann 1,0").do("move Ann 5,0")
    assert (once.ann.at, once.ann.hp, traps_seen(once)) == ((5, 0), 15, [])
    again = Scenario(CORRIDOR, "party", here=darts(difficulty=0, repeats=True))
    again.do("move Ann 2,0").do("move Ann 1,0").do("move Ann 2,0")
    assert (again.ann.hp, traps_seen(again)) == (10, [("Darts", (2, 0))])


def test_a_hit_brings_its_effect_and_its_scene_and_leaves_a_last_hp():
    trap = darts(difficulty=0, harm={"fire": 99}, effect="slow", scene="alarm")
    scene = {"id": "alarm", "set": ["heard"]}
    table = Scenario(CORRIDOR, here=trap, effect=[entry("slow")], scene=[scene]).do("move Ann 2,0")
    assert (table.ann.hp, table.effects("Ann"), table.world.flags) == (1, ["slow"], ("heard",))


def test_in_a_battle_it_can_fell_a_hero_and_spares_npcs():
    table = Scenario("1..g 2...", here=darts((1, 0), difficulty=0, harm={"fire": 99})).fight()
    table.end(2).do("move Gob 1,0").do("move Gob 3,0").end().do("move Ann 1,0")
    assert (table.gob.hp, table.ann.hp, table.turn) == (20, 0, "Bob")


@pytest.mark.parametrize("seat", ["party", "Ann", "watch"])
def test_a_hidden_trap_makes_no_difference_to_a_players_view(seat):
    trapped, plain = Scenario(HALL, here=darts((2, 1))), Scenario(HALL)
    assert trapped.view(seat) == plain.view(seat)
    assert traps_seen(trapped, "gm") == [("Darts", (2, 1))]


def test_disarming_an_unfound_trap_is_refused_like_disarming_nothing():
    trapped, plain = Scenario(CORRIDOR, "party", here=darts()), Scenario(CORRIDOR, "party")
    assert trapped.refusal("disarm Ann 2,0") == plain.refusal("disarm Ann 2,0")


def test_a_search_finds_it_within_four_cells_and_tells_none_of_its_numbers():
    far = Scenario(CORRIDOR, "party", here=darts((5, 0))).do("search Ann", 13)
    assert traps_seen(far) == []
    table = Scenario(CORRIDOR, "party", here=darts((4, 0), disarm=17))
    assert traps_seen(table.do("search Ann", 12)) == []
    assert "finds a trap at 4,0: Darts" in table.do("search Ann", 13).heard("party")
    other = Scenario(CORRIDOR, "party", here=darts((4, 0), harm={"fire": 1}, about="Whoosh"))
    assert table.view().content == other.do("search Ann", 13).view().content
    assert any("Trap: Darts" in say(line) for line in table.game.rules.describe(table.view()))


def test_a_walk_goes_round_a_known_trap_or_else_stops_before_it():
    table = Scenario(HALL, "party", here=darts((2, 1), hidden=False)).do("move Ann 5,1")
    assert (table.ann.at, table.ann.hp) == ((5, 1), 20)
    table = Scenario(CORRIDOR, "party", here=darts(hidden=False)).do("move Ann 5,0")
    assert table.ann.at == (1, 0) and "stops before a trap" in table.told
    assert table.do("move Ann 5,0", 2).ann.hp == 15


def test_disarming_removes_it_and_a_failure_sets_it_off():
    table = Scenario(CORRIDOR, "party", here=darts(hidden=False, disarm=15))
    table.do("disarm Ann 2,0", 16).do("move Ann 5,0")
    assert (table.ann.at, table.ann.hp, traps_seen(table)) == ((5, 0), 20, [])
    table = Scenario(CORRIDOR, "party", here=darts(hidden=False, disarm=15))
    assert table.do("disarm Ann 2,0", 15, 2).ann.hp == 15
    table = Scenario(CORRIDOR, "party", here=darts(hidden=False, disarm=0)).do("disarm Ann 2,0")
    assert "no way to disarm" in table.told and traps_seen(table)


def test_it_waits_for_a_real_die_without_showing_its_difficulty():
    table = Scenario(CORRIDOR, "Ann", here=darts(difficulty=17))
    table.play("move Ann 5,0", RealDice(()))
    assert table.question == "die-wanted" and "17" not in repr(table.view().questions)
    assert table.play("die 3", RealDice(())).ann.hp == 15


def test_a_new_version_keeps_what_was_found_and_hides_what_was_moved():
    table = Table(CORRIDOR, "gm", here=darts()).do("search Ann", 20)
    assert traps_seen(table.add(CORRIDOR, here=darts(disarm=5))) == [("Darts", (2, 0))]
    assert traps_seen(table.add(CORRIDOR, here=darts((3, 0)))) == []
    assert traps_seen(table.add(CORRIDOR, here=darts())) == []


def test_a_sprung_trap_stays_sprung_in_a_new_version():
    table = Table(CORRIDOR, "gm", here=darts(difficulty=0)).do("move Ann 2,0").do("move Ann 0,0")
    table.add(CORRIDOR, here=darts(difficulty=0, harm={"fire": 9})).do("move Ann 5,0")
    assert (table.ann.at, table.ann.hp) == ((5, 0), 15)


@pytest.mark.parametrize(
    ("plan", "trap", "cause"),
    [
        ("", darts(), "a trap needs a map"),
        ("1.#", darts(), "trap cannot be at 2,0"),
        (CORRIDOR, darts(scene="gone"), "there is no “gone”"),
        (CORRIDOR, {"trap": darts()["trap"] * 2}, "which is taken"),
    ],
)
def test_an_unsound_trap_is_refused(plan, trap, cause):
    with pytest.raises(InvalidError) as refused:
        Scenario(plan, here=trap)
    assert cause in say(refused.value.text)
