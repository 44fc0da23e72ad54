"""The screen that a game is played on: a picture, the tracker, the choices and the log."""

from __future__ import annotations

from collections.abc import Hashable
from fractions import Fraction

from textual.app import ComposeResult
from textual.containers import Container

from dungeons_tui.engine.odds import Odds, percent
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.play import Die, DieWanted
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.ui import keys
from dungeons_tui.ui.ink import Line, prose, wrap
from dungeons_tui.ui.offers import ODDS_CAPTION, odds_shown
from dungeons_tui.ui.screens.commands import CommandLine, Palette
from dungeons_tui.ui.screens.dialogs import Pick
from dungeons_tui.ui.screens.records import FullLog, Sheet
from dungeons_tui.ui.screens.rulebook import Rulebook
from dungeons_tui.ui.screens.seated import Seated
from dungeons_tui.ui.screens.settings import Settings
from dungeons_tui.ui.sitting import Moment, Sitting
from dungeons_tui.ui.widgets.log import Log
from dungeons_tui.ui.widgets.menu import Deed, Menu, Row, Rows
from dungeons_tui.ui.widgets.pane import Pane, Panel
from dungeons_tui.ui.widgets.tracker import Tracker

FIRST_KEYS = (
    keys.CHOOSE,
    keys.MOVE,
    keys.NEXT_HERO,
    keys.PREVIOUS_HERO,
    keys.DIGIT,
    keys.MENU,
    keys.UNDO,
    keys.REDO,
)
LAST_KEYS = (keys.SHEET, keys.LOG, keys.RULEBOOK, keys.COMMAND, keys.PALETTE, keys.SAVE_AS)


class Table(Seated):
    """A game subclasses it and fills in the methods of the first group."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.menu: Menu = Menu(self._rows, id="menu")
        self._listed: tuple[Hashable, Rows] = (None, ())
        self._seen: Moment | None = None
        self._detail_pane = Pane(self._detail, id="detail", classes="boxed-if-tall")

    def banner(self) -> tuple[Text, Text]:
        """The left and right ends of the top line."""
        return self.sitting.title, ""

    def picture(self, width: int, height: int) -> list[Line]:
        return []

    def choices(self) -> Rows:
        return [self.row(offer, offer.title) for offer in self.sitting.now.offers]

    def moved_on(self, before: Moment | None) -> None:
        """The game has changed: put the selection and the cursor where the player needs them."""

    def grades(self, odds: Odds) -> list[tuple[Text, Fraction]]:
        """The chance of each result, where there is more to tell than success and failure."""
        return []

    def sheet(self, width: int, height: int) -> list[Line]:
        return []

    def aside(self, width: int) -> list[Line]:
        """More about the situation, for a screen with room."""
        return []

    def topic(self) -> str:
        """The rulebook's article on what is going on."""
        return ""

    def body(self) -> ComposeResult:
        yield Pane(lambda width, _height: self.header(*self.banner(), width), id="header")
        with Container(id="table"):
            yield Pane(lambda width, height: Panel(self.picture(width, height)), id="picture")
            yield Tracker(self.sides, lambda: self.member.id)
            yield self.menu
            yield self._detail_pane
            yield Log(self.sitting)

    def _rows(self) -> Rows:
        showing = (self.sitting.now, self.member.id)
        if self._listed[0] != showing:
            self._listed = (showing, self.choices())
        return self._listed[1]

    def prepare(self) -> None:
        now, view = self.sitting.now, self.sitting.view
        if now is not self._seen:
            before, self._seen = self._seen, now
            self.moved_on(before)
        self.menu.sync()
        self.menu.title = view.phase.title
        self.menu.preface = join((question.prompt(view) for question in view.questions), " ")
        offers = (row.subject for row in self.menu.choices if isinstance(row.subject, Offer))
        self.menu.caption = ODDS_CAPTION if any(o.action.rolls and o.odds for o in offers) else ""

    def _detail(self, width: int, height: int) -> Panel:
        row, say = self.menu.current, self.app.say
        if row is None:
            return Panel([])
        chances = [] if row.refusal is not None else self._chances(row)
        about = (say(row.about), "plain") if row.refusal is None else (say(row.refusal), "bad")
        if not self._detail_pane.boxed:
            told = (" " if about[0] else "") + " · ".join(chances)
            return Panel(
                [[("  ", "plain"), *line] for line in wrap([about, (told, "gold")], width - 3)]
            )
        lines = prose(about[0], width, about[1]) + [[(chance, "gold")] for chance in chances]
        return Panel([*lines, [], *self.aside(width)], say(row.label))

    def _chances(self, row: Row) -> list[str]:
        odds = odds_shown(row.subject) if isinstance(row.subject, Offer) else None
        grades = self.grades(odds) if odds else []
        return [f"{percent(chance)} {self.app.say(name)}" for name, chance in grades]

    async def action_digit(self, key: str) -> None:
        if any(isinstance(question, DieWanted) for question in self.sitting.view.questions):
            await self.take(self.sitting.now.offer(Die(int(key))))
        elif int(key) <= len(self.members):
            self.sitting.selected = self.members[int(key) - 1].id

    async def action_sheet(self) -> None:
        await self.open(Sheet(self.sitting, self.sheet))

    async def action_log(self) -> None:
        await self.open(FullLog(self.sitting))

    async def action_rulebook(self) -> None:
        await self.open(Rulebook(self.sitting.game, self.topic()))

    async def action_command(self) -> None:
        await self.open(CommandLine(self))

    async def action_palette(self) -> None:
        await self.open(Palette(self, self._menu_rows()))

    async def action_back(self) -> None:
        rows = [Row("resume", _("Back to the game")), *self._menu_rows()]
        await self.open(Pick(self.sitting.title, rows, caption=_("all is saved")))

    def _menu_rows(self) -> list[Row]:
        def keyed(key: keys.Key, label: Text, deed: Deed, refusal: Text | None = None) -> Row:
            return Row(key, label, deed, [(key.shown, "quiet")], refusal=refusal)

        return [
            keyed(keys.UNDO, _("Undo"), self.action_undo, self.sitting.undo_refusal()),
            keyed(keys.REDO, _("Redo"), self.action_redo, self.sitting.redo_refusal()),
            keyed(keys.SHEET, _("Hero sheet"), self.action_sheet),
            keyed(keys.LOG, _("Full log"), self.action_log),
            keyed(keys.RULEBOOK, _("Rulebook"), self.action_rulebook),
            keyed(keys.COMMAND, _("Command line"), self.action_command),
            keyed(keys.PALETTE, _("What can be done now"), self.action_palette),
            keyed(keys.SAVE_AS, _("Save as"), self.action_save_as),
            Row("settings", _("Settings"), lambda: self.open(Settings())),
            keyed(keys.HELP, _("Help"), self.action_help),
            Row("title", _("Title screen"), self.app.leave_table),
            keyed(keys.QUIT, _("Quit"), self.action_quit),
        ]
