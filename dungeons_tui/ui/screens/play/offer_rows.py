"""An offer as a row of a menu, with its odds."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from dungeons_tui.engine.dice.odds import Odds, percent
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.text import Text, _
from dungeons_tui.ui.toolkit.lines import Line
from dungeons_tui.ui.toolkit.menu import Callback, Row

ODDS_CAPTION = _("success  death")
_DEADLY = Fraction(1, 4)


def odds_shown(offer: Offer) -> Odds | None:
    """Its own, or those of the roll that it improves."""
    return offer.odds or (offer.prepared.odds if offer.prepared else None)


def odds_columns(offer: Offer) -> Line:
    odds = odds_shown(offer)
    if odds is None:
        return []
    success = "" if odds.success is None else percent(odds.success)
    tone = "grave" if odds.death >= _DEADLY else "bad" if odds.death else "frame"
    return [
        (f"{success:>4}", "good" if odds.success else "frame"),
        (f"{percent(odds.death):>7}", tone),
    ]


def offer_row(offer: Offer, choose: Callback, label: Text = "") -> Row:
    about = (lambda: offer.explanation) if offer.refusal is None else ""
    columns = partial(odds_columns, offer)
    return Row(
        offer.action, label or offer.label, choose, columns, about, offer.refusal, subject=offer
    )
