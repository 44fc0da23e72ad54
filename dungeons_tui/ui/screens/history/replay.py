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
from dungeons_tui.history.timeline import Landmark
from dungeons_tui.seat.local import Moment
from dungeons_tui.seat.replay import Past
from dungeons_tui.storage import paths
from dungeons_tui.ui.screens.history import keys as own
from dungeons_tui.ui.screens.history.export_paths import Files
from dungeons_tui.ui.screens.play.screen import Table
from dungeons_tui.ui.toolkit import keys
from dungeons_tui.ui.toolkit.dialogs import Ask, Finder, Pick
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Deed, Row, Rows, dial
from dungeons_tui.ui.toolkit.pane import Panel

# Textual styles a screen by its first base that is a widget, and that has to be the game's table.
if TYPE_CHECKING:
    _OnATable = Table
else:
    _OnATable = object

KEYS = (
    own.ON, own.BACK_ONE, own.PLAY, own.REWIND, own.NEXT_BATTLE, own.LAST_BATTLE, own.NEXT_CHAPTER,
    own.LAST_CHAPTER, own.START, own.END, own.GO_TO, own.BRANCH, keys.BACK, keys.LOG, keys.SHEET,
    own.HERO, own.MOVE, keys.CHOOSE,
)  # fmt: skip
PACES = (1, 2, 4, 8)  # steps a second

_TAKEN = {name for key in (*KEYS, *keys.EVERYWHERE) for name in key.keys}
_ABOUT = _(
    "The campaign as your seat saw it, step by step. Nothing here changes it. On the strip of "
    "time ◆ is this step, │ begins a trip or a chapter, and × is a battle."
)


class Replaying(_OnATable):
    def __init_subclass__(cls, **options: object) -> None:
        cls.KEYS, cls.HEADING, cls.ABOUT = KEYS, _("Replay"), _ABOUT
        super().__init_subclass__(**options)
        cls.KEYS = KEYS  # without those that every table is given

    def __init__(self, past: Past, files: Files) -> None:
        super().__init__(past)
        self.past, self._files, self._timeline = past, files, past.timeline
        self._pace, self._way = PACES[0], 0
        self._ticker: Timer | None = None
        past.selected = self.member.id

    def at_rest(self) -> None:
        """Put away whatever the game's table has for making a move."""

    def _follow_the_game(self, before: Moment | None) -> None:
        self.refresh_sides()
        self.at_rest()

    def prepare(self) -> None:
        if self.past.now is not self._seen:  # here, so that no hint is spent on the past
            self._seen = self.past.now
            self._follow_the_game(None)
        super().prepare()
        self.menu.title, self.menu.preface, self.menu.active = self.HEADING, "", True
        self.menu.caption = f"{self.past.step + 1}/{len(self._timeline.steps)}"

    def caption(self) -> Text:
        return ""

    def _header(self, width: int, _height: int) -> Panel:
        left, right = self.banner()
        return self.header(join((self.HEADING, left), " · "), right, width)

    def _rows(self) -> Rows:
        def keyed(key: keys.Key, label: Text, deed: Deed, refusal: Text | None = None) -> Row:
            return Row(key, label, deed, refusal=refusal)

        def leap(key: keys.Key, kind: str, way: int) -> Row:
            return keyed(key, key.help, partial(self.action_leap, kind, way))

        pace = self.app.say(_("{number} a second", number=self._pace))
        return [
            keyed(own.PLAY, _("Pause") if self._way else _("Play through"), self.action_play),
            keyed(own.ON, own.ON.help, self.action_next_step),
            keyed(own.BACK_ONE, own.BACK_ONE.help, self.action_previous_step),
            keyed(own.GO_TO, _("Go to…"), self.action_go_to),
            keyed(own.BRANCH, _("Branch from here"), self.action_branch, self._files.refusal),
            Row("pace", _("Steps"), self._quicken, dial(pace)[1:2]),
            leap(own.NEXT_BATTLE, "battle", 1),
            leap(own.NEXT_CHAPTER, "chapter", 1),
            keyed(own.REWIND, _("Play backwards"), self.action_rewind),
            keyed(keys.BACK, _("Leave the replay"), self.close),
        ]

    def _strip(self, width: int) -> Line:
        last = max(1, len(self._timeline.steps) - 1)
        now = self.past.step * (width - 1) // last
        cells = [("━", "gold") if x < now else ("┄", "frame") for x in range(width)]
        for kind, sign, tone in (("battle", "×", "bad"), ("chapter", "│", "plain")):
            marks = [mark.step for mark in self._timeline.landmarks if mark.kind == kind]
            for step in marks if len(marks) * 2 < width else ():  # more would hide the strip
                cells[step * (width - 1) // last] = (sign, tone)
        cells[now] = ("◆", "title")
        return cells

    def _detail(self, width: int, height: int) -> Panel:
        say, marks = self.app.say, self._timeline.landmarks
        begun = marks[: bisect_right(marks, self.past.step, key=lambda mark: mark.step)]
        chapter = next((mark for mark in reversed(begun) if mark.kind == "chapter"), None)
        name = say(self._timeline.name(chapter) if chapter else own.START.help)
        asked = [question.prompt(self.past.view) for question in self.past.view.questions]
        if not self._detail_pane.boxed:
            told = [("  ", "plain"), (say(join((name, *asked), " · ")), "quiet")]
            return Panel([[("  ", "plain"), *self._strip(width - 4)], told])
        lines = [self._strip(width), *prose(say(join(asked, " ")), width, "strong"), []]
        return Panel([*lines, *self.aside(width)], name)

    def footer_keys(self) -> tuple[keys.Key, ...]:
        return KEYS

    def works(self, key: keys.Key) -> bool:
        return self._files.refusal is None if key is own.BRANCH else key in KEYS

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        taken = await super().intercept(event)
        return taken or not (isinstance(event, events.Key) and event.key in _TAKEN)

    # Moving in time.

    def _turn_to(self, step: int) -> None:
        try:
            self.past.turn_to(step)
        except DungeonsError as error:
            self.flash(error.text)

    def _go(self, step: int) -> None:
        self._run(0)
        self._turn_to(step)

    def _run(self, way: int) -> None:
        if self._ticker:
            self._ticker.stop()
        self._way = way
        self._ticker = self.set_interval(1 / self._pace, self._tick) if way else None

    def _tick(self) -> None:
        if self.app.screen is self:  # it waits behind a dialog
            was = self.past.step
            self._turn_to(was + self._way)
            if self.past.step in (was, 0, len(self._timeline.steps) - 1):
                self._run(0)
            self.redraw()

    def _quicken(self) -> None:
        self._pace = PACES[(PACES.index(self._pace) + 1) % len(PACES)]
        self._run(self._way)

    def action_play(self) -> None:
        if not self._way and self.past.step == len(self._timeline.steps) - 1:
            self._turn_to(0)
        self._run(0 if self._way else 1)

    def action_rewind(self) -> None:
        self._run(0 if self._way else -1)

    def action_next_step(self) -> None:
        self._go(self.past.step + 1)

    def action_previous_step(self) -> None:
        self._go(self.past.step - 1)

    def action_leap(self, kind: str, way: int) -> None:
        """With none of that kind left, to the end."""
        steps = [mark.step for mark in self._timeline.landmarks if mark.kind == kind][::way]
        end = len(self._timeline.steps) if way > 0 else 0
        self._go(next((step for step in steps if (step - self.past.step) * way > 0), end))

    def _landmark_row(self, mark: Landmark) -> Row:
        label = join(("  ×" if mark.kind == "battle" else "", self._timeline.name(mark)), " ")
        step = [(str(mark.step + 1), "quiet")]
        return Row((mark.step, mark.at), label, partial(self._go, mark.step), step)

    async def action_go_to(self) -> None:
        rows = [
            Row("start", own.START.help, partial(self.action_leap, "", -1)),
            *await in_thread(lambda: [*map(self._landmark_row, self._timeline.landmarks)]),
            Row("end", own.END.help, partial(self.action_leap, "", 1)),
        ]
        await self.open(Finder(_("Go to…"), rows))

    async def action_branch(self) -> None:
        async def accept(name: str) -> None:
            self._timeline.branch(self.past.step, path := self._files.campaign(name))
            dialog.close()
            await self.open(Pick(title, [Row("close", _("Close"))], self._files.written(path)))

        self._run(0)
        title, number = _("Branch from here"), f" {self.past.step + 1}"
        name = self.past.title[: paths.MAX_NAME - len(number)] + number
        question = _("A name for the new campaign. This one stays as it is.")
        dialog = Ask(title, question, name, paths.MAX_NAME, accept)
        if refusal := self._files.refusal:
            self.flash(refusal)
        else:
            await self.open(dialog)

    async def action_choose(self) -> None:
        await Table.action_choose(self)

    async def action_back(self) -> None:
        self.close()
