"""These actions move a creature across a map, off it, and to other locations."""

from __future__ import annotations

from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.directions import describe_direction
from dungeons_tui.engine.grammar import Flag, arg
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.map import placement, tiles, walking
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid, occupied
from dungeons_tui.games.dmd.model.adventure import Exit
from dungeons_tui.games.dmd.model.compendium import NO_TEXT
from dungeons_tui.games.dmd.model.enums import Cell, distance
from dungeons_tui.games.dmd.model.world import Creature, Play, PlayOrView, Request, View, key_of
from dungeons_tui.games.dmd.rules import stats
from dungeons_tui.games.dmd.rules.actions import NO_GRID, OFF_THE_MAP, Act, out_of_reach_refusal
from dungeons_tui.games.dmd.story import requests
from dungeons_tui.games.dmd.story.scenes import Cue
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note

MUST_STAND = _("The prone must stand up first.")
NO_MOVEMENT = _("No movement is left.")


def immobile(view: View, one: Creature) -> Text | None:
    if not view.world.fighting:
        return None
    return MUST_STAND if one.prone else None if view.world.fight.movement else NO_MOVEMENT


@frozen
class Move(Act):
    verb = Localized("move", "идти")
    to: Cell = arg(arguments.CELL)

    leading: ClassVar[bool] = False

    def label(self, view: View) -> Text:
        return _("Go to {cell}", cell=key_of(self.to))

    def explain(self, view: View) -> Text:
        x, y = view.world[self.who].at
        return describe_direction(y - self.to[1], self.to[0] - x)

    def path(self, view: View) -> list[Cell] | None:
        return walking.plan(view, self.who, self.to, leading=self.leading)

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not has_grid(view, one.place):
            return NO_GRID
        if self.to == one.at:
            return _("{name} is there already.", name=one.label)
        if refusal := immobile(view, one):
            return refusal
        grid = grid_of(view, one.place)
        if self.to not in grid:
            return OFF_THE_MAP
        if grid[self.to] not in tiles.WALKABLE:
            return _("In the way: {what}.", what=tiles.IN_PLAY[grid[self.to]].name)
        if self.path(view) is not None:
            return None
        if self.to in grid.solid or self.to in occupied(view, one.place):
            return _("That cell is taken.")
        if view.world.fighting:
            return _("No path within {metres} m leads there.", metres=view.world.fight.movement)
        clear = set(grid.route(one.at, self.to, ()) or ())
        passed = walking.followers(view, one) if self.leading else []
        others = (o for o in view.world.inside(one.place) if o.hp and o not in passed)
        if blocker := next((other for other in others if other.at in clear), None):
            return _("In the way: {what}.", what=blocker.label)
        return _("No known path leads there.")

    def do(self, play: Play, one: Creature) -> None:
        path = self.path(walking.known_state_for(play, self.who))
        walking.walk(play, self.who, path or (), leading=self.leading)


@frozen
class Lead(Move):
    """A hero moves, and the rest of the party follows."""

    verb = Localized("lead", "вести")
    leading = True


def frontier(view: View, one: Creature, *, past_anybody: bool = False) -> Cell | None:
    """Finds the nearest known cell from which something unseen may be seen."""
    grid = grid_of(view, one.place)
    if not grid.has_unknown:
        return None
    numbered = grid.numbered
    closed = numbered.flags({tiles.UNKNOWN})
    edge = numbered.beside(closed)
    friends = {other.at for other in placement.party_with_followers(view.world)}
    for cell in () if past_anybody else occupied(view, one.place) - friends:
        closed[numbered.number(cell)] = 1
    return numbered.nearest(one.at, edge, closed)


@frozen
class Explore(Act):
    verb = Localized("explore", "разведать")
    title = _("Explore")
    explanation = _("Lead the party towards the nearest unseen part of the map.")

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not one.hero or view.seat.role == "gm":
            return _("The GM sees the whole map.")
        return None if has_grid(view, one.place) else NO_GRID

    def do(self, play: Play, one: Creature) -> None:
        view = walking.known_state_for(play, self.who)
        goal = frontier(view, view.world[self.who])
        path = walking.plan(view, self.who, goal, leading=True) if goal else None
        if path:
            walking.walk(play, self.who, path, leading=True)
        else:
            beyond = frontier(view, one, past_anybody=True)
            barred = beyond and grid_of(view, one.place).route(one.at, beyond, ())
            report(play, Note("blocked" if barred else "explored"), one)


@frozen
class Errand(Act):
    """This action is done next to its target. Outside a battle the creature walks there first."""

    reach: ClassVar[int] = 1

    def spot(self, now: PlayOrView) -> Cell:
        raise NotImplementedError

    def refusal(self, view: View) -> Text | None:
        refusal = super().refusal(view)
        if refusal is None and view.world.fighting:
            return out_of_reach_refusal(view, view.world[self.who], self.spot(view), self.reach)
        return refusal

    def run(self, play: Play) -> None:
        if play.world.fighting or walking.approach(play, self.who, self.spot(play), self.reach):
            super().run(play)


def exit_name(now: PlayOrView, way: Exit) -> Localized:
    return now.content.location(way.to).name if way.name == NO_TEXT else way.name


@frozen
class Travel(Errand):
    verb = Localized("travel", "перейти")
    to: str = arg(arguments.PLACE)
    alone: bool = arg(Flag(Localized("alone", "отдельно")), False)

    def way(self, now: PlayOrView) -> Exit | None:
        one = now.world[self.who]
        ways = [way for way in now.content.location(one.place).exit if way.to == self.to]
        return min(ways, key=lambda way: distance(way.at, one.at), default=None)

    def spot(self, now: PlayOrView) -> Cell:
        way = self.way(now)
        return way.at if way else now.world[self.who].at

    def label(self, view: View) -> Text:
        way = self.way(view)
        name = exit_name(view, way) if way else view.content.location(self.to).name
        return _("Go alone: {place}", place=name) if self.alone else _("Go: {place}", place=name)

    def explain(self, view: View) -> Text:
        return requests.GM_IS_ASKED if requests.must_ask(view, "travel") else ""

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not one.hero:
            return _("Only heroes travel. The GM can send others.")
        if (way := self.way(view)) is None:
            return _("No known exit leads there.")
        if (one.place, self.to) in view.content.barred:
            return _("That way is closed for now.") if way.barred == NO_TEXT else way.barred
        return None

    def run(self, play: Play) -> None:
        known = self.spot(walking.known_state_for(play, self.who))  # a nearer exit may be unseen
        if not walking.approach(play, self.who, known):
            return
        if requests.must_ask(play, "travel") and (way := self.way(play)):
            here, name = play.world[self.who].place, exit_name(play, way)
            wish = Request("travel", self.who, place=here, to=self.to, way=name, alone=self.alone)
            requests.ask_leave(play, wish)
        else:
            self.do(play, play.world[self.who])

    def do(self, play: Play, one: Creature) -> None:
        party = placement.party_with_followers(play.world)
        others = (h for h in party if h.place == one.place and h.id != one.id and not h.fled)
        going = [one] if self.alone else [one, *sorted(others, key=lambda h: not h.hp)]
        if any(h.place == one.place and h not in going for h in play.world.party):
            report(play, Note("leaves", play.content.location(self.to).name), one)
        placement.arrive(play, going, self.to)
        play.then(Cue("enter", self.who))


@frozen
class Dash(Act):
    verb = Localized("dash", "рывок")
    title = _("Dash")
    costs = "dash"

    def explain(self, view: View) -> Text:
        metres = stats.speed(view.content.book, view.world[self.who])
        return _("Spend an action for {metres} m more of movement.", metres=metres)

    def do(self, play: Play, one: Creature) -> None:
        turns.spend_movement(play, self.who, -stats.speed(play.content.book, one))
        report(play, Note("dashes"), one)


@frozen
class Stand(Act):
    verb = Localized("stand", "встать")
    title = _("Stand up")
    explanation = _("It takes a whole turn's movement. A dash after it still moves you.")

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not one.prone:
            return _("{name} is standing.", name=one.label)
        short = view.world.fight.movement < stats.speed(view.content.book, one)
        return self.explain(view) if view.world.fighting and short else None

    def do(self, play: Play, one: Creature) -> None:
        turns.spend_movement(play, self.who, stats.speed(play.content.book, one))
        play.world = play.world.put(evolve(one, prone=False))
        report(play, Note("stands"), one)


@frozen
class Flee(Act):
    verb = Localized("flee", "сбежать")
    title = _("Flee")
    explanation = _("Leave the board until the battle ends.")

    def forbids(self, view: View, one: Creature) -> Text | None:
        exits = (way.at for way in view.content.location(one.place).exit)
        if not (grid_of(view, one.place).on_the_border(one.at) or one.at in exits):
            return _("One can flee only from the edge of the map or from an exit.")
        return immobile(view, one)

    def do(self, play: Play, one: Creature) -> None:
        report(play, Note("flees"), one)
        play.world = play.world.put(evolve(one, fled=True))
        turns.pass_turn(play)
