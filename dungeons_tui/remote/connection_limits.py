"""Says who is connected, and whether there is room for one more."""

from __future__ import annotations

from collections import Counter
from typing import Protocol

from dungeons_tui.engine.text import Text, _
from dungeons_tui.hosting.invites import OPEN, WATCH
from dungeons_tui.remote.limits import Limits, RateLimiter

_ADDRESSES_KEPT = 1024


class Client(Protocol):
    """Defines what the limiter needs of a connection."""

    address: str

    @property
    def seat(self) -> str: ...

    def refuse(self, why: Text) -> None: ...


class ConnectionLimiter:
    """Counts the connections of one table, over every transport, against its limits."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.arriving: list[Client] = []  # the oldest first
        self.seated: list[Client] = []
        self._failures: dict[str, RateLimiter] = {}

    def arrive(self, client: Client) -> None:
        """Admit a connection. If there are too many, the oldest from the busiest address goes."""
        self.arriving.append(client)
        [(address, count)] = Counter(one.address for one in self.arriving).most_common(1)
        limits = self._limits
        if count > limits.arriving_from_one_address or len(self.arriving) > limits.arriving:
            oldest = next(one for one in self.arriving if one.address == address)
            self.arriving.remove(oldest)
            oldest.refuse(_("Too many are joining at once. Try again."))

    def seat(self, client: Client, seat: str) -> Text | None:
        """Seat a client, or return why not. Only the shared seats need a limit."""
        if seat in (WATCH, OPEN) and (refusal := self._no_room(client.address, seat)):
            return refusal
        self.leave(client)
        self.seated.append(client)
        return None

    def _no_room(self, address: str, seat: str) -> Text | None:
        limits = self._limits
        alike = sum(one.seat == seat for one in self.seated)
        if seat == WATCH and alike >= limits.watchers:
            return _("No room: the limit for watchers is {most}.", most=limits.watchers)
        if seat == OPEN and alike >= limits.newcomers:
            return _("No room: the limit for newcomers is {most}.", most=limits.newcomers)
        if len(self.seated) >= limits.seated:
            return _("No room: the limit for this table is {most}.", most=limits.seated)
        most = limits.seated_from_one_address
        if sum(one.address == address for one in self.seated) >= most:
            return _("No room: the limit for one address is {most}.", most=most)
        return None

    def leave(self, client: Client) -> None:
        for clients in (self.arriving, self.seated):
            if client in clients:
                clients.remove(client)

    def may_fail(self, address: str) -> bool:
        """Count a failed login, and return whether the address is within its limit.

        A right token is never counted: behind a tunnel, friends share a stranger's address.
        """
        most = self._limits.failures_a_minute
        allowance = self._failures.pop(address, None) or RateLimiter(most, most / 60)
        self._failures[address] = allowance
        if len(self._failures) > _ADDRESSES_KEPT:
            del self._failures[next(iter(self._failures))]
        return allowance.take()
