"""Worker processes for the lab's screen. They are started afresh and not forked, so they hold
none of the app's sockets or locks, and they end with it."""

from __future__ import annotations

import asyncio
import pickle
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import _
from dungeons_tui.simulation import lab_worker
from dungeons_tui.simulation.lab import Trial, TrialStats
from dungeons_tui.simulation.runner import cores

MOST_GUEST_LABS = 3

_BATCH_SECONDS = 0.15


class WorkerQuota:
    """How many workers may be busy at once. The labs that share one take turns."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self.turns = asyncio.Semaphore(workers)
        self.guest_labs = 0


def hosted_quota() -> WorkerQuota:
    """One core is left to the host."""
    return WorkerQuota(max(1, cores() - 1))


class LabPool:
    def __init__(
        self, trials: Sequence[Trial], runs: int, quota: WorkerQuota, *, guest: bool
    ) -> None:
        self.trials, self.runs = trials, runs
        self.stats = [TrialStats() for _trial in trials]
        self.processes: list[asyncio.subprocess.Process] = []
        self._quota, self._guest = quota, guest
        self._given = [0] * len(trials)
        self._sizes = [1] * len(trials)

    @property
    def done(self) -> int:
        return sum(found.tally.runs for found in self.stats)

    async def run(self, progressed: Callable[[], None]) -> None:
        """Cancelling it ends the workers."""
        quota = self._quota
        if self._guest and quota.guest_labs >= MOST_GUEST_LABS:
            raise RefusedError(_("The host's lab is busy. Try again when another has finished."))
        quota.guest_labs += self._guest
        try:
            async with asyncio.TaskGroup() as group:
                for _worker in range(1 if self._guest else min(quota.workers, self.runs)):
                    group.create_task(self._drive(progressed))
        except* (OSError, EOFError) as error:
            raise RefusedError(_("A worker of the lab has stopped.")) from error
        finally:
            quota.guest_labs -= self._guest

    def _next(self) -> tuple[int, range] | None:
        """From the trial that is furthest behind, so that they can be compared all along."""
        start = min(self._given)
        which = self._given.index(start)
        self._given[which] = min(self.runs, start + self._sizes[which])
        return (which, range(start, self._given[which])) if start < self.runs else None

    async def _drive(self, progressed: Callable[[], None]) -> None:
        # -P: a file in the working folder must not stand in for a module.
        command = (sys.executable, "-P", "-m", lab_worker.__name__)
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
        )
        self.processes.append(process)
        assert process.stdin and process.stdout
        try:
            process.stdin.write(pickle.dumps(self.trials))
            while batch := self._next():
                async with self._quota.turns:
                    began = time.monotonic()
                    process.stdin.write(pickle.dumps(batch))
                    length = await process.stdout.readexactly(lab_worker.LENGTH_BYTES)
                    answer = await process.stdout.readexactly(int.from_bytes(length))
                which, runs = batch
                self.stats[which].merge(pickle.loads(answer))
                quick = time.monotonic() - began < _BATCH_SECONDS
                self._sizes[which] = len(runs) * 2 if quick else max(1, len(runs) * 3 // 4)
                progressed()
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            process.stdin.close()
            await process.wait()
