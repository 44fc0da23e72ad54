"""Speech, notes and free rolls stand outside undo."""

from random import Random

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.state import GM, WATCH
from dungeons_tui.history.timeline import Timeline
from dungeons_tui.storage import journal, paths
from tests.campaign.helpers import play, read_without_opening, say, standing
from tests.campaign.test_dice import dmd


def hp(campaign):
    return campaign.state.world.heroes[0].hp


@pytest.mark.parametrize("talk", ["say Ann Ouch", "roll 2d6", "note Oops", "whisper Bo Psst"])
def test_undo_takes_back_the_error_and_leaves_the_talk(talk):
    with dmd() as campaign:
        full = hp(campaign)
        play(campaign, "damage Ann 3", talk)
        assert campaign.next_undo(GM) == ("damage Ann 3", "gm")
        assert campaign.undo(GM) == "damage Ann 3"
        assert (hp(campaign), standing(campaign)) == (full, ["", talk])
        play(campaign, talk, "redo")
        assert (hp(campaign), standing(campaign)) == (full - 3, ["", "damage Ann 3", talk, talk])
    assert verify(campaign.path).sound


def test_only_the_gm_redoes_what_the_gm_undid():
    with dmd() as campaign:
        ann = campaign.seat("Ann")
        campaign.command("counter Ann arrows 3", ann)
        campaign.undo(ann)
        campaign.redo(ann)
        campaign.undo(GM)
        with pytest.raises(RefusedError) as refusal:
            campaign.redo(ann)
        assert say(refusal.value.text) == "The GM undid that, so only the GM can redo it."
        assert campaign.redo(GM).startswith("counter")


@pytest.mark.parametrize("seed", range(2))
def test_the_log_follows_any_mix_of_talk_actions_undo_and_reopening(seed, monkeypatch):
    monkeypatch.setattr("dungeons_tui.campaign.turns._ENTRIES_AT_A_TIME", 2)
    rng, campaign = Random(seed), dmd()
    done, undone, talk = [], [], [(1, "")]
    for step in range(150):
        move = rng.choice(("act", "talk", "undo", "undo", "redo", "redo", "reopen"))
        if move == "undo" and done:
            undone.append(done.pop())
            campaign.undo(GM)
        elif move == "redo" and undone:
            done.append(undone.pop())
            campaign.redo(GM)
        elif move == "talk":
            turn = campaign.command(rng.choice((f"note n{step}", f"say Ann s{step}")), GM)
            talk.append((turn.number, turn.action))
        elif move == "reopen":
            campaign.close()
            campaign = Campaign.open(campaign.path)
        else:
            turn = campaign.command(f"check Ann str {step % 20 + 1}", GM)
            done, undone = [*done, (turn.number, turn.action)], []
        due = sorted((*done, *talk))
        assert next(campaign.history(GM)).number == due[-1][0]
        if step % 9 == 0:
            public = [number for number, text in due if not text.startswith("note")]
            assert [turn.number for turn in campaign.told(WATCH)] == public[::-1]
            assert [turn.number for turn in campaign.told_after(WATCH, 0)] == public
            assert standing(campaign) == [text for _number, text in due]
    campaign.close()
    timeline = Timeline(campaign, GM).loaded()
    assert timeline.state(len(timeline.steps) - 1) == campaign.state
    assert verify(campaign.path).sound


def test_a_branch_after_speech_leaves_out_the_action_undone_beneath_it():
    with dmd() as campaign:
        full = hp(campaign)
        play(campaign, "damage Ann 3", "say Ann Ouch", "undo", "damage Ann 1")
        Timeline(campaign, GM).loaded().branch(1, paths.save_path("branch"))
    branch = read_without_opening(paths.save_path("branch"))
    assert (hp(branch), standing(branch)) == (full, ["", "say Ann Ouch"])
    assert verify(branch.path).sound


def test_the_log_parses_no_entry_that_has_nothing_for_the_seat(monkeypatch):
    with dmd() as campaign:
        play(campaign, "say Ann Hello", *["note Secret", "damage Ann 1", "undo"] * 40)
    opened, parsed, read = read_without_opening(campaign.path), [], journal._read_line
    monkeypatch.setattr(journal, "_read_line", lambda line: parsed.append(line) or read(line))
    assert [turn.number for turn in opened.told(WATCH)] == [2, 1]
    assert len(parsed) == 2
