"""Lists the texts that are in only one language, to be written in the other."""

from __future__ import annotations

from typing import Any

from dungeons_tui.content.language import LANGUAGES
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.authoring.addresses import Address, part_at, texts_in
from dungeons_tui.ui import keys
from dungeons_tui.ui.editor import texts, wording
from dungeons_tui.ui.editor.document import Document
from dungeons_tui.ui.editor.forms.base import EditorPage
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel


class Translations(EditorPage):
    KEYS = (keys.CHOOSE, keys.MOVE, keys.UNDO, keys.REDO, keys.BACK)
    HEADING = _("Translations")
    ABOUT = _(
        "These texts are in only one language, and everybody reads them in it. Enter writes the "
        "highlighted one in the other language."
    )

    def __init__(self, document: Document[Any]) -> None:
        super().__init__(document)
        self._listed: tuple[object, Rows] = (None, ())

    def rows(self) -> Rows:
        if self._listed[0] is not (root := self.document.root):
            single = ((at, one) for at, one in texts_in(root) if not (one.en and one.ru))
            self._listed = root, [self._row(*pair) for pair in single]
        self.menu.title = _("Left to translate: {n}", n=len(self._listed[1]))
        return self._listed[1]

    def _row(self, address: Address, words: Localized) -> Row:
        title = self._owner(address)
        write = self.opening(texts.writing, self, self.document, address, title, translating=True)
        return Row(address, words, write, subject=words)

    def _owner(self, address: Any) -> Text:
        owner = part_at(self.document.root, address[:2] if len(address) > 2 else ())
        return wording.title_of(self.document, owner)

    def _way(self, row: Row) -> Text:
        language = edits.language_shown(row.subject, "en")
        return join((LANGUAGES[language], LANGUAGES[edits.other_language(language)]), " → ")

    def explain(self, row: Row, width: int, height: int) -> Panel:
        say = self.app.say
        lines = [*prose(say(self._way(row)), width, "magic"), []]
        lines += [*prose(say(row.subject), min(width, 90)), []]
        return Panel(lines + prose(say(self.ABOUT), width, "quiet"), say(self._owner(row.key)))

    def excerpt(self, row: Row, width: int) -> list[Line]:
        return prose(self.app.say(join((self._owner(row.key), self._way(row)), " · ")), width)

    def nothing(self, width: int) -> Panel:
        return Panel(prose(self.app.say(_("Every text is in both languages.")), width, "good"))
