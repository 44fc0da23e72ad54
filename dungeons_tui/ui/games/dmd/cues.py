"""Says how DmD's events are played out. A creature is known by its label in English."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import Content, Creature, View
from dungeons_tui.games.dmd.text.events import AttackRoll, Check, Healed, Hurt, Note, Rolled, Told
from dungeons_tui.ui.screens.play.playback.cues import Cue, Cues, HpChange, Moment, Move, Pose, Roll

_MOST_WALKERS = 24
_LONGEST_WALK = 40  # cells
_CRITICALS: dict[str, Text] = {
    "critical": _("A critical hit!"),
    "critical-success": _("Critical success!"),
    "critical-failure": _("Critical failure!"),
}


def _on_the_table(view: View) -> list[Creature]:
    """Return those who may be drawn: in a split party's locations too."""
    world = view.world
    places = dict.fromkeys((world.fight.place or world.stage, *(one.place for one in world.heroes)))
    return [one for place in places for one in world.inside(place)]


class DmdCues(Cues):
    def of(self, event: Event, content: Content) -> Iterator[Cue]:
        if not isinstance(event, Told):
            return
        who = event.who.en
        match event:
            case AttackRoll() | Check() if event.throw:
                critical = _CRITICALS.get(event.outcome)
                tone = "bad" if not event.success else "gold" if critical else "good"
                yield Roll((20,), (event.throw.face,), tone, who)
                if critical:
                    yield Moment("critical", join((event.who, critical), ": "))
            case Rolled():
                yield Roll((20,), (event.throw.face,), "plain", who)
            case Hurt():
                yield HpChange(who, -sum(wound.amount for wound in event.wounds), event.hp)
            case Healed():
                yield HpChange(who, event.amount, event.hp)
            case Note(what="moves" | "flies"):
                yield Move(who, event.number)
            case Note(what="knocked-out" | "kills"):
                yield Moment("death", event.tell(content), who)
            case Note(what="level"):
                yield Moment("level", event.tell(content), who)
            case Note(what="changes"):
                yield Moment("critical", event.tell(content))
            case Note(what="won" | "victory"):
                yield Moment("victory", event.tell(content))
            case Note(what="lost" | "defeat"):
                yield Moment("defeat", event.tell(content))

    def hit_points(self, view: View) -> Mapping[str, int]:
        return {one.label.en: one.hp for one in _on_the_table(view)}

    def paths(self, before: View, after: View) -> Mapping[str, Sequence[Cell]]:
        """Return the paths that tokens walk.

        A path is found on this seat's own map, so it cannot betray anything unseen.
        """
        moved = [
            (was, one)
            for one in _on_the_table(after)
            if (was := before.world.find(one.id)) and was.at != one.at and was.place == one.place
        ]
        if len(moved) > _MOST_WALKERS or before.world.adventure != after.world.adventure:
            return {}
        paths = {}
        for was, one in moved:
            if has_grid(after, one.place) and was.at in grid_of(after, one.place):
                way = grid_of(after, one.place).route(was.at, one.at, (), limit=_LONGEST_WALK)
                paths[one.label.en] = (was.at, *(way or [one.at]))
        return paths

    def posed(self, before: View, after: View, pose: Pose) -> View:
        """Return the view that a frame shows. A battle stays on the table until its last blow."""
        ended = (before.world.fighting and not after.world.fighting) or after.phase.over
        view = before if ended else after
        there = _on_the_table(view)
        names = [one.label.en for one in there]
        namesakes = Counter(names)
        posed = {
            one.id: evolve(one, hp=pose.hp.get(name, one.hp), at=pose.cells.get(name, one.at))
            for one, name in zip(there, names, strict=True)
            if namesakes[name] == 1  # others cannot be told apart, and stay as they end
        }
        world = view.world.put(*posed.values())
        actor = next((one.id for one in posed.values() if one.label.en == pose.actor), 0)
        if world.fighting and actor:
            world = world.with_fight(evolve(world.fight, turn=actor, movement=0))
        return evolve(view, world=world)

    def moves(self, events: Sequence[Event], content: Content) -> Text:
        names = dict.fromkeys(event.who for event in events if isinstance(event, Told))
        return _("On the move: {names}.", names=join(names))
