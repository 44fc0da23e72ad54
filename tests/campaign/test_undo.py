from random import Random

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.state import GM, PARTY, WATCH
from tests.campaign.helpers import OPENING, create, edit, play, rewrite_entry, say, standing


def test_a_chain_goes_back_to_the_start_and_forward_again_across_reopening():
    with create() as campaign:
        states = [campaign.state, *play(campaign, *OPENING)]
    actions = standing(campaign)
    for at in reversed(range(len(OPENING))):
        with Campaign.open(campaign.path) as campaign:
            assert campaign.undo(GM) == actions[at + 1]
            assert (campaign.state, standing(campaign)) == (states[at], actions[: at + 1])
    assert say(campaign.undo_refusal(GM)) == "There is nothing to undo."
    for at in range(1, len(states)):
        with Campaign.open(campaign.path) as campaign:
            assert campaign.redo(GM) == actions[at]
            assert (campaign.state, standing(campaign)) == (states[at], actions[: at + 1])
    assert say(campaign.redo_refusal(GM)) == "There is nothing to redo."


def test_a_new_action_ends_the_chance_to_redo():
    with create() as campaign:
        start = campaign.state
        play(campaign, "buy Brog torch", "undo", "buy Brog map")
        with pytest.raises(RefusedError):
            campaign.redo(GM)
        assert standing(campaign) == ["", "buy Brog map"]
        assert play(campaign, "undo") == [start]


@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_actions_undo_and_redo_behaves_like_two_stacks(seed):
    rng = Random(seed)
    with create(seed=str(seed)) as campaign:
        done, undone = [("", campaign.state)], []
        for _ in range(120):
            assert (campaign.undo_refusal(GM) is None) == (len(done) > 1)
            assert (campaign.redo_refusal(GM) is None) == bool(undone)
            move = rng.choice(("act", "act", "undo", "undo", "redo", "redo", "redo"))
            if move == "undo" and len(done) > 1:
                campaign.undo(GM)
                undone.append(done.pop())
            elif move == "redo" and undone:
                campaign.redo(GM)
                done.append(undone.pop())
            elif not campaign.over:
                turn = campaign.play_bot_move(campaign.game.bot("random"), PARTY)
                done, undone = [*done, (turn.action, campaign.state)], []
            assert campaign.state == done[-1][1]
            assert standing(campaign) == [action for action, _state in done]
    assert verify(campaign.path).sound


def test_an_action_repeated_after_undo_repeats_its_roll():
    with create() as campaign:
        play(campaign, "depart undead")
        rolls = set()
        for _ in range(8):
            rolls.add(campaign.command("path Brog", GM).events)
            campaign.undo(GM)
    assert len(rolls) == 1


def test_undo_and_redo_have_russian_words(tale):
    with Campaign.open(tale.path) as campaign:
        assert campaign.command(" Отменить ", GM).action == "undo path Brog"
        assert campaign.command("повторить", GM).action == "redo path Brog"


def test_undo_and_redo_stop_at_a_hand_edit():
    with create() as campaign:
        play(campaign, "buy Brog torch", "buy Мира map", "undo")
    edit(campaign.path, "coins = 3", "coins = 30")
    with Campaign.open(campaign.path) as campaign:
        edited = campaign.state
        assert campaign.undo_refusal(GM) and campaign.redo_refusal(GM)
        assert play(campaign, "buy Мира lantern", "undo")[-1] == edited
        assert campaign.undo_refusal(GM)
        assert standing(campaign) == ["", "buy Brog torch", ""]


def test_ironman_keeps_every_roll_even_from_the_gm():
    with create(ironman=True) as campaign:
        play(campaign, "buy Brog torch", "undo", "depart undead", "path Brog")
    with Campaign.open(campaign.path) as campaign:
        for seat in (GM, PARTY, campaign.seat("Brog")):
            with pytest.raises(RefusedError):
                campaign.undo(seat)
        assert "Ironman" in say(campaign.undo_refusal(PARTY))


def test_a_player_may_undo_only_their_own_action_that_rolled_nothing():
    with create() as campaign:
        brog, mira = campaign.seat("Brog"), campaign.seat("Мира")
        campaign.command("buy Brog torch", brog)
        assert say(campaign.undo_refusal(mira)) == "That is for another player."
        assert say(campaign.undo_refusal(WATCH)) == "A watcher cannot act."
        campaign.undo(brog)
        assert campaign.redo_refusal(mira) and campaign.redo_refusal(WATCH)
        campaign.redo(brog)
        campaign.command("depart", brog)
        assert say(campaign.undo_refusal(brog)) == "Only the GM can undo a roll of the dice."
        assert campaign.undo(PARTY).startswith("depart")


def test_a_player_whose_hero_was_replaced_is_refused():
    with create() as campaign:
        pass
    edit(campaign.path, "hp = 8", "hp = 0")
    with Campaign.open(campaign.path) as campaign:
        brog = campaign.seat("Brog")
        while campaign.view(GM).questions:
            campaign.play_bot_move(campaign.game.bot("plain"), PARTY)
        play(campaign, "replace Brog Odo")
        assert say(campaign.undo_refusal(brog)) == "That is for another player."


def test_an_undo_back_to_a_digest_that_is_no_number_is_refused(tale):
    rewrite_entry(tale.journal.path, 5, 'digest = "', 'digest = "9,')
    with Campaign.open(tale.path) as campaign:
        with pytest.raises(RefusedError):
            campaign.undo(GM)
        assert campaign.state == tale.state


def test_a_patch_that_does_not_fit_is_refused(tale):
    rewrite_entry(tale.journal.path, 6, 'at = ["dice"]', 'at = ["nowhere"]')
    with Campaign.open(tale.path) as campaign:
        with pytest.raises(RefusedError) as refusal:
            campaign.undo(GM)
        assert "damaged" in say(refusal.value.text)
        assert campaign.state == tale.state
