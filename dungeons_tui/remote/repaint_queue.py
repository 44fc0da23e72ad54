"""Orders the repainting of seats after somebody's move."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextvars import Context

_HEAD_START = 0.002  # for the mover's own frame, which takes a few quick turns of the loop


class RepaintQueue:
    """Repaints one seat at each turn of the loop, so that nobody's key waits for all of them."""

    def __init__(self) -> None:
        self._waiting: dict[Callable[[], None], None] = {}

    def add(self, repaint: Callable[[], None]) -> None:
        if not self._waiting:
            loop = asyncio.get_running_loop()  # the head start counts from the end of this turn
            loop.call_soon(loop.call_later, _HEAD_START, self._next, context=Context())
        self._waiting[repaint] = None

    def _next(self) -> None:
        repaint = next(iter(self._waiting))
        del self._waiting[repaint]
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._next)
        repaint()
