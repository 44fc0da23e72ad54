"""Forecasts from a small pool of processes, which all the seats of this one share.

Work in a thread would slow every key, so the threads here only wait on pipes.
"""

from __future__ import annotations

import asyncio
import atexit
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeAlias

from dungeons_tui.engine.ai.coach import Challenge
from dungeons_tui.engine.ai.forecast import Forecast
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.state import View
from dungeons_tui.simulation import forecast_worker
from dungeons_tui.simulation.forecast_worker import Job
from dungeons_tui.simulation.runner import cores

MOST_WORKERS = 2
_BATCHES = 10  # short ones, so that seats take turns and a stale forecast soon stops

Answer: TypeAlias = "Future[Forecast | None]"


@per_record
def _pickled(content: object) -> bytes:
    return pickle.dumps(content)


class Pool:
    """A worker starts when it is first needed, and ends with this process however that ends."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._jobs: SimpleQueue[tuple[Job, Answer] | None] = SimpleQueue()
        self._threads = 0
        self._open: set[Answer] = set()
        self.workers: list[subprocess.Popen[bytes]] = []

    def submit(self, job: Job) -> Answer:
        """The answer is None if there is no exact one, or if the worker fails."""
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
                    forecast = _ask(worker, job)
                except (OSError, EOFError, ValueError, pickle.PickleError):
                    self._stop(worker)
                    worker = forecast = None
                answer.set_result(forecast)
            del task, job, answer  # or an idle thread would keep a closed table's view

    def _start(self) -> subprocess.Popen[bytes]:
        # In a session of its own it hears no Ctrl+C, and cannot touch the terminal.
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", forecast_worker.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.workers.append(worker)
        return worker

    def _stop(self, worker: subprocess.Popen[bytes] | None) -> None:
        with suppress(ValueError, OSError):
            if worker:
                self.workers.remove(worker)
                with worker:  # closes its pipes and waits for it
                    worker.kill()

    def close(self) -> None:
        for _thread in range(self._threads):
            self._jobs.put(None)
        self._threads = 0
        for worker in list(self.workers):
            self._stop(worker)


def _ask(worker: subprocess.Popen[bytes], job: Job) -> Forecast | None:
    assert worker.stdin is not None
    assert worker.stdout is not None
    sent = job._replace(view=evolve(job.view, content=_pickled(job.view.content)))
    worker.stdin.write(pickle.dumps(sent))
    worker.stdin.flush()
    forecast: Forecast | None = pickle.load(worker.stdout)
    return forecast


POOL = Pool(max(1, min(MOST_WORKERS, cores() - 1)))
atexit.register(POOL.close)


async def forecasts(
    game: AnyGame, view: View[Any, Any], pool: Pool = POOL
) -> AsyncIterator[list[tuple[Challenge, Forecast]]]:
    """Ever better figures. Only one batch is out at a time, so to stop reading is to cancel."""
    challenges, size = game.coach.challenges(view), game.coach.runs // _BATCHES
    known: list[Forecast | None] = [None] * len(challenges)

    def ask(challenge: Challenge, runs: range | None) -> asyncio.Future[Forecast | None]:
        return asyncio.wrap_future(pool.submit(Job(type(game), view, challenge, runs)))

    for at, challenge in enumerate(challenges):
        known[at] = await ask(challenge, None)
    for start in range(0, size * _BATCHES, size):
        for at, (challenge, so_far) in enumerate(zip(challenges, known, strict=True)):
            if so_far is None or so_far.runs:
                if (more := await ask(challenge, range(start, start + size))) is None:
                    return
                known[at] = so_far.with_more(more) if so_far else more
        figures = [
            (challenge, one) for challenge, one in zip(challenges, known, strict=True) if one
        ]
        yield figures
        if not any(one.runs for _challenge, one in figures):
            return
