"""Checks, and what the GM and the players say to each other about them."""

import pytest

from dungeons_tui.games.dmd.model import enums
from dungeons_tui.games.dmd.rules import stats
from tests.games.dmd.helpers import GAME, Scenario, entry


def test_the_closed_lists_have_the_sizes_that_the_rules_give():
    lists = (enums.STATS, enums.LANGUAGES, enums.DAMAGE_TYPES, enums.AFFINITIES, enums.SIDES)
    assert [len(one) for one in lists] == [4, 6, 14, 4, 2]
    assert (enums.DIE, enums.MAX_STAT) == (20, 20)


def test_a_bonus_is_half_of_what_the_score_has_over_ten_rounded_down():
    table = Scenario()
    for score in range(1, 21):
        ann = table.gm(f"set Ann int {score}").ann
        assert stats.bonus(GAME.compendium, ann, "int") == (score - 10) // 2
    table.refuses("set Ann int 21", "from 1 to 20")


@pytest.mark.parametrize("stat", enums.STATS)
def test_a_check_must_beat_the_difficulty_and_a_tie_fails(stat):
    table = Scenario().gm(f"set Ann {stat} 14")
    assert table.do(f"check Ann {stat} 15", 13).outcome == "failure"
    assert table.do(f"check Ann {stat} 15", 14).outcome == "success"


def test_a_20_passes_difficulty_30_with_no_bonus():
    assert Scenario().do("check Ann str 30", 20).outcome == "critical-success"


def test_a_1_fails_difficulty_15_with_a_bonus_of_15():
    table = Scenario().do("check Ann str 15 +15", 1)
    assert table.outcome == "critical-failure"
    assert "= 16" in table.told
    assert table.do("check Ann str 15 +15", 2).outcome == "success"


@pytest.mark.parametrize(
    ("how", "faces", "outcome"),
    [
        ("advantage", (3, 11), "success"),
        ("advantage", (11, 3), "success"),
        ("advantage", (1, 10), "failure"),
        ("advantage", (1, 20), "critical-success"),
        ("disadvantage", (11, 10), "failure"),
        ("disadvantage", (20, 11), "success"),
        ("disadvantage", (20, 1), "critical-failure"),
        ("advantage disadvantage", (11,), "success"),
        ("advantage advantage", (2, 3), "failure"),
        ("advantage advantage disadvantage", (10,), "failure"),
        ("reroll", (20, 2), "failure"),
        ("reroll", (1, 11), "success"),
        ("advantage reroll", (19, 18, 2), "failure"),
        ("-2", (12,), "failure"),
    ],
)
def test_the_kept_die_decides(how, faces, outcome):
    assert Scenario().do(f"check Ann dex 10 {how}", *faces).outcome == outcome


def test_advantage_from_an_effect_and_from_the_gm_do_not_stack():
    table = Scenario(effect=[entry("keen", advantage=["dex"])]).gm("effect Ann keen")
    table.do("check Ann dex 10 advantage", 2, 3).do("check Ann dex 10 disadvantage", 2)


def test_a_difficulty_is_announced_or_hidden():
    table = Scenario().do("check Ann str 17", 5)
    assert "17" in table.heard("Ann")
    table.do("check Ann str 17 hidden", 5)
    assert "17" in table.told
    assert table.heard("Ann") == "Ann, Strength: [5]. Failure."


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("difficulty 12", "failure"),
        ("difficulty 11", "success"),
        ("yes", "success"),
        ("no", "failure"),
    ],
)
def test_a_difficulty_is_set_after_the_roll(reply, outcome):
    table = Scenario().do("check Ann str +2", 10)
    assert table.do(reply).outcome == outcome
    table.refuses(reply, "Nobody is waiting")


def test_a_1_or_a_20_does_not_wait_for_a_difficulty():
    table = Scenario()
    assert table.do("check Ann str", 20).outcome == "critical-success"
    assert table.do("check Ann str", 1).outcome == "critical-failure"
    assert not table.world.requests


def test_checks_and_talk_cost_nothing_in_a_battle_and_need_no_turn():
    table = Scenario("12g").fight()
    fight = table.world.fight
    assert table.do("check Bob cha 30", 20).outcome == "critical-success"
    table.do("say Bob Mind the step", seat="Bob").do("try Bob to whistle", seat="Bob")
    assert table.world.fight == fight


def test_the_gm_answers_an_attempt_with_yes_no_or_a_check():
    table = Scenario("12")
    for name in ("Ann", "Bob", "Ann"):
        table.do(f"try {name} to climb", seat=name)
    offered = [offer.text for offer in table.game.offers(table.view())]
    assert offered[:3] == ["yes", "no", "check Ann str 12"]
    assert table.do("no Bob").heard("Bob") == "GM: no."
    assert table.do("yes").heard("Ann") == "GM: yes."
    assert len(table.do("check Ann str 5 secret", 9).world.requests) == 1
    assert not table.do("check Ann str 5", 9).world.requests


def test_with_no_gm_an_attempt_is_a_check_at_the_adventures_difficulty():
    table = Scenario("1", seat="party", difficulty=14)
    assert table.do("try Ann to sing").do("rely cha", 14).outcome == "failure"
    assert table.do("try Ann to sing").do("rely cha", 15).outcome == "success"


def test_a_free_roll():
    table = Scenario()
    assert table.do("roll", 7, seat="Ann").heard("watch").endswith("= 7")
    assert table.do("roll 2d6+1", 3, 4).told.endswith("= 8")
    table.refuses("roll 9999d6", "100")
