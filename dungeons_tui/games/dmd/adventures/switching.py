"""The party leaves one adventure for another, and comes back to find it as it was left.

Only the adventure in play is in the world. What play has made of each other one is a JSON text,
so it costs an action nothing, and its ids mean nothing to the rules until the party returns.
"""

from __future__ import annotations

import json
from operator import attrgetter

from attrs import field, frozen

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.grammar import FreeText, OneOf, arg, look_up
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.refusals import GM_ONLY
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.adventures import stocking
from dungeons_tui.games.dmd.map import placement
from dungeons_tui.games.dmd.model.adventure import NOWHERE
from dungeons_tui.games.dmd.model.compendium import NO_TEXT
from dungeons_tui.games.dmd.model.world import (
    AdventureState,
    Creature,
    Play,
    PlayOrView,
    Site,
    View,
    World,
)
from dungeons_tui.games.dmd.rules.actions import unreadable_refusal
from dungeons_tui.games.dmd.story.scenes import Choosing, Close, Cue
from dungeons_tui.games.dmd.text.events import Narration, Note


@frozen
class LeftBehind:
    """This is the part of the world that stays with an adventure when the party leaves it."""

    stage: str
    creatures: tuple[Creature, ...] = ()
    sites: dict[str, Site] = field(factory=dict)
    flags: tuple[str, ...] = ()
    played: tuple[str, ...] = ()
    tags: dict[str, str] = field(factory=dict)  # of the followers who went along, by their ids
    unanswered: tuple[str, ...] = ()  # scenes whose choice is offered again on coming back

    @classmethod
    def read(cls, text: str) -> LeftBehind:
        try:
            return PLAIN.read(json.loads(text), cls)
        except (ValueError, RecursionError, InvalidError) as error:
            raise RefusedError(_("What the save holds of that adventure is damaged.")) from error

    def written(self) -> str:
        return json.dumps(PLAIN.write(self), ensure_ascii=False, separators=(",", ":"))


def adventures_of(now: PlayOrView) -> tuple[AdventureState, ...]:
    """Lists the campaign's adventures, with the one in play brought up to date."""
    world, adventure = now.world, now.content.adventure
    visited = {one.id: one.name for one in adventure.location if world.site(one.id).visits}
    state = world.adventure_state
    ending = now.phase.ending or state.ending
    state = evolve(state, name=adventure.name, places=visited, ending=ending)
    return tuple(state if one.id == state.id else one for one in world.adventures) or (state,)


def known_adventures(view: View) -> tuple[AdventureState, ...]:
    """Lists those that a seat may return to. Any view but the GM's has them worked out."""
    return adventures_of(view) if view.seat.role == "gm" else view.world.adventures


def with_state(world: World, changed: AdventureState) -> World:
    states = (changed if one.id == changed.id else one for one in world.adventures)
    return evolve(world, adventures=tuple(states))


def leaving_refusal(view: View) -> Text | None:
    """Says why this is not a quiet moment, or not the seat's to decide."""
    if view.seat.role not in ("gm", "party"):
        return GM_ONLY
    if view.world.fighting:
        return _("Finish the battle first.")
    if waiting := [one for one in view.questions if not isinstance(one, Choosing)]:
        answer = _("Answer first: {question}", question=waiting[0].prompt(view))
        hint = _("“dismiss” drops a question.") if view.seat.role == "gm" else ""
        return join((answer, hint), " ")
    if view.world.requests and not view.phase.over:
        return _("Answer the players' requests first.")
    return None


def _goes_along(one: Creature) -> bool:
    return one.hero or (one.follows and not one.dead)


def _go_on(play: Play) -> None:
    """Takes play up again, if it has ended. Nobody sets out unconscious."""
    world = evolve(play.world, adventures=adventures_of(play), requests=(), asked=())
    fallen = (one for one in world.creatures if _goes_along(one) and not (one.hp or one.dead))
    play.world = world.put(*(evolve(one, hp=1) for one in fallen))
    if play.phase.over:
        play.go("on")


def _leave(play: Play) -> None:
    world = play.world
    going = [one for one in world.creatures if _goes_along(one)]
    left = LeftBehind(
        world.leader.place,
        tuple(one for one in world.creatures if not _goes_along(one)),
        world.sites,
        world.flags,
        world.played,
        {str(one.id): one.tag for one in going if one.tag},
        tuple(one.scene for one in play.questions if isinstance(one, Choosing)),
    )
    if left.unanswered:
        play.agenda, play.questions = (), ()
    play.world = evolve(
        with_state(world, evolve(world.adventure_state, left=left.written())),
        creatures=tuple(evolve(one, place="", at=NOWHERE, tag="") for one in going),
        sites={},
        flags=(),
        played=(),
        came_from="",
        next_alias=world.next_alias or world.next_id,
    )


def follow_revisions(play: Play) -> None:
    """Gives the rest of this action the content that its world now calls for."""
    play.game = play.game.at(play.world)
    play.content = play.game.content_in(play.world)


def _arrive(play: Play, place: str) -> None:
    """Bring the party into an adventure.

    The party carries its dead, so that their gear is not lost.
    """
    placement.arrive(play, [one for one in play.world.creatures if _goes_along(one)], place)
    play.then(Cue("enter", play.world.leader.id))


def begin_adventure(play: Play, revision: int) -> None:
    """Takes the party to the first location of a new adventure. After an ending it rests first."""
    if refusal := leaving_refusal(play.view()):
        raise RefusedError(refusal)
    rests = play.phase.over
    _go_on(play)
    _leave(play)
    if rests:
        living = (one.refreshed() for one in play.world.creatures if not one.dead)
        play.world = play.world.put(*(evolve(one, hp=one.max_hp) for one in living))
        play.emit(Note("sets-out"))
    new = AdventureState(revision, revision, heroes=max(1, len(play.world.party)))
    play.world = evolve(play.world, adventure=new.id, adventures=(*play.world.adventures, new))
    follow_revisions(play)
    adventure = play.content.adventure
    cast = stocking.cast_of(adventure, new.heroes, play.world.next_id)
    world = with_state(play.world, evolve(new, name=adventure.name, cast=cast))
    play.world = stocking.stocked(world, play.content, cast)
    play.emit(Narration(adventure.name, heading=True))
    if adventure.about != NO_TEXT:
        play.emit(Narration(adventure.about))
    _arrive(play, adventure.location[0].id)


def _return_to(play: Play, wanted: AdventureState) -> str:
    """Puts an earlier adventure back into the world, and returns where the party left it."""
    left = LeftBehind.read(wanted.left)
    _leave(play)
    party = (evolve(one, tag=left.tags.get(str(one.id), "")) for one in play.world.creatures)
    play.world = evolve(
        with_state(play.world, evolve(wanted, left="")),
        adventure=wanted.id,
        creatures=tuple(sorted((*party, *left.creatures), key=attrgetter("id"))),
        sites=left.sites,
        flags=left.flags,
        played=left.played,
    )
    follow_revisions(play)
    play.emit(Narration(play.content.adventure.name, heading=True))
    for scene in filter(play.content.adventure.scenes.__contains__, left.unanswered):
        play.then(Close(scene, play.world.leader.id))
    return left.stage


def _numbered(view: View) -> dict[str, Localized]:
    return {str(n): one.name for n, one in enumerate(known_adventures(view), 1)}


@frozen
class Revisit(Action):
    """This takes the party back to an adventure: to where it left, or to a place that it knows."""

    verb = Localized("revisit", "вернуться")
    explanation = _("Its places and people are as the party left them.")
    adventure: str = arg(OneOf(_("ADVENTURE"), _numbered))
    place: str = arg(FreeText(_("LOCATION"), 200), "", rest=True)

    def _wanted(self, known: tuple[AdventureState, ...]) -> AdventureState:
        return known[int(self.adventure) - 1]

    def _place_in(self, wanted: AdventureState) -> str:
        return self.place and look_up(self.place, wanted.places, _("LOCATION"))

    def refusal(self, view: View) -> Text | None:
        if refusal := leaving_refusal(view):
            return refusal
        wanted = self._wanted(known_adventures(view))
        if wanted.id == view.world.adventure and not view.phase.over:
            return _("The party is in that adventure already.")
        return unreadable_refusal(lambda: self._place_in(wanted))

    def label(self, view: View) -> Text:
        wanted = self._wanted(known_adventures(view))
        place = wanted.places.get(self.place, wanted.name)
        if wanted.id == view.world.adventure and not self.place:
            return _("Stay on where the party is")
        return _("Go back to: {place}", place=place)

    def run(self, play: Play) -> None:
        _go_on(play)
        wanted = self._wanted(play.world.adventures)
        left_from = "" if wanted.id == play.world.adventure else _return_to(play, wanted)
        if place := self._place_in(wanted) or left_from:
            _arrive(play, place)
        else:
            play.emit(Note("stays"))
