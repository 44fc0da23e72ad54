"""Shows lists of creatures, items, scenes and other entries, which narrow as one types."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from attrs import evolve
from textual import events

from dungeons_tui.engine.text import Localized, Text, _, fold
from dungeons_tui.games.dmd.authoring.addresses import part_at
from dungeons_tui.games.dmd.model.adventure import Handout, Scene
from dungeons_tui.games.dmd.model.compendium import Calling, Item, Kind
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.ui import keys
from dungeons_tui.ui.editor import keys as own
from dungeons_tui.ui.editor import previews, wording
from dungeons_tui.ui.editor.document import Document
from dungeons_tui.ui.editor.forms.base import EditorPage
from dungeons_tui.ui.editor.prompts import NAME_LIMIT, name_prompt
from dungeons_tui.ui.games.dmd.creature_info import is_stat_block
from dungeons_tui.ui.toolkit.field import Field
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Callback, Row, Rows
from dungeons_tui.ui.toolkit.page import maybe_await
from dungeons_tui.ui.toolkit.pane import Panel

OnPick = Callable[[str], Callback]  # what is to be done with the chosen id, or with a typed name

_CAPTIONS: dict[str, Text] = {"creature": _("level, HP"), "item": _("price")}


def entries_of(document: Document[Any], lists: Sequence[str]) -> list[Any]:
    """Return the document's own entries of these lists, and then the game's."""
    mine = [one for field in lists for one in part_at(document.root, (field,))]
    ids, book = {one.id for one in mine}, document.compendium
    shared = (field for field in lists if field not in wording.STORY_LISTS)
    return mine + [one for field in shared for one in part_at(book, (field,)) if one.id not in ids]


class Picker(EditorPage):
    ABOUT = _("Type a few letters, in either language, to narrow the list. Enter chooses.")

    def __init__(
        self,
        document: Document[Any],
        lists: Sequence[str],
        take: OnPick,
        invent: OnPick | None,
        others: Sequence[Row] = (),
    ) -> None:
        """Make the picker. A new entry goes into the first of the lists."""
        super().__init__(document)
        self.field: Field = Field(limit=NAME_LIMIT)
        self.HEADING, self._new = wording.LISTS[lists[0]]  # type: ignore[misc]
        self.menu.caption = _CAPTIONS.get(lists[0], "")
        self.on_stat_block: OnPick | None = None  # what is to be done with a pasted one
        self.suggestion = ""  # the name for a new entry, unless one is typed
        self._lists, self._take, self._create, self._others = lists, take, invent, others
        self._made: tuple[object, Rows] = (None, ())  # the rows, and what they were made for
        self._index: dict[tuple[int, str], tuple[Row, str, str]] = {}  # by entry and language

    def entries(self) -> Sequence[Any]:
        return entries_of(self.document, self._lists)

    def value_of(self, entry: Any) -> Line:
        if isinstance(entry, Kind):
            return [(f"{entry.level:>3} {entry.hp:>4}", "quiet")]
        return [(str(entry.price or ""), "quiet")] if isinstance(entry, Item) else []

    def taking(self, callback: Callback) -> Callback:
        """Return what choosing a row does: usually the list closes first."""
        return self.closing(callback)

    def _indexed(self, entry: Any) -> tuple[Row, str, str]:
        """Return an entry's row, its name and all that finds it.

        There may be thousands, so they are kept.
        """
        if (key := (id(entry), self.app.say.language)) not in self._index:
            name = Localized(entry.id) if isinstance(entry, Scene) else entry.name
            take, value = self.taking(self._take(entry.id)), partial(self.value_of, entry)
            row = Row(entry.id, name, take, value, subject=entry)
            finders = f"{name.en} {name.ru} {entry.id}"
            self._index[key] = row, fold(self.app.say(name)), fold(finders)
        return self._index[key]

    def rows(self) -> Rows:
        wanted = (self.field.value, self.app.say.language, self.document.root)
        if self._made[0] != wanted:
            self._made = wanted, self._found()
        return self._made[1]

    def _found(self) -> Rows:
        say, typed = self.app.say, fold(self.field.value)
        found = [*map(self._indexed, self.entries())]
        for word in typed.split():
            found = [one for one in found if word in one[2]]
        found.sort(key=lambda one: (one[1] != typed, not one[1].startswith(typed)))
        others = [
            evolve(row, choose=row.choose and self.taking(row.choose))
            for row in self._others
            if all(word in fold(say(row.label)) for word in typed.split())
        ]
        about = _("Enter its name. It becomes a part of this file.")
        ask = self._create and partial(self._ask_name, self._create)
        new = [Row(None, self._new, ask, about=about)] if ask else []
        entries = [row for row, _name, _text in found]
        usually_new = not typed and self._lists[0] not in _CAPTIONS
        return [*others, *new, *entries] if usually_new else [*others, *entries, *new]

    async def _ask_name(self, invent: OnPick) -> None:
        name = self.field.value.strip() or self.suggestion
        await self.open(name_prompt(self._new, lambda typed: self.taking(invent(typed)), name))

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Paste) and self.on_stat_block and is_stat_block(event.text):
            await self.attempt(self.taking(self.on_stat_block(event.text)))
            return True
        return await super().intercept(event)

    def prepare(self) -> None:
        pastes = _("Type to search, or paste a stat block")
        self.field.placeholder = self.app.say(pastes if self.on_stat_block else _("Type to search"))
        super().prepare()

    def typed(self) -> None:
        self.menu.sync()
        self.menu.rewind()

    def explain(self, row: Row, width: int, height: int) -> Panel:
        if row.subject is None:
            return super().explain(row, width, height)
        lines = previews.lines_of(self.app, self.document, row.subject, width, height)
        return Panel(lines, self.app.say(row.label))

    def excerpt(self, row: Row, width: int) -> list[Line]:
        """Let only other entries run on, since a creature's large picture fills the pane."""
        if row.subject is None or isinstance(row.subject, Kind | Calling | Handout):
            return []
        return previews.excerpt(self.app, self.document, row.subject, width)


class ItemListEditor(Picker):
    """Lists the items that something holds or sells, and stays open while they are counted out."""

    KEYS = (own.TAKE, keys.MOVE, own.FEWER, own.DONE)
    ABOUT = _("Type a few letters to narrow the list. Enter or → adds one, and ← takes one away.")

    def __init__(
        self,
        document: Document[Any],
        title: Text,
        held: Sequence[str],
        store: Callable[[tuple[str, ...]], None],
        invent: Callable[[str], str],
    ) -> None:
        """Make the picker. `invent` makes an item with a name, and returns its id."""
        super().__init__(
            document,
            ["item"],
            lambda key: partial(self._add, key),
            lambda name: lambda: self._add(invent(name)),
        )
        self.menu.title = title
        self._held, self._store = tuple(held), store
        self._first = set(held)

    def entries(self) -> Sequence[Item]:
        return sorted(super().entries(), key=lambda item: item.id not in self._first)

    def value_of(self, entry: Any) -> Line:
        count = self._held.count(entry.id)
        [(price, tone)] = super().value_of(entry)
        return [(f"×{count}" if count else "", "good"), (f"{price:>5}", tone)]

    def taking(self, callback: Callback) -> Callback:
        return callback

    def _hold(self, items: tuple[str, ...]) -> None:
        self._store(items)
        self._held = items

    def _add(self, key: str) -> None:
        self._hold((*self._held, key))
        self.field.select_all()  # the next letters begin another search

    def key_enabled(self, key: keys.Key) -> bool:
        row = self.menu.current
        return bool(row and row.key in self._held) if key is own.FEWER else True

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        """Take the arrows, which change the count and must not reach the field."""
        if isinstance(event, events.Key) and event.key in ("left", "right"):
            await maybe_await(self.action_choose() if event.key == "right" else self.action_less())
            return True
        return await super().intercept(event)

    async def action_less(self) -> None:
        if (row := self.menu.current) and row.key in self._held:
            at = self._held.index(str(row.key))
            await self.attempt(partial(self._hold, self._held[:at] + self._held[at + 1 :]))

    def explain(self, row: Row, width: int, height: int) -> Panel:
        panel = super().explain(row, width, height)
        held = prose(self.app.say(describe.goods(self.document.book, self._held)), width, "good")
        return panel._replace(lines=[*held, *[[]] * bool(held), *panel.lines])
