"""An adventure ends in victory, in defeat or when the party retires. The campaign may go on."""

from __future__ import annotations

from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine import records
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.dmd.adventures.switching import Revisit
from dungeons_tui.games.dmd.model.world import Play
from dungeons_tui.games.dmd.story import scenes
from dungeons_tui.games.dmd.text.events import Note


@frozen
class Retire(Action):
    verb = Localized("retire", "уйти")
    title = _("Leave the adventure")
    explanation = _("The adventure goes into the hall of fame, and the party may begin another.")
    final = True

    def run(self, play: Play) -> None:
        scenes.finish(play, "retired")


class Ending(records.Ending):
    __slots__ = ()
    verbs: ClassVar[tuple[type[Action], ...]] = (Revisit,)

    def enter(self, play: Play) -> None:
        play.emit(Note(self.ending))


@frozen
class Victory(Ending):
    title = _("Victory")
    ending = "victory"


@frozen
class Retired(Ending):
    title = _("Retirement")
    ending = "retired"


@frozen
class Defeat(Ending):
    title = _("Defeat")
    ending = "defeat"
