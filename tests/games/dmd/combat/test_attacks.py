"""The main actions other than spells, and damage."""

import pytest

from dungeons_tui.games.dmd.model.enums import DAMAGE_TYPES
from tests.games.dmd.helpers import Scenario, duel, entry, say


@pytest.mark.parametrize(
    ("bonus", "defence", "face", "outcome", "damage"),
    [
        (0, 10, 10, "miss", 0),
        (0, 10, 11, "hit", 5),
        (0, 10, 19, "hit", 5),
        (11, 30, 20, "critical", 10),
        (10, 30, 20, "miss", 0),
        (10, 10, 1, "hit", 5),
    ],
)
def test_an_attack_must_beat_the_defence_whatever_the_die(bonus, defence, face, outcome, damage):
    table = duel(ann={"attack": bonus}, gob={"defence": defence}).do("attack Ann Gob", face)
    assert (table.outcome, table.gob.hp) == (outcome, 20 - damage)
    table.refuses("attack Ann Gob", "main action is spent")


@pytest.mark.parametrize(
    ("hand", "verb", "needed", "damage"),
    [("sword", "attack", 7, 5), ("sword", "throw", 9, 5), ("bow", "attack", 9, 3)],
)
def test_a_blow_uses_strength_and_a_throw_or_a_shot_dexterity(hand, verb, needed, damage):
    ann = {"hand": hand, "stats": {"str": 18, "dex": 14}}
    assert duel(ann=ann).do(f"{verb} Ann Gob", needed - 1).gob.hp == 20
    assert duel(ann=ann).do(f"{verb} Ann Gob", needed).gob.hp == 20 - damage


@pytest.mark.parametrize("hand", ["", "gem"])
def test_with_no_weapon_in_hand_it_is_a_fist(hand):
    table = duel(ann={"hand": hand, "pack": ("sword",)}).refuses("throw Ann Gob", "no weapon")
    assert table.do("attack Ann Gob", 11).gob.hp == 19
    assert table.end().do("attack Gob Ann", 11).ann.hp == 18


def test_a_blow_reaches_the_eight_neighbours_and_no_farther():
    table = duel(plan="..... ..... ..1.. ..... ....g")
    for x, y in ((x, y) for x in range(5) for y in range(5) if (x, y) != (2, 2)):
        refusal = table.edit("Gob", at=(x, y)).offer("attack Ann Gob").refusal
        assert (refusal is None) == (1 <= x <= 3 and 1 <= y <= 3)


def test_a_shot_needs_range_and_sight():
    bow = {"hand": "bow"}
    duel(ann=bow, plan="1.......g").do("attack Ann Gob", 11)
    duel(ann=bow, plan="1........g").refuses("attack Ann Gob", "the reach is 8")
    duel(ann=bow, plan="1.#.g").refuses("attack Ann Gob", "no line of sight")


def test_there_is_no_cover():
    table = duel(ann={"hand": "bow"}, plan="12=g")
    assert table.do("attack Ann Gob", 11).outcome == "hit"


def test_leaving_a_foe_provokes_nothing():
    assert duel(plan="g1...").do("move Ann 4,0").ann.hp == 20


def test_a_throw_reaches_the_dexterity_score_and_needs_sight():
    ann = {"stats": {"dex": 4}}
    duel(ann=ann, plan="1...g").do("throw Ann Gob", 2)
    duel(ann=ann, plan="1....g").refuses("throw Ann Gob", "the reach is 4")
    duel(ann=ann, plan="1.#g").refuses("throw Ann Gob", "no line of sight")


@pytest.mark.parametrize("face", [2, 19])
def test_a_thrown_weapon_lands_at_the_target_and_is_picked_up_for_free(face):
    table = duel(plan="1..g").do("throw Ann Gob", face)
    assert table.ann.hand == ""
    table.refuses("take Ann 3,0", "3 m away").do("move Ann 2,0").do("take Ann 3,0")
    assert (table.ann.hand, table.ann.pack) == ("", ("sword",))
    table.refuses("swap Ann sword", "main action is spent")


def test_a_swap_costs_the_main_action_and_takes_anything_from_the_pack():
    table = duel(ann={"pack": ("gem",)}).refuses("swap Ann bow", "does not have")
    table.do("swap Ann gem").refuses("attack Ann Gob", "main action is spent")
    assert (table.ann.hand, table.ann.pack) == ("gem", ("sword",))
    assert table.end(2).do("swap Ann").ann.pack == ("sword", "gem")


def test_engaging_walks_and_then_attacks():
    table = duel(plan="1...g").do("engage Ann Gob", 11)
    assert (table.ann.at, table.movement, table.gob.hp) == ((3, 0), 3, 15)
    duel(plan="1.......g").refuses("engage Ann Gob", "No path within 6 m")


def test_attacking_an_ally_is_allowed_after_a_caution():
    table = duel(plan="21g")
    assert table.offer("attack Ann Bob").action.caution(table.view())
    assert not table.offer("attack Ann Gob").action.caution(table.view())
    assert table.refuses("attack Ann Ann", "somebody else").do("attack Ann Bob", 11)["Bob"].hp == 15


def test_a_bystander_who_is_attacked_joins_the_other_side():
    table = Scenario("n1g").edit("Ned", bystander=True).fight()
    assert table.do("attack Ann Ned", 2).order == "Ann Gob Ned"
    assert table["Ned"].side == "enemies"


@pytest.mark.parametrize("kind", DAMAGE_TYPES)
def test_every_damage_type_with_every_affinity(kind):
    table = duel(ann={"hand": "rod"}, item=[entry("rod", kind="weapon", damage={kind: 5})])
    start, another = table.state, "fire" if kind == "pure" else "pure"
    left = {"none": 15, "vulnerable": 10, "resistant": 18, "immune": 20, "defenceless": 0}
    for affinity, hp in left.items():
        table.state = start
        table.gm(f"set Gob {kind} {affinity}", f"set Gob {another} defenceless")
        assert table.do("attack Ann Gob", 11).gob.hp == hp


@pytest.mark.parametrize(
    ("affinity", "hp"), [("resistant", 25), ("vulnerable", 10), ("immune", 30)]
)
def test_a_critical_hit_doubles_before_the_affinity(affinity, hp):
    gob = {"hp": 30, "max_hp": 30, "affinities": {"slashing": affinity}}
    assert duel(gob=gob).do("attack Ann Gob", 20).gob.hp == hp


def test_the_defenceless_must_be_hit():
    table = duel(gob={"affinities": {"slashing": "defenceless"}})
    assert table.do("attack Ann Gob", 10).gob.hp == 20


def test_mixed_damage_is_resolved_by_type():
    brand = entry("brand", kind="weapon", damage={"slashing": 3, "fire": 3, "cold": 2})
    gob = {"affinities": {"slashing": "resistant", "fire": "resistant", "cold": "vulnerable"}}
    table = duel(ann={"hand": "brand"}, gob=gob, item=[brand])
    assert table.do("attack Ann Gob", 11).gob.hp == 20 - 1 - 1 - 4


@pytest.mark.parametrize(
    ("strength", "face", "falls"), [(14, 13, False), (14, 14, True), (1, 1, False), (20, 20, True)]
)
def test_a_shove_is_a_check_against_the_strength_score(strength, face, falls):
    table = duel(ann={"stats": {"str": 12}}, gob={"stats": {"str": strength}})
    assert table.do("shove Ann Gob", face).gob.prone == falls
    table.refuses("dash Ann", "main action is spent")


def test_a_shove_needs_a_neighbour_even_with_a_bow():
    duel(ann={"hand": "bow"}, plan="1.g").refuses("shove Ann Gob", "the reach is 1")


def test_being_prone_changes_no_attack_roll():
    table = duel(ann={"prone": True})
    assert table.do("attack Ann Gob", 11).outcome == "hit"
    assert table.end().do("attack Gob Ann", 10).outcome == "miss"


RICH = {"hand": "sword", "worn": ("mail",), "pack": ("gem", "key"), "coins": 7, "sized_up": True}


@pytest.mark.parametrize(
    ("mine", "theirs", "face", "stolen"),
    [(12, 14, 13, False), (12, 14, 14, True), (20, 2, 1, False), (1, 20, 20, True)],
)
def test_aimed_theft_is_a_check_against_the_dexterity_score(mine, theirs, face, stolen):
    table = duel(ann={"stats": {"dex": mine}}, gob={**RICH, "stats": {"dex": theirs}})
    table.do("steal Ann Gob gem", face, seat="Ann").refuses("dash Ann", "main action is spent")
    assert ("gem" in table.ann.pack, "gem" in table.gob.pack) == (stolen, not stolen)
    assert ("Gob notices the attempt" in table.heard("Ann")) != stolen


def test_theft_needs_a_neighbour_and_spares_what_is_held():
    duel(gob=RICH, plan="1.g").refuses("steal Ann Gob", "the reach is 1")
    table = duel(gob=RICH).refuses("steal Ann Gob sword", "held")
    assert table.do("steal Ann Gob coins", 11).ann.coins == 7


def test_aimed_theft_needs_an_item_that_the_thief_knows_of():
    table = Scenario("1n", seat="Ann").edit("Ned", pack=("gem",)).edit("Ann", pack=("gem", "key"))
    assert table.refusal("steal Ann Ned gem") == table.refusal("steal Ann Ned key")
    assert table.do("study Ann Ned", 13).do("steal Ann Ned gem", 11)["Ned"].pack == ()


def test_each_hero_sizes_a_creature_up_once_and_only_with_no_gm_learns_its_numbers():
    table = Scenario("12n").do("study Ann Ned", 12, seat="Ann").refuses("study Ann Ned", "no more")
    assert not table.do("study Bob Ned", 13, seat="Bob")["Ned"].disclosed
    assert Scenario("1n", seat="party").do("study Ann Ned", 13)["Ned"].disclosed


def test_in_blind_theft_the_gm_picks():
    table = duel(gob=RICH).do("steal Ann Gob", 11, seat="Ann")
    assert table.refuses("stolen sword", "no such thing").do("stolen key").ann.pack == ("key",)
    table.end(2).do("steal Ann Gob", 11, seat="Ann").do("yes")
    assert (table.ann.pack, table.ann.coins) in ((("key", "gem"), 0), (("key",), 7))


def test_with_no_gm_blind_theft_takes_things_at_random_and_walks_up_first():
    table = Scenario("1..n", seat="party").edit("Ned", **RICH)
    for _ in range(5):
        table.do("steal Ann Ned", 11)
    assert (table.ann.at, table.ann.coins) == ((2, 0), 7)
    assert sorted(table.ann.pack) == ["gem", "key", "mail"]
    assert "nothing to take" in table.told


def test_a_mark_who_notices_is_the_gms_to_play_or_else_turns_hostile():
    assert Scenario("1n").do("steal Ann Ned", 2, seat="Ann")["Ned"].side == "allies"
    table = Scenario("1n").do("steal Ann Ned", 2, 5, 5, 2, seat="party")
    assert (table.order, table.turn) == ("Ned Ann", "Ann")


def test_a_creature_with_a_blow_of_its_own_does_not_strike_with_a_fist():
    table = duel(gob={"hand": "", "fist": {"piercing": 3}}).end()
    assert say(table.offer("attack Gob Ann").explanation).startswith("Blow: 3 piercing")
