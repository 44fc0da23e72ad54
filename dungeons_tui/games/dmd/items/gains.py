"""These functions give items and coins to creatures, take them away, and lay them down."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model.world import Creature, Pile, Play, carried, without
from dungeons_tui.games.dmd.text.events import Note
from dungeons_tui.games.dmd.text.notes import NoteId


def receive(
    play: Play, who: int, items: tuple[str, ...], coins: int = 0, how: NoteId = "receives"
) -> None:
    one = play.world[who]
    if items or coins:
        play.world = play.world.put(evolve(one, pack=one.pack + items, coins=one.coins + coins))
        report(play, Note(how, items=items, number=coins), one)


def without_item(one: Creature, item: str) -> Creature:
    """Removes one of an item: from the pack if it is there, else from the body or the hand."""
    if item in one.pack:
        return evolve(one, pack=without(one.pack, item))
    return evolve(one, worn=without(one.worn, item)) if item in one.worn else evolve(one, hand="")


def take_from_party(
    play: Play, first: int, items: Iterable[str], coins: int = 0, *, told: bool = True
) -> None:
    """Takes items and coins, as far as the party has them, from the named hero first."""
    wanted = list(items)
    for one in sorted(play.world.heroes, key=lambda hero: hero.id != first):
        paid, lost = min(coins, one.coins), []
        for item in tuple(wanted):
            if item in carried(one):
                one = without_item(one, item)
                wanted.remove(item)
                lost.append(item)
        coins -= paid
        if paid or lost:
            play.world = play.world.put(evolve(one, coins=one.coins - paid))
            if told:
                report(play, Note("parts-with", items=tuple(lost), number=paid), one)


def drop_on_ground(play: Play, place: str, pile: Pile) -> None:
    """Adds to the pile in a cell. Thrown weapons and unseen things make separate piles."""
    site, sort = play.world.site(place), attrgetter("at", "thrown", "seen")
    same = next((other for other in site.piles if sort(other) == sort(pile)), None)
    if same:
        pile = evolve(same, items=same.items + pile.items, coins=same.coins + pile.coins)
    others = tuple(other for other in site.piles if other is not same)
    play.world = play.world.with_site(place, evolve(site, piles=(*others, pile)))
