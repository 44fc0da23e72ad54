"""Holds the part of a connection that is the same for every transport: its seat and its limits."""

from __future__ import annotations

import asyncio
import logging
from abc import ABC, abstractmethod
from typing import Protocol

from dungeons_tui.engine.text import Text, _
from dungeons_tui.remote.clients import Clients
from dungeons_tui.remote.limits import KIB, RateLimiter
from dungeons_tui.remote.listener import unmapped

NO_SUCH_INVITE = _("This invite is not valid. Ask the GM for your line.")

_log = logging.getLogger(__name__)


class OpenSession(Protocol):
    """Defines what a connection needs of the session that it carries."""

    @property
    def seat(self) -> str: ...

    def pause_writing(self) -> None: ...

    def resume_writing(self) -> None: ...


class Connection(ABC):
    """Holds one client to the table's limits, from its first byte until it leaves."""

    def __init__(self, clients: Clients) -> None:
        self.clients, self.limits = clients, clients.limits
        self.address = ""
        self.session: OpenSession | None = None
        self._seat = ""
        self._gone = False
        self._traffic = RateLimiter(self.limits.traffic_at_once, self.limits.traffic_a_second)
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def __str__(self) -> str:
        return f"{self.seat or 'A visitor'} at {self.address}"

    @property
    @abstractmethod
    def token(self) -> str:
        """Return the token that the client has presented."""

    @abstractmethod
    def refuse(self, why: Text) -> None:
        """Close the connection, and say why if the client can still be told."""

    @property
    def seat(self) -> str:
        """Return the name of the client's seat. A newcomer's changes when the GM admits them."""
        return (self.session and self.session.seat) or self._seat

    def arrive(self, address: str) -> None:
        """Count the connection among those that are logging in, and start its clock."""
        self.address = unmapped(address)
        seconds = self.limits.login_seconds
        late = _("Joining took more than {seconds} s. Try again.", seconds=round(seconds))
        self._refuse_in("login", seconds, late)
        self.clients.limiter.arrive(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._gone = True
        for timer in self._timers.values():
            timer.cancel()
        if self._seat:
            _log.info("%s has left%s.", self, f" ({type(exc).__name__})" if exc else "")
        self.clients.forget(self)

    def count_traffic(self, data: bytes) -> bool:
        """Return whether these bytes are within the limit. If not, the client is refused."""
        if self._traffic.take(len(data)):
            return True
        most = self.limits.traffic_at_once // KIB
        self.refuse(_("Too much traffic: the limit is {most} KiB at once.", most=most))
        return False

    def pause_writing(self) -> None:
        self._refuse_in("stall", self.limits.stall_seconds, "")
        if self.session:
            self.session.pause_writing()

    def resume_writing(self) -> None:
        if timer := self._timers.get("stall"):
            timer.cancel()
        if self.session:
            self.session.resume_writing()

    def fail_login(self, why: Text) -> None:
        if self.clients.limiter.may_fail(self.address):
            _log.warning("%s failed to log in.", self)
        else:
            why = _("Too many failed logins from your address. Only a valid invite is let in.")
        self.refuse(why)

    def invited_to(self) -> str | None:
        """Return the seat that the token opens now. An invite may be withdrawn after the login."""
        return None if self.clients.closing else self.clients.table.seat_for(self.token)

    def take_seat(self) -> Text | None:
        """Count the client among the seated, or return why it cannot sit down."""
        if (seat := self.invited_to()) is None:
            return NO_SUCH_INVITE
        if refusal := self.clients.limiter.seat(self, seat):
            return refusal
        self._seat = seat
        self._timers["login"].cancel()
        _log.info("%s has joined.", self)
        return None

    def close_politely(self) -> None:
        """Give the client a moment to close the connection, as it will unless it is frozen."""
        if "part" not in self._timers:
            self._refuse_in("part", self.limits.parting_seconds, "")

    def _refuse_in(self, name: str, seconds: float, why: Text) -> None:
        if not self._gone:
            self._timers[name] = asyncio.get_running_loop().call_later(seconds, self.refuse, why)
