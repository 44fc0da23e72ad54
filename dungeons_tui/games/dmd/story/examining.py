"""A hero examines a structure, reads its inscription and may set off its scene."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.grammar import OneOf, arg
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.map.fog import narrate, report
from dungeons_tui.games.dmd.map.movement import Errand
from dungeons_tui.games.dmd.model.adventure import Structure
from dungeons_tui.games.dmd.model.compendium import NO_TEXT
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import Creature, Play, PlayOrView, View
from dungeons_tui.games.dmd.rules.actions import ONLY_HEROES
from dungeons_tui.games.dmd.story import scenes, triggers
from dungeons_tui.games.dmd.text.events import Note


def _structures(view: View) -> dict[str, Localized]:
    places = dict.fromkeys(one.place for one in view.world.party)
    return {one.id: one.name for place in places for one in view.content.location(place).structure}


@frozen
class Examine(Errand):
    verb = Localized("examine", "осмотреть")
    costs = "item"
    thing: str = arg(OneOf(_("STRUCTURE"), _structures))

    def structure(self, now: PlayOrView) -> Structure | None:
        here = now.content.location(now.world[self.who].place)
        return next((one for one in here.structure if one.id == self.thing), None)

    def spot(self, now: PlayOrView) -> Cell:
        found = self.structure(now)
        return found.at if found else now.world[self.who].at

    def label(self, view: View) -> Text:
        found = self.structure(view)
        return _("Examine: {thing}", thing=found.name if found else self.thing)

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not one.hero:
            return ONLY_HEROES
        return None if self.structure(view) else _("That is in another location.")

    def do(self, play: Play, one: Creature) -> None:
        thing = self.structure(play)
        assert thing is not None, "it would have been refused"
        scenes.remember(play, triggers.examined_key(one.place, thing.id))
        narrate(play, thing.about, one.place)
        if thing.inscription != NO_TEXT:
            play.emit(scenes.speech(play.world, thing.inscription, thing.language, one.place))
        cued = scenes.trigger_scene(play, "use", self.who, (thing.id,))
        if not cued and thing.about == thing.inscription == NO_TEXT:
            report(play, Note("ordinary", thing.name), one)
