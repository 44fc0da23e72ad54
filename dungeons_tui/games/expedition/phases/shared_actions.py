"""Holds the actions that are open between any two rolls, whatever the phase."""

from collections.abc import Iterator

from dungeons_tui.engine.records import Action
from dungeons_tui.games.expedition.items.trading import Give, Take, goods_offers
from dungeons_tui.games.expedition.model.world import View
from dungeons_tui.games.expedition.phases.base import phase_of
from dungeons_tui.games.expedition.rules.healing import Heal, Potion, Revive, Touch, healing_offers
from dungeons_tui.games.expedition.rules.party import Lead
from dungeons_tui.games.expedition.rules.spells import Cast, spell_offers

FREE_VERBS: tuple[type[Action], ...] = (Cast, Heal, Touch, Potion, Revive, Give, Take, Lead)


def free_offers(view: View) -> Iterator[Action]:
    yield from spell_offers(view)
    yield from healing_offers(view)
    yield from goods_offers(view)
    heroes = view.world.living_heroes
    if len(heroes) > 1 and phase_of(view).trading(view):
        yield from (Lead(hero.id) for hero in heroes)
