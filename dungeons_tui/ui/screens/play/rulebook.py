"""Shows the rulebook, which is searched as one types."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from textual import events, on

from dungeons_tui.campaign.background import build_content
from dungeons_tui.content.language import Translator
from dungeons_tui.content.rulebook import KINDS, Index, heading, ruling
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import _
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.reading_browser import ReadingBrowser
from dungeons_tui.ui.toolkit import lines as toolkit_lines
from dungeons_tui.ui.toolkit.field import Field
from dungeons_tui.ui.toolkit.lines import Line, prose, wrap
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel

_READABLE = 96
_ENOUGH = 16  # articles fill a pane, however short they are


def table_lines(say: Translator, article: Article, width: int) -> list[Line]:
    lines: list[Line] = []
    for faces, result in article.table:
        if faces:
            lines += wrap([(f"{say(faces):5}", "gold"), (say(result), "plain")], width, 5)
        else:
            lines += [*([[]] if lines else []), toolkit_lines.heading(say(result), width)]
    return [*lines, []] if lines else []


def article_lines(say: Translator, article: Article, width: int) -> list[Line]:
    width = min(width, _READABLE)
    lines = [line for text in article.paragraphs for line in (*prose(say(text), width), [])]
    lines += table_lines(say, article, width)
    for text in article.rulings:
        lines += [*wrap([("◆ " + say(ruling("")), "magic"), (say(text), "plain")], width, 2), []]
    return lines[:-1]


@per_record
def _book_of(game: AnyGame) -> tuple[Index, dict[int, Row]]:
    """Return the index, and every article's row by the article's identity. All seats share them."""
    articles = game.rulebook()
    rows = {id(one): Row((one.kind, one.id), one.name, subject=one) for one in articles}
    return Index(articles), rows


class Rulebook(ReadingBrowser):
    KEYS = (keys.SWITCH, keys.MOVE, keys.BACK)
    RUNS_ON = True
    HEADING = _("Rulebook")
    ABOUT = _(
        "Type to search, in either language. The tables are the ones that the game rolls on. "
        "◆ marks a ruling: what this project decided where the original rules are silent."
    )

    def __init__(self, game: AnyGame, topic: str = "") -> None:
        super().__init__()
        self.field: Field = Field(limit=60)
        self._game, self._topic, self._query = game, topic, ""
        self._index = Index(())
        self._all: dict[int, Row] = {}

    @on(events.Mount)
    async def _open_the_book(self) -> None:
        self._index, self._all = await build_content(lambda: _book_of(self._game))
        self.listed = self._found()
        self.menu.sync()
        self.menu.point_at(("rule", self._topic))

    def _found(self) -> Rows:
        rows: list[Row | Heading] = []
        for kind, articles in groupby(self._index.find(self._query), attrgetter("kind")):
            rows.append(Heading(KINDS[kind]))
            rows += [self._all[id(article)] for article in articles]
        return rows

    def prepare(self) -> None:
        super().prepare()
        self.field.placeholder = self.app.say(_("Type to search"))

    def typed(self) -> None:
        if self.field.value != self._query:
            self._query, self.menu.active, self.reader.top = self.field.value, True, 0
            self.listed = self._found()
            self.menu.sync()
            self.menu.rewind()

    def nothing(self, width: int) -> Panel:
        return Panel(prose(self.app.say(_("Nothing in the rulebook matches.")), width, "quiet"))

    def following(self, row: Row) -> Sequence[Row]:
        """Go on with the book itself from this article, after what was found."""
        found = super().following(row)
        if not self._query or len(found) >= _ENOUGH:
            return found
        book, told = list(self._all.values()), {one.key for one in (row, *found)}
        at = next(at for at, one in enumerate(book) if one is row)
        return [*found, *(one for one in (*book[at:], *book[:at]) if one.key not in told)]

    def excerpt(self, row: Row, width: int) -> list[Line]:
        return article_lines(self.app.say, row.subject, width)

    def explain(self, row: Row, width: int, height: int) -> Panel:
        lines = article_lines(self.app.say, row.subject, width)
        return Panel(lines, self.app.say(heading(row.subject)))
