"""A creature can go over to the other side of a battle, by betrayal or surrender."""

from __future__ import annotations

from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model.enums import SIDES, other
from dungeons_tui.games.dmd.model.world import Creature, Play, View
from dungeons_tui.games.dmd.rules.actions import Act
from dungeons_tui.games.dmd.text.events import Note
from dungeons_tui.games.dmd.text.notes import NoteId


@frozen
class Betray(Act):
    verb = Localized("betray", "предать")
    title = _("Betray your side")
    explanation = _("Go over to the other side, and act last in it from the next round.")

    note: ClassVar[NoteId] = "betrays"

    def caution(self, view: View) -> Text | None:
        return self.explain(view)

    def do(self, play: Play, one: Creature) -> None:
        play.world = play.world.put(evolve(one, side=other(one.side)))
        turns.add_to_order(play, self.who)
        report(play, Note(self.note, SIDES[other(one.side)]), one)


@frozen
class Surrender(Betray):
    verb = Localized("surrender", "сдаться")
    title = _("Surrender")
    note = "surrenders"
