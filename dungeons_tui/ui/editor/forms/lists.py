"""Lists a file's own creatures, items or other entries, and lets new ones be added."""

from __future__ import annotations

from functools import partial
from typing import Any

from attrs import evolve

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.authoring import record_edits
from dungeons_tui.games.dmd.authoring.addresses import Address, part_at
from dungeons_tui.games.dmd.authoring.homebrew import Homebrew
from dungeons_tui.games.dmd.model.compendium import Recipe
from dungeons_tui.ui.editor import new_entries, previews, wording
from dungeons_tui.ui.editor.document import Document
from dungeons_tui.ui.editor.forms.base import FormMaker
from dungeons_tui.ui.editor.forms.part import Part, PartForm
from dungeons_tui.ui.editor.pickers import Picker, entries_of
from dungeons_tui.ui.editor.prompts import Prompt, name_prompt, required
from dungeons_tui.ui.toolkit.lines import Line
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row, Rows


class EntryList(PartForm[Any]):
    def __init__(self, document: Document[Any], field: str, form_at: FormMaker) -> None:
        super().__init__(document, (), form_at)
        self._list = field
        self.HEADING, self._new = wording.LISTS[field]  # type: ignore[misc]
        self.menu.title = self.HEADING

    def rows(self) -> Rows:
        field, own = self._list, list(self.parts(self._list))
        if field == "recipe":
            return [self.adding("new", self._new, self._new_recipe), *own]
        copying = _("Begin from another one, the game's or your own.")
        changing = _("It is then changed wherever this file is in play.")
        printed = field not in wording.STORY_LISTS
        rows = [
            self.adding("new", self._new, self.opening(name_prompt, self._new, self._invent)),
            self.adding("copy", _("A copy of…"), partial(self._pick, self._copy), copying),
        ]
        if printed and isinstance(self.record, Homebrew):
            choose = partial(self._pick, self._change)
            rows.append(self.adding("change", _("One of the game's, to change"), choose, changing))
        return [*rows, *([Heading("")] if own else []), *own]

    def excerpt(self, row: Row, width: int) -> list[Line]:
        if not isinstance(row.subject, Part):
            return super().excerpt(row, width)
        entry = part_at(self.record, row.subject.address)
        return previews.excerpt(self.app, self.document, entry, width)

    def _form_of(self, address: Address) -> Callback:
        self.point_at(address)
        return partial(self.open_part, address)

    def _add(self, entry: object) -> Callback:
        self.point_at((self._list, len(getattr(self.record, self._list))))
        return self.append(self._list, entry)

    def _invent(self, name: str) -> Callback:
        return partial(new_entries.invent, self, self.document, self._list, self._form_of, name)

    async def _pick(self, then: Any) -> None:
        entries = {one.id: one for one in entries_of(self.document, [self._list])}
        await self.open(
            Picker(self.document, [self._list], lambda key: partial(then, entries[key]), None)
        )

    async def _copy(self, entry: Any) -> None:
        def accept(typed: str) -> Callback:
            name, document = Localized(required(typed)), self.document
            key = record_edits.unused_id(document.root, document.book, self._list, name)
            return self._add(evolve(entry, id=key, name=name))

        question: Text = _("The name of the copy:")
        await self.open(Prompt(self._new, question, accept, self.app.say(entry.name)))

    async def _change(self, entry: Any) -> None:
        own = getattr(self.record, self._list)
        opening = (
            self._form_of((self._list, own.index(entry))) if entry in own else self._add(entry)
        )
        await self.attempt(opening)

    async def _new_recipe(self) -> None:
        """Ask for a new recipe.

        An item's recipe is known by that item, and needs at least one ingredient.
        """
        document = self.document

        def picker(title: Text, take: Any) -> Picker:
            def invent(name: str) -> Callback:
                return lambda: take(new_entries.add_item(document, name))

            page = Picker(document, ["item"], lambda key: partial(take, key), invent)
            page.menu.title = title
            return page

        async def product(made: str) -> None:
            if any(one.makes == made for one in self.record.recipe):
                raise RefusedError(_("That item has a recipe here already."))

            async def ingredient(first: str) -> None:
                self.record = self.fetch()
                await self.attempt(self._add(Recipe(made, (first,))))

            await self.open(picker(_("Its first ingredient"), ingredient))

        await self.open(picker(_("What does it make?"), product))
