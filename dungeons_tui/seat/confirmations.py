"""Says which actions are asked about first, on the screens and in line mode alike."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, NamedTuple

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.odds import percent, possible_outcomes
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import characters_named
from dungeons_tui.engine.state import View
from dungeons_tui.engine.text import Text, _


class Confirmation(NamedTuple):
    warning: Text
    yes: Text  # the answer that goes on


def confirmation(offer: Offer, *, warn_of_death: bool = True) -> Confirmation | None:
    """Ask if the action ends the campaign, gives something up for good, or risks a life idly."""
    action, view = offer.action, offer.view
    if action.final:
        return Confirmation(action.explain(view), _("Yes, end it"))
    if caution := action.caution(view):
        return Confirmation(caution, _("Yes, all the same"))
    if warn_of_death and offer.risky and offer.odds and offer.odds.death > _averted(offer):
        chance = percent(offer.odds.death)
        warning = _("This roll is optional, and its chance of death is {chance}.", chance=chance)
        return Confirmation(warning, _("Yes, take the risk"))
    return None


def _averted(offer: Offer) -> Fraction:
    """Work out by how much a roll for a comrade lowers the chance that the comrade dies."""
    game, view, action = offer.game, offer.view, offer.action
    comrades = tuple(characters_named(action) - set(action.actors(view)))
    if not (comrades and (before := _least_risk(game, view, comrades))):
        return Fraction()
    after = Fraction()
    for chance, play in possible_outcomes(game, game.plausible_state(view), action):
        then = evolve(game.view(play.state(), view.seat), questions=())
        after += chance * _least_risk(game, then, comrades)
    return before - after


def _least_risk(game: AnyGame, view: View[Any, Any], who: tuple[int, ...]) -> Fraction:
    """Return the chance of death in the safest roll that a character of this seat has to make."""
    due = (one for one in game.offers(view) if one.action.rolls and not one.action.optional)
    own = (one.odds for one in due if one.action.actors(view) == who)
    return min((odds.death for odds in own if odds), default=Fraction())
