"""These actions open, close and unlock doors."""

from __future__ import annotations

from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.map import placement, tiles, walking
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid
from dungeons_tui.games.dmd.map.movement import NO_MOVEMENT, Errand
from dungeons_tui.games.dmd.model import world
from dungeons_tui.games.dmd.model.adventure import Lock
from dungeons_tui.games.dmd.model.enums import Cell, Stat
from dungeons_tui.games.dmd.model.world import Creature, Play, PlayOrView, View, key_of
from dungeons_tui.games.dmd.rules import rolls
from dungeons_tui.games.dmd.rules.actions import NO_GRID
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note


@frozen
class AtDoor(Errand):
    at: Cell = arg(arguments.CELL)

    signs: ClassVar[tuple[str, ...]]

    def spot(self, now: PlayOrView) -> Cell:
        return self.at

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not has_grid(view, one.place):
            return NO_GRID
        if grid_of(view, one.place)[self.at] not in self.signs:
            return _("There is no such door at {cell}.", cell=key_of(self.at))
        spent = view.world.fighting and not view.world.fight.movement
        return NO_MOVEMENT if spent and not self.costs else None

    def work(self, play: Play, one: Creature) -> None:
        raise NotImplementedError

    def do(self, play: Play, one: Creature) -> None:
        """Works the door, unless it has changed since the party last saw it."""
        if grid_of(play, one.place)[self.at] in self.signs:
            self.work(play, one)


@frozen
class Open(AtDoor):
    verb = Localized("open", "открыть")
    title = _("Open the door")
    signs = (tiles.DOOR, tiles.LOCKED)

    def work(self, play: Play, one: Creature) -> None:
        walking.open_door(play, self.who, self.at)


@frozen
class Shut(AtDoor):
    verb = Localized("close", "закрыть")
    title = _("Close the door")
    signs = (tiles.OPEN,)

    def work(self, play: Play, one: Creature) -> None:
        if any(other.at == self.at for other in play.world.inside(one.place)):
            report(play, Note("blocked"), one)
            return
        turns.spend_movement(play, self.who, 1)
        placement.change_cells(play, one.place, self.at, tiles.DOOR)
        walking.reveal_cell(play, one.place, self.at)
        report(play, Note("closes"), one)


def lock_at(now: PlayOrView, place: str, cell: Cell) -> Lock:
    usual = Lock(cell, difficulty=now.content.adventure.difficulty)
    return next((lock for lock in now.content.location(place).lock if lock.at == cell), usual)


def key_for(now: PlayOrView, one: Creature, cell: Cell) -> str:
    """Returns the key to this lock, if anybody at hand has it."""
    key = lock_at(now, one.place, cell).key
    party = (hero for hero in now.world.party if hero.place == one.place)
    near = [one] if now.world.fighting else [one, *party]
    return key if any(key in world.carried(other) for other in near) else ""


@frozen
class Unlock(AtDoor):
    verb = Localized("unlock", "отпереть")
    explanation = _("With its key, or by a check of Strength or Dexterity: one try between rests.")
    signs = (tiles.LOCKED, tiles.TRIED)
    costs = "item"

    def label(self, view: View) -> Text:
        one = view.world[self.who]
        return _("Unlock the door") if key_for(view, one, self.at) else _("Force the lock")

    def _try(self) -> str:
        return f"{self.who} {key_of(self.at)}"

    def forbids(self, view: View, one: Creature) -> Text | None:
        if self._try() in view.world.site(one.place).tried and not key_for(view, one, self.at):
            return _("{name} has tried this lock already.", name=one.label)
        return super().forbids(view, one)

    def work(self, play: Play, one: Creature) -> None:
        difficulty, key = lock_at(play, one.place, self.at).difficulty, key_for(play, one, self.at)
        stat: Stat = "str" if one.score("str") > one.score("dex") else "dex"
        if key or (difficulty and rolls.check(play, one.id, stat, difficulty, hidden=True)):
            placement.change_cells(play, one.place, self.at, tiles.OPEN)
            report(play, Note("unlocks", items=(key,)) if key else Note("forces"), one)
            return
        site = play.world.site(one.place)
        spent = [self] if difficulty else [Unlock(h.id, self.at) for h in play.world.party]
        tried = tuple(dict.fromkeys((*site.tried, *(attempt._try() for attempt in spent))))
        play.world = play.world.with_site(one.place, evolve(site, tried=tried))
        if not difficulty:
            report(play, Note("needs-key"), one)
