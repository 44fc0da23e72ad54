"""Plays the heroes whom a lone player has handed to the smart bot."""

from __future__ import annotations

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import PARTY, Seat

_MOST_MOVES = 200  # in a row


def _next_move(campaign: Campaign) -> Action | None:
    """Choose the bot's next move at a player's seat, which cannot decide for the party."""
    game = campaign.game
    heroes = tuple(
        who for who in game.seats.heroes(campaign.state.world) if who in campaign.header.bots
    )
    if not heroes or game.coach.should_pause(campaign.view(PARTY)):
        return None
    view = campaign.view(Seat("player", heroes, leads=False))
    return game.coach.stand_in(view, campaign.bot_rng())


def play_companions(campaign: Campaign) -> None:
    """Make the bot's moves until the game waits for the player."""
    for _move in range(_MOST_MOVES):
        if not (campaign.header.bots and (move := _next_move(campaign))):
            break
        try:
            campaign.act_for_bot(move, PARTY, companion=True)
        except RefusedError as error:
            campaign.notices.append(error.text)
            break
