"""A die that has been seen says nothing about any other action's dice."""

import shutil

import pytest

from dungeons_tui.campaign import manage
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM
from dungeons_tui.games.registry import load_game
from dungeons_tui.history.timeline import Timeline
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from tests.campaign.helpers import create, play, say

CHECK = "check Ann str 10"


def dmd(name="table", seed="1", **options):
    setup = Setup(("Ann:fighter", "Bo:mage"))
    return Campaign.create(paths.save_path(name), load_game("dmd"), setup, Options(**options), seed)


def faces(campaign, action, seat=GM):
    campaign.command(action, seat)
    return campaign.journal.get(campaign.journal.last).dice


def checks(campaign, count=12):
    return [faces(campaign, CHECK)[0] for _ in range(count)]


def test_a_free_roll_foretells_no_other_die():
    with dmd() as plain, dmd("peeked") as peeked:
        seen = faces(peeked, "roll 12d1000", peeked.seat("Ann"))
        assert checks(plain) != [(face - 1) % 20 + 1 for face in seen]


def test_an_undone_roll_foretells_no_other_actions_roll():
    with dmd() as campaign:
        pairs = []
        for _ in range(12):
            seen = faces(campaign, CHECK)
            campaign.undo(GM)
            pairs.append((seen, faces(campaign, "check Bo str 10")))
    assert sum(seen == then for seen, then in pairs) < 5  # 1 in 20 agree by chance


def test_talk_notes_and_free_rolls_do_not_change_the_next_roll():
    with dmd() as plain, dmd("chatty") as chatty:
        play(chatty, "say Ann Hello", "note A trap", "roll 3d6")
        assert checks(chatty) == checks(plain)


def test_free_rolls_do_not_repeat_themselves():
    with dmd() as campaign:
        assert len({tuple(faces(campaign, "roll 4d100")) for _ in range(5)}) == 5
    assert verify(campaign.path).sound


def test_the_same_seed_and_actions_give_the_same_files():
    for name in ("one", "two"):
        with dmd(name) as campaign:
            play(campaign, CHECK, "roll d20", "undo afresh", CHECK)
    for file in (lambda path: path, paths.journal_of):
        assert (
            file(paths.save_path("one")).read_bytes() == file(paths.save_path("two")).read_bytes()
        )


def test_undo_afresh_gives_the_same_action_new_dice():
    with dmd() as campaign:
        play(campaign, "damage Ann 1")
        rolls = set()
        for _ in range(8):
            rolls.add(faces(campaign, CHECK)[0])
            campaign.command("отменить заново", GM)
        assert len(rolls) > 3
        assert say(campaign.undo_refusal(GM, afresh=True)) == "The last action rolled no dice."
        assert campaign.undo(GM) == "damage Ann 1"
    assert verify(campaign.path).sound


def test_a_player_and_an_ironman_cannot_roll_afresh():
    with create(ironman=True) as iron, create("hosted") as hosted:
        for campaign, seat in ((iron, GM), (hosted, hosted.seat("Brog"))):
            campaign.command("depart", seat)
            with pytest.raises(RefusedError):
                campaign.undo(seat, afresh=True)


def branch(campaign, path):
    timeline = Timeline(campaign, GM).loaded()
    timeline.branch(len(timeline.steps) - 1, path)


def copy_in_the_app(campaign, path):
    manage.copy(campaign.path, path)


def copy_by_hand(campaign, path):
    campaign.save()
    shutil.copy(campaign.path, path)


@pytest.mark.parametrize("make", [branch, copy_in_the_app, copy_by_hand])
@pytest.mark.parametrize("ironman", [True, False])
def test_only_a_copy_of_an_ironman_campaign_has_other_dice(make, ironman):
    with dmd(ironman=ironman) as campaign:
        play(campaign, CHECK)
        make(campaign, paths.save_path("peek"))
        with Campaign.open(paths.save_path("peek")) as copy:
            assert (checks(copy) != checks(campaign)) == ironman
    assert verify(copy.path).sound
