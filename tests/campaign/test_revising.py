import shutil
from pathlib import Path

import pytest

from dungeons_tui.campaign import adventures, hall_of_fame, manage, revising
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.cli import run
from dungeons_tui.content.files import FileError
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, WATCH
from dungeons_tui.games.registry import load_game
from dungeons_tui.history.chronicle import ChronicleWriter
from dungeons_tui.history.export_formats import Plain
from dungeons_tui.history.timeline import Timeline
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from tests.campaign.helpers import edit, kill, play, say

RELEASED = Path(__file__).parent.parent / "formats" / "1"


def tale(name, relic="Relic", *more):
    """Every one of these has the same ids."""
    start = {"id": "start", "name": f"{name}'s start", "map": "....", "entrance": [0, 0]}
    return {
        "format": 1,
        "name": name,
        "item": [{"id": "relic", "name": relic}],
        "location": [start, *({"id": key, "name": key} for key in more)],
        "scene": [{"id": "gift", "on": "enter", "give": ["relic"]}],
    }


def begun(**options):
    game = load_game("dmd").with_adventure(tale("First", "Old coin"))
    setup = Setup(("Ann:fighter",))
    return Campaign.create(paths.save_path("weekly"), game, setup, Options(**options), "1")


def add(campaign, table):
    return campaign.adopt(revising.from_table(campaign.game, campaign.state.world, table), GM)


def in_play(campaign):
    adventure = campaign.view(GM).content.adventure
    return adventure.name.en, len(adventure.location)


def fame():
    return sorted((row.campaign, row.progress.en) for row in hall_of_fame.read_entries())


@pytest.fixture
def weekly():
    """A first adventure won, and a second begun and then changed."""
    with begun() as campaign:
        play(campaign, "finish victory")
        add(campaign, tale("Second", "New gem"))
        play(campaign, "move Ann 2,0")
        add(campaign, tale("Second", "New gem", "crypt"))
        yield campaign


def test_undo_and_redo_reach_across_adventures_and_merges_after_a_restart(weekly):
    play(weekly, "table crypt", "note mine")
    weekly.close()
    with Campaign.open(weekly.path) as campaign:
        seen = []
        for step in ["undo"] * 5 + ["redo"] * 5:
            play(campaign, step)
            seen.append(in_play(campaign))
        first, second, merged = ("First", 1), ("Second", 1), ("Second", 2)
        assert seen == [merged, second, second, first, first, first, second, second, merged, merged]
        assert campaign.state == weekly.state
    assert verify(weekly.path).sound


def test_a_campaign_that_was_killed_or_restored_has_its_adventures(weekly):
    play(weekly, "revisit 1")
    kill(weekly)
    assert Campaign.open(weekly.path, to_write=False).state == weekly.state
    weekly.path.write_text("")
    manage.restore(weekly.path)
    assert Campaign.open(weekly.path, to_write=False).state == weekly.state


def test_a_replay_shows_each_step_in_the_adventure_of_its_time(weekly):
    timeline = Timeline(weekly, GM).loaded()
    steps = [in_play(timeline.seek(step)) for step in range(len(timeline.steps))]
    assert steps == [("First", 1)] * 2 + [("Second", 1)] * 2 + [("Second", 2)]
    timeline.branch(1, path := paths.save_path("branch"))
    assert in_play(Campaign.open(path, to_write=False)) == ("First", 1)


def test_the_chronicle_names_each_adventures_own_things_and_hides_a_merge(weekly):
    timeline = Timeline(weekly, WATCH).loaded()
    told = "\n".join(ChronicleWriter(timeline, say, Plain()).lines())
    order = ["receives: Old coin", "ends in victory", "Second's start", "receives: New gem"]
    assert sorted(order, key=told.index) == order
    assert ("crypt" in told, len(timeline.steps)) == (False, 3)


def test_each_ending_has_its_row_in_the_hall_of_fame_until_it_is_undone(weekly):
    play(weekly, "note kept", "retire")
    weekly.close()
    manage.rename(weekly.path, path := paths.save_path("renamed"))
    both = [("renamed", "First · Victory"), ("renamed", "Second · Retirement")]
    assert fame() == both
    with Campaign.open(path) as campaign:
        play(campaign, *["undo"] * 4)
        assert (campaign.over, fame()) == (True, both[:1])
        play(campaign, "undo")
        assert fame() == []
        play(campaign, *["redo"] * 5)
        assert fame() == both


@pytest.mark.parametrize(("ending", "over"), [("victory", False), ("defeat", True)])
def test_the_title_screen_can_continue_a_campaign_whose_adventure_is_won(ending, over):
    with begun() as campaign:
        play(campaign, f"finish {ending}")
    assert campaign.over and paths.is_over(campaign.path) == over


def test_the_latest_turns_are_found_without_reading_the_whole_history(weekly):
    play(weekly, "narrate Dusk", *["move Ann 1,0", "move Ann 2,0"] * 2, "narrate Dawn")
    lately = [[turn.action for turn in weekly.turns.told_lately(GM, count)] for count in (5, 6)]
    assert lately == [["narrate Dawn"], ["narrate Dawn", "narrate Dusk"]]


def test_ironman_cannot_unsee_a_new_adventure():
    with begun(ironman=True) as campaign:
        add(campaign, tale("Second", "New gem", "crypt") | {"scene": []})
        assert "cannot be unseen" in say(campaign.undo_refusal(GM))


def test_a_revision_that_was_prepared_before_another_is_refused(weekly):
    late = revising.from_table(weekly.game, weekly.state.world, tale("Third"))
    add(weekly, tale("Fourth"))
    with pytest.raises(RefusedError):
        weekly.adopt(late, GM)


def test_a_changed_version_stores_only_what_changed(weekly):
    assert weekly.path.read_text().count('"New gem"') == 1


@pytest.mark.parametrize("old, new", [('{"origin"', '{"orgin"'), ("revision = 2", "revision = 7")])
def test_a_damaged_revision_is_named(weekly, old, new):
    weekly.close()
    edit(weekly.path, old, new)
    with pytest.raises(FileError) as refused:
        Campaign.open(weekly.path)
    assert "is missing or damaged" in say(refused.value.text)


@pytest.mark.parametrize("ended", ["victory", "defeat", "retired", "free"])
def test_a_released_save_goes_on_to_a_second_adventure_and_back(ended, tmp_path, capsys):
    for file in RELEASED.glob(f"dmd-{ended}.*"):
        shutil.copy(file, tmp_path)
    path = tmp_path / f"dmd-{ended}.toml"
    before = Campaign.open(path, to_write=False)
    assert run(["add", str(path), "--adventure", "the-ember-crown"]) == 0
    assert "The Ember Crown" in capsys.readouterr().out
    with Campaign.open(path) as campaign:
        kept = [(one.name, one.level, one.worn) for one in campaign.state.world.heroes]
        assert kept == [(one.name, one.level, one.worn) for one in before.state.world.heroes]
        assert not campaign.over
        play(campaign, "undo")
        assert campaign.state == before.state
        play(campaign, "redo")
    assert verify(path).sound


def test_the_command_merges_adds_packs_and_says_when_nothing_changes(tmp_path, capsys):
    def output(*arguments, status=0):
        assert run(["add", "weekly", *map(str, arguments)]) == status
        return "".join(capsys.readouterr())

    with begun() as campaign:
        play(campaign, "move Ann 3,0")
    file, pack = tmp_path / "first.toml", tmp_path / "pack.toml"
    pack.write_text('format = 1\ngame = "dmd"\nname = "P"\n[[item]]\nid = "orb"\nname = "Orb"\n')
    changed = tale("First", "Old coin", "crypt")
    changed["location"][0] |= {"map": "...#", "cache": [{"at": [1, 0], "items": ["orb"]}]}
    adventures.write(file, changed)
    before = campaign.path.read_bytes()
    assert "there is no “orb”" in output("--adventure", file, status=2)
    assert "Name what to add" in output(status=2)
    assert campaign.path.read_bytes() == before
    assert "moves to 2,0" in output("--adventure", file, "--pack", pack)
    assert "already" in output("--adventure", file, "--pack", pack)
    assert "First's start" in output("--adventure", file, "--again")
    assert "The camp" in output("--generate", "cave", "--seed", 1)
    with Campaign.open(campaign.path) as campaign:
        play(campaign, *["undo"] * 4)
        assert campaign.state.world.heroes[0].at == (0, 0)
    assert verify(campaign.path).sound
