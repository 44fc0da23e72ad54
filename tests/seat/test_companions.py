"""Undo and redo pass over the moves of heroes who were handed to the bot."""

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.state import PARTY
from dungeons_tui.seat.local import Session


def test_the_bots_moves_go_back_with_the_players_after_reopening(campaign):
    with campaign("Ann:human:warrior", "Bob:elf:hunter") as made:
        session = Session(made, PARTY)
        session.hand_to_bot((2,))
        before, last = made.state, made.journal.last
        session.act(made.game.parse("depart", session.view))
        assert made.journal.last > last + 1  # the bot has moved too
    with Campaign.open(made.path) as again:
        Session(again, PARTY).undo()
        assert again.state == before
    with Campaign.open(made.path) as again:
        Session(again, PARTY).redo()
        assert again.state == made.state
