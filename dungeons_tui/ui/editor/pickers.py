"""Lists of the compendium's creatures and items, which narrow as one types."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve
from textual import events

from dungeons_tui.engine.text import Text, _, fold
from dungeons_tui.games.dmd.model.compendium import Item, Kind
from dungeons_tui.ui import keys
from dungeons_tui.ui.editor import keys as own
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.forms import entries
from dungeons_tui.ui.editor.forms.base import NAME_LIMIT, EditorPage, Prompt, required
from dungeons_tui.ui.editor.map_marks import goods
from dungeons_tui.ui.toolkit.field import Field
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Callback, Row, Rows
from dungeons_tui.ui.toolkit.page import Page, maybe_await
from dungeons_tui.ui.toolkit.pane import Panel

OnPick = Callable[[str], Callback]  # what is to be done with the chosen id, or with a typed name


class Picker(EditorPage):
    ABOUT = _("Type a few letters, in either language, to narrow the list. Enter chooses.")

    def __init__(
        self, draft: Draft, take: OnPick, invent: OnPick, others: Sequence[Row] = ()
    ) -> None:
        super().__init__(draft)
        self.field: Field = Field(limit=NAME_LIMIT)
        self._take, self._create, self._others = take, invent, others
        self._made: tuple[object, Rows] = (None, ())  # the rows, and what they were made for
        self._index: dict[tuple[int, str], tuple[Row, str, str]] = {}  # by entry and language

    def entries(self) -> Sequence[Kind | Item]:
        raise NotImplementedError

    def value_of(self, entry: Kind | Item) -> Line:
        if isinstance(entry, Kind):
            return [(f"{entry.level:>3} {entry.hp:>4}", "quiet")]
        return [(str(entry.price or ""), "quiet")]

    def taking(self, callback: Callback) -> Callback:
        """The list goes first, so that whatever the callback opens does not lie on top of it."""

        async def choose() -> None:
            self.close()
            if isinstance(page := self.app.screen, Page):
                await page.attempt(callback)

        return choose

    def _indexed(self, entry: Kind | Item) -> tuple[Row, str, str]:
        """Its row, its name and all that finds it. There may be thousands, so they are kept."""
        if (key := (id(entry), self.app.say.language)) not in self._index:
            say, name, value = self.app.say, entry.name, partial(self.value_of, entry)
            row = Row(entry.id, name, self.taking(self._take(entry.id)), value, subject=entry)
            text = fold(f"{name.en} {name.ru} {entry.id}")
            self._index[key] = row, fold(say(name)), text
        return self._index[key]

    def rows(self) -> Rows:
        wanted = (self.field.value, self.app.say.language, self.draft.adventure)
        if self._made[0] != wanted:
            self._made = wanted, self._found()
        return self._made[1]

    def _found(self) -> Rows:
        say, typed = self.app.say, fold(self.field.value)
        found = [*map(self._indexed, self.entries())]
        for word in typed.split():
            found = [one for one in found if word in one[2]]
        found.sort(key=lambda one: (one[1] != typed, not one[1].startswith(typed)))
        about = _("Enter its name. It becomes a part of this adventure.")
        return [
            *(
                evolve(row, choose=row.choose and self.taking(row.choose))
                for row in self._others
                if all(word in fold(say(row.label)) for word in typed.split())
            ),
            *(row for row, _name, _text in found),
            Row(None, _("Type in a new one…"), self._ask_name, about=about),
        ]

    async def _ask_name(self) -> None:
        def accept(name: str) -> Callback:
            return self.taking(self._create(required(name)))

        await self.open(Prompt(self.HEADING, _("Its name:"), accept, self.field.value.strip()))

    def prepare(self) -> None:
        self.field.placeholder = self.app.say(_("Type to search"))
        super().prepare()

    def typed(self) -> None:
        self.menu.sync()
        self.menu.rewind()

    def explain(self, row: Row, width: int, height: int) -> Panel:
        title = self.app.say(row.label)
        if isinstance(row.subject, Kind):
            return Panel(entries.kind_lines(self, self.draft, row.subject, width), title)
        if isinstance(row.subject, Item):
            return Panel(entries.item_lines(self, self.draft, row.subject, width), title)
        return super().explain(row, width, height)


class CreaturePicker(Picker):
    HEADING = _("Creatures")

    def entries(self) -> Sequence[Kind]:
        self.menu.caption = _("level, HP")
        return (*self.draft.adventure.creature, *self.draft.compendium.creature)


class ItemPicker(Picker):
    HEADING = _("Items")

    def entries(self) -> Sequence[Item]:
        self.menu.caption = _("price")
        return (*self.draft.adventure.item, *self.draft.compendium.item)


class ItemListEditor(ItemPicker):
    """A list of items that something holds or sells. It stays open while they are counted out."""

    KEYS = (own.TAKE, keys.MOVE, own.FEWER, own.DONE)
    ABOUT = _("Type a few letters to narrow the list. Enter or → adds one, and ← takes one away.")

    def __init__(
        self,
        draft: Draft,
        title: Text,
        held: Sequence[str],
        store: Callable[[tuple[str, ...]], None],
    ) -> None:
        super().__init__(draft, lambda key: partial(self._add, key), self._add_new)
        self.menu.title = title
        self._held, self._store = tuple(held), store
        self._first = set(held)

    def entries(self) -> Sequence[Item]:
        return sorted(super().entries(), key=lambda item: item.id not in self._first)

    def value_of(self, entry: Kind | Item) -> Line:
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

    def _add_new(self, name: str) -> Callback:
        def add() -> None:
            adventure, key = entries.new_item(self.draft, name)
            self.draft.change(adventure)
            self._add(key)

        return add

    def key_enabled(self, key: keys.Key) -> bool:
        row = self.menu.current
        return bool(row and row.key in self._held) if key is own.FEWER else True

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        """The arrows count, so they must not reach the field."""
        if isinstance(event, events.Key) and event.key in ("left", "right"):
            await maybe_await(self.action_choose() if event.key == "right" else self.action_less())
            return True
        return await super().intercept(event)

    async def action_less(self) -> None:
        if (row := self.menu.current) and row.key in self._held:
            at = self._held.index(str(row.key))
            self._hold(self._held[:at] + self._held[at + 1 :])

    def explain(self, row: Row, width: int, height: int) -> Panel:
        panel = super().explain(row, width, height)
        held = prose(self.app.say(goods(self.draft.book, self._held)), width, "good")
        return panel._replace(lines=[*panel.lines, [], *held])
