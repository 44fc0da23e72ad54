"""The GM puts a hazard into a battle's order. When its turn comes, play waits for what it does."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from attrs import evolve, frozen

from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.grammar import Amount, Flag, FreeText, OneOf, arg
from dungeons_tui.engine.records import Action, Question
from dungeons_tui.engine.refusals import GM_ONLY, too_many
from dungeons_tui.engine.text import Localized, Text, _, fold
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.model.world import Fight, Hazard, Play, View, World, has_no_gm
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note
from dungeons_tui.games.dmd.text.notes import NoteId

_MOST_HAZARDS = 10


def _set(play: Play, hazards: Iterable[Hazard]) -> None:
    play.world = play.world.with_fight(evolve(play.world.fight, hazards=tuple(hazards)))


def _tell(play: Play, what: NoteId, hazard: Hazard) -> None:
    audience = () if hazard.hidden else None
    play.emit(Note(what, number=hazard.left, text=hazard.name, audience=audience))


def _latest_round(fight: Fight, before: int) -> int:
    """Returns the latest round that has reached this place in the order."""
    return fight.round - (before in fight.order and before not in fight.done)


def due(fight: Fight) -> Hazard | None:
    waiting = (one for one in fight.hazards if one.round < _latest_round(fight, one.before))
    return next(waiting, None)


def take_turn(play: Play, hazard: Hazard) -> None:
    """Counts a hazard down, or lets it act. A hidden one holds nobody up, which would betray it."""
    later = evolve(hazard, round=hazard.round + 1, left=max(0, hazard.left - 1))
    hazards = (later if one is hazard else one for one in play.world.fight.hazards)
    _set(play, (one for one in hazards if one is not later or hazard.left != 1))
    _tell(play, "hazard-nears" if later.left else "hazard-acts", later)
    if not (later.left or hazard.hidden or has_no_gm(play)):
        play.ask(HazardActs(hazard.name))


def known_hazards(world: World, seen: Iterable[int]) -> tuple[Hazard, ...]:
    """Returns the hazards as players know them: each before a creature that they see."""
    if not world.fight.hazards:
        return ()
    order, known = [one.id for one in turns.turn_order(world)], set(seen)

    def next_seen(who: int) -> int:
        later = order[order.index(who) :] if who in order else ()
        return next((other for other in later if other in known), 0)

    shown = (one for one in world.fight.hazards if not one.hidden)
    return tuple(Hazard(one.name, next_seen(one.before), left=one.left) for one in shown)


def describe_hazard(hazard: Hazard) -> Text:
    if not hazard.left:
        return hazard.name
    return _("{name} (in {rounds})", name=hazard.name, rounds=hazard.left)


@frozen
class AddHazard(GmAction):
    """This adds a hazard that acts every round or, with ROUNDS, once when they have run out."""

    verb = Localized("hazard", "угроза")
    title = _("Add a hazard to the order")
    name: str = arg(FreeText(_("NAME"), 40))
    rounds: int = arg(Amount(_("ROUNDS"), 0, 99), 0, skippable=True)
    hidden: bool = arg(Flag(Localized("hidden", "скрыто")), False, skippable=True)
    before: int = arg(arguments.Who(_("BEFORE")), 0)

    def refusal(self, view: View) -> Text | None:
        fight = view.world.fight
        if not fight.place:
            return _("Only a battle has an order.")
        if self.before and self.before not in fight.order:
            return _("{name} is not in the battle.", name=view.world.label(self.before))
        if any(fold(one.name) == fold(self.name) for one in fight.hazards):
            return _("The order has a hazard of that name already.")
        return too_many(_MOST_HAZARDS) if len(fight.hazards) >= _MOST_HAZARDS else None

    def run(self, play: Play) -> None:
        fight = play.world.fight
        passed = _latest_round(fight, self.before)
        hazard = Hazard(self.name, self.before, passed, self.rounds, self.hidden)
        _set(play, (*fight.hazards, hazard))
        _tell(play, "hazard", hazard)


def _names(view: View) -> dict[str, Localized]:
    return {one.name: Localized(one.name) for one in view.world.fight.hazards}


@frozen
class Avert(GmAction):
    verb = Localized("avert", "отвести")
    title = _("Take the hazard out of the order")
    name: str = arg(OneOf(_("NAME"), _names), rest=True)

    def label(self, view: View) -> Text:
        return _("Avert: {name}", name=self.name)

    def run(self, play: Play) -> None:
        hazards = play.world.fight.hazards
        _set(play, (one for one in hazards if one.name != self.name))
        for one in hazards:
            if one.name == self.name:
                _tell(play, "averted", one)


@frozen
class GoOn(Action):
    verb = Localized("go-on", "дальше")
    title = _("End the hazard's turn")
    explanation = _("First say what it does: deal damage, ask for checks, change the map.")

    def actors(self, view: View) -> tuple[int, ...]:
        return view.seat.heroes[:1]  # or a player would be told that the Leader decides

    def refusal(self, view: View) -> Text | None:
        return GM_ONLY if view.seat.role == "player" else None

    def run(self, play: Play) -> None:
        play.answered(HazardActs)


@frozen
class HazardActs(Question):
    verbs: ClassVar[tuple[type[Action], ...]] = (GoOn,)
    name: str

    def prompt(self, view: View) -> Text:
        return _("{name}: the GM says what happens.", name=self.name)

    def actions(self, view: View) -> Iterable[Action]:
        return [GoOn()]
