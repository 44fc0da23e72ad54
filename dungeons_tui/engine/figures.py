"""Defines odds as a player reads them: figures that each say what they measure."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from dungeons_tui.engine.ai.coach import to_one_decimal
from dungeons_tui.engine.dice.odds import Odds, percent
from dungeons_tui.engine.records import Action, Event, Tone
from dungeons_tui.engine.text import Phrase, Text, _, join

if TYPE_CHECKING:
    from dungeons_tui.engine.play import Play
    from dungeons_tui.engine.state import View

_DEADLY = Fraction(1, 4)


class Figure(NamedTuple):
    """Represents one chance or one average, with words for a sentence and for a row of a list."""

    name: Text
    value: Text
    brief: Text  # the value with a word, in about ten cells
    tone: Tone = "good"
    chance: Fraction | None = None  # unless it is an average

    @property
    def text(self) -> Text:
        return join((self.name, self.value), " ")


def chance(name: Text, of: Fraction, brief: Text = "", tone: Tone = "good") -> Figure:
    return Figure(name, percent(of), join((brief or name, percent(of)), " "), tone, of)


def average(name: Text, mean: Fraction, brief: Phrase, tone: Tone = "good") -> Figure:
    """Make the figure of an average.

    `brief` has the blank `mean`. Only what cannot happen is written as 0.
    """
    number = to_one_decimal(max(float(mean), 0.1) if mean else 0)
    return Figure(name, join(("≈", number), ""), brief.filled(mean=number), tone)


def success(of: Fraction) -> Figure:
    return chance(_("success"), of)


def hp_lost(odds: Odds) -> Figure:
    mean = odds.average("hp_lost")
    lost = average(_("HP lost"), mean, _("≈−{mean} HP"), "bad")
    return lost if mean else lost._replace(value="0", brief=_("no harm"), tone="good")


def hp_healed(odds: Odds) -> Figure:
    return average(_("HP healed"), odds.average("hp_healed"), _("≈+{mean} HP"))


def damage_dealt(odds: Odds) -> Figure:
    return average(_("damage dealt"), odds.average("damage"), _("dmg ≈{mean}"))


def deaths(odds: Odds) -> list[Figure]:
    """Tell a death apart from the end of the party. Either is left out if it cannot happen."""
    if not odds.death:
        return []
    tone: Tone = "grave" if odds.death >= _DEADLY else "bad"
    everyone = chance(_("no hero survives"), odds.defeat, tone="grave")
    if odds.defeat == odds.death:
        return [everyone]
    return [chance(_("someone dies"), odds.death, tone=tone), *([everyone] if odds.defeat else [])]


def hp_changes(before: Iterable[int], after: Iterable[int]) -> Iterable[tuple[str, int]]:
    """Measure what the same characters have lost and regained between two lists of their HP."""
    for was, now in zip(before, after, strict=False):
        if was != now:
            yield ("hp_lost", was - now) if now < was else ("hp_healed", now - was)


class Figures(Protocol):
    """Picks the figures for a game's actions. A module with these two functions will do."""

    def measure(
        self, before: Play[Any, Any], after: Play[Any, Any], events: Sequence[Event], /
    ) -> Iterable[tuple[str, int]]:
        """Name the amounts that one step has brought about. `Odds.averages` sums them up."""
        return ()

    def figures(self, action: Action, view: View[Any, Any], odds: Odds, /) -> Iterable[Figure]:
        """List an action's figures, first the one that the choice turns on. Deaths are added."""
        return () if odds.success is None else (success(odds.success),)


class PlainFigures(Figures):
    """Shows only the chance that the action's checks succeed, which is the default."""
