"""Defines how much of the host one client may use. docs/hosting.md states every figure."""

from __future__ import annotations

import time

from attrs import frozen

KIB = 1024


@frozen
class Limits:
    """Holds the figures that every connection is held to. Tests make them smaller."""

    # Those with a seat of their own are let in whatever these four say.
    seated: int = 64
    seated_from_one_address: int = 48
    watchers: int = 32
    newcomers: int = 8

    arriving: int = 64  # connected, but not at the table yet
    arriving_from_one_address: int = 48
    login_seconds: float = 60  # enough to compare a fingerprint and type a passphrase
    keys_tried: int = 10
    failures_a_minute: int = 10

    keys_at_once: int = 500
    keys_a_second: int = 60
    paste: int = 4500  # the longest narration, with its verb
    paste_seconds: float = 2
    input_at_once: int = 64 * KIB
    input_a_second: int = 8 * KIB
    traffic_at_once: int = 160 * KIB
    traffic_a_second: int = 16 * KIB
    columns: int = 300
    rows: int = 100

    keepalive_seconds: float = 15
    keepalives_missed: int = 3
    stall_seconds: float = 120
    parting_seconds: float = 2


class RateLimiter:
    """Allows so much at once, and then so much a second."""

    def __init__(self, at_once: float, a_second: float) -> None:
        self._most, self._rate = at_once, a_second
        self._left, self._when = at_once, time.monotonic()

    def take(self, amount: float = 1) -> bool:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._when) * self._rate)
        self._when = now
        if amount > self._left:
            return False
        self._left -= amount
        return True
