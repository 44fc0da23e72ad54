"""Shows the lab at work: a progress bar, and charts that fill in as the games are played."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakKeyDictionary

from textual.app import ComposeResult
from textual.worker import WorkerError

from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.seat.hosted import HostedSession
from dungeons_tui.seat.local import Session
from dungeons_tui.simulation.lab import Trial
from dungeons_tui.simulation.lab_csv import as_csv
from dungeons_tui.simulation.lab_pool import LabPool, WorkerQuota, hosted_quota
from dungeons_tui.ui import keys
from dungeons_tui.ui.keys import EXPORT, Key
from dungeons_tui.ui.screens.history.chronicle import Transcript
from dungeons_tui.ui.screens.history.export_paths import ExportPaths
from dungeons_tui.ui.screens.lab import charts
from dungeons_tui.ui.toolkit.lines import Line, bar, cell_len, prose
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Pane, Panel, ScrollPane
from dungeons_tui.workers import cores

_BETWEEN_FRAMES = 0.4  # seconds

_QUOTAS: WeakKeyDictionary[HostedTable, WorkerQuota] = WeakKeyDictionary()


def _quota_for(session: Session | None) -> WorkerQuota:
    if isinstance(session, HostedSession):
        return _QUOTAS.setdefault(session.table, hosted_quota())
    return WorkerQuota(cores())


class Results(Page):
    KEYS = keys.RESULTS_SCREEN
    HEADING = _("Balance lab")
    ABOUT = _(
        "Each letter is one party played by one bot. A game that has ended keeps its last HP and "
        "gold in the means, and the charts over time go on until 19 games in 20 have ended."
    )

    def __init__(
        self, trials: Sequence[Trial], runs: int, subject: Text, session: Session | None
    ) -> None:
        super().__init__()
        guest = bool(session and session.remote)
        self.pool = LabPool(trials, runs, _quota_for(session), guest=guest)
        self.running = True
        self._subject, self._files = subject, ExportPaths(session)
        self._failure: Text = ""
        self._drawn = 0.0
        self._charts: tuple[object, list[Line]] = (None, [])
        self._reader = ScrollPane(self._paint, id="charts", classes="boxed")

    def body(self) -> ComposeResult:
        yield self.title_bar()
        yield (progress := Pane(self._progress, id="progress"))
        progress.styles.height = 1
        yield self._reader

    def on_mount(self) -> None:
        self._job = self.run_worker(self._work())

    async def on_unmount(self) -> None:
        await self._stop()

    async def _work(self) -> None:
        try:
            await self.pool.run(self._progressed)
        except DungeonsError as error:
            self._failure = error.text
        self.running = False
        self.redraw()

    async def _stop(self) -> None:
        self._job.cancel()
        with suppress(WorkerError):
            await self._job.wait()
        self.running = False

    def _progressed(self) -> None:
        if time.monotonic() - self._drawn > _BETWEEN_FRAMES:
            self._drawn = time.monotonic()
            self.redraw()

    @property
    def _results(self) -> charts.Results:
        """Return the results, which are empty until each trial has had a game."""
        results = list(zip(self.pool.trials, self.pool.stats, strict=True))
        return results if all(found.tally.runs for found in self.pool.stats) else []

    def titles(self) -> tuple[Text, Text]:
        trial = self.pool.trials[0]
        left = join((self.HEADING, trial.game.name, self._subject), " · ")
        return left, _("seed {seed}", seed=trial.experiment.seed)

    def _progress(self, width: int, _height: int) -> Panel:
        done, due = self.pool.done, self.pool.runs * len(self.pool.trials)
        state = _("Playing") if self.running else _("Finished") if done == due else _("Stopped")
        told = self.app.say(_("{state}: {done} of {due}", state=state, done=done, due=due))
        room = cell_len(told) + len(str(due)) - len(str(done))
        filled = bar(done, due, max(1, width - room - 4), "good" if done == due else "gold")
        return Panel([[(" ", "plain"), *filled, (f"  {told}", "strong")]])

    def _paint(self, width: int, height: int) -> Panel:
        say = self.app.say
        if self._charts[0] != (showing := (self.pool.done, width, height, say)):
            results = self._results
            self._charts = (showing, charts.charts(say, results, width, height) if results else [])
        return Panel(prose(say(self._failure), width, "bad") + self._charts[1], active=True)

    def footer_keys(self) -> Sequence[Key]:
        return self.KEYS if self.running else (keys.SCROLL, EXPORT, keys.BACK)

    def key_enabled(self, key: Key) -> bool:
        return bool(self._results) and not self.running if key is EXPORT else True

    def action_move(self, key: str) -> None:
        """Scroll the results. A page stops at the top of a chart, if it passes one."""
        reader, was = self._reader, self._reader.top
        reader.move(key)
        if key in ("pageup", "pagedown"):
            tops = [at for at, line in enumerate(self._charts[1]) if line and line[0][1] == "title"]
            passed = [at for at in tops if was < at <= reader.top + 1 or reader.top <= at < was]
            reader.top = max(passed, key=lambda at: abs(at - was), default=reader.top)

    async def action_export(self) -> None:
        if not self.key_enabled(EXPORT):
            return
        text = as_csv(self.app.say, self._results)
        if self._files.refusal:
            await self.open(Transcript("CSV", text.removeprefix("\ufeff").splitlines()))
        else:
            name = f"lab-{self.pool.trials[0].experiment.seed}"
            await self.open(self._files.ask(self, "CSV", name, ".csv", text))

    async def action_back(self) -> None:
        if self.running:
            await self._stop()
        else:
            self.close()
