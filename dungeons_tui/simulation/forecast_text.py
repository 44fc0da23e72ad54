"""Puts a forecast into words."""

from __future__ import annotations

from fractions import Fraction
from math import ceil, floor
from typing import TYPE_CHECKING

from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.text import Text, _, join

if TYPE_CHECKING:
    from dungeons_tui.engine.ai.coach import Challenge
    from dungeons_tui.engine.ai.forecast import Forecast

_NARROW = 0.1  # an interval that is no wider is written as one figure


def _figure(chance: Fraction, runs: int) -> str:
    """Write an exact chance as it is, and a simulated one as a bound, a range or a rough figure."""
    from dungeons_tui.simulation.runner import Tally

    if not runs:
        return percent(chance)
    least, most = Tally(runs, int(chance * runs)).interval
    low, high = floor(least * 100), ceil(most * 100)
    if chance in (0, 1):  # all of the doubt lies on one side
        return f"≥{low}%" if chance else f"≤{high}%"
    return (
        f"{low}–{high}%" if most - least > _NARROW else f"≈{min(max(round(chance * 100), 1), 99)}%"
    )


def falling(forecast: Forecast, loss: Text) -> Text:
    """Tell the chance that a hero falls on the way, which may happen in a victory too."""
    return join((loss, _figure(forecast.loss, forecast.runs)), " ")


def forecast_texts(challenge: Challenge, forecast: Forecast, loss: Text) -> list[Text]:
    """Tell a forecast in three ways, from the fullest to the shortest."""
    title = join((challenge.title, _("(estimate)") if challenge.estimate else ""), " ")
    win = _("win {chance}", chance=_figure(forecast.win, forecast.runs))
    lose = _("lose {chance}", chance=_figure(1 - forecast.win, forecast.runs))
    told = (
        join((join((win, lose)), falling(forecast, loss)), "; "),
        join((win, falling(forecast, loss))),
        join((win, join(("†", _figure(forecast.loss, forecast.runs)), ""))),
    )
    return [join((title, figures), ": ") for figures in told]
