"""This step brings a revision into play: a new adventure begins, and a changed one is merged."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.offers import STALE
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.dmd.adventures import merging, revisions, switching, table_edits
from dungeons_tui.games.dmd.adventures.switching import LeftBehind
from dungeons_tui.games.dmd.map.fog import update_fog
from dungeons_tui.games.dmd.model.adventure import Adventure
from dungeons_tui.games.dmd.model.world import Content, Play
from dungeons_tui.games.dmd.story.scenes import Choosing
from dungeons_tui.games.dmd.text.events import Note


@frozen
class Adopt(Step):
    """This step brings a revision into play.

    It never waits for a die or an answer, so no save holds it.
    """

    revision: int

    def run(self, play: Play) -> None:
        origin = revisions.origin_of(play.game.revisions, self.revision)
        if origin.changes is None:
            switching.begin_adventure(play, self.revision)
        else:
            self._merge(play, origin.changes, origin)

    def _merge(self, play: Play, earlier: int, origin: revisions.Origin) -> None:
        others = tuple(one for one in play.game.in_use if one != earlier)
        old, new = (play.game.using((one, *others)).content for one in (earlier, self.revision))
        whole = evolve(play.world, adventures=switching.adventures_of(play))
        whole = evolve(whole, next_alias=whole.next_alias or whole.next_id)
        standing = merging.state_at(whole, earlier, old.adventure)
        was = revisions.origin_of(play.game.revisions, earlier)
        if not standing.left:
            _check_the_party(play, new, {*origin.kept} - {*was.kept})
        if merging.places_played_in(whole, earlier, old.adventure) - new.adventure.locations.keys():
            raise RefusedError(STALE)  # play has gone there since the revision was made
        merge = merging.Merge(merging.world_of(whole, standing), standing, old, new)
        world, places = merge.world, new.adventure.locations
        standing = evolve(
            standing,
            revision=self.revision,
            name=new.adventure.name,
            places={place: places[place].name for place in standing.places},
            cast=merge.cast,
        )
        if standing.left:
            left = evolve(
                LeftBehind.read(standing.left),
                creatures=world.creatures,
                sites=world.sites,
                played=world.played,
            )
            standing = evolve(standing, left=left.written())
            world = evolve(whole, next_id=world.next_id)
        play.world = switching.with_state(world, standing)
        if origin.shown and not world.fighting:
            play.world = evolve(play.world, stage=origin.shown)
        switching.follow_revisions(play)
        play.emit(Note("revised", new.adventure.name, audience=()))
        for note in merge.notes:
            play.emit(note)
        for place in (one for one in origin.kept if one not in was.kept):
            play.emit(Note("keeps-place", places[place].name, audience=()))
        overruled = was.edited.keys() - origin.edited.keys()
        if lost := _differing(overruled, old.adventure, new.adventure):
            play.emit(Note("overwritten", names=lost, audience=()))
        update_fog(play)


def _check_the_party(play: Play, new: Content, removed: set[str]) -> None:
    """Refuses a version that takes away where the party stands, or what it is being asked."""
    for one in play.world.party:
        if one.place in removed:
            raise RefusedError(
                _(
                    "The new version removes a location where {name} is: {place}. "
                    "Move the party out of it first.",
                    name=one.label,
                    place=play.content.location(one.place).name,
                )
            )
    for asked in (one for one in play.questions if isinstance(one, Choosing)):
        scene = new.adventure.scenes.get(asked.scene)
        if scene is None or scene.option != play.content.adventure.scenes[asked.scene].option:
            raise RefusedError(
                _(
                    "The party is choosing in the scene “{scene}”, whose options the new version "
                    "changes. Let it answer first.",
                    scene=asked.scene,
                )
            )


def _differing(keys: set[str], old: Adventure, new: Adventure) -> tuple[Localized, ...]:
    before, after = (table_edits.parts_of(one) if keys else {} for one in (old, new))
    return tuple(Localized(key) for key in sorted(keys) if before.get(key) != after.get(key))
