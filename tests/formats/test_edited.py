"""Stored campaigns, edited into states that play cannot reach."""

import shutil
from pathlib import Path

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.expedition.text import describe
from scripts.soak.common import dungeons
from tests.campaign.helpers import edit, rewrite_entry

STORE = Path(__file__).parent / "1"


@pytest.fixture
def copied(tmp_path):
    def copy(name):
        for file in STORE.glob(f"{name}.*"):
            shutil.copy(file, tmp_path)
        with Campaign.open(tmp_path / f"{name}.toml") as campaign:
            campaign.save()  # a stored save may be behind its journal
        return campaign.path

    return copy


@pytest.mark.parametrize(
    ("name", "old", "new", "field"),
    [
        ("delve-may-use-luck", "faces = [", "faces = [1, ", "faces"),
        ("delve-die-wanted", "ways = []", 'ways = ["up"]', "agenda"),
        ("delve-die-wanted", 'what = "initiative"', 'what = "sulking"', "questions"),
        ("delve-die-wanted", "who = 1", "who = 0", "questions"),
        ("delve-die-wanted", "sides = ", "sides = -", "sides"),
        ("delve-die-wanted", "sides = ", "sides = 1000000", "sides"),
        ("delve-obstacle", "obstacle = ", "boon = ", "obstacle"),
        ("delve-may-use-luck", "sides = ", "sides = -", "faces"),
        ("delve-may-use-luck", "faces = [", "rerolled = [0]\nfaces = [", "faces"),
        (
            "expedition-obstacles",
            'kind = "obstacles"',
            'kind = "obstacles", rolled = [1, 2]',
            "rolled",
        ),
    ],
)
def test_a_state_with_no_way_on_is_refused(copied, name, old, new, field):
    save = copied(name)
    edit(save, old, new)
    status, _out, error = dungeons("show", save)
    assert status == 2 and f"“{field}” has an impossible value" in error


def test_a_save_opens_though_its_adventure_has_an_empty_name(copied):
    save = copied("dmd-gm")  # the first release accepted such an adventure
    edit(save, '"The Toll"', '""')
    edit(save, '"Пошлина"', '""')
    assert dungeons("show", save)[::2] == (0, "")
    assert dungeons("act", save, "narrate Dawn.", "--seat", "gm")[::2] == (0, "")


def test_an_event_about_a_place_that_does_not_exist_costs_only_the_log(copied):
    save = copied("delve-exploring")
    rewrite_entry(save.with_suffix(".journal.toml"), 2, 'place = "entrance"', 'place = "nowhere"')
    status, _out, error = dungeons("log", save)
    assert status and "The journal is damaged" in error
    assert dungeons("show", save)[::2] == (0, "")


@pytest.mark.parametrize(
    ("name", "entry", "old", "new"),
    [
        ("delve-fight", 4, 'what = "met"', 'what = ["met"]'),
        ("expedition-obstacles", 3, '"hazard"], new', "7], old"),
        ("expedition-obstacles", 3, "old = 1, new = 2", "old = 0, new = 2"),
    ],
)
def test_a_journal_with_a_forged_entry_is_not_undone_and_costs_no_crash(
    copied, name, entry, old, new
):
    save = copied(name)
    rewrite_entry(save.with_suffix(".journal.toml"), entry, old, new)
    assert dungeons("log", save).status in (0, 2)
    assert dungeons("act", save, "undo").status == 2
    assert dungeons("show", save).status == 0


def test_a_trip_is_told_though_its_minions_have_lost_their_row(copied):
    save = copied("expedition-boss")
    edit(save, 'stage = "minions", row = "horde"', 'stage = "minions"')
    with Campaign.open(save) as campaign:
        view = campaign.view(PARTY)
    assert describe.sight(view, view.world.trip.legs[2]) == ""


def test_a_hero_who_is_given_a_trip_can_gamble_before_the_partys_first(tmp_path):
    save = tmp_path / "new.toml"
    dungeons("new", "expedition", save, "--hero", "Brog:orc:warrior")
    edit(save, 'name = "Brog"', 'name = "Brog", trips = 1')
    status, out, _error = dungeons("act", save, "gamble Brog 1", "--dice", "6")
    assert status == 0 and "Brog" in out
