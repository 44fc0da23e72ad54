"""These functions estimate the numbers of an NPC that a seat does not know."""

from __future__ import annotations

import attrs

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.memo import per_record
from dungeons_tui.games.dmd.model.adventure import Placed
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.world import Creature, View, World, knows
from dungeons_tui.games.dmd.rules import characters
from dungeons_tui.games.dmd.rules.visibility import GRADES


def _kind(book: Compendium, one: Creature, level: int) -> str:
    """Returns a creature's kind. A stranger is taken for a middling one of the party's level."""
    if one.kind in book.kinds:
        return one.kind
    common = [kind for kind in book.creature if not kind.boss]
    gap = min(abs(kind.level - level) for kind in common)
    peers = sorted((k for k in common if abs(k.level - level) == gap), key=lambda k: k.hp)
    return peers[len(peers) // 2].id


@per_record
def _typical(one: Creature, book: Compendium, level: int) -> Creature:
    usual = characters.new_npc(book, Placed(_kind(book, one, level)), one.id, one.place)
    share = 1 if one.hp == GRADES else (one.hp - 0.5) / (GRADES - 1)
    known = one.kind in book.kinds
    return evolve(
        usual,
        name=one.name,
        number=one.number,
        nameless=one.nameless,
        hp=max(1, round(usual.max_hp * share)) if one.hp else 0,
        at=one.at,
        side=one.side,
        affinities={**(usual.affinities if known else {}), **one.affinities},
        hand=one.hand,
        worn=one.worn,
        effects=tuple(attrs.evolve(timed, until=one.id) for timed in one.effects),
        prone=one.prone,
        dead=one.dead,
        bystander=one.bystander or (one.side == "allies" and not (one.follows or one.initiative)),
        follows=one.follows,
        met=True,
    )


def with_estimates(view: View) -> World:
    """Returns the seat's world, with the compendium's figures for the unknown ones."""
    book, level = view.content.book, max(hero.level for hero in view.world.heroes)
    creatures = (
        one if knows(view, one) else _typical(one, book, level) for one in view.world.creatures
    )
    return evolve(view.world, creatures=tuple(creatures))
