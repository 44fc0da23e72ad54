"""The house rule "jobs": the board, the pay, and each thing that a twist can do."""

from random import Random

import pytest
from attrs import evolve

from dungeons_tui.content.language import in_both_languages
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.expedition.text.tale import Told
from dungeons_tui.games.expedition.text.twists import by_stage
from dungeons_tui.games.homebrew import with_pack
from tests.games.expedition.helpers import GAME, Scenario, say

CONTENT = GAME.content


def with_jobs(*heroes):
    return Scenario(*heroes, house_rules=("jobs",))


def twisted(twist, phase, *heroes):
    """Reach a phase on a trip that has this one twist."""
    table = Scenario(*heroes).do("depart greenskins")
    twist = twist if twist in CONTENT.jobs else f"twist.{twist}"
    table.state = evolve(table.state, world=table.party.on_trip(twists=(twist,)))
    return table if phase == "pathfinding" else table.reach(phase)


def test_without_the_rule_there_are_no_jobs_and_no_twists():
    table = Scenario("Ann")
    table.refuses("job 1", "house rule")
    assert table.do("depart demons").party.trip.twists == ()


def test_every_faction_and_boss_has_a_twist():
    assert {twist.foe for twist in CONTENT.twist} == {*CONTENT.factions, *CONTENT.bosses}


def test_the_board_has_three_jobs_whose_pay_rises_with_their_risk():
    table = with_jobs("Ann")
    jobs = [CONTENT.jobs[quest.job] for quest in table.party.board]
    assert [(job.risk, job.pay) for job in jobs] == [(1, 1), (2, 3), (3, 8)]
    assert len({quest.faction for quest in table.party.board}) == 3
    for number in (0, 4):
        table.refuses(f"job {number}", "from 1 to 3")


def test_a_job_is_the_trip_that_was_posted_and_pays_the_heroes_who_win_it():
    table = with_jobs("Ann", "Bob").equip("Ann", "pet")
    board = table.party.board
    trip, quest = table.do("job 3").party.trip, board[2]
    assert (trip.place, trip.boss, trip.faction) == (quest.place, quest.boss, quest.faction)
    assert trip.twists == (quest.job, f"twist.{quest.faction}", f"twist.{quest.boss}")
    assert table.reach("treasure").do("home").coins == [3 + 8, 3 + 8]
    assert len(table.party.board) == 3 and table.party.board != board


def test_an_unfinished_job_pays_nothing():
    table = with_jobs("Ann").do("job 1").reach("halt").do("home")
    assert table.coins == [3]


def test_a_trip_with_no_job_has_twists_and_no_pay():
    table = with_jobs("Ann")
    before = table.party
    assert "Brute force" in table.do("depart greenskins").told
    assert GAME.rules.reveals(before, table.party)  # so an ironman cannot peek and undo
    assert table.reach("treasure").do("home").coins == [3]


def test_an_old_foe_is_always_on_the_board():
    table = with_jobs("Ann").reach("boss").do("all", 1, 1).do("flee")
    assert table.party.trip.boss in [quest.boss for quest in table.party.board]


@pytest.mark.parametrize(
    ("twist", "phase", "roll", "bonus"),
    [
        ("guided", "pathfinding", "path Ann", 2),
        ("tribal-shaman", "obstacles", "cross Ann", -1),
        ("beasts", "traps", "dodge Ann", 2),
        ("greenskins", "minions", "attack Ann", 1),
        ("greenskins", "boss", "attack Ann", 0),
        ("giant-ogre", "boss", "defend Ann", 2),
        ("giant-beetle", "boss", "defend Ann", 3),
        ("giant-beetle", "boss", "attack Ann", 0),
        ("dragon", "treasure", "search Ann", 2),
    ],
)
def test_a_bonus_counts_at_its_own_stage_alone(twist, phase, roll, bonus):
    assert twisted(twist, phase, "Ann").bonus(roll) == bonus


def test_an_opening_bonus_is_for_the_first_round():
    table = twisted("dragon", "boss", "Ann")
    assert table.bonus("attack Ann") == 1
    assert table.do("defend Ann", 6).bonus("attack Ann") == 0


@pytest.mark.parametrize(
    ("twist", "phase", "needed"),
    [("giant-beetle", "boss", 3), ("clean-sweep", "minions", 3), ("tribal-chief", "minions", 1)],
)
def test_the_wounds_needed_change_but_stay_above_none(twist, phase, needed):
    assert twisted(twist, phase, "Ann").stage.needed == needed


def test_extra_damage():
    assert twisted("giant-ogre", "boss", "Ann").do("attack Ann", 1, 1).hp == [6 - 3]
    assert twisted("pharaohs-mummy", "traps", "Ann").do("dodge Ann", 1, 1).hp == [6 - 2]


def test_piercing_damage_ignores_toughness():
    assert twisted("manticore", "boss", "Ann:golem:priest").do("attack Ann", 1, 2).hp == [4]


def test_fury_begins_in_the_third_round():
    table = twisted("evil-sorcerer", "boss", "Ann").do("defend Ann", 6)
    assert table.do("attack Ann", 1, 1).hp == [5]
    assert table.do("attack Ann", 1, 1).hp == [1]


def test_regrowth_comes_after_every_second_round():
    table = twisted("giant-troll", "boss", "Ann", "Bob").do("attack Ann", 6).do("defend Bob", 6)
    assert table.stage.wounds == 1
    assert table.do("all defend", 6, 6).stage.wounds == 0


def test_a_miss_heals_a_draining_foe_unless_it_is_down():
    table = twisted("vampire-lord", "boss", "Ann", "Bob").do("all", 6, 1, 1)
    assert table.stage.wounds == 0
    table = twisted("lich-necromancer", "boss", "Ann", "Bob").do("all", 6, 1, 1)
    assert table.phase == "treasure"


def test_theft_takes_no_more_than_the_purse_holds():
    table = twisted("bandit-chief", "boss", "Ann")
    assert [table.do("attack Ann", 1, 1).coins[0] for _ in range(3)] == [1, 0, 0]


def test_a_hold_puts_off_flight():
    table = twisted("spider-queen", "boss", "Ann").do("defend Ann", 6).do("defend Ann", 6)
    table.refuses("flee", "until round 3 is over")
    assert table.do("defend Ann", 6).do("flee").phase == "town"


def test_a_duel_allows_no_help():
    table = twisted("death-knight", "boss", "Ann", "Bob").do("attack Ann", 6)
    table.refuses("help Ann Bob", "Duel of honour")


def test_the_odds_count_a_twist():
    odds = twisted("giant-ogre", "boss", "Ann").offer("attack Ann").odds
    assert (odds.success, odds.death) == (0.5, 0.25)  # a hit on 4–6; d6 + 2 kills on 4–6


@pytest.mark.parametrize("bot", ["plain", "smart"])
def test_bots_take_jobs_and_finish_them(bot):
    dice, rng = Dice("1"), Random(1)
    state = GAME.begin(Setup(house_rules=("jobs",)), dice).state()
    while GAME.rules.run_result(view := GAME.view(state, PARTY)) is None:
        state = GAME.act(state, GAME.bot(bot)(GAME, view, rng), dice).state()
    assert state.world.trip.job


def packed(**tables):
    return with_pack(GAME, {"format": 1, "game": "expedition", "name": "P", **tables})


def test_a_packs_boss_and_place_with_no_forms_still_read_well():
    names = {"bosses": [{"id": "hag", "name": "Hag"}], "places": [{"id": "hut", "name": "Hut"}]}
    content = packed(faction=[{"id": "undead", **names}]).content
    text = in_both_languages(Told("road.3", "Ann", "hag", "hut").tell(content))
    assert text.en.startswith("They say that Hag has settled at Hut.")
    assert text.ru.startswith("Говорят, в месте под названием «Hut» обосновался Босс.")


def twist(stages, foe="dragon"):
    return {"twist": [{"id": "t", "name": "T", "foe": foe, "stages": stages}]}


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        (twist({"boss": {"hold": 1}}, "drgon"), "dragon"),
        (twist({"traps": {"regrowth": 1}}), "it would do nothing"),
        (twist({"boss": {"bonus": -3}}), "from -2 to 2"),
        (twist({"boss": {}}), "it is empty"),
        ({"passage": [{"id": "p", "when": "road", "text": "{hero:voc} goes"}]}, "{hero:voc}"),
        ({"passage": [{"id": "p", "when": "boss", "about": "orcs", "text": "Hm"}]}, "“orcs”"),
        (
            {"faction": [{"id": "beasts", "bosses": [{"id": "hydra", "name": {"forms": "а|б"}}]}]},
            "six endings",
        ),
    ],
)
def test_a_faulty_pack_is_refused_with_the_cause(tables, cause):
    with pytest.raises(InvalidError) as refused:
        packed(**tables)
    assert cause in say(refused.value.text)


def test_twists_are_told_as_their_sum_at_each_stage():
    # Brute force adds 2 wounds to the minions and Hellfire takes 1 off; the traps' bonuses cancel.
    told = by_stage(CONTENT, ("twist.greenskins", "twist.demons", "twist.servants"))
    assert say(told[1]) == "Traps: +1 damage taken."
    assert say(told[2]).startswith("Minions: +1 to rolls, 1 more wound to win,")


def test_a_twists_damage_is_in_the_cost_of_a_miss():
    table = twisted("skeletal-dragon", "boss", "Ann")
    assert say(table.stage.cost(table.view())) == "d6+1"
