"""A trap waits on a cell until a hero finds it or steps on it.

What play has made of a trap is in `World.played`, under its cell. So a trap that a new version of
the adventure moves is hidden and armed again.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import Literal

from attrs import frozen

from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.combat import damage
from dungeons_tui.games.dmd.map.fog import narrate, report
from dungeons_tui.games.dmd.model.adventure import Location, Test, Trap
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import Creature, Play, PlayOrView, Timed, key_of
from dungeons_tui.games.dmd.rules import rolls
from dungeons_tui.games.dmd.story import scenes
from dungeons_tui.games.dmd.text.events import Note


def trap_key(place: str, cell: Cell, state: Literal["found", "spent"]) -> str:
    return f"{place}::{key_of(cell)}:{state}"


def keys_of(here: Location) -> set[str]:
    """Returns all that could be remembered of a location's traps."""
    return {trap_key(here.id, one.at, state) for one in here.trap for state in ("found", "spent")}


def armed(now: PlayOrView, place: str) -> list[Trap]:
    there = now.content.location(place).trap
    return [one for one in there if trap_key(place, one.at, "spent") not in now.world.played]


def armed_at(now: PlayOrView, place: str, cell: Cell) -> Trap | None:
    return next((one for one in armed(now, place) if one.at == cell), None)


def is_known(now: PlayOrView, place: str, trap: Trap) -> bool:
    return not trap.hidden or trap_key(place, trap.at, "found") in now.world.played


def label(now: PlayOrView, place: str, trap: Trap) -> Text:
    if is_known(now, place, trap):
        return _("Trap: {name}", name=trap.name)
    return _("Hidden trap: {name}", name=trap.name)


def known_cells(now: PlayOrView, one: Creature) -> set[Cell]:
    """Returns the cells that a creature avoids. Only heroes set traps off."""
    there = armed(now, one.place) if one.hero else ()
    return {trap.at for trap in there if is_known(now, one.place, trap)}


def find(play: Play, one: Creature, cells: Collection[Cell]) -> bool:
    """Shows a hero the hidden traps on these cells. True if there were any."""
    there = armed(play, one.place) if one.hero else ()
    found = [trap for trap in there if trap.at in cells and not is_known(play, one.place, trap)]
    for trap in found:
        scenes.remember(play, trap_key(one.place, trap.at, "found"))
        report(play, Note("finds-trap", trap.name, text=key_of(trap.at)), one)
    return bool(found)


@frozen
class Spring(Step):
    """This step sets a trap off at a hero."""

    who: int
    at: Cell

    def run(self, play: Play) -> None:
        one = play.world[self.who]
        if (trap := armed_at(play, one.place, self.at)) is None:
            return
        scenes.remember(play, trap_key(one.place, self.at, "found" if trap.repeats else "spent"))
        report(play, Note("springs", trap.name), one)
        narrate(play, trap.about, one.place)
        if trap.difficulty:
            play.then(Evade(self.who, Test(trap.stat, trap.difficulty), self.at))
        else:
            _hit(play, self.who, trap)


@frozen
class Evade(scenes.Trial):
    """This step rolls a hero's check against a trap that has gone off."""

    at: Cell

    def run(self, play: Play) -> None:
        one, test = play.world[self.who], self.test
        if rolls.check(play, self.who, test.stat, test.difficulty, hidden=True):
            report(play, Note("evades"), one)
            return
        for trap in play.content.location(one.place).trap:
            if trap.at == self.at:
                _hit(play, self.who, trap)


def _hit(play: Play, who: int, trap: Trap) -> None:
    damage.hurt(play, who, trap.harm, least=0 if play.world.fighting else 1)
    if trap.effect and play.world[who].hp:
        damage.add_effect(play, who, Timed(trap.effect))
    if trap.scene:
        play.then(scenes.Enact(trap.scene, who))
