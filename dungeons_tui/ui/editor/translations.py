"""Lists the texts that are in only one language, to be written in the other."""

from __future__ import annotations

from functools import partial
from typing import Any

from dungeons_tui.content.language import LANGUAGES
from dungeons_tui.engine.text import Localized, _, join
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.authoring.addresses import Address, part_at, texts_in
from dungeons_tui.ui import keys
from dungeons_tui.ui.editor import texts, wording
from dungeons_tui.ui.editor.document import Document
from dungeons_tui.ui.editor.forms.base import EditorPage
from dungeons_tui.ui.toolkit.lines import prose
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
        write = partial(texts.writing, self, self.document, address, self._owner(address))
        return Row(address, words, lambda: self.open(write(translating=True)), subject=words)

    def _owner(self, address: Address) -> Any:
        owner = part_at(self.document.root, address[:2] if len(address) > 2 else ())
        return wording.title_of(self.document, owner)

    def explain(self, row: Row, width: int, height: int) -> Panel:
        assert isinstance(row.key, tuple)
        say, language = self.app.say, edits.language_shown(row.subject, "en")
        way = join((LANGUAGES[language], LANGUAGES[edits.other_language(language)]), " → ")
        lines = [*prose(say(way), width, "magic"), [], *prose(say(row.subject), min(width, 90))]
        about = prose(say(self.ABOUT), width, "quiet")
        return Panel([*lines, [], *about], say(self._owner(row.key)))

    def nothing(self, width: int) -> Panel:
        return Panel(prose(self.app.say(_("Every text is in both languages.")), width, "good"))
