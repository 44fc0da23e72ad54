"""Shows all of the notebook that this seat may read, searched as one types."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial

from textual import events

from dungeons_tui.engine.text import Text, _, fold, join
from dungeons_tui.games.dmd.model.notebook import Page
from dungeons_tui.games.dmd.text import notebook
from dungeons_tui.history import recap
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.dmd.creature_info import party_figures
from dungeons_tui.ui.games.dmd.map.side_view import centred, side_view
from dungeons_tui.ui.games.dmd.notebook.writing import NotebookDialogs
from dungeons_tui.ui.portraits import line_up
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.previously import recap_lines
from dungeons_tui.ui.screens.reading_browser import ReadingBrowser
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.field import Field
from dungeons_tui.ui.toolkit.keys import Key
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel

_READABLE = 96
_MARKS: dict[str, Line] = {"done": [("✓", "good")], "failed": [("✗", "bad")], "open": []}
_SWITCH = Key("switch", ("tab", "shift+tab"), "Tab", keys.SWITCH.help, keys.SWITCH.hint)
_RECAP = "recap"


class Notebook(ReadingBrowser):
    KEYS = (keys.CHOOSE, _SWITCH, keys.MOVE, keys.BACK)
    RUNS_ON = True
    HEADING = _("Notebook")
    ABOUT = _(
        "The campaign's quests, handouts, people and places, with your own notes. Type to search. "
        "A row with + adds a page, and Enter on a page shows what you can do with it."
    )

    def __init__(self, page: CampaignPage) -> None:
        super().__init__()
        self.field: Field = Field(limit=60)
        self._session, self._dialogs = page.session, NotebookDialogs(page)
        self._listed: tuple[Hashable, Rows] = (None, ())
        self._recalled = recap.recalled(page.session.game, page.session.told())
        self._latest = self._latest_number()
        self._news: Text = ""  # the play screen's log is out of sight

    def _latest_number(self) -> int:
        return next((turn.number for turn in self._session.told()), 0)

    def rows(self) -> Rows:
        if self._listed[0] != (showing := (self._session.now, self.field.value, self.app.say)):
            self._listed = (showing, self._found(fold(self.field.value).split()))
        return self._listed[1]

    def _found(self, words: list[str]) -> Rows:
        view, say = self._session.view, self.app.say
        rows: list[Row | Heading] = []
        if self._recalled and not words:
            rows.append(Row(_RECAP, recap.TITLE, self.action_switch))
        for kind, pages in notebook.pages(view).items():
            numbered = sorted(
                enumerate(pages, 1), key=lambda pair: (pair[1].status != "open", -pair[0])
            )
            found = [
                Row(
                    (kind, n),
                    page.title,
                    partial(self._open, page, n),
                    _MARKS[page.status],
                    subject=page,
                )
                for n, page in numbered
                if not words or recap.matches(notebook.article(view, page, n), words, say)
            ]
            if listed := found if words else [*found, *self._dialogs.adding(kind)]:
                rows += [Heading(notebook.SECTIONS[kind], len(found) or ""), *listed]
        return rows

    async def _open(self, page: Page, number: int) -> None:
        if rows := self._dialogs.changing(page, number):
            await self.open(Pick(page.title, rows))
        else:
            self.action_switch()

    def prepare(self) -> None:
        before = {row.key for row in self.menu.choices}
        super().prepare()
        self.field.placeholder = self.app.say(_("Type to search"))
        if (number := self._latest_number()) > self._latest:
            self._latest, turn = number, next(self._session.told())
            content = self._session.view.content
            # What follows the first event of one's own move is the page's text over again.
            told = turn.events if self._session.by_others else turn.events[:1]
            self._news = join((event.tell(content) for event in told), " ")
            new = [row for row in self.menu.choices if row.key not in before and row.subject]
            if new and not self._session.by_others:
                self.menu.point_at(new[0].key)

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        self._news, typed = "", self.field.value
        if isinstance(event, events.Key) and event.key in ("home", "end") and not typed:
            return self.too_small_to_draw  # an empty field has no use for them
        taken = await super().intercept(event)
        if self.field.value != typed:
            self.menu.active = True
            self.menu.sync()
            self.menu.rewind()
        return taken

    def nothing(self, width: int) -> Panel:
        return Panel(prose(self.app.say(_("Nothing matches.")), width, "quiet"))

    def explain(self, row: Row, width: int, height: int) -> Panel:
        say, width = self.app.say, min(width, _READABLE)
        if row.key == _RECAP:
            lines = recap_lines(self._recalled, self._session.view, say, width)
        elif isinstance(row.subject, Page):
            lines = self._page_lines(row.subject, width, height)
        else:
            lines = prose(say(row.about), width, "quiet")
        news = prose(say(self._news), width, "magic")[:3]
        return Panel([*news, *[[]] * bool(news), *lines], say(row.label))

    def excerpt(self, row: Row, width: int) -> list[Line]:
        texts = notebook.body(self._session.view, row.subject) if row.subject else ()
        return [line for one in texts for line in prose(self.app.say(one), min(width, _READABLE))]

    def backdrop(self, width: int, height: int) -> list[Line]:
        return line_up(party_figures(self._session.view), width, height, self.app.solid)

    def _page_lines(self, page: Page, width: int, height: int) -> list[Line]:
        say, view = self.app.say, self._session.view
        title = prose(say(page.title), width, "strong")
        text = [line for one in notebook.body(view, page) for line in prose(say(one), width)]
        least = height // 2 if page.image else len(page.picture.splitlines())
        room = max(least, height - len(text) - 3)
        origin = join((notebook.STATUSES[page.status], say(notebook.origin(view, page))), " · ")
        blocks = (
            title if len(say(page.title)) > width - 6 else [],  # too long for the frame
            centred(side_view(page, width, room, self.app.solid), width),
            text,
            prose(say(origin), width, "quiet"),
        )
        return [line for block in blocks if block for line in (*block, [])][:-1]
