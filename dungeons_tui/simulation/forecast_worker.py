"""Makes a forecast inside a worker process."""

from __future__ import annotations

import pickle
from functools import lru_cache
from typing import Any, NamedTuple

from dungeons_tui.engine.ai.coach import Challenge
from dungeons_tui.engine.ai.forecast import AnyCoach, Forecast, exact, simulated
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.state import View


class Job(NamedTuple):
    """Asks for a forecast. It holds only what one seat knows: no state, seed or campaign."""

    rules: type[AnyGame]
    view: View[Any, Any]
    challenge: Challenge
    runs: range | None  # with none, the exact forecast is wanted
    most_branches: int = 0  # that the exact one may follow


@lru_cache(maxsize=4)
def _coach(rules: type[AnyGame], content: bytes) -> AnyCoach:
    return rules.around(pickle.loads(content)).coach


def answer(job: Job) -> Forecast | None:
    """Make a forecast. The view's content comes pickled, so that its coach can be cached."""
    coach = _coach(job.rules, job.view.content)
    view = evolve(job.view, content=coach.game.content)
    if job.runs is None:
        return exact(coach, view, job.challenge, job.most_branches)
    return simulated(coach, view, job.challenge, job.runs)
