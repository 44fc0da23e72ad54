"""What turns a game's table into its replay: other keys, another list, and a strip of time."""

from __future__ import annotations

from bisect import bisect_right
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.timer import Timer

from dungeons_tui.campaign.background import in_thread
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.history.timeline import Bookmark
from dungeons_tui.seat.local import CachedView
from dungeons_tui.seat.replay import ReplaySession
from dungeons_tui.storage import paths
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.history import keys as own
from dungeons_tui.ui.screens.history.export_paths import ExportPaths
from dungeons_tui.ui.screens.play.screen import PlayScreen
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick, SearchDialog
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Callback, Row, Rows, option_value
from dungeons_tui.ui.toolkit.pane import Panel

# Textual styles a screen by its first base that is a widget, and that has to be the game's table.
if TYPE_CHECKING:
    _OnATable = PlayScreen
else:
    _OnATable = object

KEYS = (
    own.ON, own.BACK_ONE, own.PLAY, own.REWIND, own.NEXT_BATTLE, own.LAST_BATTLE, own.NEXT_CHAPTER,
    own.LAST_CHAPTER, own.START, own.END, own.GO_TO, own.BRANCH, keys.BACK, keys.LOG, keys.SHEET,
    own.HERO, own.MOVE, keys.CHOOSE,
)  # fmt: skip
SPEEDS = (1, 2, 4, 8)  # steps a second

_TAKEN = {name for key in (*KEYS, *keys.EVERYWHERE) for name in key.keys}
_ABOUT = _(
    "The campaign as your seat saw it, step by step. Nothing here changes it. On the strip of "
    "time ◆ is this step, │ begins a trip or a chapter, and × is a battle."
)


class ReplayControls(_OnATable):
    def __init_subclass__(cls, **options: object) -> None:
        cls.KEYS, cls.HEADING, cls.ABOUT = KEYS, _("Replay"), _ABOUT
        super().__init_subclass__(**options)
        cls.KEYS = KEYS  # without those that every table is given

    def __init__(self, replay_session: ReplaySession, files: ExportPaths) -> None:
        super().__init__(replay_session)
        self.replay_session, self._files, self._timeline = (
            replay_session,
            files,
            replay_session.timeline,
        )
        self._pace, self._way = SPEEDS[0], 0
        self._ticker: Timer | None = None
        replay_session.selected = self.member.id

    def reset_modes(self) -> None:
        """Put away whatever the game's table has for making a move."""

    def _follow_the_game(self, before: CachedView | None) -> None:
        self.refresh_sides()
        self.reset_modes()

    def prepare(self) -> None:
        if self.replay_session.now is not self._seen:  # here, so that no hint is spent on the past
            self._seen = self.replay_session.now
            self._follow_the_game(None)
        super().prepare()
        self.menu.title, self.menu.preface, self.menu.active = self.HEADING, "", True
        self.menu.caption = f"{self.replay_session.step + 1}/{len(self._timeline.steps)}"

    def caption(self) -> Text:
        return ""

    def _header(self, width: int, _height: int) -> Panel:
        left, right = self.banner()
        return self.header(join((self.HEADING, left), " · "), right, width)

    def _rows(self) -> Rows:
        def keyed(
            key: keys.Key, label: Text, callback: Callback, refusal: Text | None = None
        ) -> Row:
            return Row(key, label, callback, refusal=refusal)

        def leap(key: keys.Key, kind: str, way: int) -> Row:
            return keyed(key, key.help, partial(self.action_leap, kind, way))

        pace = self.app.say(_("{number} a second", number=self._pace))
        return [
            keyed(own.PLAY, _("Pause") if self._way else _("Play through"), self.action_play),
            keyed(own.ON, own.ON.help, self.action_next_step),
            keyed(own.BACK_ONE, own.BACK_ONE.help, self.action_previous_step),
            keyed(own.GO_TO, _("Go to…"), self.action_go_to),
            keyed(own.BRANCH, _("Branch from here"), self.action_branch, self._files.refusal),
            Row("pace", _("Steps"), self._change_speed, option_value(pace)[1:2]),
            leap(own.NEXT_BATTLE, "battle", 1),
            leap(own.NEXT_CHAPTER, "chapter", 1),
            keyed(own.REWIND, _("Play backwards"), self.action_rewind),
            keyed(keys.BACK, _("Leave the replay"), self.close),
        ]

    def _strip(self, width: int) -> Line:
        last = max(1, len(self._timeline.steps) - 1)
        now = self.replay_session.step * (width - 1) // last
        cells = [("━", "gold") if x < now else ("┄", "frame") for x in range(width)]
        for kind, sign, tone in (("battle", "×", "bad"), ("chapter", "│", "plain")):
            marks = [mark.step for mark in self._timeline.bookmarks if mark.kind == kind]
            for step in marks if len(marks) * 2 < width else ():  # more would hide the strip
                cells[step * (width - 1) // last] = (sign, tone)
        cells[now] = ("◆", "title")
        return cells

    def _detail(self, width: int, height: int) -> Panel:
        say, marks = self.app.say, self._timeline.bookmarks
        begun = marks[: bisect_right(marks, self.replay_session.step, key=lambda mark: mark.step)]
        chapter = next((mark for mark in reversed(begun) if mark.kind == "chapter"), None)
        name = say(self._timeline.name(chapter) if chapter else own.START.help)
        asked = [
            question.prompt(self.replay_session.view)
            for question in self.replay_session.view.questions
        ]
        if not self._detail_pane.boxed:
            told = [("  ", "plain"), (say(join((name, *asked), " · ")), "quiet")]
            return Panel([[("  ", "plain"), *self._strip(width - 4)], told])
        lines = [self._strip(width), *prose(say(join(asked, " ")), width, "strong"), []]
        return Panel([*lines, *self.extra_lines(width)], name)

    def footer_keys(self) -> tuple[keys.Key, ...]:
        return KEYS

    def key_enabled(self, key: keys.Key) -> bool:
        return self._files.refusal is None if key is own.BRANCH else key in KEYS

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        taken = await super().intercept(event)
        return taken or not (isinstance(event, events.Key) and event.key in _TAKEN)

    # Moving in time.

    def _seek(self, step: int) -> None:
        try:
            self.replay_session.seek(step)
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
            was = self.replay_session.step
            self._seek(was + self._way)
            if self.replay_session.step in (was, 0, len(self._timeline.steps) - 1):
                self._run(0)
            self.redraw()

    def _change_speed(self) -> None:
        self._pace = SPEEDS[(SPEEDS.index(self._pace) + 1) % len(SPEEDS)]
        self._run(self._way)

    def action_play(self) -> None:
        if not self._way and self.replay_session.step == len(self._timeline.steps) - 1:
            self._seek(0)
        self._run(0 if self._way else 1)

    def action_rewind(self) -> None:
        self._run(0 if self._way else -1)

    def action_next_step(self) -> None:
        self._go(self.replay_session.step + 1)

    def action_previous_step(self) -> None:
        self._go(self.replay_session.step - 1)

    def action_leap(self, kind: str, way: int) -> None:
        """With none of that kind left, to the end."""
        steps = [mark.step for mark in self._timeline.bookmarks if mark.kind == kind][::way]
        end = len(self._timeline.steps) if way > 0 else 0
        self._go(next((step for step in steps if (step - self.replay_session.step) * way > 0), end))

    def _bookmark_row(self, mark: Bookmark) -> Row:
        label = join(("  ×" if mark.kind == "battle" else "", self._timeline.name(mark)), " ")
        step = [(str(mark.step + 1), "quiet")]
        return Row((mark.step, mark.at), label, partial(self._go, mark.step), step)

    async def action_go_to(self) -> None:
        rows = [
            Row("start", own.START.help, partial(self.action_leap, "", -1)),
            *await in_thread(lambda: [*map(self._bookmark_row, self._timeline.bookmarks)]),
            Row("end", own.END.help, partial(self.action_leap, "", 1)),
        ]
        await self.open(SearchDialog(_("Go to…"), rows))

    async def action_branch(self) -> None:
        async def accept(name: str) -> None:
            self._timeline.branch(self.replay_session.step, path := self._files.campaign(name))
            dialog.close()
            await self.open(Pick(title, [Row("close", _("Close"))], self._files.written(path)))

        self._run(0)
        title, number = _("Branch from here"), f" {self.replay_session.step + 1}"
        name = self.replay_session.title[: paths.MAX_NAME - len(number)] + number
        question = _("A name for the new campaign. This one stays as it is.")
        dialog = Ask(title, question, name, paths.MAX_NAME, accept)
        if refusal := self._files.refusal:
            self.flash(refusal)
        else:
            await self.open(dialog)

    async def action_choose(self) -> None:
        await PlayScreen.action_choose(self)

    async def action_back(self) -> None:
        self.close()
