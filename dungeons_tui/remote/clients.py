"""Holds what all the clients of one table share, however they connect."""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Coroutine
from contextlib import suppress
from contextvars import Context
from typing import Any

from dungeons_tui.engine.text import _
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.remote.connection_limits import Client, ConnectionLimiter
from dungeons_tui.remote.limits import Limits
from dungeons_tui.remote.repaint_queue import RepaintQueue

_LEAVERS_BETWEEN_COLLECTIONS = 4  # a closed app is a cycle, too old for Python to look at soon


class Clients:
    """Keeps track of a table's connections and their tasks, and ends them when it closes."""

    def __init__(self, table: HostedTable, limits: Limits) -> None:
        self.table, self.limits = table, limits
        self.limiter, self.repaint_queue = ConnectionLimiter(limits), RepaintQueue()
        self.closing = False
        self._logins: set[asyncio.Task[None]] = set()
        self._sessions: set[asyncio.Task[None]] = set()
        self._leavers = 0
        self._somebody_left = asyncio.Event()

    def start_login(self, login: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(login)
        self._logins.add(task)
        task.add_done_callback(self._logins.discard)

    def start_session(self, session: Coroutine[Any, Any, None]) -> None:
        # Textual finds the current app in context variables, so each starts with none.
        task = asyncio.create_task(session, context=Context())
        self._sessions.add(task)
        task.add_done_callback(self._session_ended, context=Context())

    def _session_ended(self, task: asyncio.Task[None]) -> None:
        self._sessions.discard(task)
        self._leavers += 1
        if self._leavers % _LEAVERS_BETWEEN_COLLECTIONS == 0 and not self.closing:
            gc.collect()
        self._somebody_left.set()

    def forget(self, client: Client) -> None:
        self.limiter.leave(client)
        self._somebody_left.set()

    async def close(self) -> None:
        """End every connection. The table closes first, so the seated are already leaving."""
        for clients in (self.limiter.arriving, self.limiter.seated):
            for client in clients.copy():
                client.refuse(_("The host has closed the table."))
            await self._until_empty()
        for task in (*self._sessions, *self._logins):
            task.cancel()

    async def _until_empty(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self.limits.parting_seconds):
                while self._sessions or self.limiter.seated or self.limiter.arriving:
                    self._somebody_left.clear()
                    await self._somebody_left.wait()
