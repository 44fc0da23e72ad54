import tomllib

import pytest
from attrs import asdict, evolve

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.engine.game import Game
from dungeons_tui.engine.state import GM, PARTY, WATCH
from dungeons_tui.history.timeline import Timeline
from dungeons_tui.storage import paths
from dungeons_tui.storage.journal import Entry
from dungeons_tui.storage.journal_excerpt import quick_entry
from tests.history.helpers import GAMES, keep_secrets, played


def states_of(timeline):
    return [timeline.state(step) for step in range(len(timeline.steps))]


@pytest.mark.parametrize("game", GAMES)
def test_every_past_state_comes_back_without_a_rule_being_run(game, monkeypatch):
    campaign, states = played(game, 45)
    monkeypatch.delattr(Game, "act")
    timeline = Timeline(campaign, GM).loaded()
    assert states_of(timeline) == states
    assert {mark.kind for mark in timeline.bookmarks} == {"chapter", "battle"}


def test_the_quick_reader_agrees_with_toml_on_awkward_text(host):
    campaign = host("dmd").campaign
    campaign.command(r"""narrate a = {b = 'c'}, "d" \ e # ё 世 \" = x-y = """, GM)
    lines = campaign.journal.path.read_bytes().splitlines()[2:]
    assert b"x-y" in lines[-1]
    for line in lines:
        [(number, fields)] = tomllib.loads(line.decode()).items()
        assert asdict(quick_entry(line)) == asdict(Entry(int(number), **fields))


def test_what_was_undone_is_left_out_and_what_was_redone_is_not():
    campaign, states = played("expedition", 6)
    for move in (campaign.undo, campaign.undo, campaign.undo, campaign.redo):
        move(PARTY)
    assert states_of(Timeline(campaign, PARTY).loaded()) == states[:5]


def test_after_damage_the_rest_is_reached_from_the_present():
    campaign, states = played("delve", 40)
    campaign.close()
    journal = campaign.journal.path
    journal.write_bytes(journal.read_bytes().replace(b"\n3 = {", b"\n3 = {x"))
    timeline = Timeline(Campaign.open(campaign.path, to_write=False), GM).loaded()
    assert timeline.cut_short and states_of(timeline) == states[3:]


def test_a_player_cannot_even_count_the_secret_actions(host):
    campaign = host("dmd").campaign
    before = len(Timeline(campaign, campaign.seat("Ann")).loaded().steps)
    keep_secrets(campaign)
    ann, bob = (Timeline(campaign, campaign.seat(name)).loaded() for name in ("Ann", "Bob"))
    assert (len(ann.steps), len(bob.steps)) == (before + 3, before + 4)


def test_a_late_hero_has_a_watchers_eyes_until_then(host):
    campaign = host("dmd").campaign
    campaign.command("recruit Cy:rogue", GM)
    timeline = Timeline(campaign, campaign.seat("Cy")).loaded()
    assert timeline.view(0).seat == WATCH
    assert timeline.view(len(timeline.steps) - 1).seat == campaign.seat("Cy")


@pytest.mark.parametrize("game", GAMES)
def test_a_branch_goes_on_from_its_point_and_leaves_the_old_campaign_alone(dungeons, game):
    campaign, states = played(game, 12, ironman=True)
    before = campaign.path.read_bytes(), campaign.journal.path.read_bytes()
    dungeons.out("branch", game, "twig", "--at", 8)
    with Campaign.open(paths.save_path("twig")) as twig:
        assert (twig.notices, twig.header.options.ironman) == ([], False)
        assert twig.state.rerolls and evolve(twig.state, rerolls=0) == states[7]
        twig.undo(PARTY)
        assert evolve(twig.state, rerolls=0) == states[6]
    assert verify(paths.save_path("twig")).sound
    assert (campaign.path.read_bytes(), campaign.journal.path.read_bytes()) == before


def test_branch_lists_its_points_and_refuses_bad_ones(dungeons):
    played("expedition", 5)
    assert "2  Trip 1" in dungeons.out("branch", "expedition")
    for arguments, cause in (("x", "--at", 7), "ends at 6"), (("expedition",), "exists already"):
        result = dungeons("branch", "expedition", *arguments)
        assert result.status == 2 and cause in result.err
    assert len(paths.saves()) == 1
