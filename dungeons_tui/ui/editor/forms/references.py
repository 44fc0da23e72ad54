"""Makes rows for fields that name something else, which is picked or made on the spot."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from attrs import fields_dict

from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.adventures.references import class_named
from dungeons_tui.games.dmd.authoring import edits, outline, validation
from dungeons_tui.games.dmd.authoring.addresses import Address, part_at, with_part
from dungeons_tui.games.dmd.model.enums import LANGUAGES
from dungeons_tui.games.dmd.model.world import MOST
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.ui.editor import map_marks, new_entries, wording
from dungeons_tui.ui.editor.forms.part import PartForm, as_id
from dungeons_tui.ui.editor.pickers import ItemListEditor, Picker
from dungeons_tui.ui.editor.prompts import Prompt, number_prompt, required
from dungeons_tui.ui.toolkit.dialogs import Pick, SearchDialog
from dungeons_tui.ui.toolkit.menu import Callback, Row

Take: TypeAlias = Callable[[Any], None]
# It lets the GM choose a value and hands that to `Take`. The rows are offered first.
Chooser: TypeAlias = Callable[[PartForm[Any], Text, Take, Sequence[Row]], Awaitable[None]]

_OWN_LISTS = (*wording.STORY_LISTS, "ability", "spell", "effect", "item", "creature")


def entry(*lists: str, suggestion: str = "", also: Sequence[tuple[str, Text]] = ()) -> Chooser:
    """Choose from lists of entries, or make one and open it. `also` are ids of no entry."""

    async def choose(form: PartForm[Any], title: Text, take: Take, first: Sequence[Row]) -> None:
        def made(address: Address) -> Callback:
            take(new_entries.id_at(form.document, address))
            return partial(form.open_part, address)

        def invent(name: str) -> Callback:
            return partial(new_entries.invent, form, form.document, lists[0], made, name)

        others = [*first, *(Row((key,), name, partial(take, key)) for key, name in also)]
        picker = Picker(form.document, lists, lambda key: partial(take, key), invent, others)
        picker.menu.title, picker.suggestion = title, suggestion
        await form.open(picker)

    return choose


def one_of(options: Callable[[PartForm[Any]], dict[Any, Text]]) -> Chooser:
    async def choose(form: PartForm[Any], title: Text, take: Take, first: Sequence[Row]) -> None:
        rows = [Row(key, name, partial(take, key)) for key, name in options(form).items()]
        await form.open(SearchDialog(title, [*first, *rows]))

    return choose


location = one_of(lambda form: {one.id: one.name for one in form.draft.adventure.location})
structure = one_of(
    lambda form: {
        one.id: join((one.name, here.name), " · ")
        for here in form.draft.adventure.location
        for one in here.structure
    }
)


def tag_for(form: PartForm[Any], address: Address) -> str:
    """Return the tag of a placed creature, which is given one if it has none."""
    draft = form.draft
    placed = part_at(draft.root, address)
    if not placed.tag:
        name = Localized(form.app.say(map_marks.name_of(draft, placed)))
        tag = edits.new_id(name, validation.tags_of(draft.root))
        draft.replace(with_part(draft.root, (*address, "tag"), tag))
    return str(part_at(draft.root, address).tag)


async def creatures(form: PartForm[Any], title: Text, take: Take, first: Sequence[Row]) -> None:
    """Choose a creature on some map, or a group that shares a tag. The nearest come first."""
    draft, rows, listed = form.draft, [], set[str]()

    def take_one(address: Address) -> None:
        take(tag_for(form, address))

    places = sorted(enumerate(draft.root.location), key=lambda pair: pair[1].id != draft.key)
    for number, here in places:
        for at, one in enumerate(here.creature):
            if one.tag not in listed:
                name = wording.bearers(draft, one.tag) if one.tag else map_marks.name_of(draft, one)
                spot = f"#{one.tag}" if one.tag else join(one.at, ",") if here.rows else ""
                choose = partial(take_one, ("location", number, "creature", at))
                rows.append(
                    Row((number, at), join((name, spot), " "), choose, form.brief(here.name))
                )
                listed |= {one.tag} - {""}
    dialog = SearchDialog(title, [*first, *rows])
    dialog.problem = "" if rows else _("Put a creature on a map first.")
    await form.open(dialog)


async def words_or_new(
    form: PartForm[Any], title: Text, take: Take, rows: Sequence[Row], new: Text
) -> None:
    """Choose a flag or a tag that is in use, or type a new one."""

    async def ask() -> None:
        def accept(typed: str) -> None:
            take(as_id(required(typed)))

        await form.open(Prompt(new, _("One word:"), accept, dialog.field.value.strip()))

    dialog = SearchDialog(title, rows, last=Row(None, new, ask))
    await (form.open(dialog) if rows else ask())


async def flag(form: PartForm[Any], title: Text, take: Take, first: Sequence[Row]) -> None:
    rows = [Row(key, key, partial(take, key)) for key in outline.flags_of(form.draft.adventure)]
    await words_or_new(form, title, take, [*first, *rows], _("New flag"))


async def _coins(form: PartForm[Any], title: Text, take: Take, _first: Sequence[Row]) -> None:
    await form.open(number_prompt(title, take, 10, 1, MOST))


_CONDITIONS: dict[str, tuple[Text, Chooser]] = {
    "": (_("A flag is set"), flag),
    "played:": (_("A scene has been played"), entry("scene")),
    "item:": (_("The party has an item"), entry("item")),
    "coins:": (_("The party has so many coins"), _coins),
    "down:": (_("Creatures have fallen or fled"), creatures),
    "language:": (_("A hero knows a language"), one_of(lambda _form: {**LANGUAGES})),
}


async def condition(form: PartForm[Any], title: Text, take: Take, first: Sequence[Row]) -> None:
    def prefixed(prefix: str, key: object) -> None:
        take(f"{prefix}{key}")

    rows = [
        Row(prefix, label, partial(choose, form, label, partial(prefixed, prefix), ()))
        for prefix, (label, choose) in _CONDITIONS.items()
    ]
    await form.open(Pick(title, [*first, *rows]))


def _open_row(form: PartForm[Any], field: str, key: object) -> list[Row]:
    """Return the row that opens what an id names, if that is one of the document's own entries."""
    root = form.document.root
    cls = class_named(form.record, field)
    for name in (one for one in _OWN_LISTS if one in fields_dict(type(root))):
        for at, one in enumerate(part_at(root, (name,))):
            if one.id == key and (type(one) is cls or field == "choice"):
                label = _("Open “{name}”", name=wording.title_of(form.document, one))
                return [Row(("open",), label, partial(form.open_part, (name, at)), subject=one)]
    return []


def single(
    form: PartForm[Any], field: str, label: Text, choose: Chooser, about: Text = "", none: Text = ""
) -> Row:
    """Return a field that names one thing.

    `none` is what to call an empty one, if it may be empty.
    """
    key, store = getattr(form.record, field), form.setter(field)

    async def pick() -> None:
        clearing = [Row(("none",), none, partial(store, ""))] if none and key else []
        await choose(form, label, store, [*_open_row(form, field, key), *clearing])

    shown = wording.value_of(form.document, form.record, field) if key else none
    return Row(field, label, pick, form.brief(shown), about)


def several(
    form: PartForm[Any],
    field: str,
    label: Text,
    choose: Chooser,
    about: Text = "",
    *,
    repeats: bool = False,
) -> Row:
    """Return a field that lists things, in an order that may matter."""
    held, store = getattr(form.record, field), form.setter(field)

    def add(value: object) -> None:
        now = getattr(form.fetch(), field)
        store((*now, value) if repeats or value not in now else now)

    def managing(at: int) -> Row:
        name = wording.word_for(form.document, form.record, field, held[at])
        others = held[:at] + held[at + 1 :]
        rows = [
            *_open_row(form, field, held[at]),
            Row("remove", _("Take it off the list"), partial(store, others)),
            *([Row("first", _("Put it first"), partial(store, (held[at], *others)))] if at else []),
        ]
        return Row(at, name, form.opening(Pick, name, rows))

    async def pick() -> None:
        adding = partial(choose, form, label, add, ())
        if not held:
            await adding()
            return
        rows = [*map(managing, range(len(held))), form.adding("add", _("Add another"), adding)]
        await form.open(Pick(label, rows))

    return Row(
        field, label, pick, form.brief(wording.value_of(form.document, form.record, field)), about
    )


def conditions(form: PartForm[Any]) -> list[Row]:
    return [
        several(form, "needs", _("Only if"), condition, _("All of these must hold.")),
        several(form, "unless", _("Not if"), condition, _("None of these may hold.")),
    ]


def goods(form: PartForm[Any], field: str, label: Text, about: Text = "") -> Row:
    held, document = getattr(form.record, field), form.document

    invent = partial(new_entries.add_item, document)
    count_out = form.opening(ItemListEditor, document, label, held, form.setter(field), invent)
    return Row(field, label, count_out, form.brief(describe.goods(document.book, held)), about)
