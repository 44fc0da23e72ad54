"""Defines the words to type for the story of a finished run, and for playing again."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from dungeons_tui.campaign.background import in_thread
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.seat.finished_run import FinishedRun
from dungeons_tui.seat.local import Session

if TYPE_CHECKING:
    from dungeons_tui.engine.grammar import AnyView

_STORY, _AGAIN = Localized("story", "итоги"), Localized("again", "снова")
_DEEPER = Localized("deeper", "глубже")


class EndingCommands:
    def __init__(self, session: Session, tell: Callable[..., None], language: str) -> None:
        self._session, self._tell, self._language = session, tell, language
        self._told: AnyView | None = None
        self._reading: asyncio.Task[None] | None = None
        self.rematch: Campaign | None = None  # to be played next

    def commands(self) -> list[tuple[Localized, Text, Callable[[str], None]]]:
        if not self._session.view.phase.over:
            return []
        story = (_STORY, _("The story of the run"), lambda _rest: self._tell_the_story())
        if self._session.hosted:
            return [story]
        again = (_AGAIN, _("Again with the same party"), lambda _rest: self._begin(-1))
        deeper = (_DEEPER, _("After a victory: the next depth"), lambda _rest: self._begin(-2))
        return (
            [story, again, deeper] if self._session.game.party.options().depths else [story, again]
        )

    def greet(self) -> None:
        """Tell the story once as the ending is reached. At a table each seat asks for it."""
        if self._session.hosted:
            self._tell(_("Type /{command} for the story of the run.", command=_STORY))
        elif self._told is not self._session.view:
            self._told = self._session.view
            self._tell_the_story()

    def _tell_the_story(self) -> None:
        run = FinishedRun(self._session)
        if not self._session.hosted:
            words = (_AGAIN, _DEEPER)
            ways = zip(words, reversed(run.read().rematches), strict=False)
            self._tell(
                *run.lines(), *(join(("/", word, ": ", one.label), "") for word, one in ways)
            )
        elif self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._tell_when_read(run))

    async def _tell_when_read(self, run: FinishedRun) -> None:
        self._tell(*(await in_thread(run.read)).lines())

    def _begin(self, place: int) -> None:
        """Begin a rematch. `place` is among the rematches, of which the same depth comes last."""
        run = FinishedRun(self._session).read()
        if len(run.rematches) < -place:
            raise RefusedError(_("This run does not lead on to that."))
        self.rematch = run.begin(run.rematches[place], self._language)
