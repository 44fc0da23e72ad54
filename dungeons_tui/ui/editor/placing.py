"""Puts things on the cell under the cursor, and asks the questions that this takes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from attrs import evolve, fields_dict

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.authoring.addresses import Address
from dungeons_tui.games.dmd.authoring.edits import MapObject
from dungeons_tui.games.dmd.model.adventure import (
    Adventure,
    Cache,
    Exit,
    Lock,
    Note,
    Placed,
    Scene,
    Structure,
    Trap,
)
from dungeons_tui.games.dmd.model.compendium import NO_TEXT, Entries
from dungeons_tui.games.dmd.model.world import MOST
from dungeons_tui.ui.editor import keys, locations, new_entries
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.forms.record import RecordForm
from dungeons_tui.ui.editor.forms.triggers import first_line
from dungeons_tui.ui.editor.pickers import Picker
from dungeons_tui.ui.editor.prompts import (
    Prompt,
    name_prompt,
    text_prompt,
    whole_number,
)
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.menu import Callback, Row
from dungeons_tui.ui.toolkit.page import Page

_TRAP_DAMAGE = 3  # for each level of the adventure


class Placer:
    def __init__(self, page: Page, draft: Draft) -> None:
        self._page, self._draft = page, draft
        self.last: MapObject | None = None  # what `again` copies

    def _opening(self, address: Address) -> Callback:
        return lambda: self._page.open(RecordForm(self._draft, address))

    async def edit(self, thing: MapObject) -> None:
        draft = self._draft
        address = (*draft.address, edits.FIELDS[type(thing)], edits.index_of(draft.here, thing))
        form = RecordForm(draft, address)
        form.stored = self._remember
        await self._page.open(form)

    def _remember(self, thing: object) -> None:
        if isinstance(thing, Placed | Structure | Cache | Note | Trap):
            self.last = thing

    def _ensure_room(self, thing: MapObject) -> None:
        """Refuse a cell that has no room, before any question is asked in vain."""
        if why := edits.refusal(self._draft.here, thing):
            raise RefusedError(why)

    def _put(self, thing: MapObject, adventure: Adventure | None = None) -> None:
        draft = self._draft
        if isinstance(thing, Cache):
            here = edits.drop(draft.here, thing.at, thing.items, thing.coins)
        else:
            here = edits.place(draft.here, thing)
        draft.replace(edits.with_location(adventure or draft.adventure, here))
        self._remember(thing)

    def _structure_id(self, name: Localized) -> str:
        taken = {one.id for here in self._draft.adventure.location for one in here.structure}
        return edits.new_id(name, taken)

    def again(self) -> None:
        if last := self.last:
            if isinstance(last, Structure):
                last = evolve(last, id=self._structure_id(last.name))
            self._put(evolve(last, at=self._draft.cursor))

    async def _invent(self, field: str, thing: Callable[[str], MapObject], name: str) -> None:
        """Add an entry, put it on the map, and open its form."""
        adventure, address, key = new_entries.with_entry(self._draft, field, name)
        self._put(thing(key), adventure)
        await self._page.open(RecordForm(self._draft, address))

    async def _pick(self, field: str, thing: Callable[[str], MapObject], *others: Row) -> None:
        def take(key: str) -> Callback:
            return lambda: self._put(thing(key))

        def invent(name: str) -> Callback:
            return partial(self._invent, field, thing, name)

        picker = Picker(self._draft, [field], take, invent, others)
        if field == "creature":
            picker.on_stat_block = lambda pasted: partial(self._read, pasted, thing)
        await self._page.open(picker)

    async def _read(self, pasted: str, thing: Callable[[str], MapObject]) -> None:
        """Show a pasted stat block, which then joins the adventure and is put on the map."""
        from dungeons_tui.ui.editor.importing.pasted import DraftPreview  # slow to load

        def take(new: Entries) -> None:
            old = self._draft.adventure
            lists = {name: getattr(old, name) + getattr(new, name) for name in fields_dict(Entries)}
            self._put(thing(new.creature[0].id), evolve(old, **lists))

        await self._page.open(DraftPreview(pasted, self._draft.book, take))

    async def creature(self) -> None:
        kinds, cell = self._draft.book.kinds, self._draft.cursor
        self._ensure_room(Placed("", cell))

        def placed(key: str) -> Placed:
            townsfolk = key in kinds and kinds[key].is_townsfolk
            return Placed(key, cell, side="allies" if townsfolk else "enemies")

        await self._pick("creature", placed)

    async def item(self) -> None:
        cell = self._draft.cursor
        edits.drop(self._draft.here, cell)  # refused now, if nothing can lie here

        def count(typed: str) -> None:
            self._put(Cache(cell, coins=whole_number(typed, 1, MOST)))

        ask = partial(Prompt, _("Coins"), _("How many?"), count, limit=9)
        coins = Row("coins:", _("Coins"), lambda: self._page.open(ask()))
        await self._pick("item", lambda key: Cache(cell, (key,)), coins)

    async def structure(self) -> None:
        cell = self._draft.cursor
        self._ensure_room(Structure("", NO_TEXT, cell))

        def accept(typed: str) -> None:
            name = Localized(typed)
            self._put(Structure(self._structure_id(name), name, cell))

        await self._page.open(name_prompt(_("Structure"), accept))

    async def trap(self) -> None:
        adventure, cell = self._draft.adventure, self._draft.cursor
        self._ensure_room(Trap(NO_TEXT, cell))

        def accept(typed: str) -> Callback:
            usual = adventure.difficulty
            trap = Trap(Localized(typed), cell, difficulty=usual, disarm=usual)
            self._put(trap := evolve(trap, harm={"piercing": _TRAP_DAMAGE * adventure.level}))
            return partial(self.edit, trap)

        await self._page.open(name_prompt(_("Trap"), accept))

    async def note(self) -> None:
        def accept(text: Localized) -> None:
            self._put(Note(text, self._draft.cursor))

        await self._page.open(text_prompt(_("Note"), _("Only the GM sees it."), accept))

    async def scene(self) -> None:
        """Write a scene for stepping on the cursor's cell."""
        draft = self._draft
        scene = Scene(f"enter {draft.key}", "enter", draft.key, area=(draft.cursor, draft.cursor))
        await self._page.open(first_line(draft, lambda: scene, self._opening, _("New scene")))

    async def lock(self) -> None:
        draft = self._draft
        lock = Lock(draft.cursor, difficulty=draft.adventure.difficulty)
        self._put(lock)
        await self.edit(lock)

    async def exit(self) -> None:
        draft, origin, cell = self._draft, self._draft.key, self._draft.cursor
        self._ensure_room(Exit("", cell))

        def joined(adventure: Adventure, target: str) -> Adventure:
            return edits.link(adventure, origin, cell, target)

        def link(target: str) -> None:
            draft.replace(joined(draft.adventure, target))
            name = draft.adventure.locations[target].name
            draft.told = _("It leads to “{name}”, and an exit there leads back.", name=name)

        def another() -> Page:
            return locations.new_location(self._page, draft, RecordForm, joined)

        others = [one for one in draft.adventure.location if one.id != origin]
        rows = [
            *(Row(one.id, one.name, partial(link, one.id)) for one in others),
            Row(None, _("New location"), lambda: self._page.open(another())),
        ]
        await self._page.open(Pick(keys.EXIT.help, rows) if others else another())
