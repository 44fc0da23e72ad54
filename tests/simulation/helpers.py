"""Games that the smart bot has played up to some point."""

from functools import cache
from random import Random

from dungeons_tui.campaign.adventures import game_for_setup
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.registry import load_game

GAMES = ("expedition", "delve", "dmd")


def fresh(name):
    """A game of its own, whose coach has worked nothing out yet."""
    game = game_for_setup(load_game(name), "")
    return game if game.info.default_adventure else type(game)(game.content)


@cache
def played(name, moves=120, heroes=()):
    """The game, and each state on the way."""
    game, dice = fresh(name), Dice("1")
    states = [game.begin(Setup(heroes), dice).state()]
    while len(states) <= moves and not (view := game.view(states[-1], PARTY)).phase.over:
        states.append(game.act(states[-1], game.bot("smart")(game, view, Random(0)), dice).state())
    return game, states
