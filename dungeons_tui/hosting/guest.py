"""Represents one person's connection to a table, and how fast they may talk."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable

from attrs import define, field

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.hosting.invites import WATCH, new_mark, person_in

MOST_MESSAGES, IN_SECONDS = 8, 10


def _new_person_id() -> str:
    return person_in(WATCH, new_mark())


@define(eq=False)
class ChatRateLimit:
    """Says whom the limits on talk apply to. It outlasts a connection, so rejoining lifts none."""

    author: str = field(factory=_new_person_id)
    _spoke: deque[float] = field(factory=lambda: deque(maxlen=MOST_MESSAGES))

    @property
    def lately(self) -> int:
        """Return how many remarks still count against the limit."""
        return sum(time.monotonic() - then < IN_SECONDS for then in self._spoke)

    def check(self) -> None:
        if self.lately == MOST_MESSAGES:
            raise RefusedError(
                _(
                    "Not so fast: at most {most} messages in {seconds} s.",
                    most=MOST_MESSAGES,
                    seconds=IN_SECONDS,
                )
            )

    def count(self) -> None:
        self._spoke.append(time.monotonic())


@define(eq=False)
class Guest:
    name: str  # of the seat
    notify: Callable[[], object]  # something has changed
    dismiss: Callable[[Text], object]  # and why
    remote: bool = True
    proposal: str = ""  # a new hero that waits for the GM
    answer: Text = ""  # why the GM did not take it
    # Those who share an invite are told apart only by their connections.
    stranger: str = field(factory=_new_person_id)
    speaker: ChatRateLimit = field(factory=ChatRateLimit)
