"""Finds what lies on the grid: creatures, things, and where a move or a spell would go."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from typing import Literal

from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text, _, join, printable, prose
from dungeons_tui.games.dmd.combat.attacks import Engage
from dungeons_tui.games.dmd.gm.locations import Paint, Unfog
from dungeons_tui.games.dmd.map import tiles, traps, walking
from dungeons_tui.games.dmd.map.grid import grid_of
from dungeons_tui.games.dmd.map.movement import Move, exit_name
from dungeons_tui.games.dmd.model.adventure import NOWHERE, Note
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import Creature, View
from dungeons_tui.games.dmd.rules import areas
from dungeons_tui.games.dmd.rules.powers import AimedPower
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import list_goods
from dungeons_tui.ui.games.dmd.map.marks import (
    EXIT,
    FALLEN,
    GOODS,
    HIDDEN_TRAP,
    NOTE,
    TRAP,
    Mark,
    Tint,
    Token,
    steps_of,
    two_columns,
)


def token_of(view: View, one: Creature, language: str, acting: bool = False) -> Mark:
    text = printable(arguments.token(one, language, view.world))
    if not one.hp:
        return two_columns(FALLEN + text[:1]), "quiet"
    friend: Literal["ally", "neutral"] = "ally" if one.hero or one.follows else "neutral"
    return Token(
        two_columns(text),
        "hidden" if one.hidden else "enemy" if one.side == "enemies" else friend,
        steps_of(one.hp, one.max_hp),
        acting,
        bool(one.effects or one.prone),
    )


def notes_of(view: View, place: str) -> list[Note]:
    return [*view.content.location(place).note, *view.world.notes_on(place)]


def note_text(view: View, place: str, note: Note) -> Text:
    """Return a note's text for showing.

    The GM's own line breaks are paragraphs. An adventure's only wrap its file.
    """
    return note.text if note in view.content.location(place).note else prose(note.text.en)


def things(view: View, place: str) -> dict[Cell, Mark]:
    here = view.content.location(place)
    return {
        **{note.at: NOTE for note in notes_of(view, place) if note.at != NOWHERE},
        **{way.at: EXIT for way in here.exit},
        **{
            one.at: TRAP if traps.is_known(view, place, one) else HIDDEN_TRAP
            for one in traps.armed(view, place)
        },
        **{one.at: (two_columns(one.sign), "strong") for one in here.structure},
        **{pile.at: GOODS for pile in view.world.site(place).piles},
    }


def creatures(view: View, place: str, acting: int, language: str) -> dict[Cell, Mark]:
    there = sorted(view.world.inside(place), key=lambda one: bool(one.hp))
    return {one.at: token_of(view, one, language, one.id == acting) for one in there}


def reach(view: View, one: Creature) -> dict[Cell, Tint]:
    if view.world.fight.turn != one.id or one.prone:
        return {}
    return dict.fromkeys(walking.reachable(view, one), "reach")


def _edge(corner: Cell, opposite: Cell) -> Iterable[Cell]:
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    yield from product(range(left, right + 1), (top, bottom))
    yield from product((left, right), range(top, bottom + 1))


def preview(view: View, action: Action) -> dict[Cell, Tint]:
    """Return the path of a move, the area of a power, or the edge of the GM's rectangle."""
    if isinstance(action, Unfog | Paint) and NOWHERE not in (action.corner, action.opposite):
        return dict.fromkeys(_edge(action.corner, action.opposite), "path")
    if isinstance(action, Move | Engage):
        return dict.fromkeys(action.path(view) or (), "path")
    if isinstance(action, AimedPower) and (power := action.power(view)).is_area:
        one = view.world[action.who]
        grid, cells = grid_of(view, one.place), areas.covered(view, one, power, action.centre(view))
        return {cell: "area" for cell in cells if grid[cell] not in tiles.OPAQUE}
    return {}


def standing_at(view: View, place: str, cell: Cell) -> Creature | None:
    there = (one for one in view.world.inside(place) if one.at == cell)
    return max(there, key=lambda one: one.hp, default=None)


def described(view: View, place: str, cell: Cell) -> Iterable[Text]:
    """Describe everything in a cell but its creature."""
    here = view.content.location(place)
    yield from (one.name for one in here.structure if one.at == cell)
    yield from (_("Exit: {place}", place=exit_name(view, w)) for w in here.exit if w.at == cell)
    yield from (traps.label(view, place, t) for t in traps.armed(view, place) if t.at == cell)
    piles = (pile for pile in view.world.site(place).piles if pile.at == cell)
    yield from (list_goods(view.content, pile.items, pile.coins) for pile in piles)
    yield from (join(("§", note.text), " ") for note in notes_of(view, place) if note.at == cell)
    yield tiles.IN_PLAY[grid_of(view, place)[cell]].name
