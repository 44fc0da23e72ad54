"""The forms of what a location holds."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.authoring.edits import MapObject
from dungeons_tui.games.dmd.model.adventure import Cache, Exit, Lock, Note, Placed, Structure
from dungeons_tui.games.dmd.model.enums import LANGUAGES, SIDES
from dungeons_tui.ui.editor import map_marks
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.forms import entries
from dungeons_tui.ui.editor.forms.base import Form
from dungeons_tui.ui.editor.forms.scenes import scene_row
from dungeons_tui.ui.editor.pickers import ItemListEditor, ItemPicker
from dungeons_tui.ui.toolkit.lines import Line
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row, Rows
from dungeons_tui.ui.toolkit.page import Page

T = TypeVar("T", bound=MapObject)


class MapObjectForm(Form[T]):
    def __init__(self, draft: Draft, thing: T, altered: Callable[[MapObject], None]) -> None:
        self._altered = altered
        self._kind, self._index = type(thing), edits.index_of(draft.here, thing)
        super().__init__(draft)

    def fetch(self) -> T:
        thing: T = edits.things_of_kind(self.draft.here, self._kind)[self._index]
        return thing

    def store(self, changes: dict[str, Any]) -> None:
        self.draft.edit(edits.alter(self.draft.here, self.fetch(), **changes))
        self._altered(self.fetch())

    def fields(self) -> Rows:
        raise NotImplementedError

    def rows(self) -> Rows:
        def erase() -> None:
            self.draft.edit(edits.erase(self.draft.here, self.fetch()))

        self.menu.title = map_marks.name_of(self.draft, self.record)
        return [*self.fields(), Heading(""), self.removal(_("Erase it"), erase)]

    def preview(self, width: int, height: int) -> list[Line]:
        return map_marks.described(self.draft, self.app.say, self.record, width)

    def goods(self, field: str, label: Text, about: Text = "") -> Row:
        held = getattr(self.record, field)

        async def count_out() -> None:
            await self.open(
                ItemListEditor(self.draft, label, held, lambda all_: self.change(**{field: all_}))
            )

        return Row(
            field, label, count_out, self.brief(map_marks.goods(self.draft.book, held)), about
        )


class CreatureForm(MapObjectForm[Placed]):
    HEADING = _("Creature")

    def fields(self) -> Rows:
        own = any(kind.id == self.record.kind for kind in self.draft.adventure.creature)
        numbers = Row("kind", _("Its numbers"), self._numbers, about=_("Shared by all its kind."))
        return [
            self.words("name", _("Name"), _("Without one, it is numbered when first seen.")),
            self.choice("side", _("Side"), SIDES, _("A neutral creature is one of the allies.")),
            self.switch(
                "hidden", _("Hidden"), _("The players do not see it until it is revealed.")
            ),
            self.switch("bystander", _("Bystander"), _("It keeps out of battles.")),
            self.text(
                "tag", _("Tag"), _("How scenes name it. Those that share a tag fight together.")
            ),
            *self._party_sizes(),
            self.words("about", _("Description"), long=True),
            self.goods("pack", _("Carries"), _("Besides what its kind always has.")),
            self.number("coins", _("Coins"), 0, 9999),
            self.goods("sells", _("Sells"), _("An ally with wares is a merchant.")),
            scene_row(self, "talk", self.record),
            *([numbers] if own else []),
        ]

    def _party_sizes(self) -> Rows:
        """Each row stops at the other, so that some party always meets the creature."""
        limit = self.draft.book.numbers.most_heroes
        least, most = self.record.heroes, self.record.most_heroes or limit
        smaller = _("A smaller party does not meet it.")
        larger = Row("most_heroes", _("Most heroes"), about=_("A larger party does not meet it."))

        def cap(heroes: int) -> None:
            self.change(most_heroes=0 if heroes == limit else heroes)

        return [
            self.number("heroes", _("Fewest heroes"), 1, most, smaller),
            self.number_row(most, cap, larger, least, limit),
        ]

    async def _numbers(self) -> None:
        await self.open(entries.KindForm(self.draft, self.record.kind))

    def preview(self, width: int, height: int) -> list[Line]:
        kind = self.draft.book.kinds[self.record.kind]
        return [
            *super().preview(width, height),
            [],
            *entries.kind_lines(self, self.draft, kind, width),
        ]


class StructureForm(MapObjectForm[Structure]):
    HEADING = _("Structure")

    def store(self, changes: dict[str, Any]) -> None:
        if changes.get("sign") == "":
            raise InvalidError(_("It cannot be empty."))
        super().store(changes)

    def fields(self) -> Rows:
        return [
            self.words("name", _("Its name"), needed=True),
            self.words("about", _("Description"), long=True),
            self.text("sign", _("Sign on the map"), _("One or two characters for the map."), 2),
            self.switch("solid", _("Solid"), _("Nobody can stand on its cell.")),
            self.words("inscription", _("Inscription"), long=True),
            self.choice(
                "language", _("Language"), LANGUAGES, _("Only those who know it understand.")
            ),
            scene_row(self, "use", self.record),
        ]


class CacheForm(MapObjectForm[Cache]):
    HEADING = _("Things on the ground")

    def fields(self) -> Rows:
        return [self.goods("items", _("Items")), self.number("coins", _("Coins"), 0, 9999)]


class ExitForm(MapObjectForm[Exit]):
    HEADING = _("Exit")

    def fields(self) -> Rows:
        places = {one.id: one.name for one in self.draft.adventure.location}
        places.setdefault(self.record.to, self.draft.adventure.locations[self.record.to].name)
        there = self.record.to in (one.id for one in self.draft.adventure.location)
        return [
            *([Row("go", _("Go through it"), self._go)] if there else []),
            self.choice("to", _("Leads to"), places, _("The way back is an exit of its own.")),
            self.words("name", _("Its name"), _("Without one, it is called after where it leads.")),
        ]

    def _go(self) -> None:
        origin = self.draft.key
        self.back_to_the_map()
        self.draft.go(self.record.to)
        for way in self.draft.here.exit:
            if way.to == origin:
                self.draft.point(*way.at)


class LockForm(MapObjectForm[Lock]):
    HEADING = _("Lock")

    def fields(self) -> Rows:
        key = self.draft.book.name(self.record.key)
        return [
            Row("key", _("Key"), self._pick_key, self.brief(key), _("The item that opens it.")),
            self.number(
                "difficulty", _("Difficulty"), 0, 99, _("Of forcing it. At 0 it cannot be forced.")
            ),
        ]

    async def _pick_key(self) -> None:
        def take(key: str) -> Callback:
            return partial(self.change, key=key)

        def invent(name: str) -> None:
            adventure, key = entries.new_item(self.draft, name)
            here = edits.alter(self.draft.here, self.fetch(), key=key)
            self.draft.change(edits.with_location(adventure, here))

        none = Row("", _("No key"), take(""))
        await self.open(ItemPicker(self.draft, take, lambda name: partial(invent, name), [none]))


class NoteForm(MapObjectForm[Note]):
    HEADING = _("Note")

    def fields(self) -> Rows:
        return [self.words("text", _("Text"), _("Only the GM sees it."), needed=True, long=True)]

    def preview(self, width: int, height: int) -> list[Line]:
        return []


_FORMS: dict[type, type[MapObjectForm[Any]]] = {
    Placed: CreatureForm,
    Structure: StructureForm,
    Cache: CacheForm,
    Exit: ExitForm,
    Lock: LockForm,
    Note: NoteForm,
}


def form_of(draft: Draft, thing: MapObject, altered: Callable[[MapObject], None]) -> Page:
    """`altered` is given the thing after each change."""
    return _FORMS[type(thing)](draft, thing, altered)
