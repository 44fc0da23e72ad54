"""Shows the settings of one location."""

from __future__ import annotations

from functools import partial

from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.authoring import edits, top_left_edges
from dungeons_tui.games.dmd.map.tiles import MOST_CELLS
from dungeons_tui.games.dmd.model.adventure import MOST_SIGHT, OPEN_FIELD, Location
from dungeons_tui.ui.editor.forms import values
from dungeons_tui.ui.editor.forms.map_objects import cell_row
from dungeons_tui.ui.editor.forms.part import PartForm
from dungeons_tui.ui.editor.forms.triggers import scene_row
from dungeons_tui.ui.editor.keys import ENTRANCE
from dungeons_tui.ui.editor.locations import VIEWS, blank
from dungeons_tui.ui.keys import UNDO
from dungeons_tui.ui.toolkit.dialogs import confirm
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows

_SIDES: dict[bool, Text] = {False: _("right, bottom"), True: _("left, top")}
_EDGES = {False: _("The right and bottom edges move."), True: _("The left and top edges move.")}


def _top_rows(form: PartForm[Location]) -> Rows:
    here, draft = form.record, form.draft
    (width, height), edges = edits.size_of(here), _EDGES[draft.resizes_top_left]

    def resize(across: int, down: int) -> None:
        if not draft.resizes_top_left:
            draft.edit(edits.resize(here, across, down))
            return
        x, y = draft.cursor
        draft.replace(top_left_edges.resize(draft.adventure, here, across, down))
        draft.point(x + across - width, y + down - height)

    which = Row("edges", _("Edges"), about=_("Which edges move when the size changes."))
    choose_edges = partial(setattr, draft, "resizes_top_left")
    across, down = Row("x", _("Width"), about=edges), Row("y", _("Height"), about=edges)
    arrival = _(
        "Where the heroes arrive. On the map, {key} puts it under the cursor.", key=ENTRANCE.name
    )
    return [
        form.number_row(width, partial(resize, down=height), across, 1, MOST_CELLS),
        form.number_row(height, partial(resize, width), down, 1, MOST_CELLS),
        form.choice_row(draft.resizes_top_left, choose_edges, which, _SIDES),
        form.number("sight", _("Sight"), 1, MOST_SIGHT, _("How far one sees here, in cells.")),
        *cell_row(form, "entrance", _("Entrance"), arrival),
    ]


def _side_rows(form: PartForm[Location]) -> Rows:
    grids: dict[str, Text] = {"": OPEN_FIELD.name}
    for key, one in form.draft.adventure.locations.items():
        if one.rows and (one is not OPEN_FIELD or form.record.battle_map == key):
            grids[key] = one.name
    battles = form.choice("battle_map", _("Battles"), grids, _("Where its battles are fought."))
    return [*values.art(form), battles]


async def _turn(form: PartForm[Location]) -> None:
    here = form.record

    def turn() -> None:
        fresh = Location(here.id, here.name) if here.rows else blank(here.id, here.name)
        edit = edits.with_new_map(here, fresh)
        form.draft.edit(edit.location)
        form.flash(edit.told)

    if here.rows:
        question = _("The map will be gone, but what is on it stays. Undo brings it back.")
        await form.open(confirm(VIEWS[False], question, _("Yes, all the same"), turn))
    else:
        turn()


def _begin_here(form: PartForm[Location]) -> None:
    draft = form.draft
    draft.replace(edits.begin_in(draft.adventure, draft.key))
    form.back_to_the_map()
    draft.told = _("Play now begins here.")


def _remove(form: PartForm[Location]) -> None:
    draft, name = form.draft, form.record.name
    draft.replace(edits.delete_location(draft.adventure, draft.key))
    form.back_to_the_map()
    draft.go(draft.key)
    draft.told = _(
        "“{name}” is deleted, with the exits to it. {key} brings it back.", name=name, key=UNDO.name
    )


def location(form: PartForm[Location]) -> Rows:
    here, adventure = form.record, form.draft.adventure
    first = _("Play begins here already.") if adventure.location[0] is here else None
    only = _("The only location cannot be deleted.") if len(adventure.location) == 1 else None
    views = _("A top view is a grid. A side view is a picture, and has no cells.")
    return [
        form.name_row(),
        form.words("about", _("Description"), _("Told on the first arrival.")),
        Row("map", _("View"), partial(_turn, form), form.brief(VIEWS[bool(here.rows)]), views),
        *(_top_rows(form) if here.rows else _side_rows(form)),
        form.switch("comfort", _("Comfort"), _("The party can rest here.")),
        Heading(_("Scenes")),
        *(scene_row(form, on) for on in ("enter", "victory", "defeat", "rest", "try")),
        Heading(""),
        form.id_row(),
        Row("first", _("Begin the adventure here"), partial(_begin_here, form), refusal=first),
        Row("delete", _("Delete the location"), partial(_remove, form), refusal=only),
    ]
