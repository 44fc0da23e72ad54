"""Says how Delve's events are played out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.text import Text, n_
from dungeons_tui.games.delve.combat.state import Battle
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import ENTRANCE, View
from dungeons_tui.games.delve.phases.exploring import Exploring
from dungeons_tui.games.delve.rules.stats import group_power
from dungeons_tui.games.delve.text.events import Check, Entered, Fell, Hurt, Overcome, Struck
from dungeons_tui.games.delve.text.moves import StageBegun
from dungeons_tui.games.delve.text.notes import Note
from dungeons_tui.ui.screens.play.playback.cues import (
    FOE,
    Cell,
    Cue,
    Cues,
    HpChange,
    Moment,
    Move,
    Pose,
    Roll,
)

_GROUP = ""  # the name under which the party walks


class DelveCues(Cues):
    def of(self, event: Event, content: Content) -> Iterator[Cue]:
        match event:
            case Check():
                yield Roll((event.sides,), (event.face,), "good" if event.success else "bad")
            case Struck():
                yield from [Roll(event.sides, event.faces, "gold")] if event.faces else ()
                yield HpChange(FOE, -sum(event.faces) - event.change, event.hp)
            case Hurt():
                yield from [Roll(event.sides, event.faces, "bad")] if event.sides else ()
                yield from [HpChange(event.name, -event.damage, event.hp)] if event.name else ()
            case Fell():
                yield Moment("death", event.tell(content), event.name)
            case Overcome() | Note(what="relic" | "relic-home" | "victory"):
                yield Moment("victory", event.tell(content))
            case StageBegun():
                yield Moment("critical", event.tell(content))
            case Entered(first=False):
                yield Move(_GROUP, 1)
            case Note(what="healed"):
                yield from [Roll((event.sides,), (event.face,), "good")] if event.sides else ()
                yield HpChange(event.name, event.number)
            case Note(what="revived"):
                yield HpChange(event.name, 1, 1)
            case Note(what="paid"):
                yield HpChange(event.name, -event.number)
            case Note(what="level" | "party-level"):
                yield Moment("level", event.tell(content), event.name)
            case Note(what="defeat"):
                yield Moment("defeat", event.tell(content))

    def hit_points(self, view: View) -> Mapping[str, int]:
        foe = {FOE: view.phase.hp} if isinstance(view.phase, Battle) else {}
        return {hero.name: hero.hp for hero in view.world.heroes} | foe

    def paths(self, before: View, after: View) -> Mapping[str, Sequence[Cell]]:
        """Return the path of a journey.

        A journey takes the shortest way, so its ends are enough. A single step is not shown.
        """
        start, end = before.world.group, after.world.group
        walked = isinstance(before.phase, Exploring) and start.members == end.members
        if not walked or (not end.at and group_power(before, "way-home")):
            return {}
        spots = grid.spots_along(
            before.world, grid.route(before.world, (end.at or ENTRANCE).__eq__)
        )
        return {_GROUP: [*map(grid.coordinates, (start.at, *spots))]} if len(spots) > 1 else {}

    def posed(self, before: View, after: View, pose: Pose) -> View:
        """Return the view that a frame shows.

        A fight stays in sight until its last blow. The rest happens where the party ends.
        """
        spot = grid.spot_at(*pose.cells[_GROUP]) if _GROUP in pose.cells else ""
        if spot not in ("", after.world.group.at or ENTRANCE):
            return evolve(before, world=before.world.in_group(at=spot))
        view = before if isinstance(before.phase, Battle) or after.phase.over else after
        world, phase = view.world, view.phase
        for hero in world.heroes:
            world = world.change(hero.id, hp=pose.hp.get(hero.name, hero.hp))
        if isinstance(phase, Battle):
            phase = evolve(phase, hp=pose.hp.get(FOE, phase.hp))
        return evolve(view, world=world, phase=phase)

    def moves(self, events: Sequence[Event], content: Content) -> Text:
        last = events[-1]
        assert isinstance(last, Entered)
        return n_(
            "{n} known room, the last: {room} {spot}",
            "{n} known rooms, the last: {room} {spot}",
            len(events),
            room=content.names[last.place],
            spot=grid.format_spot(last.spot),
        )
