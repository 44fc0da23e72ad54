"""A GM, two players and a watcher press keys at random. The table has no door, so no port opens."""

from random import Random

import pytest

from dungeons_tui.campaign.verify import verify
from dungeons_tui.engine.state import GM
from dungeons_tui.ui.hosted.guest_app import GuestApp
from dungeons_tui.ui.screens import seated
from dungeons_tui.ui.sitting import Moment
from tests.hosting.conftest import PARTIES
from tests.hosting.test_screens import Party, settle
from tests.ui.test_robustness import EVERY_KEY

KEYS = EVERY_KEY + ["enter"] * 45 + ["down"] * 25 + ["escape"] * 12
SEATS = ("gm", "Ann", "Bob", "watch")


def move_on(table, rng):
    """Keys alone seldom get far, and whatever is open has to outlive somebody else's move."""
    campaign = table.campaign
    offers = Moment(campaign.game, campaign.view(GM)).offers
    if actions := [o.action for o in offers if o.refusal is None and not o.action.final]:
        advice = campaign.game.coach.advise(campaign.view(GM), rng)
        action = advice.action if advice and not advice.action.final else rng.choice(actions)
        campaign.let_play(lambda *_table: action, GM)
        table.played("gm")


async def hammer(table, seed, bursts):
    rng = Random(seed)
    async with Party() as party:
        players = dict(zip(SEATS, await party.sit(table, *SEATS), strict=True))
        for _burst in range(bursts):
            [name] = rng.choices(SEATS, weights=(3, 3, 3, 1))
            player = players[name]
            player.presses = 0
            for key in rng.choices(KEYS, k=5):
                if table.at(name):
                    await player.press(key)
            assert not player.app._exception, repr(player.app._exception)
            if rng.random() < 0.5:
                move_on(table, rng)
                await settle(*(players[name] for name in SEATS if table.at(name)))
            if not table.at(name):  # left, or was removed
                players[name] = await party.open(GuestApp(table, name, language="en"))
        await settle(*(players[name] for name in SEATS if table.at(name)))
    table.campaign.save()
    assert verify(table.campaign.path).sound


@pytest.mark.parametrize("game", PARTIES)
async def test_random_keys_from_four_seats_crash_nobody(host, monkeypatch, game):
    monkeypatch.setattr(seated, "_REACTION_SECONDS", 0)
    await hammer(host(game), seed=0, bursts=25)
