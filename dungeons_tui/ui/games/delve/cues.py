"""How Delve's events are played out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.text import Text, n_
from dungeons_tui.games.delve.combat.state import Battle
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.games.delve.text.events import Check, Entered, Fell, Hurt, Overcome, Struck
from dungeons_tui.games.delve.text.notes import Note
from dungeons_tui.ui.screens.play.playback.cues import (
    FOE,
    Cue,
    Cues,
    HpChange,
    Moment,
    Move,
    Pose,
    Roll,
)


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
            case Entered(first=False):
                yield Move()
            case Note(what="healed"):
                yield from [Roll((event.sides,), (event.face,), "good")] if event.sides else ()
                yield HpChange(event.name, event.number)
            case Note(what="revived"):
                yield HpChange(event.name, 1, 1)
            case Note(what="paid"):
                yield HpChange(event.name, -event.number)
            case Note(what="level"):
                yield Moment("level", event.tell(content), event.name)
            case Note(what="defeat"):
                yield Moment("defeat", event.tell(content))

    def hit_points(self, view: View) -> Mapping[str, int]:
        foe = {FOE: view.phase.hp} if isinstance(view.phase, Battle) else {}
        return {hero.name: hero.hp for hero in view.world.heroes} | foe

    def posed(self, before: View, after: View, pose: Pose) -> View:
        """A fight stays in sight until its last blow. The rest happens where the party ends."""
        view = before if isinstance(before.phase, Battle) or after.phase.over else after
        world, phase = view.world, view.phase
        for hero in world.heroes:
            world = world.change(hero.id, hp=pose.hp.get(hero.name, hero.hp))
        if isinstance(phase, Battle):
            phase = evolve(phase, hp=pose.hp.get(FOE, phase.hp))
        return evolve(view, world=world, phase=phase)

    def moves(self, events: Sequence[Event], content: Content) -> Text:
        return n_(
            "{n} known room, the last: {room}",
            "{n} known rooms, the last: {room}",
            len(events),
            room=events[-1].tell(content),
        )
