"""Says how Expedition's events are played out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Event
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.model.world import View
from dungeons_tui.games.expedition.phases.fight import Fight
from dungeons_tui.games.expedition.text.events import Check, Died, Healed, Hurt, Wounded
from dungeons_tui.games.expedition.text.notes import Note
from dungeons_tui.ui.screens.play.playback.cues import FOE, Cue, Cues, HpChange, Moment, Pose, Roll


class ExpeditionCues(Cues):
    def of(self, event: Event, content: Content) -> Iterator[Cue]:
        match event:
            case Check():
                yield Roll((6,), (event.face,), "good" if event.success else "bad", event.name)
            case Hurt():
                yield HpChange(event.name, -event.amount.total, event.hp)
            case Healed():
                yield HpChange(event.name, event.gained, event.hp)
            case Wounded():
                yield HpChange(FOE, -1, max(0, event.needed - event.wounds))
            case Died():
                yield Moment("death", event.tell(content), event.name)
            case Note(what="revived"):
                yield HpChange(event.name, event.number, event.number)
            case Note(what="minions-beaten" | "boss-beaten" | "victory"):
                yield Moment("victory", event.tell(content))
            case Note(what="defeat"):
                yield Moment("defeat", event.tell(content))

    def hit_points(self, view: View) -> Mapping[str, int]:
        phase = view.phase
        foe = {FOE: max(0, phase.needed - phase.wounds)} if isinstance(phase, Fight) else {}
        return {one.name: one.hp for one in view.world.characters} | foe

    def posed(self, before: View, after: View, pose: Pose) -> View:
        world, phase = before.world, before.phase
        for one in world.characters:
            world = world.change(one.id, hp=pose.hp[one.name])
        if isinstance(phase, Fight):
            phase = evolve(phase, wounds=phase.needed - pose.hp[FOE])
        return evolve(before, world=world, phase=phase)
