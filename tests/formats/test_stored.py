"""Files that a release wrote, which every later one must open.

scripts/format_samples.py adds more.
"""

import shutil
from pathlib import Path

import pytest

from dungeons_tui.campaign import check_file, hall_of_fame
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.files import read_toml
from dungeons_tui.content.loader import read_record
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.hosting.chat import ChatLog
from dungeons_tui.hosting.invites import read_guest_list
from dungeons_tui.profile.settings import read_settings
from dungeons_tui.storage.save import FORMAT, codec_of
from scripts.format_coverage import unstored
from scripts.format_extras import HOME
from scripts.format_listing import listing
from scripts.format_samples import LISTING, is_stored, stopping_point_of, stopping_points
from scripts.soak.common import assert_intact, dungeons

HERE = Path(__file__).parent
SAVES = sorted(path for path in HERE.glob("*/*.toml") if ".journal" not in path.name)
AUTHORED = sorted([*HERE.glob("*/sources/*.toml"), *HERE.glob("*/packs/*.toml")])
ADD_IT = "make samples adds it"


def name_of(path):
    return str(path.relative_to(HERE))


@pytest.fixture
def opened(tmp_path):
    def copy(stored):
        for file in stored.parent.glob(f"{stored.stem}.*"):
            shutil.copy(file, tmp_path)
        return Campaign.open(tmp_path / stored.name)

    return copy


@pytest.mark.parametrize("stored", SAVES, ids=name_of)
def test_a_stored_campaign_opens_replays_undoes_and_plays_on(opened, stored):
    game, moment = stored.stem.split("-", 1)
    with opened(stored) as campaign:
        assert_intact(campaign)
        assert campaign.game.id == game
        assert (
            moment not in stopping_points(campaign.game)
            or stopping_point_of(campaign.state) == moment
        )
        for command in ("show", "log"):
            assert dungeons(command, campaign.path)[::2] == (0, "")
        state, undone = campaign.state, 0
        while campaign.undo_refusal(GM) is None:
            campaign.undo(GM)
            undone += 1
        assert undone and campaign.state != state
        for _step in range(undone):
            campaign.redo(GM)
        assert campaign.state == state
        for _move in range(3):
            if not campaign.over:
                campaign.play_bot_move(campaign.game.bot("plain"), PARTY)
    assert_intact(campaign)


@pytest.mark.parametrize("game", GAMES)
def test_every_phase_and_question_has_a_sample(game):
    names = [f"{game}-{moment}.toml" for moment in stopping_points(load_game(game))]
    assert [name for name in names if not is_stored(name)] == [], ADD_IT


def test_every_format_has_its_folder():
    assert {path.parent.name for path in SAVES} == {str(n) for n in range(1, FORMAT + 1)}


def test_undone_actions_can_still_be_redone(opened):
    with opened(HERE / "1" / "expedition-undone.toml") as campaign:
        assert [campaign.redo(GM).split()[0] for _ in range(2)] == ["depart", "path"]


def test_a_gm_keeps_the_chair_and_the_secrets(opened):
    with opened(HERE / "1" / "dmd-gm.toml") as campaign:
        assert campaign.header.seat == "gm"
    told = {seat: dungeons("log", campaign.path, "--seat", seat).out for seat in ("Brog", "Мира")}
    assert "smell a dog" in told["Мира"] and "smell a dog" not in told["Brog"]


@pytest.mark.parametrize("stored", AUTHORED, ids=name_of)
def test_a_stored_pack_or_adventure_is_sound(stored):
    assert check_file.check(stored).problems == ()


def test_the_format_keeps_every_kind_field_and_default():
    listings = (path.read_text("utf-8") for path in HERE.glob(f"*/{LISTING.name}"))
    stored, now = {line for text in listings for line in text.splitlines()}, listing()
    assert sorted(stored - now) == [], "old saves rely on these: raise FORMAT, and migrate them"
    assert sorted(now - stored) == [], ADD_IT


def test_every_field_added_since_the_first_release_has_a_stored_value():
    assert sorted(unstored().values()) == [], ADD_IT


@pytest.mark.parametrize("stored", sorted(HERE.glob("*/steps/*.toml")), ids=name_of)
def test_stored_steps_are_read_and_written_again_whole(stored):
    table = read_toml(stored)
    codec, as_type = codec_of(load_game(table["game"])), tuple[Step, ...]
    assert codec.write(codec.read(table["step"], as_type), as_type) == table["step"]


def test_the_files_beside_the_saves_are_read_whole(home):
    shutil.copytree(HERE / "2" / "home", home)
    assert {
        "settings.toml": read_settings(),
        "hall-of-fame.toml": {"plaque": hall_of_fame.read_entries()},
        "invites.toml": read_guest_list(home / "invites.toml"),
        "talk.toml": read_record(home / "talk.toml", ChatLog),
    } == HOME
