"""This is a session in a replay, which can look at any past state and take no action."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from dungeons_tui.campaign.background import in_thread
from dungeons_tui.campaign.campaign import Campaign, Turn
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import Seat, View
from dungeons_tui.engine.text import Text, _
from dungeons_tui.history.timeline import Timeline
from dungeons_tui.seat.local import CachedView, Session

READ_ONLY = _("This is a replay: nothing can be changed.")


async def timeline_of(campaign: Campaign, seat: Seat, *, whispers: bool = True) -> Timeline:
    timeline = await in_thread(Timeline(campaign, seat, whispers=whispers).loaded)
    if not timeline.steps:
        raise RefusedError(_("This campaign has no journal, so its past is lost."))
    return timeline


async def past_of(campaign: Campaign, seat: Seat) -> ReplaySession:
    """Return a replay at its first step."""
    past = ReplaySession(await timeline_of(campaign, seat))
    # Its log is indexed from the end, so reaching the first step passes every entry.
    await in_thread(lambda: (next(past.history(), None), next(past.told(), None)))
    return past


class ReplaySession(Session):
    def __init__(self, timeline: Timeline) -> None:
        self.timeline, self.step = timeline, 0
        super().__init__(timeline.seek(0), timeline.seat)

    def seek(self, step: int) -> None:
        step = max(0, min(step, len(self.timeline.steps) - 1))
        if step != self.step:
            self.timeline.seek(step)
            self.step = step
            self._changed()

    def _changed(self, *notices: Text) -> None:
        seat = self.timeline.seat_in(self._campaign.state)
        self.now = CachedView(self.game, self._campaign.view(seat))

    def history(self) -> Iterator[Turn]:
        """Yield the turns up to this step.

        Turns that show this seat nothing are left out, or the log would betray them.
        """
        step = self.timeline.numbers[self.timeline.steps[self.step]]
        return (turn for turn in super().history() if turn.number <= step)

    def _take(self, action: Action, seen: View[Any, Any]) -> None:
        raise RefusedError(READ_ONLY)

    def undo_refusal(self) -> Text:
        return READ_ONLY

    def redo_refusal(self) -> Text:
        return READ_ONLY

    def _undo(self, afresh: bool) -> str:
        raise RefusedError(READ_ONLY)

    def _redo(self) -> str:
        raise RefusedError(READ_ONLY)
