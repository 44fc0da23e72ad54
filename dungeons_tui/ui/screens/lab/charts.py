"""Shows the lab's charts. Each trial has a letter, so none of them needs colour."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from math import ceil
from operator import itemgetter
from typing import TypeAlias

from dungeons_tui.content.language import Translator
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.simulation.lab import Trial, TrialStats
from dungeons_tui.ui.toolkit.lines import Line, Span, cell_len, clip, heading, prose, side_by_side

Results: TypeAlias = Sequence[tuple[Trial, TrialStats]]

LETTERS = "ABCDEFGH"
TO_ASCII = str.maketrans("█▒─│╭╮╰╯┤└┬·…–", "#=-|+++++++..-")

_TONES = ("gold", "magic", "good", "bad", "wood", "water", "moss", "plain")
_TWO_COLUMNS = 130
_MOST_PLACES = 6
_BETWEEN_LETTERS = 16


def charts(say: Translator, results: Results, width: int, height: int = 0) -> list[Line]:
    """Draw the four charts: one below another, or two by two where there is room."""
    if width < _TWO_COLUMNS:
        width = min(width, 100)
        hp, gold = _over_time(say, results, width, 13)
        return [*wins(say, results, width), [], *_falls(say, results, width), [], *hp, [], *gold]
    half = (width - 4) // 2
    above = side_by_side(wins(say, results, half), _falls(say, results, half), half + 4)
    rows = min(33, max(9, (height - len(above) - 6) // 4 * 4 + 1))
    hp, gold = _over_time(say, results, half, rows)
    return [*above, [], *side_by_side(hp, gold, half + 4)]


def letter(at: int) -> Span:
    return LETTERS[at], _TONES[at]


def _percent(share: float) -> str:
    """Format a share, never as 0% or 100% if it is merely near them."""
    return f"{min(max(share, 0.001), 0.999) if 0 < share < 1 else share:.1%}"


def wins(say: Translator, results: Results, width: int) -> list[Line]:
    lines = [heading(say(_("Win rate")), width, say(_("▒ its 95% interval")))]
    parties = [say(trial.party.name) for trial, _found in results]
    bots = max(len(trial.experiment.bot) for trial, _found in results)
    widest = min(max(map(cell_len, parties)), (width - 20) // 2 - bots - 1)
    column = widest + 1 + bots
    room = width - column - 24 - any(f.tally.wins == f.tally.runs for _trial, f in results)
    for at, (trial, found) in enumerate(results):
        low, high = found.tally.interval
        sure = min(room - 1, round(low * room))
        maybe = max(1, round(high * room) - sure)
        bounds = "–".join(_percent(bound)[:-1] for bound in (round(low, 9), round(high, 9)))
        lines.append(
            [
                letter(at),
                (f" {clip(parties[at], widest)} ", "plain"),
                (f"{trial.experiment.bot:{bots}} ", "quiet"),
                ("█" * sure + "▒" * maybe, _TONES[at]),
                ("·" * (room - sure - maybe), "frame"),
                (f"{_percent(found.tally.rate):>8}", "strong"),
                (f"  {bounds}", "quiet"),
            ]
        )
    scale = "0" + "50".center(room - 5) + "100%"
    lines.append([(" " * (column + 3) + scale, "quiet")])
    return lines + prose(say(_verdict(results)), width, "plain")


def _verdict(results: Results) -> Text:
    if len(results) == 1:
        return ""
    tallies = [found.tally for _trial, found in results]
    best = max(range(len(tallies)), key=lambda at: tallies[at].rate)
    close = [
        LETTERS[n] for n, t in enumerate(tallies) if t.interval[1] >= tallies[best].interval[0]
    ]
    if len(close) == 1:
        return _("{letter} wins most often, by more than the margin.", letter=LETTERS[best])
    return _("Too close to call: the intervals of {letters} overlap.", letters=join(close))


def _falls(say: Translator, results: Results, width: int) -> list[Line]:
    """Draw a row for each place and a column for each trial, all to one scale."""
    game, metrics = results[0][0].game, results[0][0].game.rules.lab_metrics()
    title = _("Who is knocked out") if results[0][0].encounter else metrics.DEATHS_TITLE
    lines = [heading(say(title), width, say(_("in 100 games")))]
    rates = [{p: 100 * n / f.tally.runs for p, n in f.falls.items()} for _trial, f in results]
    totals: Counter[str] = Counter()
    for rate in rates:
        totals.update(rate)
    if not totals:
        return [*lines, [(say(_("Nobody fell.")), "good")]]
    places = sorted(totals, key=lambda place: (-totals[place], place))
    groups: list[tuple[Text, list[str]]] = [
        (metrics.place_name(game.content, place), [place]) for place in places
    ]
    if len(groups) > _MOST_PLACES + 1:
        groups[_MOST_PLACES:] = [(_("All the rest"), places[_MOST_PLACES:])]
    rows = [(say(name), [sum(r.get(p, 0) for p in of) for r in rates]) for name, of in groups]
    most = max(value for _name, values in rows for value in values)
    label = min(max(cell_len(name) for name, _values in rows), 24, width - 6 * len(results))
    column = (width - label) // len(results)
    room = max(0, column - 7)
    if len(results) > 1:
        letters = ((f"{LETTERS[at]:>6}".ljust(column), _TONES[at]) for at in range(len(results)))
        lines.append([(" " * label, "plain"), *letters])
    for name, values in rows:
        line: Line = [(clip(name, label), "plain")]
        for at, value in enumerate(values):
            figure = f"{value:.{int(value < 100)}f}" if value else "·"
            line.append((f"{figure:>6}", "plain" if value else "frame"))
            line.append(
                (f" {'█' * ceil(value / most * room)}".ljust(column)[: column - 6], _TONES[at])
            )
        lines.append(line)
    return lines


def _over_time(say: Translator, results: Results, width: int, rows: int) -> list[list[Line]]:
    last = max(1, *(found.length for _trial, found in results))
    clock = say(results[0][0].game.rules.lab_metrics().CLOCK)
    hp = [found.mean_hp(last) for _trial, found in results]
    gold = [found.mean_gold(last) for _trial, found in results]
    top = _round_up(max(map(max, gold)) / 4) * 4
    mean = say(_("mean of all games"))
    return [
        [
            heading(say(_("The party's HP")), width, mean),
            *_plot(hp, 1, "{:.0%}".format, clock, width, rows),
        ],
        [
            heading(say(_("The party's gold")), width, mean),
            *_plot(gold, top, "{:.0f}".format, clock, width, rows),
        ],
    ]


def _round_up(value: float) -> int:
    """Round up to a number that reads well on an axis."""
    steps = (step * 10**power for power in range(12) for step in (1, 2, 3, 4, 5))
    return next((step for step in steps if step >= value), ceil(value))


def _plot(
    series: list[list[float]],
    top: float,
    shown: Callable[[float], str],
    clock: str,
    width: int,
    rows: int,
) -> list[Line]:
    margin = max(4, len(shown(top)))
    columns, last = width - margin - 3 - len(series), len(series[0]) - 1
    cells: list[list[Span]] = [[(" ", "plain")] * columns for _row in range(rows)]
    paths = [
        [
            round(_between(values, x * last / (columns - 1)) / top * (rows - 1))
            for x in range(columns)
        ]
        for values in series
    ]
    for at, path in enumerate(paths):
        _trace(cells, path, _TONES[at])
    for at, path in enumerate(paths if len(paths) > 1 else ()):
        for x in range(4 + 2 * at, columns - 3, _BETWEEN_LETTERS):
            cells[path[x]][x] = letter(at)
        cells[path[-1]].append(letter(at))
    lines: list[Line] = []
    for y in reversed(range(rows)):
        marked = y % ((rows - 1) // 4) == 0
        label = shown(top * y / (rows - 1)) if marked else ""
        runs = groupby(cells[y], key=itemgetter(1))
        drawn = [("".join([sign for sign, _tone in run]), tone) for tone, run in runs]
        lines.append([(f"{label:>{margin}} ", "quiet"), ("┤" if marked else "│", "frame"), *drawn])
    axis, numbers = ["─"] * columns, ""
    for tick in range(0, last + 1, _round_up(last * 7 / columns)):
        x = round(tick * (columns - 1) / last)
        axis[x], numbers = "┬", numbers.ljust(x - (len(str(tick)) - 1) // 2) + str(tick)
    indent = " " * (margin + 1)
    return [
        *lines,
        [(f"{indent}└{''.join(axis)}", "frame")],
        [(f"{indent} {numbers}", "quiet")],
        [(indent + clock.center(columns).rstrip(), "quiet")],
    ]


def _between(values: list[float], at: float) -> float:
    before = min(int(at), len(values) - 2)
    return values[before] + (values[before + 1] - values[before]) * (at - before)


def _trace(cells: list[list[Span]], path: list[int], tone: str) -> None:
    for x, (was, y) in enumerate(zip([path[0], *path], path, strict=False)):
        for between in range(min(was, y) + 1, max(was, y)):
            cells[between][x] = ("│", tone)
        cells[was][x] = ("╯" if y > was else "╮", tone)
        cells[y][x] = ("─" if y == was else "╭" if y > was else "╰", tone)
