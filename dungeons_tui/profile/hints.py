"""Gives short hints for a first game, each once, at the moment when its rule first matters."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any

import tomli_w
from attrs import frozen

from dungeons_tui.content.files import FileError
from dungeons_tui.content.loader import load_content, read_record
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.state import View
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file


@frozen
class Hint:
    id: str
    when: tuple[str, ...]  # any one of: phase:KIND, question:KIND, event:KIND
    text: Localized
    seats: tuple[str, ...] = ("party", "player")


@frozen
class _Hints:
    hint: tuple[Hint, ...]


@frozen
class _Given:
    given: tuple[str, ...] = ()


@cache
def hints_of(game: str) -> tuple[Hint, ...]:
    """Return a game's hints, the most pressing first."""
    rules = load_game(game).rules
    return load_content(rules.info.folder, (rules.hints,), _Hints).hint if rules.hints else ()


def triggers(game: str, view: View[Any, Any], events: Iterable[Event]) -> set[str]:
    """Return what is happening, in the words of a hint's `when`."""
    topic = load_game(game).rules.event_topic
    told = (kind for event in events for kind in (event.kind, topic(event)))
    asked = (f"question:{question.kind}" for question in view.questions)
    phase = () if view.questions else (f"phase:{view.phase.kind}",)
    return {*phase, *asked, *(f"event:{kind}" for kind in told)}


def next_hint(
    game: str, view: View[Any, Any], events: Iterable[Event], given: set[str]
) -> Localized | None:
    """Return the hint that is due now, if any. It is added to those given."""
    now = triggers(game, view, events)
    for hint in () if view.phase.over else hints_of(game):
        key = f"{game}/{hint.id}"
        if key not in given and view.seat.role in hint.seats and now.intersection(hint.when):
            given.add(key)
            return hint.text
    return None


def read_given() -> set[str]:
    """Return the hints given so far. The worst that a lost file can do is to repeat some."""
    with suppress(FileError):
        return set(read_record(paths.config_folder() / "hints.toml", _Given).given)
    return set()


def write_given(given: set[str]) -> None:
    with suppress(FileError):
        if given != read_given():
            text = tomli_w.dumps({"given": sorted(given)})
            replace_file(paths.config_folder() / "hints.toml", text.encode())
