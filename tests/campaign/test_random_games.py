from random import Random

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.run_action import Position, run_action
from dungeons_tui.campaign.verify import verify
from dungeons_tui.engine.state import PARTY
from dungeons_tui.storage.journal import digest
from dungeons_tui.storage.save import Header, write_save, write_state
from tests.campaign.helpers import create, kill
from tests.campaign.sample_states import GAME, STOPPING_POINTS, states


def never_saved(state, action, seed, typed=None):
    position = Position(GAME, seed, state, digest(seed, write_state(GAME, state)), 0)
    return run_action(position, action, PARTY, typed)


@pytest.mark.parametrize("real_dice", [False, True], ids=["seeded", "real dice"])
@pytest.mark.parametrize("seed", range(2))
def test_a_game_reopened_after_every_action_matches_one_never_saved(seed, real_dice):
    rng = Random(seed)
    heroes = GAME.party.random_party(rng, "ru", 4)
    with create(seed=str(seed), heroes=heroes, real_dice=real_dice) as campaign:
        state = campaign.state
    while not campaign.over and campaign.journal.last < 60:
        campaign = Campaign.open(campaign.path)
        assert (campaign.state, campaign.notices) == (state, [])
        view = GAME.view(state, PARTY)
        action = GAME.bot(rng.choice(("plain", "random")))(GAME, view, rng)
        unsaved = never_saved(state, action, str(seed), () if real_dice else None)
        state = unsaved.state
        assert campaign.act(action, PARTY).events == unsaved.events
        rng.choice((kill, Campaign.close))(campaign)
    assert verify(campaign.path).sound


@pytest.mark.parametrize("moment", STOPPING_POINTS)
def test_a_save_in_any_phase_or_question_has_the_same_state_and_dice(tmp_path, moment):
    state, path, bot = states()[moment], tmp_path / "tale.toml", GAME.bot("plain")
    write_save(path, GAME, Header("tale", GAME.id, "7", 1), write_state(GAME, state))
    with Campaign.open(path) as campaign:
        assert campaign.state == state
        while not campaign.over and campaign.journal.last < 10:
            action = bot(GAME, campaign.view(PARTY), Random(1))
            state = never_saved(state, action, "7").state
            campaign.act(action, PARTY)
            assert campaign.state == state
