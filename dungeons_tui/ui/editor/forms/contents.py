"""Shows an adventure's or a pack's first form: its settings, and the way to each of its lists."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from dungeons_tui.content.records import ReadyParty
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.authoring.addresses import Address
from dungeons_tui.games.dmd.authoring.homebrew import Homebrew
from dungeons_tui.games.dmd.model.adventure import Adventure
from dungeons_tui.ui.editor import texts, wording
from dungeons_tui.ui.editor.forms.heroes import new_hero
from dungeons_tui.ui.editor.forms.lists import EntryList
from dungeons_tui.ui.editor.forms.part import Part, PartForm
from dungeons_tui.ui.editor.locations import Locations
from dungeons_tui.ui.editor.outline import OutlinePage
from dungeons_tui.ui.editor.prompts import Prompt, name_prompt, required
from dungeons_tui.ui.editor.translations import Translations
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row, Rows
from dungeons_tui.ui.toolkit.page import Page

_COMPENDIUM = ("creature", "item", "spell", "ability", "effect", "recipe")
_NAMED = 30  # entries of a list, beside its row


def _counted(form: PartForm[Any], field: str, label: Text, page: Callable[[], Page]) -> Row:
    listed = getattr(form.record, field)
    names = join(wording.title_of(form.document, one) for one in listed[:_NAMED])
    return Row(field, label, form.opening(page), form.brief(len(listed) or ""), names)


def _lists(form: PartForm[Any], *fields: str) -> Iterator[Row]:
    for field in fields:
        page = partial(EntryList, form.document, field, form.form_at)
        yield _counted(form, field, wording.LISTS[field][0], page)


def _last_rows(form: PartForm[Any]) -> Rows:
    about = _("Write the texts that are in only one language in the other.")
    document = form.document
    path = _("The file: {path}", path=document.shown_path(document.path))
    return [
        Heading(""),
        Row(
            "translations", Translations.HEADING, form.opening(Translations, document), about=about
        ),
        Row("file", _("File"), None, form.brief(document.path.name), path),
    ]


def adventure(form: PartForm[Adventure]) -> Rows:
    draft, levels = form.draft, form.document.book.top_level
    return [
        form.name_row(),
        form.words("about", _("Description")),
        form.number("level", _("Party level"), 1, levels, _("A new party begins at it.")),
        form.number(
            "difficulty", _("Difficulty"), 1, 99, _("The usual one, where no GM names another.")
        ),
        Heading(_("Story")),
        _counted(form, "location", _("Locations"), partial(Locations, draft, form.form_at)),
        _counted(form, "scene", _("Scenes"), partial(OutlinePage, draft, form.form_at)),
        *_lists(form, "quest", "handout", "table"),
        Heading(_("Additions to the compendium")),
        *_lists(form, *_COMPENDIUM),
        *_last_rows(form),
    ]


def _hero_names(form: PartForm[Homebrew]) -> Iterator[Row]:
    def name_row(address: Address, name: Localized) -> Row:
        write = form.opening(texts.writing, form, form.document, address, _("Name"), needed=True)
        return Row(address, name, write, subject=Part(address))

    def accept(typed: str) -> None:
        form.append("hero_names", Localized(required(typed)))

    yield from (name_row(("hero_names", at), one) for at, one in enumerate(form.record.hero_names))
    ask = form.opening(Prompt, _("Name"), "", accept)
    yield form.adding(
        "hero_names", _("A hero's name"), ask, _("It may be suggested for a new hero.")
    )


def _parties(form: PartForm[Homebrew]) -> Iterator[Row]:
    def named(name: str) -> Callback:
        def add(hero: Localized) -> None:
            form.append("ready_party", ReadyParty(Localized(name), (hero,)))

        return form.opening(new_hero, form, add)

    label = _("A ready-made party")
    yield from form.parts("ready_party", lambda party: len(party.heroes))
    yield form.adding("ready_party", label, form.opening(name_prompt, label, named))


def pack(form: PartForm[Homebrew]) -> Rows:
    return [
        form.name_row(),
        form.words("about", _("Description")),
        Heading(_("Additions to the compendium")),
        *_lists(form, *_COMPENDIUM, "calling"),
        Row("numbers", _("The rules' numbers"), partial(form.open_part, ("numbers",))),
        Heading(_("Heroes")),
        *_parties(form),
        *_hero_names(form),
        *_last_rows(form),
    ]
