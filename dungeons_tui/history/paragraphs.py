"""Gathers events into the paragraphs of a log."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from dungeons_tui.engine.records import Event
from dungeons_tui.engine.text import Text, join


def paragraphs(events: Iterable[Event]) -> list[list[Event]]:
    told: list[list[Event]] = []
    for event in events:
        if told and (event.continues or told[-1][-1].leads):
            told[-1].append(event)
        else:
            told.append([event])
    return told


def told_together(events: Iterable[Event], content: Any) -> Text:
    return join((event.tell(content) for event in events), " ")
