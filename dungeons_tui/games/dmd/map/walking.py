"""A walk is planned on what the seat knows, and then taken step by step on the true map."""

from __future__ import annotations

from collections.abc import Sequence

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.dmd.combat import setup, turns
from dungeons_tui.games.dmd.map import flying, placement, tiles, traps
from dungeons_tui.games.dmd.map.fog import is_seen, marked, report, update_fog
from dungeons_tui.games.dmd.map.grid import MapGrid, grid_of, has_grid, occupied
from dungeons_tui.games.dmd.map.line_of_sight import rectangle
from dungeons_tui.games.dmd.model.enums import Cell, distance
from dungeons_tui.games.dmd.model.world import (
    Creature,
    Play,
    PlayOrView,
    View,
    as_gm,
    key_of,
    plays,
)
from dungeons_tui.games.dmd.story import triggers
from dungeons_tui.games.dmd.story.scenes import Enact
from dungeons_tui.games.dmd.text.events import Note

_MOST_EFFORT = 50_000


def followers(now: PlayOrView, leader: Creature) -> list[Creature]:
    """Lists who follows a leading hero: nobody in a battle, and no other player's hero."""
    world, seat = now.world, now.seat
    if world.fighting or not leader.hero:
        return []
    return [
        one
        for one in placement.party_with_followers(world)
        if one.up
        and one.place == leader.place
        and one.id != leader.id
        and (seat.role != "player" or one.id in seat.heroes or not one.hero)
    ]


def plan(
    view: View, who: int, goal: Cell, reach: int = 0, *, leading: bool = False
) -> list[Cell] | None:
    """Finds a creature's path, round known traps if it can."""
    one = view.world[who]
    taken = occupied(view, one.place, who)
    if leading:
        taken -= {other.at for other in followers(view, one)}
    trapped = traps.known_cells(view, one)
    if trapped and (safe := _route(view, one, goal, reach, taken | trapped)) is not None:
        return safe
    return _route(view, one, goal, reach, taken)


def _route(
    view: View, one: Creature, goal: Cell, reach: int, taken: set[Cell]
) -> list[Cell] | None:
    """Find a path to the goal. In a battle it must fit the movement that is left."""
    grid, fight = grid_of(view, one.place), view.world.fight
    if not view.world.fighting:
        return grid.route(one.at, goal, taken, reach)
    paths = [grid.route(one.at, goal, taken, reach, fight.movement)]
    if flying.flies(view, one):
        paths.append(flying.route(view, one, goal, reach, fight.movement))
    return min((path for path in paths if path is not None), key=len, default=None)


def reachable(view: View, one: Creature) -> dict[Cell, int]:
    """Returns the cells where this turn's movement can end, with their costs, cheapest first."""
    grid, metres = grid_of(view, one.place), 0 if one.prone else view.world.fight.movement
    walked = grid.within(one.at, metres, occupied(view, one.place, one.id))
    cells = {cell: cost for cell, cost in walked.items() if grid.standable(cell) or not cost}
    if flying.flies(view, one):
        cells |= flying.landings(view, one, metres)
    return dict(sorted(cells.items(), key=lambda pair: pair[1]))


def known_state_for(play: Play, who: int) -> View:
    """Returns the view to plan a path on: the seat's for a hero, and the GM's for an NPC."""
    if play.seat.role != "gm" and plays(play, play.world[who]):
        return play.view()
    return as_gm(play)


def reveal_cell(play: Play, place: str, cell: Cell) -> None:
    """Put a cell on the party's map as it is, although it may be out of sight."""
    site, key = play.world.site(place), key_of(cell)
    seen = marked(site.seen, rectangle(cell, cell), grid_of(play, place).height)
    recalled = {**site.recalled, key: site.cells[key]} if key in site.cells else site.recalled
    play.world = play.world.with_site(place, evolve(site, seen=seen, recalled=recalled))


def open_door(play: Play, who: int, cell: Cell) -> bool:
    """Tries to open a door. It costs a metre of movement even if the door is locked."""
    one = play.world[who]
    locked = grid_of(play, one.place)[cell] != tiles.DOOR
    turns.spend_movement(play, who, 1)
    placement.change_cells(play, one.place, cell, tiles.TRIED if locked else tiles.OPEN)
    if one.hero:
        reveal_cell(play, one.place, cell)
    report(play, Note("locked" if locked else "opens"), one)
    return not locked


def _bump(play: Play, one: Creature, cell: Cell, blocker: Creature | None) -> None:
    report(play, Note("blocked"), one)
    if blocker and one.hero:
        play.world = play.world.put(evolve(blocker, hidden=False))
    elif one.hero:
        for touched in (cell, (cell[0], one.at[1]), (one.at[0], cell[1])):
            reveal_cell(play, one.place, touched)


def _step(play: Play, who: int, cell: Cell, friends: set[int]) -> bool:
    one, fight = play.world[who], play.world.fight
    grid = grid_of(play, one.place)
    if grid[cell] in (tiles.DOOR, tiles.LOCKED) and not open_door(play, who, cell):
        return False
    if fight.turn == who and play.world.fight.movement < 1:
        return False  # a door that nobody had seen took the last metre
    there = (other for other in play.world.inside(one.place) if other.at == cell and other.hp)
    blocker = next(there, None)
    passable = cell in grid_of(play, one.place).steps(one.at)  # now that its door is open
    if not passable or (blocker and blocker.id not in friends):
        _bump(play, one, cell, blocker)
        return False
    if blocker:
        play.world = play.world.put(evolve(blocker, at=one.at))
    play.world = play.world.put(evolve(one, at=cell, prone=False))
    turns.spend_movement(play, who, 1)
    return True


def _interrupted(play: Play, who: int, before: Cell, *, opened: bool) -> bool:
    one = play.world[who]
    if one.met or not (opened or is_seen(play, one)):  # such a step shows the party nothing new
        return False
    foe_sighted, one = update_fog(play), play.world[who]
    if one.hero and traps.armed_at(play, one.place, one.at):
        play.then(traps.Spring(who, one.at))
        return True
    if not one.hero or play.world.fighting:
        return foe_sighted and one.hero
    if scene := triggers.stepped_into(play, one.place, before, one.at):
        play.then(Enact(scene.id, who))
    return bool(foe_sighted or scene or setup.noticed(play))


def _longest_walk(play: Play, place: str) -> int:
    """Limits one walk's metres, since each takes longer with far sight or many creatures."""
    sight = play.content.location(place).sight
    return _MOST_EFFORT // (100 + sight**3 // 8 + 2 * len(play.world.creatures))


def _fly(play: Play, one: Creature, path: Sequence[Cell]) -> bool:
    play.world = play.world.put(evolve(one, at=path[-1]))
    turns.spend_movement(play, one.id, len(path))
    report(play, Note("flies", number=len(path)), play.world[one.id])
    return not update_fog(play)


def walk(play: Play, who: int, path: Sequence[Cell], *, leading: bool = False) -> bool:
    """Walks a path. Returns True if it gets to the end with nothing new to deal with.

    A very long walk stops part of the way, so that the rest of the table does not wait for it.
    """
    start = play.world[who]
    if path and flying.flies(play, start) and flying.flown(play, start, path) == path:
        return _fly(play, start, path)
    friends = {one.id for one in followers(play, start)} if leading else set()
    behind, metres, undisturbed = start.at, 0, True
    longest, trapped = _longest_walk(play, start.place), traps.known_cells(play, start)
    for cell in path:
        before, sites = play.world[who].at, play.world.sites
        if metres == longest and not play.world.fighting:
            undisturbed = False
            report(play, Note("pauses", number=metres), play.world[who])
            break
        if metres and cell in trapped:  # it takes a second order to step on one
            undisturbed = False
            report(play, Note("halts"), play.world[who])
            break
        if undisturbed := _step(play, who, cell, friends):
            behind, metres = before, metres + 1
            undisturbed = not _interrupted(play, who, before, opened=play.world.sites is not sites)
        if not undisturbed:
            break
    if metres and start.hero and play.world.resting:
        play.world = evolve(play.world, resting=False)
    if metres and friends:
        _catch_up(play, who, behind, friends)
    if play.world.fighting and metres > start.hero:  # a hero's single steps would flood the log
        report(play, Note("moves", number=metres), play.world[who])
    return not update_fog(play) and undisturbed


def _can_follow(grid: MapGrid, start: Cell, goal: Cell) -> bool:
    """Says whether a path exists. A short search comes first, as it is usually enough."""
    short = grid.route(start, goal, (), limit=2 * distance(start, goal))
    return short is not None or grid.joins(start, goal)


def _catch_up(play: Play, who: int, behind: Cell, friends: set[int]) -> None:
    """Moves stragglers up behind the leader, so that nobody scouts ahead by accident."""
    leader = play.world[who]
    grid, slack = grid_of(play, leader.place), max(2, (len(friends) + 1) // 2)
    for one in sorted(map(play.world.__getitem__, friends), key=lambda one: one.id):
        if distance(one.at, leader.at) <= slack or not _can_follow(grid, one.at, behind):
            continue
        taken = occupied(play, leader.place, one.id) | traps.known_cells(play, one)
        near = grid.outwards(behind, lambda cell: cell == leader.at or not grid.standable(cell))
        at = next((cell for cell in near if cell not in taken), one.at)
        play.world = play.world.put(evolve(one, at=at))


def approach(play: Play, who: int, goal: Cell, reach: int = 1) -> bool:
    """Walk up to something, with the party behind. True if the errand can go on."""
    one = play.world[who]
    if not has_grid(play, one.place):
        return True
    if distance(one.at, goal) <= min(reach, 1) and grid_of(play, one.place).sees(one.at, goal):
        return True
    path = plan(known_state_for(play, who), who, goal, reach, leading=True)
    if path is None:
        report(play, Note("no-way"), one)
        return False
    return walk(play, who, path, leading=True)
