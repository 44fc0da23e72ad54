"""Works out the rooms that a journey would go through, and what it risks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.text import Text, _, join, n_
from dungeons_tui.games.delve.map.entering_rooms import may_bring_a_wanderer, wanderer_die
from dungeons_tui.games.delve.map.signs import sign_of
from dungeons_tui.games.delve.model.world import Spot, View
from dungeons_tui.games.delve.text import describe


def wanderer_chance(view: View, spots: Sequence[Spot]) -> Fraction:
    """Return the chance that a wanderer stops a walk through these rooms."""
    sides = wanderer_die(view)
    rolls = sum(may_bring_a_wanderer(view.world, spot) for spot in spots)
    return 1 - Fraction(sides - 1, sides) ** rolls if sides else Fraction(0)


def _waiting_at(view: View, spot: Spot) -> Iterator[Text]:
    content, room = view.content, view.world.rooms.get(spot)
    if room is None:
        if sign := sign_of(content, view.world, spot):
            yield describe.sign(content, sign)
        return
    yield from (content.names[one] for one in room.features)
    if room.chest:
        yield _("a locked chest") if room.chest == "locked" else _("a chest")
    yield from (describe.item_name(content, item) for item in room.items)


def risk(view: View, spots: Sequence[Spot]) -> Text:
    """Tell how far a journey is, how likely it is to be stopped, and what waits at its end."""
    chance = wanderer_chance(view, spots)
    length = n_("{n} step away.", "{n} steps away.", len(spots))
    met = _("Chance of a wanderer on the way: {chance}.", chance=percent(chance)) if chance else ""
    waiting = list(_waiting_at(view, spots[-1]))
    return join((length, met, _("There: {things}.", things=join(waiting)) if waiting else ""), " ")
