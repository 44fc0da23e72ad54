"""Actions that move a creature: across a map, through doors, and to other locations."""

from __future__ import annotations

from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.compass import bearing
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import Flag, arg
from dungeons_tui.engine.text import Text, Words, _
from dungeons_tui.games.dmd import cues, figures, places, rolls, terrain, turns, walking, words
from dungeons_tui.games.dmd.acts import Act, beyond
from dungeons_tui.games.dmd.adventure import Exit, Lock
from dungeons_tui.games.dmd.compendium import NO_WORDS
from dungeons_tui.games.dmd.events import Note
from dungeons_tui.games.dmd.fog import report
from dungeons_tui.games.dmd.ground import ground_of, has_grid, occupied
from dungeons_tui.games.dmd.model import Creature, Play, Table, View, key_of
from dungeons_tui.games.dmd.story import Cue
from dungeons_tui.games.dmd.terms import Cell, Stat, distance

NO_GRID = _("This location is a side view: it has no cells.")
MUST_STAND = _("The prone must stand up first.")
NO_MOVEMENT = _("No movement is left.")


def immobile(view: View, one: Creature) -> Text | None:
    if not view.world.fighting:
        return None
    return MUST_STAND if one.prone else None if view.world.fight.movement else NO_MOVEMENT


@frozen
class Move(Act):
    verb = Words("move", "идти")
    to: Cell = arg(words.CELL)

    leading: ClassVar[bool] = False

    def label(self, view: View) -> Text:
        return _("Go to {cell}", cell=key_of(self.to))

    def explain(self, view: View) -> Text:
        x, y = view.world[self.who].at
        return bearing(y - self.to[1], self.to[0] - x)

    def path(self, view: View) -> list[Cell] | None:
        return walking.plan(view, self.who, self.to, leading=self.leading)

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not has_grid(view, one.place):
            return NO_GRID
        if self.to == one.at:
            return _("{name} is there already.", name=one.label)
        if refusal := immobile(view, one):
            return refusal
        ground = ground_of(view, one.place)
        if self.to not in ground:
            return _("That cell is off the map.")
        if ground[self.to] not in terrain.WALKABLE:
            return _("In the way: {what}.", what=terrain.IN_PLAY[ground[self.to]].name)
        if self.path(view) is not None:
            return None
        if self.to in ground.solid or self.to in occupied(view, one.place):
            return _("That cell is taken.")
        if view.world.fighting:
            return _("No path within {metres} m leads there.", metres=view.world.fight.movement)
        clear = ground.route(one.at, self.to, ()) or ()
        others = (other for other in view.world.inside(one.place) if other.hp)
        if blocker := next((other for other in others if other.at in clear), None):
            return _("In the way: {what}.", what=blocker.label)
        return _("No known path leads there.")

    def run(self, play: Play) -> None:
        path = self.path(walking.eyes_of(play, self.who))
        walking.walk(play, self.who, path or (), leading=self.leading)


@frozen
class Lead(Move):
    """The rest of the party follows."""

    verb = Words("lead", "вести")
    leading = True


def frontier(view: View, one: Creature) -> Cell | None:
    """The nearest known cell from which something unseen may be seen."""
    ground = ground_of(view, one.place)
    strangers = occupied(view, one.place) - {other.at for other in places.company(view.world)}
    for x, y in ground.outwards(one.at, lambda c: c in strangers or ground[c] == terrain.UNKNOWN):
        around = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
        if (x, y) != one.at and any(ground[cell] == terrain.UNKNOWN for cell in around):
            return x, y
    return None


@frozen
class Explore(Act):
    verb = Words("explore", "разведать")

    def label(self, view: View) -> Text:
        return _("Explore")

    def explain(self, view: View) -> Text:
        return _("Lead the party towards the nearest unseen part of the map.")

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not one.hero or view.seat.role == "gm":
            return _("The GM sees the whole map.")
        return None if has_grid(view, one.place) else NO_GRID

    def run(self, play: Play) -> None:
        view = walking.eyes_of(play, self.who)
        goal = frontier(view, view.world[self.who])
        path = walking.plan(view, self.who, goal, leading=True) if goal else None
        if path:
            walking.walk(play, self.who, path, leading=True)
        else:
            report(play, Note("explored"), play.world[self.who])


@frozen
class Errand(Act):
    """Done at arm's length. Outside a battle its doer walks there first."""

    reach: ClassVar[int] = 1

    def spot(self, table: Table) -> Cell:
        raise NotImplementedError

    def do(self, play: Play) -> None:
        raise NotImplementedError

    def refusal(self, view: View) -> Text | None:
        refusal = super().refusal(view)
        if refusal is None and view.world.fighting:
            return beyond(view, view.world[self.who], self.spot(view), self.reach)
        return refusal

    def run(self, play: Play) -> None:
        if play.world.fighting or walking.approach(play, self.who, self.spot(play), self.reach):
            self.do(play)


@frozen
class AtDoor(Errand):
    at: Cell = arg(words.CELL)

    signs: ClassVar[tuple[str, ...]]

    def spot(self, table: Table) -> Cell:
        return self.at

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not has_grid(view, one.place):
            return NO_GRID
        if ground_of(view, one.place)[self.at] not in self.signs:
            return _("There is no such door at {cell}.", cell=key_of(self.at))
        spent = view.world.fighting and not view.world.fight.movement
        return NO_MOVEMENT if spent and not self.costs else None

    def work(self, play: Play) -> None:
        raise NotImplementedError

    def do(self, play: Play) -> None:
        """The door may have changed since the party last saw it."""
        if ground_of(play, play.world[self.who].place)[self.at] in self.signs:
            self.work(play)


@frozen
class Open(AtDoor):
    verb = Words("open", "открыть")
    signs = (terrain.DOOR, terrain.LOCKED)

    def label(self, view: View) -> Text:
        return _("Open the door")

    def work(self, play: Play) -> None:
        walking.open_door(play, self.who, self.at)


@frozen
class Shut(AtDoor):
    verb = Words("close", "закрыть")
    signs = (terrain.OPEN,)

    def label(self, view: View) -> Text:
        return _("Close the door")

    def work(self, play: Play) -> None:
        one = play.world[self.who]
        if any(other.at == self.at for other in play.world.inside(one.place)):
            report(play, Note("blocked"), one)
            return
        turns.spend_movement(play, self.who, 1)
        places.redraw(play, one.place, self.at, terrain.DOOR)
        walking.feel(play, one.place, self.at)
        report(play, Note("closes"), one)


def lock_at(table: Table, place: str, cell: Cell) -> Lock:
    usual = Lock(cell, difficulty=table.content.adventure.difficulty)
    return next((lock for lock in table.content.location(place).lock if lock.at == cell), usual)


def key_for(table: Table, one: Creature, cell: Cell) -> str:
    """The key to this lock, if anybody at hand has it."""
    key = lock_at(table, one.place, cell).key
    party = (hero for hero in table.world.party if hero.place == one.place)
    near = [one] if table.world.fighting else [one, *party]
    return key if any(key in cues.carried(other) for other in near) else ""


@frozen
class Unlock(AtDoor):
    verb = Words("unlock", "отпереть")
    signs = (terrain.LOCKED, terrain.TRIED)
    costs = "item"

    def label(self, view: View) -> Text:
        one = view.world[self.who]
        return _("Unlock the door") if key_for(view, one, self.at) else _("Force the lock")

    def explain(self, view: View) -> Text:
        return _("With its key, or by a check of Strength or Dexterity: one try between rests.")

    def _try(self) -> str:
        return f"{self.who} {key_of(self.at)}"

    def forbids(self, view: View, one: Creature) -> Text | None:
        if self._try() in view.world.site(one.place).tried and not key_for(view, one, self.at):
            return _("{name} has tried this lock already.", name=one.label)
        return super().forbids(view, one)

    def work(self, play: Play) -> None:
        one = play.world[self.who]
        lock, key = lock_at(play, one.place, self.at), key_for(play, one, self.at)
        stat: Stat = "str" if one.score("str") > one.score("dex") else "dex"
        turns.spend(play, self.who, "item")
        if key or (
            lock.difficulty and rolls.check(play, one.id, stat, lock.difficulty, hidden=True)
        ):
            places.redraw(play, one.place, self.at, terrain.OPEN)
            report(play, Note("unlocks", items=(key,)) if key else Note("forces"), one)
            return
        site = play.world.site(one.place)
        spent = [self] if lock.difficulty else [Unlock(h.id, self.at) for h in play.world.party]
        tried = tuple(dict.fromkeys((*site.tried, *(attempt._try() for attempt in spent))))
        play.world = play.world.settle(one.place, evolve(site, tried=tried))
        if not lock.difficulty:
            report(play, Note("needs-key"), one)


def exit_name(table: Table, way: Exit) -> Words:
    return table.content.location(way.to).name if way.name == NO_WORDS else way.name


@frozen
class Travel(Errand):
    verb = Words("travel", "перейти")
    to: str = arg(words.PLACE)
    alone: bool = arg(Flag(Words("alone", "отдельно")), False)

    def way(self, table: Table) -> Exit | None:
        one = table.world[self.who]
        ways = [way for way in table.content.location(one.place).exit if way.to == self.to]
        return min(ways, key=lambda way: distance(way.at, one.at), default=None)

    def spot(self, table: Table) -> Cell:
        way = self.way(table)
        return way.at if way else table.world[self.who].at

    def label(self, view: View) -> Text:
        way = self.way(view)
        name = exit_name(view, way) if way else view.content.location(self.to).name
        return _("Go alone: {place}", place=name) if self.alone else _("Go: {place}", place=name)

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not one.hero:
            return _("Only heroes travel. The GM can send others.")
        if (way := self.way(view)) is None:
            return _("No known exit leads there.")
        if (one.place, self.to) in view.content.barred:
            return _("That way is closed for now.") if way.barred == NO_WORDS else way.barred
        return None

    def run(self, play: Play) -> None:
        known = self.spot(walking.eyes_of(play, self.who))  # a nearer exit may be unseen
        if walking.approach(play, self.who, known):
            self.do(play)

    def do(self, play: Play) -> None:
        one = play.world[self.who]
        carried = [h for h in play.world.party if h.place == one.place and not h.hp]
        going = [one] if self.alone else [one, *walking.followers(play, one), *carried]
        if any(h.place == one.place and h not in going for h in play.world.party):
            report(play, Note("leaves", play.content.location(self.to).name), one)
        places.arrive(play, going, self.to)
        play.then(Cue("enter", self.who))


@frozen
class Dash(Act):
    verb = Words("dash", "рывок")
    costs = "dash"

    def label(self, view: View) -> Text:
        return _("Dash")

    def explain(self, view: View) -> Text:
        metres = figures.speed(view.content.book, view.world[self.who])
        return _("Spend an action for {metres} m more of movement.", metres=metres)

    def run(self, play: Play) -> None:
        one = play.world[self.who]
        turns.spend(play, self.who, "dash")
        turns.spend_movement(play, self.who, -figures.speed(play.content.book, one))
        report(play, Note("dashes"), one)


@frozen
class Stand(Act):
    verb = Words("stand", "встать")

    def label(self, view: View) -> Text:
        return _("Stand up")

    def explain(self, view: View) -> Text:
        return _("It takes a whole turn's movement. A dash after it still moves you.")

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not one.prone:
            return _("{name} is standing.", name=one.label)
        short = view.world.fight.movement < figures.speed(view.content.book, one)
        return self.explain(view) if view.world.fighting and short else None

    def run(self, play: Play) -> None:
        one = play.world[self.who]
        turns.spend_movement(play, self.who, figures.speed(play.content.book, one))
        play.world = play.world.put(evolve(one, prone=False))
        report(play, Note("stands"), one)


@frozen
class Flee(Act):
    verb = Words("flee", "сбежать")

    def label(self, view: View) -> Text:
        return _("Flee")

    def explain(self, view: View) -> Text:
        return _("Leave the board until the battle ends.")

    def forbids(self, view: View, one: Creature) -> Text | None:
        exits = (way.at for way in view.content.location(one.place).exit)
        if not (ground_of(view, one.place).on_the_border(one.at) or one.at in exits):
            return _("One can flee only from the edge of the map or from an exit.")
        return immobile(view, one)

    def run(self, play: Play) -> None:
        one = play.world[self.who]
        report(play, Note("flees"), one)
        play.world = play.world.put(evolve(one, fled=True))
        turns.pass_turn(play)
