"""The three ways in which a campaign ends."""

from __future__ import annotations

from typing import ClassVar, Literal

from attrs import frozen

from dungeons_tui.engine.records import Phase
from dungeons_tui.engine.text import _
from dungeons_tui.games.delve.events import Note
from dungeons_tui.games.delve.model import Play
from dungeons_tui.games.delve.rewards import score


class Ending(Phase):
    __slots__ = ()
    over = True
    ending: ClassVar[Literal["victory", "retired", "defeat"]]

    def enter(self, play: Play) -> None:
        play.emit(Note(self.ending, number=score(play.content, play.world)))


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
