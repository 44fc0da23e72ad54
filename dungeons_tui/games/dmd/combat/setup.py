"""A battle begins by settling who takes part, where, and in what order."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.map import placement
from dungeons_tui.games.dmd.map.fog import is_seen, update_fog, visible, witnesses
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid
from dungeons_tui.games.dmd.model.adventure import NOWHERE, OPEN_FIELD
from dungeons_tui.games.dmd.model.enums import DIE, SIDES, Cell, Side, distance, other
from dungeons_tui.games.dmd.model.world import (
    Creature,
    Fight,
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
    """Lists the NPCs who would take part in a battle there now."""
    is_gm = now.seat.role == "gm"
    npcs = [one for one in now.world.inside(place) if will_fight(one) and not one.hero]
    seen = [one for one in visible(now, place, hidden_too=is_gm) if will_fight(one)]
    if is_gm and all(one.side == "allies" for one in seen):
        seen += (one for one in npcs if one.side == "enemies")
    ids = {one.id for one in seen}
    bands = {one.tag: one for one in seen if one.tag and one.side == "enemies"}
    grid = grid_of(now, place) if has_grid(now, place) else None

    def comes(one: Creature) -> bool:
        mate = bands.get(one.tag)
        if mate is None or (one.hidden and not is_gm):
            return False
        return grid is None or grid.joins(one.at, mate.at)

    return [one for one in npcs if one.id in ids or one.follows or comes(one)]


def noticed(play: Play) -> str:
    """Returns the location in which an enemy has spotted a hero, when there is no GM."""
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
    """This step begins a battle: it gathers the fighters and rolls initiative."""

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
    """Finds where a side that faces this cell, or else the entrance, would stand."""
    start = now.content.location(place).entrance if cell == NOWHERE else cell
    cells = grid_of(now, place).within(start, _GAP, ())
    return max(cells, key=lambda c: (distance(c, start), -abs(c[1] - start[1]), c[0]))


def _ranked(play: Play, ids: list[int], rolled: dict[int, list[int]]) -> list[int]:
    """Orders creatures by initiative. Those who tie roll again among themselves."""
    by_face: dict[int, list[int]] = {}
    for who in ids:
        rolled[who].append(face := play.roll(DIE))
        by_face.setdefault(face, []).append(who)
    order = []
    for _face, tied in sorted(by_face.items(), reverse=True):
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
