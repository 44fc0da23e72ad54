"""Runs each case in a forked process, with a temporary folder of its own. POSIX only."""

from __future__ import annotations

import multiprocessing
import os
import shutil
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import NamedTuple

from dungeons_tui.games.registry import GAMES, load_game
from scripts.soak.parts import Case
from scripts.soak.sandbox import confine

STALL_SECONDS = 900  # by the clock; a case takes well under a minute


class Outcome(NamedTuple):
    case: Case
    seen: Counter[str]
    failure: str = ""


def _try(case: Case, folder: Path, answer: Connection) -> None:
    os.chdir(folder)
    os.environ.update(DUNGEONS_HOME=str(folder / "home"), HOME=str(folder), TMPDIR=str(folder))
    os.environ.update(LANGUAGE="en")
    os.environ.pop("NO_COLOR", None)
    os.fsync = lambda fd: None  # no case cuts the power, and it would be most of the time
    try:
        trial = case.part.trial()
        confine(folder)
        outcome = Outcome(case, trial(case.seed, case.count))
    except BaseException as error:
        outcome = Outcome(case, Counter(), "".join(traceback.format_exception(error, limit=-14)))
    answer.send(outcome)


class _Running:
    def __init__(self, case: Case) -> None:
        self.case, self.deadline = case, time.monotonic() + STALL_SECONDS
        self.folder = Path(tempfile.mkdtemp(prefix=f"soak-{case.part.name}-{case.seed}-")).resolve()
        forking = multiprocessing.get_context("fork")
        self.answer, its_end = forking.Pipe(duplex=False)
        self.process = forking.Process(target=_try, args=(case, self.folder, its_end))
        self.process.start()
        its_end.close()

    def finish(self) -> Outcome:
        outcome = Outcome(self.case, Counter(), f"It stalled for {STALL_SECONDS} s.\n")
        try:
            if self.answer.poll():
                outcome = self.answer.recv()
        except EOFError:
            self.process.join()
            outcome = outcome._replace(failure=f"It died with status {self.process.exitcode}.\n")
        self.stop()
        if outcome.failure:
            return outcome._replace(failure=f"{outcome.failure}Its files are in {self.folder}")
        shutil.rmtree(self.folder)
        return outcome

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.answer.close()


def outcomes(cases: Iterable[Case], jobs: int) -> Iterator[Outcome]:
    """Run the cases, and yield their outcomes in the order that they end."""
    waiting = list(cases)[::-1]
    for game in GAMES:  # once, and not in every process
        load_game(game)
    waiting[0].part.trial()
    running: list[_Running] = []
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                running.append(_Running(waiting.pop()))
            ready = wait([one.answer for one in running], timeout=5)
            for one in list(running):
                if one.answer in ready or time.monotonic() > one.deadline:
                    running.remove(one)
                    yield one.finish()
    finally:
        for one in running:
            one.stop()
