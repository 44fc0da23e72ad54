"""Shows the form of any record in an adventure or a pack, which is found by its address."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from attrs import evolve, fields_dict

from dungeons_tui.content.language import LANGUAGES
from dungeons_tui.content.overlay import clean_id
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.authoring import addresses, edits, record_edits
from dungeons_tui.games.dmd.authoring.addresses import Address, part_at
from dungeons_tui.games.dmd.model import adventure as story
from dungeons_tui.ui import keys
from dungeons_tui.ui.editor import keys as own
from dungeons_tui.ui.editor import previews, texts, trying, wording
from dungeons_tui.ui.editor.document import Document
from dungeons_tui.ui.editor.forms.base import Form, FormMaker
from dungeons_tui.ui.editor.prompts import NAME_LIMIT, Prompt, required
from dungeons_tui.ui.toolkit.dialogs import Pick, SearchDialog, confirm
from dungeons_tui.ui.toolkit.lines import Line, heading, prose
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row
from dungeons_tui.ui.toolkit.pane import Panel

R = TypeVar("R")

_FEW = 12  # rows, which need no search
_TALL = 30  # lines of a pane that has room for a whole scene under one of its parts
_MOST_USERS = 8  # that are named before a deletion


class Part(NamedTuple):
    """Marks a row that stands for a text, or for a record inside the form's own."""

    address: Address


class Folded(NamedTuple):
    """Marks a row behind which are the fields that are not in use."""

    rows: list[Row]


class PartForm(Form[R]):
    KEYS = own.FORM
    ABOUT = _(
        "Enter changes the highlighted field, and ← → turn a number or a choice. {key} writes a "
        "text in the other language. Every change is saved.",
        key=own.TRANSLATE.name,
    )

    def __init__(self, document: Document[Any], address: Address, form_at: FormMaker) -> None:
        self.address, self.form_at = address, form_at
        self._shown: set[object] = set()  # a field that has been in use stays in the list
        self._wanted: object = None  # the row that the cursor is to go to
        self.stored: Callable[[R], None] = lambda _record: None  # is told of each change
        super().__init__(document)

    def fetch(self) -> R:
        record: R = part_at(self.document.root, self.address)
        return record

    @property
    def _fields(self) -> Collection[object]:
        return fields_dict(type(part_at(self.record, ()))).keys()

    def store(self, changes: dict[str, Any]) -> None:
        self.document.replace(record_edits.changed(self.document.root, self.address, changes))
        self.stored(self.fetch())

    def prepare(self) -> None:
        super().prepare()
        if self._wanted is not None and self.menu.point_at(self._wanted):
            self._wanted = None

    def point_at(self, key: object) -> None:
        """Put the cursor on a row, once there is one."""
        self._wanted = key

    async def open_part(self, address: Address) -> None:
        """Open a record's form.

        Scenes lead to each other in circles, so a form that is open already is gone back to.
        """
        forms = (page for page in self.app.screen_stack if isinstance(page, PartForm))
        if earlier := next((one for one in forms if one.address == address), None):
            self._close_down_to(earlier)
        else:
            await self.open(self.form_at(self.document, address))

    def _close_down_to(self, page: object) -> None:
        with self.app.batch_update():
            while self.app.screen is not page:
                self.app.pop_screen()

    # What the highlighted row stands for

    def _highlighted(self) -> Address:
        row = self.menu.current
        return row.subject.address if row and isinstance(row.subject, Part) else ()

    def _text_address(self) -> Address:
        """Return the address of the highlighted text, or of a highlighted record's own."""
        if not (address := self._highlighted()):
            return ()
        part = part_at(self.document.root, address)
        if isinstance(part, Localized):
            return address if part != Localized() else ()
        fields = (field for field in ("text", "name") if field in fields_dict(type(part)))
        return next(((*address, f) for f in fields if getattr(part, f) != Localized()), ())

    def _versions(self, words: Localized, width: int) -> list[Line]:
        lines: list[Line] = []
        for language, version in edits.versions(words).items():
            if version:
                lines += [heading(LANGUAGES[language], width)]
                lines += [*prose(self.app.say(Localized(version)), min(width, 90)), []]
        return lines

    def explain(self, row: Row, width: int, height: int) -> Panel:
        """Explain the highlighted row.

        A row whose label is a whole text is not titled with it again.
        """
        panel = super().explain(row, width, height)
        return panel if len(panel.title) < width - 4 else panel._replace(title="")

    def place(self) -> story.Location | None:
        """Return no place, since a location's own form has drawn it already."""
        if isinstance(self.record, story.Location):
            return None
        owner = part_at(self.document.root, self.address[:2])
        if isinstance(owner, story.Scene) and owner.location:
            return self.draft.adventure.locations[owner.location]
        return owner if isinstance(owner, story.Location) else super().place()

    def preview(self, row: Row, width: int, height: int) -> list[Line]:
        """Show what the row stands for and, if there is room, all that it is a part of."""
        document, address = self.document, self._highlighted()
        shown, lines = part_at(document.root, address), list[Line]()
        if isinstance(shown, Localized):
            lines = self._versions(shown, width)
        elif isinstance(shown, story.Line):
            lines = self._versions(shown.text, width)[:-1]
        elif address:
            lines = previews.lines_of(self.app, document, shown, width, height)
        if lines and (height < _TALL or not self.address):
            return lines
        in_a_scene = self.address[:1] == ("scene",) and height >= _TALL
        whole = part_at(document.root, self.address[:2]) if in_a_scene else self.record
        rule = [[], heading(self.app.say(wording.title_of(document, whole)), width)]
        rest = previews.lines_of(self.app, document, whole, width, height - len(lines))
        return lines + rule + rest if lines and any(rest) else lines or rest

    def key_enabled(self, key: keys.Key) -> bool:
        if key is own.TRANSLATE:
            return bool(self._text_address())
        if key in (own.REMOVE, own.EARLIER, own.LATER):
            return isinstance(next(reversed(self._highlighted()), ""), int)
        return self.address[:1] == ("scene",) if key is own.TRY else super().key_enabled(key)

    async def action_try(self) -> None:
        if self.key_enabled(own.TRY):
            scene = part_at(self.document.root, self.address[:2])
            await self.attempt(partial(trying.try_draft, self, self.draft, scene))

    async def action_translate(self) -> None:
        if address := self._text_address():
            title = own.TRANSLATE.help
            await self.open(texts.writing(self, self.document, address, title, translating=True))

    async def action_remove(self) -> None:
        if self.key_enabled(own.REMOVE):
            await self.attempt(partial(self.delete, self._highlighted()))

    async def action_reorder(self, step: int) -> None:
        if not self.key_enabled(own.EARLIER):
            return
        root, address = self.document.root, self._highlighted()
        to = int(address[-1]) + step
        if 0 <= to < len(part_at(root, address[:-1])):
            await self.attempt(lambda: self.document.replace(addresses.moved(root, address, to)))
            self.point_at((*address[:-1], to))

    async def delete(self, address: Address) -> None:
        """Delete a record, asking first if others name it. Its form closes, with those above it."""
        document = self.document
        users = list(record_edits.users_of(document.root, address))

        def delete() -> None:
            printed = _is_printed(document, address)  # the game's own takes its place again
            unlink = record_edits.deleted if users and not printed else addresses.without_part
            document.replace(unlink(document.root, address))
            self._close_forms_after(address, cascading=bool(users))

        if not users or _is_printed(document, address):
            delete()
            return
        names = [wording.title_of(document, one) for one in users[:_MOST_USERS]]
        question = _(
            "These use it, and will lose it: {names}.",
            names=join((*names, "…" if len(users) > _MOST_USERS else "")),
        )
        await self.open(confirm(_("Delete it"), question, _("Yes, delete it"), delete))

    def _close_forms_after(self, gone: Address, *, cascading: bool) -> None:
        """Close the forms whose addresses no longer lead to their records."""
        depth, stack = len(gone) - 1, self.app.screen_stack

        def is_stale(address: Address) -> bool:
            if address[:depth] != gone[:depth] or len(address) <= depth:
                return cascading and (address[:1] == ("recipe",) or address[2:3] == ("creature",))
            if isinstance(last := gone[-1], int):
                return int(address[depth]) >= last
            return address[depth] == last

        for below, page in pairwise(stack):
            if isinstance(page, PartForm) and is_stale(page.address):
                self._close_down_to(below)
                return

    # Rows

    def words(self, field: str, label: Text, about: Text = "", *, needed: bool = False) -> Row:
        address = (*self.address, field)

        write = self.opening(
            texts.writing, self, self.document, address, label, about, needed=needed
        )
        value = self.brief(getattr(self.record, field))
        return Row(field, label, write, value, about, subject=Part(address))

    def text(self, field: str, label: Text, about: Text, limit: int = NAME_LIMIT) -> Row:
        value, store = getattr(self.record, field), self.setter(field)
        ask = self.opening(Prompt, label, about, lambda typed: store(required(typed)), value, limit)
        return Row(field, label, ask, self.brief(value), about)

    def name_row(self) -> Row:
        return self.words("name", _("Its name"), needed=True)

    def last_rows(self) -> list[Row | Heading]:
        has_id = "id" in self._fields
        return [Heading(""), *([self.id_row()] if has_id else []), self.removal()]

    def id_row(self) -> Row:
        value: str = part_at(self.record, ("id",))
        about = _(
            "The word by which the file and commands name it. Whatever uses it follows a change, "
            "but a campaign under way takes it for a new thing."
        )

        def accept(typed: str) -> None:
            self.change(id=as_id(required(typed)))

        ask = self.opening(Prompt, _("Id"), _("One word:"), accept, value)
        return Row("id", _("Id"), ask, self.brief(value), about)

    def part_row(
        self, address: Address, label: Text = "", value: Text = "", key: object = None
    ) -> Row:
        """Return a row that leads to the form of another record."""
        label = label or wording.title_of(self.document, part_at(self.document.root, address))
        shown = self.brief(value) if value else []
        choose = partial(self.open_part, address)
        return Row(key or address, label, choose, shown, subject=Part(address))

    def parts(self, field: str, value: Callable[[Any], Text] = lambda _part: "") -> Iterator[Row]:
        for at, part in enumerate(getattr(self.record, field)):
            yield self.part_row((*self.address, field, at), value=value(part))

    def adding(self, field: str, label: Text, choose: Callback, about: Text = "") -> Row:
        return Row(field, join(("+", label), " "), choose, about=about)

    def append(self, field: str, part: object) -> Callback:
        """Add a record to a list, and return what opens its form."""
        root, address = addresses.appended(self.document.root, (*self.address, field), part)
        self.document.replace(root)
        self.record = self.fetch()
        return partial(self.open_part, address)

    def rest(self, label: Text, rows: Iterable[Row], wanted: Collection[object] = ()) -> list[Row]:
        """List the fields that are in use or wanted, and then one row that offers the others."""
        shown, folded = list[Row](), list[Row]()
        for row in rows:
            if row.key in self._fields and addresses.is_given(self.record, str(row.key)):
                self._shown.add(row.key)
            (shown if row.key in self._shown or row.key in wanted else folded).append(row)

        def chosen(row: Row) -> Callback:
            def choose() -> Any:
                self.point_at(row.key)
                return row.choose and row.choose()

            return choose

        async def offer() -> None:
            rows = [evolve(row, choose=chosen(row), value=[], adjust=None) for row in folded]
            await self.open((SearchDialog if len(rows) > _FEW else Pick)(label, rows))

        about = join(row.label for row in folded)
        more = Row(label, join(("+", label), " "), offer, about=about, subject=Folded(folded))
        return [*shown, more] if folded else shown

    def removal(self, label: Text = "") -> Row:
        about = _("{key} brings it back.", key=keys.UNDO.name)
        if _is_printed(self.document, self.address):
            label = _("Restore the game's own")
        return Row(
            "delete", label or _("Delete it"), partial(self.delete, self.address), about=about
        )


def as_id(typed: str) -> str:
    return edits.new_id(Localized(clean_id(typed)), ())


def _is_printed(document: Document[Any], address: Address) -> bool:
    """Tell whether an entry changes one of the game's own."""
    if len(address) != 2 or address[0] not in wording.PRINTED_LISTS:
        return False
    key = part_at(document.root, address).id
    return any(one.id == key for one in part_at(document.compendium, address[:1]))
