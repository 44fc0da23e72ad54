"""Runs the trials of the lab's screen in worker processes, which a hosted table rations."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import _
from dungeons_tui.simulation.lab import Trial, TrialStats, run_trial
from dungeons_tui.workers import Worker, WorkerError, cores

MOST_GUEST_LABS = 3

_BATCH_SECONDS = 0.15
_NICENESS = 10  # keys come first

Batch = tuple[int, range]  # the index of a trial, and the runs to play


class WorkerQuota:
    """Limits how many workers may be busy at once. The labs that share one take turns."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self.turns = asyncio.Semaphore(workers)
        self.guest_labs = 0


def hosted_quota() -> WorkerQuota:
    """Make the quota of a hosted table, which leaves one core to the host."""
    return WorkerQuota(max(1, cores() - 1))


class LabPool:
    """Plays one lab's trials in batches, and gathers their statistics as they come."""

    def __init__(
        self, trials: Sequence[Trial], runs: int, quota: WorkerQuota, *, guest: bool
    ) -> None:
        self.trials, self.runs = trials, runs
        self.stats = [TrialStats() for _trial in trials]
        self.workers: list[Worker[Batch, TrialStats]] = []
        self._quota, self._guest = quota, guest
        self._given = [0] * len(trials)
        self._sizes = [1] * len(trials)

    @property
    def done(self) -> int:
        return sum(found.tally.runs for found in self.stats)

    async def run(self, progressed: Callable[[], None]) -> None:
        """Play all the runs, calling `progressed` after each batch. Cancelling ends the workers."""
        quota = self._quota
        if self._guest and quota.guest_labs >= MOST_GUEST_LABS:
            raise RefusedError(_("The host's lab is busy. Try again when another has finished."))
        quota.guest_labs += self._guest
        try:
            async with asyncio.TaskGroup() as group:
                for _worker in range(1 if self._guest else min(quota.workers, self.runs)):
                    group.create_task(self._keep_a_worker_busy(progressed))
        except* WorkerError as error:
            raise RefusedError(_("A worker of the lab has stopped.")) from error
        finally:
            quota.guest_labs -= self._guest

    def _next_batch(self) -> Batch | None:
        """Take runs from the trial that is furthest behind, so that all stay comparable."""
        start = min(self._given)
        which = self._given.index(start)
        self._given[which] = min(self.runs, start + self._sizes[which])
        return (which, range(start, self._given[which])) if start < self.runs else None

    async def _keep_a_worker_busy(self, progressed: Callable[[], None]) -> None:
        async with Worker(partial(_run_batch, self.trials), niceness=_NICENESS) as worker:
            self.workers.append(worker)
            while batch := self._next_batch():
                async with self._quota.turns:
                    began = time.monotonic()
                    stats = await worker.call_async(batch)
                which, runs = batch
                self.stats[which].merge(stats)
                quick = time.monotonic() - began < _BATCH_SECONDS
                self._sizes[which] = len(runs) * 2 if quick else max(1, len(runs) * 3 // 4)
                progressed()


def _run_batch(trials: Sequence[Trial], batch: Batch) -> TrialStats:
    which, runs = batch
    return run_trial(trials[which], runs)
