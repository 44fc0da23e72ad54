"""The settings of the whole adventure."""

from __future__ import annotations

from functools import partial
from typing import Any

from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.model.adventure import Adventure
from dungeons_tui.games.dmd.model.compendium import Item, Kind
from dungeons_tui.ui.editor.forms.base import Form
from dungeons_tui.ui.editor.forms.entries import ItemForm, KindForm
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows


class AdventureForm(Form[Adventure]):
    HEADING = _("Adventure")

    def fetch(self) -> Adventure:
        return self.draft.adventure

    def store(self, changes: dict[str, Any]) -> None:
        self.draft.amend(**changes)

    def rows(self) -> Rows:
        adventure, levels = self.record, len(self.draft.book.calling[0].level)
        own: tuple[Kind | Item, ...] = (*adventure.creature, *adventure.item)
        self.menu.title = adventure.name
        return [
            self.words("name", _("Its name"), needed=True),
            self.words("about", _("Description"), long=True),
            self.number("level", _("Party level"), 1, levels, _("A new party begins at it.")),
            self.number(
                "difficulty", _("Difficulty"), 1, 99, _("The usual one, where no GM names another.")
            ),
            *([Heading(_("Its own creatures and items"))] if own else []),
            *(
                Row((type(one), one.id), one.name, partial(self._edit, one), subject=one.about)
                for one in own
            ),
        ]

    async def _edit(self, entry: Kind | Item) -> None:
        if isinstance(entry, Kind):
            await self.open(KindForm(self.draft, entry.id, removable=True))
        else:
            await self.open(ItemForm(self.draft, entry.id))

    def preview(self, width: int, height: int) -> list[Line]:
        path = self.draft.path.name if self.draft.is_remote else str(self.draft.path)
        return prose(self.app.say(_("The file: {path}", path=path)), width, "quiet")
