"""The monsters' announced moves, and the heroes' answers. The foe has 50 HP and a d8."""

from fractions import Fraction
from typing import get_args

import pytest
from attrs import evolve

from dungeons_tui.games.delve.combat.moves import MOVES
from dungeons_tui.games.delve.model.monsters import Move
from dungeons_tui.games.delve.model.world import Item
from dungeons_tui.games.delve.text.moves import WORDS
from tests.games.delve.helpers import GAME, Scenario, say

SWORD = "warrior iron-sword"  # 8 HP and a d6


def fight(moves, *heroes, **figures):
    return Scenario(*heroes or [SWORD]).melee(moves=tuple(moves.split()), **figures)


def situation(t):
    return say(t.game.summary(t.view).situation)


def test_every_move_has_a_rule_words_and_a_monster_that_makes_it():
    cycles = (one.moves for monster in GAME.content.monster for one in (monster, *monster.stages))
    assert set(MOVES) == set(WORDS) == set(get_args(Move)) == set().union(*cycles)


def test_a_crushing_blow_is_announced_a_round_ahead_and_is_tripled():
    t = fight("wind-up crush")
    assert "winding up" in situation(t)
    assert t.offer("attack").odds.death == 0
    t.do("attack", "1/6")
    assert "It will crush Ann for d8×3!" in t.told
    assert "It will crush Ann for d8×3!" in situation(t)
    assert t.game.summary(t.view).facts["fight"]["move"] == "crush"
    assert t.offer("attack").odds.death == Fraction(6, 8)  # 3 × 3 is 8 or more
    assert t.do("attack", "1/6 2/8").hp == [2]
    assert "winding up" in t.told


@pytest.mark.parametrize(("move", "times"), [("wind-up", 2), ("reach", 2), ("strike", 1)])
def test_a_wind_up_and_a_lunge_double_shots_and_bolts_but_no_blow(move, times):
    t = fight(move, SWORD, "hunter short-bow +arrows", "mage fire-arrow")
    assert t.do("shoot Bob", "3/4").dealt == 3 * times
    assert t.do("cast Cy fire-arrow", "5/6").dealt == 8 * times
    assert t.do("attack", "2/6" if move == "wind-up" else "2/6 1/8").dealt == 8 * times + 2


@pytest.mark.parametrize(
    ("hero", "warning"),
    [("mage", "for d8, and take 3 mana!"), (SWORD, "It will strike Ann for d8.")],
)
def test_a_mana_drain_threatens_only_the_mana_that_there_is(hero, warning):
    assert warning in situation(fight("sap", hero, level=4))


def test_bracing_halves_a_move_before_armour_and_takes_the_attack():
    t = fight("crush strike", "warrior iron-sword leather-armour")
    assert t.offer("brace Ann").odds.death == Fraction(3, 8)  # 6 × 3 / 2 − 1 is 8
    t.do("brace Ann", "3/8")
    assert (t.hp, t.dealt) == ([8 - (9 // 2 - 1)], 0)
    t.refuses("brace Ann", "nothing to brace against")


def test_bracing_in_the_opening_begins_the_melee():
    t = Scenario(SWORD).meet(moves=("crush",))
    assert "It will crush Ann" in t.told
    assert t.do("brace Ann", "2/8").hp == [5]


def test_an_ambush_is_a_plain_blow_and_the_first_move_is_still_to_come():
    t = Scenario(SWORD).meet("1/4 2/8", moves=("crush", "strike"), ambush=True)
    assert (t.hp, "It will crush" in t.told) == ([6], True)


def test_a_gaze_is_announced_and_comes_before_the_first_move():
    t = fight("crush strike", special="petrify")
    assert "stony gaze on Ann" in situation(t)
    t.refuses("brace Ann", "nothing to brace against")
    assert "It will crush" in t.do("wait", "4/6").told


def test_slow_costs_it_the_announced_move():
    t = fight("crush strike", SWORD, "mage slow").do("cast Bob slow").do("attack", "1/6")
    assert t.do("attack", "1/6 2/8").hp == [6, 6]


def test_a_lunge_strikes_the_back_row_or_else_the_front():
    assert fight("reach", SWORD, "mage").do("wait", "5/8").hp == [8, 1]
    assert fight("reach").do("wait", "5/8").hp == [3]


def test_a_lunge_goes_past_a_summon():
    t = Scenario("mage summon-familiar").meet(moves=("reach",))
    assert t.do("cast Ann summon-familiar animal-1").do("wait").do("wait", "2/8").hp == [4]


def test_a_comrade_in_the_back_row_may_take_the_lunge():
    t = fight("reach", SWORD, "warrior leather-armour", "mage")
    assert t.offer("attack").odds.death == Fraction(3, 8)
    t.refuses("cover Ann", "back row").do("cover Bob")
    assert "lunge at Bob" in situation(t)
    assert t.offer("attack").odds.death == 0
    assert t.do("wait", "6/8").hp == [8, 3, 6]


def test_nobody_covers_the_front():
    fight("crush", SWORD, SWORD).refuses("cover Bob", "back row")


def test_a_sweep_is_one_roll_at_everyone():
    t = fight("sweep", SWORD, "mage", "dwarf")
    assert t.offer("brace Bob").odds is None
    t.do("brace Bob")
    assert t.do("wait", "5/8").hp == [3, 4, 4]


def test_a_sweep_meets_a_double():
    t = Scenario(SWORD, "mage double").do("cast Bob double").melee(moves=("sweep",))
    assert t.do("wait", "5/8 4/6").hp == [3, 6]


@pytest.mark.parametrize(
    ("face", "hp"), [(3, [6, 6]), (2, [2, 6]), (1, [8, 0])], ids=["broken", "missed", "drawn"]
)
def test_the_back_row_may_distract_it_with_the_initiative_die(face, hp):
    t = fight("crush", SWORD, "rogue")
    assert t.offer("distract Bob").odds.success == Fraction(4, 6)  # level 1 needs 3
    assert t.do("distract Bob", f"{face}/6").do("wait", "2/8").hp == hp


def test_who_may_distract():
    t = fight("crush strike", SWORD, "rogue", "rogue", "warrior", level=3)
    t.refuses("distract Ann", "back row").refuses("distract Di", "It takes 5+")
    t.do("distract Bob", "4/6").refuses("distract Cy", "has been tried")
    t.do("brace Ann", "1/8").refuses("distract Cy", "doing nothing")


def test_a_riposte_answers_only_a_melee_blow():
    t = fight("parry", SWORD, "hunter short-bow +arrows")
    assert t.do("shoot Bob", "2/4").do("wait").hp == [8, 6]
    assert t.do("attack", "1/6 3/8").hp == [2, 6]


def test_under_cover_it_takes_half_and_does_not_attack():
    t = fight("shell", hp=4)
    assert t.offer("attack").odds.success == 0
    assert (t.do("attack", "5/6").dealt, t.hp) == (3, [8])


def test_corrosion_wears_gear_unless_the_hero_braces():
    t = fight("corrode", "warrior iron-sword steel-armour")
    assert t.do("wait", "1/8").ann.find("steel-armour") == Item("steel-armour", 1 + 2)
    assert t.do("brace Ann", "2/8").ann.find("steel-armour") == Item("steel-armour", 4)
    assert t.do("wait", "2/8").gear() == ["iron-sword"]


def test_a_life_drain_heals_it_by_what_it_takes():
    t = fight("drain", "warrior iron-sword leather-armour")
    assert t.do("attack", "6/6 4/8").dealt == 6 - 3
    assert t.do("brace Ann", "6/8").dealt == 3


def test_a_mana_drain_seeks_out_a_caster():
    t = fight("sap", SWORD, "mage", "rogue", level=2).do("wait", "1/8")
    assert (t.hp, t["Bob"].mana) == ([8, 5, 6], 1)
    assert t.do("brace Bob").do("wait", "2/8")["Bob"].mana == 1


@pytest.mark.parametrize(
    ("burn", "rolls"), [("attack torch", "5/6 1/8"), ("cast Bob fire-arrow", "4/6")]
)
def test_it_regenerates_unless_burnt_in_that_round(burn, rolls):
    t = fight("mend", "warrior iron-sword +torch", "mage fire-arrow")
    assert t.do("attack", "5/6 1/8").dealt == 5 - 2
    t.do(burn, rolls)
    if burn.startswith("cast"):
        t.do("attack", "1/6 1/8")
    assert t.dealt == 3 + 5
    assert t.do("wait", "1/8").dealt == 6


def thief(**figures):
    return fight("steal flee", SWORD, "rogue", **figures).edit("Ann", gold=2).edit("Bob", gold=7)


def test_a_thief_robs_the_richest_and_runs_leaving_only_the_rooms_xp():
    t = thief().do("wait")
    assert (t["Bob"].gold, "run off with 7 coins" in t.told) == (0, True)
    t.do("wait")
    assert (t.phase, t.world.room.monster, t.xp, t["Bob"].gold) == ("exploring", "", [0.5, 0.5], 0)


def test_a_slain_thief_gives_the_gold_back():
    t = thief(hp=3).do("wait").do("attack", "3/6 1/2")
    assert t.ann.gold + t["Bob"].gold == 2 + 7 + 1


def test_a_thief_with_nothing_stays_and_fights():
    t = thief().do("brace Bob").do("wait")
    assert t.do("wait", "2/8")["Bob"].gold == 7
    assert fight("steal flee").do("wait", "2/8").hp == [6]


def test_immunity_shifts_with_each_round_and_the_next_is_told():
    t = fight("strike", "warrior blade-fire", shifts=("fire", "cold"))
    assert "immune now: fire, then cold" in map(say, t.game.rules.describe(t.view))
    t.do("attack", "1/8 1/8").do("attack", "1/12 1/8").do("attack", "1/8 1/8")


def test_a_hide_takes_from_each_hit_but_never_all():
    t = fight("wind-up", hide=2)
    assert t.do("attack", "5/6").do("attack", "1/6").dealt == 3 + 1


def test_a_dungeon_from_before_the_depths_has_no_moves():
    t = Scenario(SWORD)
    t.put(evolve(t.world, depth=0, party=0))
    assert t.melee(moves=("crush",), hide=3).do("attack", "4/6 2/8").hp == [6]
    assert t.dealt == 4
