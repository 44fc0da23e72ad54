"""Shows an offer as a row of a menu, and its figures in full below the list."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from dungeons_tui.content.language import Translator
from dungeons_tui.engine.figures import Figure
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.text import Text, _
from dungeons_tui.ui.toolkit.lines import Line, Span, bar, cell_len, left_and_right, wrap
from dungeons_tui.ui.toolkit.menu import Callback, Row

_LEGEND = _("† someone dies")
_BAR = 8


def odds_caption(offers: Iterable[Offer]) -> Text:
    """Explain the sign for a death, if a row of these offers has it."""
    return _LEGEND if any(offer.action.rolls and offer.deaths for offer in offers) else ""


def odds_columns(say: Translator, offer: Offer, *, worded: bool = True) -> Line:
    """Show the chance of a death, if there is one, and the figure that the choice turns on."""
    line: Line = [(f"†{say(one.value)}", one.tone) for one in offer.deaths[:1]]
    for one in offer.gains_and_costs[:1]:
        text = say(one.brief if worded else one.value)
        line.append((" " * bool(line) + text, "quiet" if one.chance == 0 else one.tone))
    return line


def offer_row(say: Translator, offer: Offer, choose: Callback, label: Text = "") -> Row:
    about = (lambda: offer.explanation) if offer.refusal is None else ""
    columns = partial(odds_columns, say, offer)
    return Row(
        offer.action, label or offer.label, choose, columns, about, offer.refusal, subject=offer
    )


def figures_of(row: Row) -> list[Figure]:
    allowed = isinstance(row.subject, Offer) and row.refusal is None
    return row.subject.figures if allowed else []


def with_figures(say: Translator, about: Span, row: Row, width: int, height: int) -> list[Line]:
    """Follow a row's text with as many whole figures as fit. Those that the row lacks go first."""
    figures = figures_of(row)
    in_the_row = [*row.subject.gains_and_costs[:1], *row.subject.deaths[:1]] if figures else []

    def lines(shown: list[Figure]) -> list[Line]:
        spans = [about]
        for at, one in enumerate(one for one in figures if one in shown):
            text = say(one.text)
            text = text if at else text[:1].upper() + text[1:]
            spans += [(" · " if at else " " * bool(about[0]), "quiet"), (text, one.tone)]
        return wrap(spans, width)

    shown: list[Figure] = []
    for one in sorted(figures, key=lambda one: one in in_the_row):
        if len(lines([*shown, one])) <= height:
            shown.append(one)
    return lines(shown)


def figure_table(say: Translator, row: Row, width: int) -> list[Line]:
    """List a row's figures one to a line, each chance with a bar if there is room for them."""
    figures, lines = figures_of(row), []
    barred = all(cell_len(say(one.name)) + _BAR + 6 <= width for one in figures)
    for one in figures:
        name, meter = say(one.name), []
        if barred and one.chance is not None:
            meter = bar(one.chance.numerator, one.chance.denominator, _BAR, one.tone)
        value = [*meter, (f"{say(one.value):>5}", one.tone)]
        lines.append(left_and_right([(name[:1].upper() + name[1:], "plain")], value, width))
    return lines
