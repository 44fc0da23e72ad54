"""Says which actions are asked about first, on the screens and in line mode alike."""

from __future__ import annotations

from typing import NamedTuple

from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.offers import Offer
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
    if warn_of_death and offer.risky and offer.odds:
        chance = percent(offer.odds.death)
        warning = _("This roll is optional, and its chance of death is {chance}.", chance=chance)
        return Confirmation(warning, _("Yes, take the risk"))
    return None
