"""Creatures size each other up, and search for what is hidden."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.map import placement, tiles, traps
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid
from dungeons_tui.games.dmd.model.world import (
    Creature,
    Play,
    View,
    has_no_gm,
)
from dungeons_tui.games.dmd.rules import rolls
from dungeons_tui.games.dmd.rules.actions import (
    Act,
    unresponsive_refusal,
)
from dungeons_tui.games.dmd.rules.areas import burst
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note
from dungeons_tui.games.dmd.text.notes import NoteId

SEARCH_RADIUS = 4


@frozen
class Study(Act):
    verb = Localized("study", "присмотреться")
    explanation = _(
        "A free check of Intellect, once each, to learn what it carries "
        "and, with no GM, its numbers."
    )
    off_turn = True
    whom: int = arg(arguments.WHOM)

    def label(self, view: View) -> Text:
        return _("Size up: {name}", name=view.world.label(self.whom))

    def forbids(self, view: View, one: Creature) -> Text | None:
        other = view.world[self.whom]
        if other.hero or other.sized_up or self.who in other.studied_by:
            return _("{name} can learn no more by looking.", name=one.label)
        return unresponsive_refusal(one, other)

    def do(self, play: Play, one: Creature) -> None:
        other = play.world[self.whom]
        passed = rolls.check(play, self.who, "int", play.content.adventure.difficulty)
        known = evolve(
            other,
            studied_by=(*other.studied_by, self.who),
            sized_up=passed,
            disclosed=other.disclosed or (passed and has_no_gm(play)),
        )
        play.world = play.world.put(known)
        if passed:
            what: NoteId = "sized-up" if other.pack or other.coins else "empty-pockets"
            report(play, Note(what, items=other.pack, number=other.coins), one, other)


@frozen
class Search(Act):
    verb = Localized("search", "искать")
    title = _("Search")
    costs = "item"

    def explain(self, view: View) -> Text:
        return _(
            "A check of Intellect finds secret doors, traps and lurkers within {metres} m.",
            metres=SEARCH_RADIUS,
        )

    def do(self, play: Play, one: Creature) -> None:
        if not rolls.check(play, self.who, "int", play.content.adventure.difficulty):
            return
        grid = has_grid(play, one.place)
        cells = burst(play, one.place, one.at, SEARCH_RADIUS) if grid else [one.at]
        doors = [c for c in cells if grid and grid_of(play, one.place)[c] == tiles.SECRET]
        hidden = [o for o in play.world.inside(one.place) if o.hidden and o.at in cells]
        for cell in doors:
            placement.change_cells(play, one.place, cell, tiles.DOOR)
            report(play, Note("secret-door"), one)
        for other in hidden:
            play.world = play.world.put(evolve(other, hidden=False))
        if not (traps.find(play, one, cells) or doors or hidden):
            report(play, Note("nothing"), one)
