import csv
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from dungeons_tui.campaign import packs
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.registry import load_game
from dungeons_tui.simulation import lab
from dungeons_tui.simulation.runner import Experiment, Tally
from tests.history.helpers import GAMES, played

SMALL = {
    "expedition": ("--party", "all", "--runs", 30),
    "delve": ("--hero", "A:mage", "--bot", "random", "--runs", 6),
    "dmd": ("--against", "orc:2", "--hero", "A:mage", "--runs", 6),
}


def figures(dungeons, *flags):
    dungeons.out("sim", *flags, "--csv", "out.csv", "--force", "--seed", 1)
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def values(rows, measure):
    return {row["at"]: float(row["value"]) for row in rows if row["measure"] == measure}


@pytest.mark.parametrize("game", GAMES)
def test_the_same_seed_gives_the_same_figures_on_any_cores(dungeons, game):
    alone = figures(dungeons, game, *SMALL[game], "--jobs", 1)
    assert alone == figures(dungeons, game, *SMALL[game], "--jobs", 3)
    assert values(alone, "hp")["0"] == 1 and values(alone, "falls")


def test_a_lone_hero_dies_once_for_each_lost_trip_and_plain_sim_agrees(dungeons):
    flags = ("expedition", "--hero", "=A:human:thief", "--runs", 60, "--jobs", 1)
    rows, wins = figures(dungeons, *flags), dungeons.json("sim", *flags, "--seed", 1)["wins"]
    assert values(rows, "wins") == {"": wins}
    assert sum(values(rows, "falls").values()) == 60 - wins  # the plain bot never flees
    assert values(rows, "gold")["0"] == 3 < values(rows, "gold")["5"]
    assert rows[0]["party"] == "'=A"


def test_the_interval_is_wilsons():
    assert Tally(10, 8).interval == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert Tally(20, 0).interval == pytest.approx((0, 0.1611), abs=1e-4)


def test_charts_tell_trials_apart_without_colour_and_fit_the_terminal(dungeons, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text = dungeons.out("--ascii", "sim", "expedition", *SMALL["expedition"], "--charts")
    assert text.isascii() and max(map(len, text.splitlines())) < 80
    assert "C The Lone Blade" in text and "Where heroes die" in text
    for chart in text.split("The party's")[1:3]:
        assert {*"ABC"} <= {*chart.partition("\n")[2]}


@pytest.mark.parametrize(("against", "wins"), [("commoner", 3), ("young-dragon:3", 0)])
def test_an_encounter_is_won_or_lost_by_its_battle(dungeons, against, wins):
    flags = ("--against", against, "--runs", 3, "--jobs", 1, "--seed", 1, "--ambush")
    assert dungeons.json("sim", "dmd", *flags)["wins"] == wins


def test_the_table_and_the_party_of_a_campaign_are_taken_as_they_stand(dungeons, host):
    campaign = host("dmd").campaign
    for text in ("create Titan 9999 99 500", "grant Ann coins 1000"):
        campaign.command(text, campaign.seat("gm"))
    rows = figures(dungeons, "dmd", "--campaign", "dmd", "--table", "--runs", 2, "--jobs", 1)
    assert values(rows, "wins") == {"": 0} and values(rows, "falls") == {"Ann": 2, "Bob": 2}
    assert values(rows, "gold")["0"] == sum(one.coins for one in campaign.state.world.heroes)


@pytest.mark.parametrize("game", GAMES)
def test_a_campaigns_party_begins_a_sound_game_rested_and_with_its_goods(game):
    campaign, _states = played(game, 14)
    while all(one.hp == one.max_hp for one in campaign.game.summary(campaign.view(PARTY)).members):
        campaign.play_bot_move(campaign.game.bot("plain"), PARTY)
    game, view = campaign.game, campaign.view(PARTY)
    experiment = Experiment(game.id, Setup(), "", "1")
    [trial] = lab.trials(game, experiment, [lab.from_campaign(game, view)], ["plain"])
    state = trial.begin(Dice("1"))
    old, new = (game.summary(one).members for one in (view, game.view(state, PARTY)))
    assert any(one.hp < one.max_hp for one in old) and not list(game.problems(state))
    assert [(one.name, one.hp, one.facts["gold"], one.facts["items"]) for one in new] == [
        (one.name, one.max_hp, one.facts["gold"], one.facts["items"]) for one in old if one.hp
    ]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("delve", "--against", "goblin"), "Only DmD"),
        (("dmd", "--against", "goblin:0"), "goblin:3"),
        (("dmd", "--against", "gobiln"), "goblin"),
        (("dmd", "--against", "orc:30", "--against", "wolf:30"), "at most 40"),
        (("dmd", "--against", "orc", "--level", 99), "highest level"),
        (("dmd", "--table"), "--campaign"),
        (("dmd", "--ambush"), "--against"),
        (("expedition", "--party", "9"), "Party"),
        (("expedition", "--party", "A:elf:nothing"), "nothing"),
        (("expedition", *["--party", "all"] * 3), "1 to 8"),
        (("expedition", "--bot", "plain", "--bot", "wise"), "wise"),
        (("expedition", "--csv", "no/such.csv"), "Cannot write"),
    ],
)
def test_bad_input_is_named_before_any_game_is_played(dungeons, flags, cause):
    result = dungeons("sim", *flags, "--runs", 10_000_000)
    assert (result.status, result.out) == (2, "") and cause in result.err


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
@pytest.mark.parametrize("flags", [(), ("--charts",)])
def test_ctrl_c_leaves_no_worker_behind(flags):
    command = (sys.executable, "-m", "dungeons_tui", "sim", "expedition", "--runs", "9999999")
    with subprocess.Popen(
        (*command, "--jobs", "2", *flags),
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as sim:
        children = Path(f"/proc/{sim.pid}/task/{sim.pid}/children")
        while len(workers := children.read_text().split()) < 2:
            assert sim.poll() is None
            time.sleep(0.01)
        os.killpg(sim.pid, signal.SIGINT)  # as a terminal does
        assert (sim.communicate(timeout=60)[1].strip(), sim.returncode) == (b"", 130)
    assert [pid for pid in workers if Path("/proc", pid).exists()] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_pack_gives_the_same_figures_from_its_file_and_from_a_save(dungeons, game):
    [pack] = packs.examples(load_game(game))
    dungeons.out("new", game, "tale", "--pack", pack)
    foes = ("--against", "orc") if game == "dmd" else ()
    flags = (game, *foes, "--party", 1, "--bot", "random" if game == "delve" else "plain")
    packed = figures(dungeons, *flags, "--runs", 4, "--pack", pack, "--jobs", 2)
    saved = figures(dungeons, *flags, "--runs", 4, "--campaign", "tale", "--jobs", 2)
    assert saved[-len(packed) :] == packed
    assert packed != figures(dungeons, *flags, "--runs", 4, "--jobs", 1)
