"""The plain bot is the player for whom the exact odds of a trip are measured."""

from __future__ import annotations

from random import Random

from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.play import Die, DieWanted
from dungeons_tui.engine.records import Action
from dungeons_tui.games.expedition.model.world import View
from dungeons_tui.games.expedition.phases.base import phase_of
from dungeons_tui.games.expedition.phases.departure import Depart, Epic, TakeJob
from dungeons_tui.games.expedition.phases.halt import Halt, Onward
from dungeons_tui.games.expedition.phases.pathfinding import Path, Pathfinding
from dungeons_tui.games.expedition.phases.town import Town
from dungeons_tui.games.expedition.phases.trip import Home
from dungeons_tui.games.expedition.rules.healing import Revive


def plain_bot(game: AnyGame, view: View, rng: Random) -> Action:
    """Play without buying, helping, defending, healing or fleeing; after a victory, try the
    Epic. Of three jobs it takes the middle one.
    """
    phase = phase_of(view)
    if view.questions:
        question = view.questions[0]
        if isinstance(question, DieWanted):
            return Die(rng.randint(1, question.sides))
        return next(act for act in question.actions(view) if game.refusal(view, act) is None)
    if waiting := phase.waiting(view):
        roll = phase.roll_for(view, waiting[0])
        assert roll is not None
        return roll
    heroes = view.world.living_heroes
    if not heroes:  # left so by another player: the Elixir is the only way on
        offers = (offer for offer in game.offers(view) if isinstance(offer.action, Revive))
        return next(offer.action for offer in offers if offer.refusal is None)
    if isinstance(phase, Town):
        return Epic() if view.world.bosses else TakeJob(2) if view.world.board else Depart()
    if isinstance(phase, Pathfinding):
        return Path(heroes[0].id)
    return Onward() if isinstance(phase, Halt) else Home()
