"""The recap is a short "Previously…": the main events of the last evening, without the dice."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from dungeons_tui.campaign.turns import Turn
from dungeons_tui.content.language import Translator
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.grammar import AnyView
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import Text, _, join

TITLE = _("Previously…")
MOST_LINES = 10
_LONGEST_LINE = 200
_MOST_TURNS = 600  # read back, so that a long evening makes no campaign slow to open
_CLOSING_LINES = 2  # always told: they say where the story stopped


def recalled(game: AnyGame, told: Iterable[Turn]) -> list[Event]:
    """Picks the events to tell, in their order. `told` is a seat's turns, the latest first."""
    rules, latest_first = game.rules.notebook(), list[Event]()
    for event in (one for turn in islice(told, _MOST_TURNS) for one in reversed(turn.events)):
        if rules.begins_evening(event) and latest_first:
            break
        if rules.weight(event):
            latest_first.append(event)
    events = list(dict.fromkeys(latest_first))
    others = sorted(events[_CLOSING_LINES:], key=rules.weight, reverse=True)
    kept = {*events[:_CLOSING_LINES], *others[: MOST_LINES - _CLOSING_LINES]}
    return [event for event in reversed(events) if event in kept]


def shortened(event: Event, view: AnyView, say: Translator) -> str:
    text = " ".join(say(event.tell(view.content)).split())
    return textwrap.wrap(text, _LONGEST_LINE, max_lines=1, placeholder="…")[0] if text else ""


def previously(game: AnyGame, view: AnyView, told: Iterable[Turn], say: Translator) -> list[Text]:
    """Returns the recap with its title, or nothing if there is nothing to recall."""
    lines = [shortened(event, view, say) for event in recalled(game, told)]
    return [TITLE, *(f"- {line}" for line in lines)] if lines else []


def section_lines(
    sections: Iterable[tuple[Text, Sequence[Article]]], *, whole: bool = True
) -> Iterator[Text]:
    """Tells sections of a notebook as lines: with their pages whole, or as a list of titles."""
    for title, articles in sections:
        if articles:
            yield join((title, ":"), "")
        for one in articles:
            yield join((f"{one.id}." if one.id else "-", one.name), " ")
            yield from one.paragraphs if whole else ()
