"""The recap is a short "Previously…": the main events of the last evening, without the dice."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from dungeons_tui.campaign.evenings import MOST_TURNS
from dungeons_tui.campaign.turns import Turn
from dungeons_tui.content.language import Translator
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.grammar import AnyView
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import Text, _, fold, join

TITLE = _("Previously…")
MOST_LINES = 10
_IN_A_LINE = 3
_TURNS_IN_A_LINE = 30  # they are read each time that a campaign is opened
_LONGEST_LINE = 200
_FEWEST_LINES = 4  # an evening that has fewer has hardly begun, so the one before is told too
_CLOSING_LINES = 2  # always told: they say where the story stopped


def recalled(game: AnyGame, told: Iterable[Turn]) -> list[Event]:
    """Picks the events to tell, in their order. `told` is a seat's turns, the latest first."""
    rules, latest_first = game.rules.notebook(), list[Event]()
    for event in (one for turn in islice(told, MOST_TURNS) for one in reversed(turn.events)):
        if rules.begins_evening(event) and len(latest_first) >= _FEWEST_LINES:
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


def in_a_line(game: AnyGame, view: AnyView, told: Iterable[Turn]) -> Text:
    """Returns the latest turning points, which are short, for the end of a log."""
    weight = game.rules.notebook().weight
    events = (one for turn in islice(told, _TURNS_IN_A_LINE) for one in reversed(turn.events))
    main = list(islice((one for one in events if weight(one) > 1), _IN_A_LINE))[::-1]
    return join((TITLE, join((one.tell(view.content) for one in main), " · ")), " ") if main else ""


def matches(article: Article, words: Sequence[str], say: Translator) -> bool:
    """Says whether a page has all these folded words: as it is shown, or in its other title."""
    texts = (article.name.en, article.name.ru, *article.paragraphs)
    whole = fold(say(join(texts, " ")))
    return all(word in whole for word in words)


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
