"""A power that recharges has a counter, which runs up from 0 and goes when it is full."""

from __future__ import annotations

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.dmd.model.compendium import Compendium, Power
from dungeons_tui.games.dmd.model.world import Counter, Creature


def rounds_left(one: Creature, power: Power) -> int:
    own = (counter for counter in one.counters if power.recharge and counter.name == power.id)
    return next((counter.most - counter.value for counter in own), 0)


def spent(one: Creature, power: Power) -> Creature:
    others = (counter for counter in one.counters if counter.name != power.id)
    return evolve(one, counters=(*others, Counter(power.id, 0, power.recharge)))


def _recharges(book: Compendium, counter: Counter) -> bool:
    return counter.name in book.powers and book.powers[counter.name].recharge > 0


def a_round_later(book: Compendium, one: Creature) -> Creature:
    counters = tuple(
        evolve(c, value=c.value + 1) if _recharges(book, c) else c
        for c in one.counters
        if c.value + 1 < c.most or not _recharges(book, c)
    )
    return one if counters == one.counters else evolve(one, counters=counters)


def all_ready(book: Compendium, one: Creature) -> Creature:
    return evolve(one, counters=tuple(c for c in one.counters if not _recharges(book, c)))
