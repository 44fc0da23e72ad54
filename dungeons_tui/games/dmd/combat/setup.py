"""How a battle begins: who takes part, where, and in what order. And how it breaks up."""

from __future__ import annotations

from collections import Counter

import attrs
from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.combat import damage, turns
from dungeons_tui.games.dmd.items.gains import drop_on_ground
from dungeons_tui.games.dmd.map import placement
from dungeons_tui.games.dmd.map.fog import is_seen, update_fog, visible, witnesses
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid
from dungeons_tui.games.dmd.model.adventure import NOWHERE, OPEN_FIELD
from dungeons_tui.games.dmd.model.enums import DIE, SIDES, Cell, Side, distance, other
from dungeons_tui.games.dmd.model.world import (
    COINS,
    Creature,
    Fight,
    Pile,
    Play,
    PlayOrView,
    View,
    World,
    has_no_gm,
)
from dungeons_tui.games.dmd.text.events import Initiative, Note

_GAP = 6  # between the two sides, when a side view's battle is laid out on a map


def will_fight(one: Creature) -> bool:
    return one.up and not one.bystander


def foes_present(now: PlayOrView, place: str) -> list[Creature]:
    """The NPCs who would take part in a battle there now."""
    by_hand = now.seat.role == "gm"
    npcs = [one for one in now.world.inside(place) if will_fight(one) and not one.hero]
    seen = [one for one in visible(now, place, hidden_too=by_hand) if will_fight(one)]
    if by_hand and all(one.side == "allies" for one in seen):
        seen += (one for one in npcs if one.side == "enemies")
    ids = {one.id for one in seen}
    bands = {one.tag: one for one in seen if one.tag and one.side == "enemies"}
    grid = grid_of(now, place) if has_grid(now, place) else None

    def comes(one: Creature) -> bool:
        mate = bands.get(one.tag)
        if mate is None or (one.hidden and not by_hand):
            return False
        return grid is None or grid.joins(one.at, mate.at)

    return [one for one in npcs if one.id in ids or one.follows or comes(one)]


def noticed(play: Play) -> str:
    """With no GM: the location in which an enemy has spotted a hero."""
    if not has_no_gm(play):
        return ""
    near = play.content.book.numbers.notice
    for hero in filter(will_fight, play.world.party):
        for one in _lookouts(play.world, hero.place):
            if distance(one.at, hero.at) <= near and _face_to_face(play, hero, one):
                return hero.place
    return ""


def _lookouts(world: World, place: str) -> list[Creature]:
    enemies = (one for one in world.inside(place) if one.side == "enemies")
    return [one for one in enemies if will_fight(one) and not (one.hidden or one.hero)]


def _face_to_face(play: Play, hero: Creature, one: Creature) -> bool:
    clear = not has_grid(play, hero.place) or grid_of(play, hero.place).sees(hero.at, one.at)
    return clear and is_seen(play, one)


@frozen
class Begin(Step):
    first: Side
    place: str
    field: str = ""  # the map for a side view's battle

    def reason(self, view: View) -> Text:
        return _("Initiative, for each in turn.")

    def run(self, play: Play) -> None:
        place = self.place
        npcs = foes_present(play, place)
        heroes = [one for one in play.world.party if not one.bystander]
        if play.world.fighting or play.phase.over or all(one.side == "allies" for one in npcs):
            return
        origin = "" if has_grid(play, place) else place
        if origin:
            place = self.field or play.content.location(origin).battle_map or OPEN_FIELD.id
        fight = Fight(place, origin, self.first)
        if origin and place != OPEN_FIELD.id:
            there = (one.id for one in play.world.inside(place) if not (one.hero or one.follows))
            fight = evolve(fight, residents=tuple(there), piles=play.world.site(place).piles)
        absent = (one for one in (*heroes, *npcs) if one.place != place)
        placement.gather(play, [o for o in absent if o.hero or o.side == "allies"], place, NOWHERE)
        if origin:
            foes = [one for one in npcs if one.side == "enemies"]
            placement.gather(play, foes, place, across_from(play, place, NOWHERE))
        play.world = evolve(play.world, fight=fight, stage=place, resting=False)
        play.go("battle")
        update_fog(play)
        play.emit(Note("battle", SIDES[self.first]))
        order: list[int] = []
        for side in (self.first, other(self.first)):
            fighters = [play.world[one.id] for one in (*heroes, *npcs) if one.side == side]
            order += _initiative(play, side, fighters)
        play.world = play.world.with_fight(evolve(fight, order=tuple(order)))
        turns.pass_turn(play)


def across_from(now: PlayOrView, place: str, cell: Cell) -> Cell:
    """Where a side that faces this cell, or else the entrance, would stand."""
    start = now.content.location(place).entrance if cell == NOWHERE else cell
    cells = grid_of(now, place).within(start, _GAP, ())
    return max(cells, key=lambda c: (distance(c, start), -abs(c[1] - start[1]), c[0]))


def _ranked(play: Play, ids: list[int], rolled: dict[int, list[int]]) -> list[int]:
    """Only those who tie roll again, and only for their order among themselves."""
    faces = {who: play.roll(DIE) for who in ids}
    for who, face in faces.items():
        rolled[who].append(face)
    order = []
    for face in sorted(set(faces.values()), reverse=True):
        tied = [who for who in ids if faces[who] == face]
        order += tied if len(tied) == 1 else _ranked(play, tied, rolled)
    return order


def _initiative(play: Play, side: Side, fighters: list[Creature]) -> list[int]:
    rolled: dict[int, list[int]] = {one.id: [] for one in fighters if one.up}
    order = _ranked(play, list(rolled), rolled)
    place = play.world.fight.place
    seen = {one.id for one in (*play.world.heroes, *visible(play, place))}
    unseen, shown = {rolled[who][0] for who in order if who not in seen}, not seen.isdisjoint(order)
    play.emit(Note("initiative", SIDES[side], audience=None if shown else ()))
    placed = [evolve(play.world[who], initiative=rolled[who][0]) for who in order]
    play.world = play.world.put(*placed)
    audience = witnesses(play.world, place)
    play.events += tuple(  # at one go, since there may be thousands
        Initiative(
            tuple(rolled[one.id]),
            who=one.label,
            hides_who=one.id not in seen,
            secret=one.initiative in unseen,
            audience=audience if one.id in seen else (),
        )
        for one in placed
    )
    return order + [one.id for one in fighters if not one.up]


def add_late_joiners(play: Play) -> None:
    fight, fighters = play.world.fight, set(play.world.fight.order)
    late = [o.id for o in visible(play, fight.place) if o.id not in fighters and will_fight(o)]
    if late:
        turns.join_late(play, *late)


def remove(play: Play, who: int) -> None:
    turns.remove_from_order(play, who)
    world = play.world
    play.world = evolve(
        world,
        creatures=tuple(one for one in world.creatures if one.id != who),
        requests=tuple(one for one in world.requests if who not in (one.who, one.whom)),
    )


def _calm(one: Creature) -> Creature:
    return evolve(
        one,
        side="allies" if one.hero else one.side,
        effects=tuple(timed for timed in one.effects if not timed.rounds),
        initiative=0,
        prone=False,
        follows=one.follows and not (one.fled and one.side == "enemies"),
    )


def end_battle(play: Play) -> None:
    """The party's runners return, timed effects end, and its fallen rise with 1 HP.

    An enemy that has fled stays gone.
    """
    fight = play.world.fight
    # Those whom the GM has kept out count too, but not a battle map's own inhabitants.
    order = set(fight.order)
    fighters = [
        one
        for one in play.world.creatures
        if one.place == fight.place
        and (one.id in order or one.hero or one.follows or one.place == OPEN_FIELD.id)
    ]
    play.world = play.world.with_fight(Fight())
    play.world = play.world.put(*map(_calm, fighters))
    for one in fighters:
        if one.fled and (one.hero or one.side == "allies"):
            play.world = play.world.put(
                damage.moved_to_free_cell(play, evolve(_calm(one), fled=False))
            )
        if (one.hero or one.side == "allies") and not (one.hp or one.dead):
            damage.set_hp(play, one.id, 1)
    if fight.origin:
        _clear_battle_map(play, fight, fighters)
    play.go("over")


def _clear_battle_map(play: Play, fight: Fight, fighters: list[Creature]) -> None:
    """What came with the battle goes back to the side view, and the map keeps its own."""
    guests = (play.world[one.id] for one in fighters if one.id not in fight.residents)
    play.world = play.world.put(*(evolve(one, place=fight.origin, at=NOWHERE) for one in guests))
    site, kept = play.world.site(fight.place), []
    goods = Counter((pile.at, item) for pile in fight.piles for item in pile.items)
    for pile in fight.piles:
        goods[pile.at, COINS] += pile.coins
    for pile in site.piles:
        own: list[str] = []
        brought: list[str] = []
        for item in pile.items:
            (own if goods[pile.at, item] > 0 else brought).append(item)
            goods[pile.at, item] -= 1
        coins = min(pile.coins, goods[pile.at, COINS])
        goods[pile.at, COINS] -= coins
        if own or coins:
            kept.append(attrs.evolve(pile, items=tuple(own), coins=coins))
        if brought or pile.coins > coins:
            taken = Pile(NOWHERE, tuple(brought), pile.coins - coins, seen=True)
            drop_on_ground(play, fight.origin, taken)
    world = play.world.with_site(fight.place, evolve(site, piles=tuple(kept)))
    play.world = evolve(world, stage=fight.origin)
