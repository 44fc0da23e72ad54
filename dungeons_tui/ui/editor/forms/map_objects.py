"""Shows the forms of what a location holds."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.authoring import validation
from dungeons_tui.games.dmd.authoring.addresses import part_at
from dungeons_tui.games.dmd.model.adventure import Cache, Exit, Lock, Note, Placed, Structure, Trap
from dungeons_tui.games.dmd.model.enums import LANGUAGES, SIDES, STATS, Cell
from dungeons_tui.games.dmd.model.world import MOST
from dungeons_tui.ui.editor import wording
from dungeons_tui.ui.editor.cell_picker import CellPicker
from dungeons_tui.ui.editor.forms import references, values
from dungeons_tui.ui.editor.forms.part import PartForm
from dungeons_tui.ui.editor.forms.references import entry, goods, single
from dungeons_tui.ui.editor.forms.scenes import scene_link
from dungeons_tui.ui.editor.forms.triggers import scene_row
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows


def cell_row(form: PartForm[Any], field: str, label: Text, about: Text = "") -> list[Row]:
    """Return the row of a thing's cell. A side view has no cells, and so no such row."""
    here, cell = part_at(form.document.root, form.address[:2]), getattr(form.record, field)

    def take(cells: tuple[Cell, ...]) -> None:
        form.setter(field)(cells[0])

    pick = form.opening(CellPicker, form.draft, here, label, take, [cell] if min(cell) >= 0 else [])
    row = Row(field, label, pick, form.brief(join(cell, ",")), about)
    return [row] if here.rows else []


def _last_rows(form: PartForm[Any]) -> list[Row | Heading]:
    return [Heading(""), *cell_row(form, "at", _("Cell")), form.removal(_("Erase it"))]


async def _tag(
    form: PartForm[Any], title: Text, take: references.Take, first: Sequence[Row]
) -> None:
    draft = form.draft
    rows = [
        Row(tag, tag, partial(take, tag), form.brief(wording.bearers(draft, tag)))
        for tag in sorted(validation.tags_of(draft.adventure))
    ]
    await references.words_or_new(form, title, take, [*first, *rows], _("New tag"))


def _party_sizes(form: PartForm[Placed]) -> list[Row]:
    """Return the rows of the least and greatest party.

    Each row stops at the other, so that some party always meets the creature.
    """
    limit = form.document.book.numbers.most_heroes
    least, most = form.record.heroes, form.record.most_heroes or limit
    larger = Row("most_heroes", _("Most heroes"), about=_("A larger party does not meet it."))

    def cap(heroes: int) -> None:
        form.change(most_heroes=0 if heroes == limit else heroes)

    return [
        form.number("heroes", _("Fewest heroes"), 1, most, _("A smaller party does not meet it.")),
        form.number_row(most, cap, larger, least, limit),
    ]


def creature(form: PartForm[Placed]) -> Rows:
    about = _("How scenes name it. Those that share a tag fight together.")
    tag = single(form, "tag", _("Tag"), _tag, about, _("No tag"))
    return [
        form.words("name", _("Name"), _("Without one, it is numbered when first seen.")),
        single(form, "kind", _("Kind"), entry("creature"), _("Its numbers are its kind's.")),
        form.choice("side", _("Side"), SIDES, _("A neutral creature is one of the allies.")),
        form.switch("hidden", _("Hidden"), _("The players do not see it until it is revealed.")),
        form.switch("bystander", _("Bystander"), _("It keeps out of battles.")),
        Row("tag", tag.label, tag.choose, form.brief(form.record.tag), about),
        form.words("about", _("Description")),
        goods(form, "pack", _("Carries"), _("Besides what its kind always has.")),
        form.number("coins", _("Coins"), 0, MOST),
        goods(form, "sells", _("Sells"), _("An ally with wares is a merchant.")),
        *_party_sizes(form),
        Heading(_("Scenes")),
        *(scene_row(form, on) for on in ("talk", "victory", "defeat", "theft", "caught")),
        *_last_rows(form),
    ]


def structure(form: PartForm[Structure]) -> Rows:
    return [
        form.name_row(),
        form.words("about", _("Description")),
        form.text("sign", _("Sign on the map"), _("One or two characters for the map."), 2),
        form.switch("solid", _("Solid"), _("Nobody can stand on its cell.")),
        form.words("inscription", _("Inscription")),
        form.choice("language", _("Language"), LANGUAGES, _("Only those who know it understand.")),
        scene_row(form, "use"),
        form.id_row(),
        *_last_rows(form),
    ]


def cache(form: PartForm[Cache]) -> Rows:
    coins = form.number("coins", _("Coins"), 0, MOST)
    return [goods(form, "items", _("Items")), coins, *_last_rows(form)]


def exit_(form: PartForm[Exit]) -> Rows:
    draft, way = form.draft, form.record
    places: dict[str, Text] = {one.id: one.name for one in draft.adventure.location}

    def go() -> None:
        origin = draft.key
        form.back_to_the_map()
        draft.go(way.to)
        for back in draft.here.exit:
            if back.to == origin:
                draft.point(*back.at)

    going = [Row("go", _("Go through it"), go)] if way.to in places else []
    places.setdefault(way.to, draft.adventure.locations[way.to].name)
    return [
        *going,
        form.choice("to", _("Leads to"), places, _("The way back is an exit of its own.")),
        form.words("name", _("Its name"), _("Without one, it is called after where it leads.")),
        *references.conditions(form),
        form.words("barred", _("While closed"), _("What is told while its conditions fail.")),
        *_last_rows(form),
    ]


def lock(form: PartForm[Lock]) -> Rows:
    about = _("Of forcing it. At 0 it cannot be forced.")
    return [
        single(form, "key", _("Key"), entry("item"), _("The item that opens it."), _("No key")),
        form.number("difficulty", _("Difficulty"), 0, 99, about),
        *_last_rows(form),
    ]


def trap(form: PartForm[Trap]) -> Rows:
    return [
        values.damage(form, "harm", _("Damage")),
        single(
            form, "effect", _("Effect"), entry("effect"), _("It lasts until a rest."), _("Nothing")
        ),
        scene_link(form, "scene", _("Leads to"), _("It is played after a hit."), form.record.name),
        form.choice("stat", _("Avoided by"), STATS),
        form.number(
            "difficulty", _("Difficulty"), 0, 99, _("Of avoiding it. At 0 it always hits.")
        ),
        form.number("disarm", _("To disarm"), 0, 99, _("The difficulty. At 0 it cannot be done.")),
        form.switch("hidden", _("Hidden"), _("Until a search finds it, or it goes off.")),
        form.switch("repeats", _("Every time"), _("Otherwise it goes off only once.")),
        form.name_row(),
        form.words("about", _("Text"), _("What is told as it goes off.")),
        *_last_rows(form),
    ]


def note(form: PartForm[Note]) -> Rows:
    return [
        form.words("text", _("Text"), _("Only the GM sees it."), needed=True),
        *_last_rows(form),
    ]
