"""Defines the word to type for the chance to win what lies ahead."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.seat.local import CachedView, Session
from dungeons_tui.simulation.forecast_text import forecast_texts

LONGEST_WAIT = 5.0  # seconds, after which the next figure is told, however rough

_NOTHING = _("There is nothing to forecast now.")


class ForecastCommand:
    def __init__(self, session: Session, tell: Callable[..., None]) -> None:
        self._session, self._tell = session, tell
        self._task: asyncio.Task[None] | None = None

    def commands(self) -> list[tuple[Localized, Text, Callable[[str], None]]]:
        about = _("The chance to win what lies ahead, and to lose a hero")
        return [(Localized("forecast", "прогноз"), about, self._begin)]

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    def _begin(self, _rest: str) -> None:
        """Wait for the answer, except at a hosted table, where that would hold everybody up."""
        now = self._session.now
        if not now.game.coach.challenges(now.view):
            raise RefusedError(_NOTHING)
        self.cancel()
        if self._session.hosted:
            self._task = asyncio.create_task(self._forecast(now))
        else:
            asyncio.run(self._forecast(now))

    async def _forecast(self, now: CachedView) -> None:
        from dungeons_tui.simulation.forecast_pool import forecasts  # slow to import

        told: list[Text] = [_NOTHING]
        began = time.monotonic()
        async for figures in forecasts(now.game, now.view):
            if self._session.view.world != now.view.world:
                self._tell(_("The game moved on before the forecast was ready."))
                return
            told = [forecast_texts(*pair, now.game.coach.loss)[0] for pair in figures]
            if time.monotonic() - began > LONGEST_WAIT:
                break
        self._tell(*told)
