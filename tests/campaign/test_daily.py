"""The daily game is the same for everybody, and ends with a result to paste."""

import json
from datetime import UTC, datetime, timedelta, timezone

import pytest

from dungeons_tui.campaign import daily, hall_of_fame
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from scripts.soak.common import dungeons
from tests.campaign.helpers import say

DAY = "2026-05-01"


def begun(name, game="expedition", day=DAY):
    return daily.create_daily(paths.save_path(name), load_game(game), day)


@pytest.mark.parametrize("game", ["expedition", "delve"])
def test_the_same_moves_give_the_same_game_in_either_language(game, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: DAY)
    states, rolls = [], []
    for language in ("en", "ru"):
        assert dungeons("--lang", language, "new", game, language, "--daily").status == 0
        dungeons("auto", language, "--steps", 40)
        assert dungeons("verify", language).status == 0
        with Campaign.open(paths.save_path(language)) as campaign:
            assert campaign.header.options.ironman and campaign.state.dice
            states.append(campaign.state)
            journal = campaign.journal
            rolls.append([journal.get(number).dice for number in range(1, journal.last + 1)])
    assert rolls[0] == rolls[1]
    assert ["".join(game_names(state)).isascii() for state in states] == [True, False]
    with begun("tomorrow", game, "2026-05-02") as other:
        assert game_names(other.state) != game_names(states[0])


def game_names(state):
    return [hero.name for hero in state.world.heroes]


def test_the_day_is_that_of_utc(monkeypatch):
    class Evening(datetime):
        @classmethod
        def now(cls, zone=None):
            local = datetime(2026, 4, 30, 20, tzinfo=timezone(timedelta(hours=-8)))
            return local.astimezone(zone) if zone is UTC else local

    monkeypatch.setattr(daily, "datetime", Evening)
    assert daily.today() == DAY


@pytest.mark.parametrize(
    "flags", ["--seed 0", "--hero A:orc:mage", "--house jobs", "--pack sea-wolves", "--real-dice"]
)
def test_nothing_of_it_can_be_chosen(flags):
    status, _out, error = dungeons("new", "expedition", "d", "--daily", *flags.split())
    assert status == 2 and "the same for everybody" in error
    assert not paths.save_path("d").exists()


def test_dmd_has_none():
    assert "DmD has no daily game" in dungeons("new", "dmd", "d", "--daily")[2]


def test_it_takes_no_override_and_no_typed_die():
    with begun("d") as campaign:
        for text, faces in (("fix 6", None), ("depart", [6])):
            with pytest.raises(RefusedError):
                campaign.command(text, GM, faces)


def test_a_copy_is_an_ordinary_campaign():
    with begun("d") as campaign:
        campaign.copy(paths.save_path("copy")).close()
    with Campaign.open(paths.save_path("copy")) as copy:
        assert copy.header.options.daily == ""


def test_it_ends_with_a_result_that_counts_the_tries():
    for name in ("first", "second"):
        with begun(name) as campaign:
            while not campaign.over:
                campaign.play_bot_move(campaign.game.bot("plain"), PARTY)
            assert "daily game of" in say(campaign.take_messages()[-1])
    entry = hall_of_fame.read_in_order()[0]
    first, second = json.loads(dungeons("hall", "expedition", "--json").out)["campaigns"]
    assert first["result"].startswith(f"Dungeons · Expedition, daily game of {DAY} · ")
    assert first["result"].endswith(f" · {entry.marks} · Score: {entry.score}")
    assert entry.marks.count("✓") == campaign.state.world.bosses
    assert f"{DAY}, try 2 · " in second["result"]
