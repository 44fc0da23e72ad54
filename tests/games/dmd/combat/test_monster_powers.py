"""Routines, areas, recharge, regeneration, flight and stages, and how NPCs use them."""

from random import Random

import pytest

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.games.dmd.ai.coach import DmdCoach
from dungeons_tui.games.dmd.combat.attacks import Attack
from dungeons_tui.games.dmd.model.enums import distance
from dungeons_tui.games.dmd.text import describe
from tests.games.dmd.helpers import Scenario, entry, say

BREATH = {"aim": "cell", "range": 4, "attack": True, "half": True, "damage": {"fire": 9}}
ENTRIES = {
    "effect": [
        entry("venom", harmful=True, harm={"poison": 3}),
        entry("knitting", heal=4, stopped_by=["fire"]),
        entry("winged", flies=True),
        entry("furious", damage=5),
    ],
    "ability": [
        entry(
            "sting",
            attack=True,
            to_hit=7,
            range=2,
            damage={"piercing": 4},
            effect="venom",
            rounds=2,
        ),
        entry("frenzy", routine=["attack", "attack", "sting"]),
        entry("cone", shape="cone", recharge=3, prone=True, **BREATH),
        entry("line", shape="line", **BREATH),
        entry("spit", attack=True, range=8, damage={"acid": 5}),
        entry("lick", aim="ally", uses=1, heal=6),
    ],
}
FIELD = ["." * 20] * 3


def monster(plan, at, powers=(), **kind):
    """It is the turn of the Beast, whose side began the battle."""
    beast = entry("beast", hp=20, defence=10, fist={"slashing": 2}, powers=[*powers], **kind)
    here = {"creature": [{"kind": "beast", "name": "Beast", "at": at}]}
    return Scenario(plan, here=here, creature=[beast], **ENTRIES).fight("battle enemies")


def npc_turn(table):
    return table.play("npc", Dice(), "gm")


def test_a_routine_makes_each_attack_for_one_action():
    table = monster("1.", [1, 0], ["frenzy"]).do("cast Beast frenzy Ann", 11, 10, 4)
    assert table.ann.hp == 20 - 2 - 4 and table.effects("Ann") == ["venom"]
    table.refuses("attack Beast Ann", "main action is spent")
    assert table.end().ann.hp == 14 - 3


def test_an_attacks_own_bonus_replaces_stat_and_skill():
    table = monster("1.", [1, 0], ["sting"], attack=5, stats={"int": 20})
    assert table.do("cast Beast sting Ann", 3).outcome == "miss"


def test_only_the_attacks_that_reach_are_made():
    assert monster("1..", [2, 0], ["frenzy"]).do("cast Beast frenzy Ann", 11).ann.hp == 16


def test_the_rest_of_a_routine_goes_to_the_next_enemy():
    table = monster("1.2", [1, 0], ["frenzy"]).edit("Ann", hp=2)
    assert table.do("cast Beast frenzy Ann", 11, 11, 11)["Bob"].hp == 14


@pytest.mark.parametrize(("shape", "struck"), [("cone", "Ann Bob"), ("line", "Ann")])
def test_a_cone_widens_and_a_line_does_not(shape, struck):
    table = monster(".3... ..1.. ....2", [0, 1], [shape])
    table.do(f"cast Beast {shape} Ann", *[15] * len(struck.split()))
    assert [one.name.en for one in table.world.creatures if one.hp < 20] == struck.split()


def test_a_wall_stops_a_breath():
    table = monster(".1#2", [0, 0], ["line"]).do("cast Beast line Ann", 15)
    assert table["Bob"].hp == 20


def test_a_miss_deals_half_and_nothing_else():
    table = monster(".1", [0, 0], ["cone"]).edit("Ann", affinities={"fire": "defenceless"})
    table.do("cast Beast cone Ann", 2)
    assert (table.ann.hp, table.ann.prone) == (16, False)


def test_a_power_recharges_by_rounds_and_between_battles():
    table = monster(".1", [0, 0], ["cone"]).do("cast Beast cone Ann", 2)
    table.end(2).refuses("cast Beast cone Ann", "ready again in 2 rounds")
    table.end(2).refuses("cast Beast cone Ann", "ready again in 1 round")
    table.end(2).do("cast Beast cone Ann", 2)
    table.gm("peace").fight("battle enemies").do("cast Beast cone Ann", 2)


def test_fire_stops_one_turn_of_regeneration():
    table = monster("1.", [1, 0], traits=["knitting"]).end().gm("damage Beast 10 slashing")
    assert table.end()["Beast"].hp == 14
    assert table.end().gm("damage Beast 5 fire").end()["Beast"].hp == 9
    assert table.end(2)["Beast"].hp == 13


def test_a_flier_crosses_a_pit_but_no_wall_and_must_land():
    table = monster("1.__.#.", [4, 0], traits=["winged"])
    table.refuses("move Beast 3,0", "Pit").refuses("move Beast 6,0", "No path")
    assert table.do("move Beast 1,0")["Beast"].at == (1, 0) and table.movement == 3
    monster("1.__.", [4, 0]).refuses("move Beast 1,0", "No path")


def test_a_flier_goes_for_a_hero_behind_a_chasm():
    table = npc_turn(monster("1.......____.", [12, 0], traits=["winged"]))
    assert table["Beast"].at == (1, 0)


def test_a_stage_begins_once_at_its_share_of_hp():
    stage = {"at": 50, "trait": "furious", "text": "It roars.", "powers": ["spit"]}
    table = monster("1.", [1, 0], stage=[stage]).gm("damage Beast 9")
    assert not table["Beast"].traits
    assert "It roars." in table.gm("damage Beast 1").heard("party")
    assert "It roars." not in table.gm("damage Beast 1").told
    assert table["Beast"].powers == ("spit",) and table.do("attack Beast Ann", 11).ann.hp == 13


def test_an_npc_walks_up_for_its_whole_routine():
    assert npc_turn(monster("1.....", [5, 0], ["frenzy"])).told.count("Beast → Ann") == 3


def test_an_npc_lines_its_breath_up_on_two_heroes():
    told = npc_turn(monster("..1.2.. ....... .......", [3, 2], ["line"])).told
    assert "Beast → Ann" in told and "Beast → Bob" in told


def test_an_archer_shoots_and_steps_back():
    table = npc_turn(monster("1" + " ".join(FIELD)[1:], [1, 0], ["spit"]))
    assert "(Spit)" in table.told and distance(table["Beast"].at, table.ann.at) == 7


def test_a_healer_walks_to_a_wounded_friend():
    table = monster("1g.....", [6, 0], ["lick"]).edit("Gob", hp=5).end()
    assert npc_turn(table).gob.hp == 11


@pytest.mark.parametrize(
    ("hp", "pack", "fled"), [(6, (), True), (7, (), False), (6, ("key",), False)]
)
def test_a_hurt_coward_flees_unless_it_was_given_something(hp, pack, fled):
    table = monster("..... .1... ..... .....", [2, 1], flees_at=30).edit("Beast", hp=hp, pack=pack)
    assert npc_turn(table)["Beast"].fled == fled


def test_a_cornered_coward_fights():
    table = monster("#### #1.# ####", [2, 1], flees_at=30).edit("Beast", hp=1)
    assert "Beast → Ann" in npc_turn(table).told


def test_a_routine_and_a_breath_in_words():
    book = monster("1.", [1, 0]).game.content.book
    assert say(describe.power_summary(book, book.powers["frenzy"])) == (
        "at will; attacks: Attack ×2, "
        "Sting (an enemy within 2 m, +7 to hit, 4 piercing damage, Venom for 2 rounds)"
    )
    assert say(describe.power_summary(book, book.powers["cone"])) == (
        "recharges in 3 rounds; everyone in a cone 4 m long; rolls Intellect to hit; "
        "9 fire damage; half on a miss; knocks prone"
    )


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"routine": ["odd"]}, "not a single attack"),
        ({"routine": ["nothing"]}, "there is no “nothing”"),
        ({"routine": ["attack"] * 13}, "12"),
        ({"routine": ["attack"], "aim": "self"}, "aimed at one enemy"),
        ({"shape": "cone"}, "a cone or a line needs"),
        ({"recharge": 2, "uses": 1}, "either uses or a recharge"),
    ],
)
def test_fields_that_do_not_fit_are_refused(fields, cause):
    with pytest.raises(DungeonsError) as refused:
        Scenario(ability=[entry("odd", **fields)])
    assert cause in say(refused.value.text)


def test_the_coach_attacks_a_boss_although_that_brings_on_its_next_stage():
    stage = {"at": 99, "trait": "furious", "powers": ["frenzy"]}
    table = monster("1.", [1, 0], stage=[stage]).edit("Beast", disclosed=True).end()
    view = table.view("party")
    advice = next(DmdCoach(table.game).candidates(view, Random(1)))
    assert advice.action == Attack(table.ann.id, table["Beast"].id)


def advised_blast(plan):
    """Return whom the coach's move catches, for a mage with a blast and a weak bolt."""
    blast = entry("blast", aim="cell", range=6, radius=1, damage={"fire": 6})
    table = Scenario(plan, spell=[blast, entry("dart", range=6, damage={"fire": 5})])
    table.edit("Ann", powers=("blast", "dart")).edit("Gob", disclosed=True)
    view = table.edit("Hob", disclosed=True).fight().view("party")
    action = next(DmdCoach(table.game).candidates(view, Random(1))).action
    return sorted(one.name.en for one in action.touched(view))


def test_the_coach_aims_a_blast_beside_the_foes_to_spare_a_friend():
    assert advised_blast("1.2g. ...h.") == ["Gob", "Hob"]


def test_the_coach_takes_a_weaker_spell_if_a_blast_must_catch_a_friend():
    assert len(advised_blast("1.2g ..3h")) == len(advised_blast("1.2g ...h")) == 1
