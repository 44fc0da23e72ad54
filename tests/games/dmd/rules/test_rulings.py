"""Affinities together, a battle that fells both sides, corners, theft, Blink and flight."""

import pytest

from dungeons_tui.games.dmd.map.grid import MapGrid
from tests.games.dmd.helpers import Scenario, duel, entry, room
from tests.games.dmd.map.test_line_of_sight import random_map


def coated(own, worn):
    more = {
        "effect": [entry("lining", affinities={"fire": worn})],
        "item": [entry("coat", kind="armour", trait="lining")],
    }
    return Scenario(**more).edit("Gob", affinities={"fire": own}, worn=("coat",))


@pytest.mark.parametrize(
    ("own", "worn", "left"),
    [
        ("immune", "resistant", 20),
        ("vulnerable", "immune", 20),
        ("defenceless", "immune", 20),
        ("resistant", "resistant", 17),
        ("vulnerable", "vulnerable", 6),
        ("resistant", "vulnerable", 13),  # doubled first, so nothing is lost to rounding
        ("defenceless", "resistant", 0),
    ],
)
def test_affinities_from_all_sources_apply_together_and_each_kind_once(own, worn, left):
    assert coated(own, worn).do("damage Gob 7 fire").gob.hp == left


def test_the_log_names_every_affinity_that_applied():
    told = coated("resistant", "vulnerable").do("damage Gob 7 fire").told
    assert "(Vulnerability, Resistance)" in told


def test_a_blast_that_fells_the_last_hero_and_the_last_enemy_wins_the_battle():
    blast = entry("blast", level=1, aim="cell", range=6, radius=1, damage={"fire": 20})
    table = duel(ann={"powers": ("blast",)}, spell=[blast])
    table.do("cast Ann blast 1,0", seat="party")
    assert "The battle is won" in table.told
    assert (table.phase, table.ann.hp, table.gob.hp) == ("free", 1, 0)


@pytest.mark.parametrize("plan", ["1# #g", "#1 g#", "1... ..#. .#.. ...g", "1.#.. .#..g"])
def test_two_walls_that_touch_at_a_corner_stop_sight(plan):
    assert Scenario(plan).sees() == []


@pytest.mark.parametrize("plan", ["1# .g", "1. #g", "1= =g"])
def test_one_wall_or_low_things_at_a_corner_stop_nothing(plan):
    assert duel(plan=plan).do("attack Ann Gob", 11).gob.hp == 15


@pytest.mark.parametrize(
    "deed",
    ["attack Ann Gob", "cast Ann bolt Gob", "throw Ann Gob", "shove Ann Gob", "steal Ann Gob"],
)
def test_two_walls_that_touch_at_a_corner_stop_spells_and_blows(deed):
    duel(plan="1# #g", ann={"powers": ("bolt",)}).refuses(deed, "no line of sight")


def test_nobody_reaches_through_a_corner_in_free_play_and_no_burst_does():
    assert "no way" in Scenario("1# #n").do("steal Ann Ned").told
    blast = entry("blast", level=1, aim="cell", range=6, radius=1, damage={"fire": 5})
    table = duel(plan="1.# ##g", ann={"powers": ("blast",)}, spell=[blast])
    assert table.do("cast Ann blast 1,0").gob.hp == 20


@pytest.mark.parametrize("seed", range(6))
def test_nothing_is_seen_that_walls_cut_off_from_walking(seed):
    rows, floor = random_map(seed)
    ground = MapGrid(tuple(rows), frozenset(), 30)
    for eye in floor:
        seen = {cell for cell in floor if ground.sees(eye, cell)}
        assert seen <= set(ground.outwards(eye, lambda _cell: False))


def test_what_is_worn_can_be_stolen():
    table = duel(gob={"worn": ("mail",), "hand": "mail"}).do("steal Ann Gob mail", 11)
    assert (table.ann.pack, table.gob.worn, table.gob.hand) == (("mail",), (), "mail")


def test_a_knocked_out_hero_can_be_robbed():
    table = Scenario("12").edit("Bob", hp=0, pack=("gem",)).do("steal Ann Bob gem", 11, seat="Ann")
    assert (table.ann.pack, table["Bob"].pack) == (("gem",), ())


def test_the_prone_cannot_blink():
    blink = entry("blink", level=1, aim="cell", range=6, blink=True)
    table = duel(plan="1g.", ann={"powers": ("blink",), "prone": True}, spell=[blink])
    table.refuses("cast Ann blink 2,0", "stand up first")
    assert table.do("stand Ann").do("cast Ann blink 2,0").ann.at == (2, 0)


@pytest.mark.parametrize("back", ["put Gob 1,0", "send hall Gob"])
def test_an_enemy_that_fled_stays_gone_until_the_gm_brings_it_back(back):
    won = {"id": "won", "on": "victory", "needs": ["down:g"], "set": ["safe"]}
    table = duel(scene=[won]).end().do("flee Gob")
    assert (table.phase, table.sees(), table.world.flags) == ("free", [], ("safe",))
    table.refuses("battle", "no enemy").refuses("battle Gob", "fled")
    assert table.do("move Ann 1,0", seat="party").do("move Ann 0,0").phase == "free"
    assert table.do(back).sees() == ["Gob"]


def test_a_real_location_used_as_a_battle_map_keeps_its_piles_and_its_creatures():
    yard = room("yard", "...n ....", cache=[{"at": [0, 0], "items": ["gem"], "coins": 3}])
    foe = {"kind": "dummy", "name": "Gob"}
    table = Scenario("", here={"battle_map": "yard", "creature": [foe]}, rooms=[yard])
    table.fight().do("place bread 0,0").do("peace")
    piles = {p: [(o.items, o.coins) for o in table.world.site(p).piles] for p in ("yard", "hall")}
    assert piles == {"yard": [(("gem",), 3)], "hall": [(("bread",), 0)]}
    assert [table[name].place for name in ("Ann", "Gob", "Ned")] == ["hall", "hall", "yard"]
