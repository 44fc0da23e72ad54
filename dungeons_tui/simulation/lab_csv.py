"""Writes the lab's figures as CSV, one figure a row, for a spreadsheet to pivot."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator, Sequence

from dungeons_tui.content.language import Translator
from dungeons_tui.simulation.lab import Trial, TrialStats

COLUMNS = ("party", "bot", "measure", "at", "value")


def _escape_formula(name: str) -> str:
    """Put a quote before a name that a spreadsheet would take for a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name


def _rows(say: Translator, trial: Trial, found: TrialStats) -> Iterator[tuple[str, object, object]]:
    tally, last = found.tally, max(found.ends)
    yield "seed", "", trial.experiment.seed
    yield "runs", "", tally.runs
    yield "wins", "", tally.wins
    for name, share in zip(("", "_low", "_high"), (tally.rate, *tally.interval), strict=True):
        yield f"win_rate{name}", "", round(share, 6)
    for place, count in sorted(found.falls.items()):
        where = trial.game.rules.lab_metrics().place_name(trial.game.content, place)
        yield "falls", _escape_formula(say(where)), count
    for measure, means in (("hp", found.mean_hp(last)), ("gold", found.mean_gold(last))):
        yield from ((measure, tick, round(mean, 4)) for tick, mean in enumerate(means))


def as_csv(say: Translator, results: Sequence[tuple[Trial, TrialStats]]) -> str:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(COLUMNS)
    for trial, found in results:
        who = (_escape_formula(say(trial.party.name)), trial.experiment.bot)
        writer.writerows((*who, *figure) for figure in _rows(say, trial, found))
    return "\ufeff" + text.getvalue()  # without this mark Excel does not read UTF-8
