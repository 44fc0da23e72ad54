"""Gets forecasts from a small pool of processes, which all the seats of this one share.

Work in a thread would slow every key, so the threads here only wait on pipes.
"""

from __future__ import annotations

import asyncio
import atexit
from collections.abc import AsyncIterator, Awaitable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeAlias

from dungeons_tui.engine.ai.coach import Challenge
from dungeons_tui.engine.ai.forecast import MOST_BRANCHES, Forecast
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.state import View
from dungeons_tui.simulation import forecast_worker
from dungeons_tui.simulation.forecast_worker import Job
from dungeons_tui.workers import Worker, WorkerError, cores, pickled

MOST_WORKERS = 2
_NICENESS = 19  # the lowest priority: nobody asked for a forecast
_FEW_BRANCHES = 500  # of the first try at an exact forecast, which holds up the first figure

Answer: TypeAlias = "Future[Forecast | None]"


_pickled = per_record(pickled)


class Pool:
    """Shares forecasts out to workers, which start when first needed and end with this process."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._jobs: SimpleQueue[tuple[Job, Answer] | None] = SimpleQueue()
        self._threads = 0
        self._open: set[Answer] = set()
        self.workers: list[Worker[Job, Forecast | None]] = []

    def submit(self, job: Job) -> Answer:
        """Queue a job. Its answer is None if there is no exact one, or if the worker fails."""
        answer: Answer = Future()
        self._open.add(answer)
        answer.add_done_callback(self._open.discard)
        if self._threads < min(self._size, len(self._open)):
            self._threads += 1
            Thread(target=self._serve_jobs, name="forecasts", daemon=True).start()
        self._jobs.put((job, answer))
        return answer

    def _serve_jobs(self) -> None:
        worker = None
        while task := self._jobs.get():
            job, answer = task
            if answer.set_running_or_notify_cancel():
                try:
                    worker = worker or self._start()
                    forecast = worker.call(_with_pickled_content(job))
                except (WorkerError, DungeonsError):
                    self._stop(worker)
                    worker = forecast = None
                answer.set_result(forecast)
            del task, job, answer  # or an idle thread would keep a closed table's view

    def _start(self) -> Worker[Job, Forecast | None]:
        worker = Worker(forecast_worker.answer, niceness=_NICENESS)
        self.workers.append(worker)
        return worker

    def _stop(self, worker: Worker[Job, Forecast | None] | None) -> None:
        with suppress(ValueError):  # another thread has stopped it
            if worker:
                self.workers.remove(worker)
                worker.stop()

    def close(self) -> None:
        for _thread in range(self._threads):
            self._jobs.put(None)
        self._threads = 0
        for worker in list(self.workers):
            self._stop(worker)


def _with_pickled_content(job: Job) -> Job:
    return job._replace(view=evolve(job.view, content=_pickled(job.view.content)))


POOL = Pool(max(1, min(MOST_WORKERS, cores() - 1)))
atexit.register(POOL.close)


async def forecasts(
    game: AnyGame, view: View[Any, Any], pool: Pool = POOL, challenges: Sequence[Challenge] = ()
) -> AsyncIterator[list[tuple[Challenge, Forecast]]]:
    """Yield ever better forecasts of these challenges, or of the coach's own.

    Only one short job is out at a time, so seats take turns, and to stop reading is to cancel.
    """
    challenges, coach = challenges or game.coach.challenges(view), game.coach

    def ask(
        challenge: Challenge, runs: range | None, branches: int = 0
    ) -> Awaitable[Forecast | None]:
        return asyncio.wrap_future(pool.submit(Job(type(game), view, challenge, runs, branches)))

    known = [await ask(challenge, None, _FEW_BRANCHES) for challenge in challenges]
    inexact = [at for at, forecast in enumerate(known) if forecast is None]

    def figures() -> list[tuple[Challenge, Forecast]]:
        return [(challenge, one) for challenge, one in zip(challenges, known, strict=True) if one]

    for start in range(0, coach.runs if inexact else 0, coach.batch):
        for at in inexact:
            if (more := await ask(challenges[at], range(start, start + coach.batch))) is None:
                return
            known[at] = so_far.with_more(more) if (so_far := known[at]) else more
        yield figures()
    for at in inexact:  # this may take seconds, and mostly fails
        known[at] = await ask(challenges[at], None, MOST_BRANCHES) or known[at]
    yield figures()
