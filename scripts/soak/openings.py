"""Brings a campaign to a place that random keys would seldom reach by themselves."""

from __future__ import annotations

from contextlib import suppress
from random import Random

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.state import GM, PARTY
from scripts.soak.common import play_bot_moves, typed

_AROUND_THE_ENTRANCE = ("0 1", "1 0", "0 -1", "-1 0")
_LONGEST_WAIT = 200  # moves


def at_an_event(campaign: Campaign, rng: Random) -> None:
    """Surround Delve's entrance with events, and walk into one."""
    campaign.command("descend", PARTY)
    for spot in _AROUND_THE_ENTRANCE:
        campaign.command(f"stock {spot} {rng.choice(campaign.game.content.event).id}", GM)
    campaign.command("explore", PARTY)


def on_a_map(campaign: Campaign, rng: Random) -> None:
    """Open some of Delve's rooms, and stop in a quiet one."""
    play_bot_moves(campaign, rng, 25)
    for _move in range(_LONGEST_WAIT):
        if campaign.view(PARTY).phase.kind == "exploring":
            return
        play_bot_moves(campaign, rng, 1)


def at_the_end(campaign: Campaign, rng: Random) -> None:
    """Play a while, and then until the party dies or may retire."""
    play_bot_moves(campaign, rng, rng.choice((1, 20, 60)))
    for _move in range(_LONGEST_WAIT):
        game, view = campaign.game, campaign.view(GM)
        if finals := [verb for verb in game.verbs_now(view) if verb.final]:
            with suppress(DungeonsError):
                campaign.command(typed(game, view, rng, finals), GM)
        if campaign.over:
            return
        play_bot_moves(campaign, rng, 1)
