"""Replays a campaign of any game, step by step."""

from __future__ import annotations

from bisect import bisect_right
from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.timer import Timer

from dungeons_tui.campaign.background import in_thread
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.text import Text, _, join, n_
from dungeons_tui.history.timeline import Bookmark
from dungeons_tui.seat.local import CachedView
from dungeons_tui.seat.replay import ReplaySession
from dungeons_tui.storage import paths
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.game_screens import GameScreens
from dungeons_tui.ui.screens.history import keys as own
from dungeons_tui.ui.screens.history.export_paths import ExportPaths
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.full_log import FullLog
from dungeons_tui.ui.screens.play.game_view import GameView
from dungeons_tui.ui.screens.play.news_log import NewsLog
from dungeons_tui.ui.screens.play.sheet import Sheet
from dungeons_tui.ui.screens.play.table import Table
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick, SearchDialog
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Menu, Row, Rows, option_value
from dungeons_tui.ui.toolkit.pane import Pane, Panel

SPEEDS = (1, 2, 4, 8)  # steps a second


class Replay(CampaignPage):
    """Replays any game. It holds that game's view, and has keys and a list of its own."""

    KEYS = own.REPLAY_SCREEN
    HEADING = _("Replay")
    ABOUT = _(
        "The campaign as your seat saw it, step by step. Nothing here changes it. On the strip of "
        "time ◆ is this step, │ begins a trip or a chapter, and × is a battle."
    )

    def __init__(
        self, session: ReplaySession, screens: GameScreens[Any], files: ExportPaths
    ) -> None:
        super().__init__(session)
        self.session: ReplaySession = session
        self._files, self._timeline = files, session.timeline
        self._pace, self._way = SPEEDS[0], 0
        self._ticker: Timer | None = None
        self._seen: CachedView | None = None
        self._step = session.step  # at which it was seen
        session.selected = self.member.id
        self.menu: Menu = Menu(self.rows, id="menu")
        self.menu.title = self.HEADING
        self.game_view: GameView = screens.view(self, self.menu)
        self._detail_pane = Pane(self._detail, id="detail", classes="boxed-if-tall")
        log = NewsLog(session, self.game_view.playback)
        self._table = Table(self.game_view, screens.styles, self._detail_pane, log)

    def body(self) -> ComposeResult:
        yield self.title_bar()
        yield self._table

    def prepare(self) -> None:
        self._table.follow_the_language()
        if self.session.now is not self._seen:
            self._seen = self.session.now
            self._table.key_pressed()  # each step takes the place of the last, at any speed
            self._table.follow_the_game()
            if self.session.step != self._step + 1:  # the picture would start from another scene
                self.game_view.playback.finish()
            self._step = self.session.step
        self.update_classes(self.game_view.css_classes())
        self.menu.sync()
        self.menu.caption = f"{self.session.step + 1}/{len(self._timeline.steps)}"

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        self._table.key_pressed()
        return await super().intercept(event)

    def titles(self) -> tuple[Text, Text]:
        left, right = self.game_view.banner()
        return join((self.HEADING, left), " · "), right

    def rows(self) -> Rows:
        def leap(key: keys.Key, kind: str, way: int) -> Row:
            return Row(key, key.help, partial(self.action_leap, kind, way))

        pace = self.app.say(n_("{n} step a second", "{n} steps a second", self._pace))
        return [
            Row(own.PLAY, _("Pause") if self._way else _("Play through"), self.action_play),
            Row(own.ON, own.ON.help, self.action_next_step),
            Row(own.BACK_ONE, own.BACK_ONE.help, self.action_previous_step),
            Row(own.GO_TO, _("Go to…"), self.action_target),
            Row(
                own.BRANCH, _("Branch from here"), self.action_save_as, refusal=self._files.refusal
            ),
            Row("pace", _("Speed"), self._change_speed, option_value(pace)[1:2]),
            leap(own.NEXT_BATTLE, "battle", 1),
            leap(own.NEXT_CHAPTER, "chapter", 1),
            Row(own.REWIND, _("Play backwards"), self.action_rewind),
            Row(keys.BACK, _("Leave the replay"), self.close),
        ]

    def _strip(self, width: int) -> Line:
        last = max(1, len(self._timeline.steps) - 1)
        now = self.session.step * (width - 1) // last
        cells = [("━", "gold") if x < now else ("┄", "frame") for x in range(width)]
        for kind, sign, tone in (("battle", "×", "bad"), ("chapter", "│", "plain")):
            marks = [mark.step for mark in self._timeline.bookmarks if mark.kind == kind]
            for step in marks if len(marks) * 2 < width else ():  # more would hide the strip
                cells[step * (width - 1) // last] = (sign, tone)
        cells[now] = ("◆", "title")
        return cells

    def _detail(self, width: int, height: int) -> Panel:
        say, marks = self.app.say, self._timeline.bookmarks
        begun = marks[: bisect_right(marks, self.session.step, key=lambda mark: mark.step)]
        chapter = next((mark for mark in reversed(begun) if mark.kind == "chapter"), None)
        name = say(self._timeline.name(chapter) if chapter else own.START.help)
        asked = [question.prompt(self.session.view) for question in self.session.view.questions]
        if not self._detail_pane.boxed:
            told = [("  ", "plain"), (say(join((name, *asked), " · ")), "quiet")]
            return Panel([[("  ", "plain"), *self._strip(width - 4)], told])
        lines = [self._strip(width), *prose(say(join(asked, " ")), width, "strong"), []]
        return Panel([*lines, *self.game_view.extra_lines(width)], name)

    def key_enabled(self, key: keys.Key) -> bool:
        return key is not own.BRANCH or self._files.refusal is None

    # Moving in time.

    def _seek(self, step: int) -> None:
        try:
            self.session.seek(step)
        except DungeonsError as error:
            self.flash(error.text)

    def _go(self, step: int) -> None:
        self._run(0)
        self._seek(step)

    def _run(self, way: int) -> None:
        if self._ticker:
            self._ticker.stop()
        self._way = way
        self._ticker = self.set_interval(1 / self._pace, self._tick) if way else None

    def _tick(self) -> None:
        if self.app.screen is self:  # it waits behind a dialog
            was = self.session.step
            self._seek(was + self._way)
            if self.session.step in (was, 0, len(self._timeline.steps) - 1):
                self._run(0)
            self.redraw()

    def _change_speed(self) -> None:
        self._pace = SPEEDS[(SPEEDS.index(self._pace) + 1) % len(SPEEDS)]
        self._run(self._way)

    def action_play(self) -> None:
        if not self._way and self.session.step == len(self._timeline.steps) - 1:
            self._seek(0)
        self._run(0 if self._way else 1)

    def action_rewind(self) -> None:
        self._run(0 if self._way else -1)

    def action_next_step(self) -> None:
        self._go(self.session.step + 1)

    def action_previous_step(self) -> None:
        self._go(self.session.step - 1)

    def action_leap(self, kind: str, way: int) -> None:
        """Go to the next bookmark of this kind, or with none left to the end."""
        steps = [mark.step for mark in self._timeline.bookmarks if mark.kind == kind][::way]
        end = len(self._timeline.steps) if way > 0 else 0
        self._go(next((step for step in steps if (step - self.session.step) * way > 0), end))

    def _bookmark_row(self, mark: Bookmark) -> Row:
        label = join(("  ×" if mark.kind == "battle" else "", self._timeline.name(mark)), " ")
        step = [(str(mark.step + 1), "quiet")]
        return Row((mark.step, mark.at), label, partial(self._go, mark.step), step)

    async def action_target(self) -> None:
        rows = [
            Row("start", own.START.help, partial(self.action_leap, "", -1)),
            *await in_thread(lambda: [*map(self._bookmark_row, self._timeline.bookmarks)]),
            Row("end", own.END.help, partial(self.action_leap, "", 1)),
        ]
        await self.open(SearchDialog(_("Go to…"), rows))

    async def action_save_as(self) -> None:
        async def accept(name: str) -> None:
            path = self._files.campaign(name)
            await in_thread(partial(self._timeline.branch, self.session.step, path))
            dialog.close()
            await self.open(Pick(title, [Row("close", _("Close"))], self._files.written(path)))

        self._run(0)
        title, number = _("Branch from here"), f" {self.session.step + 1}"
        name = self.session.title[: paths.MAX_NAME - len(number)] + number
        question = _("A name for the new campaign. This one stays as it is.")
        dialog = Ask(title, question, name, paths.MAX_NAME, accept)
        if refusal := self._files.refusal:
            self.flash(refusal)
        else:
            await self.open(dialog)

    async def action_sheet(self) -> None:
        await self.open(Sheet(self.session, self.game_view.sheet))

    async def action_log(self) -> None:
        await self.open(FullLog(self.session))
