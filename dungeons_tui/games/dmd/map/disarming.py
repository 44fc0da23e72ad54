"""A hero disarms a trap that the party knows of."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.map import traps
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.map.movement import Errand
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import Creature, Play, PlayOrView, View, key_of
from dungeons_tui.games.dmd.rules import rolls
from dungeons_tui.games.dmd.rules.actions import ONLY_HEROES
from dungeons_tui.games.dmd.story import scenes
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note


@frozen
class Disarm(Errand):
    verb = Localized("disarm", "обезвредить")
    explanation = _("A check of Dexterity. A failure sets the trap off.")
    costs = "item"
    at: Cell = arg(arguments.CELL)

    def spot(self, now: PlayOrView) -> Cell:
        return self.at

    def label(self, view: View) -> Text:
        one = view.world[self.who]
        trap = traps.armed_at(view, one.place, self.at)
        name = trap.name if trap else key_of(self.at)
        return _("Disarm: {trap} ({name})", trap=name, name=one.label)

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not one.hero:
            return ONLY_HEROES
        if traps.armed_at(view, one.place, self.at) is None:
            return _("No trap is known at {cell}.", cell=key_of(self.at))
        return None

    def do(self, play: Play, one: Creature) -> None:
        trap = traps.armed_at(play, one.place, self.at)
        assert trap is not None, "it would have been refused"
        if not trap.disarm:
            report(play, Note("no-disarming", trap.name), one)
        elif rolls.check(play, self.who, "dex", trap.disarm, hidden=True):
            scenes.remember(play, traps.trap_key(one.place, self.at, "spent"))
            report(play, Note("disarms", trap.name), one)
        else:
            play.then(traps.Spring(self.who, self.at))
