"""Players ask the GM for rulings. With no GM, a check decides what comes of "I try to…"."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Literal

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action, Question, Step
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model.enums import STATS, Stat
from dungeons_tui.games.dmd.model.world import (
    Creature,
    Play,
    PlayOrView,
    Request,
    View,
    has_no_gm,
    without,
)
from dungeons_tui.games.dmd.rules import rolls
from dungeons_tui.games.dmd.rules.actions import Act
from dungeons_tui.games.dmd.story import scenes, triggers
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note
from dungeons_tui.games.dmd.text.notes import NoteId

GM_IS_ASKED = _("The GM is asked first.")
_MOST_REQUESTS = 20  # of one creature


def ask_gm(play: Play, request: Request) -> None:
    if request.what != "rest" or request not in play.world.requests:
        play.world = evolve(play.world, requests=(*play.world.requests, request))


def oldest(now: PlayOrView, who: int, *kinds: str) -> Request | None:
    theirs = (one for one in now.world.requests if who in (0, one.who))
    return next((one for one in theirs if not kinds or one.what in kinds), None)


def settle(play: Play, request: Request | None) -> None:
    if request:
        play.world = evolve(play.world, requests=without(play.world.requests, request))


def must_ask(now: PlayOrView, what: Literal["travel", "battle"]) -> bool:
    return now.seat.role == "player" and what not in now.world.allowed


def ask_leave(play: Play, request: Request) -> None:
    """Asks to travel or to fight, in place of the same hero's earlier wish to."""
    settle(play, oldest(play, request.who, request.what))
    ask_gm(play, request)
    what: NoteId = "asks-alone" if request.alone else "asks-travel"
    told = Note("asks-battle" if request.what == "battle" else what, request.way)
    report(play, told, play.world[request.who])


def drop_overtaken(play: Play) -> None:
    """Forgets the wishes to travel or to fight of heroes who have moved on or are in a battle."""
    world = play.world
    for request in world.requests:
        if request.place and (world.fighting or world[request.who].place != request.place):
            settle(play, request)


def has_asked_enough(now: PlayOrView, one: Creature) -> bool:
    return sum(request.who == one.id for request in now.world.requests) >= _MOST_REQUESTS


def is_worth_trying(view: View, one: Creature) -> bool:
    """Says whether "I try to…" can have a result: a GM's answer, or a scene."""
    return not has_no_gm(view) or triggers.attempt_key(one.place) in view.content.fresh


@frozen
class Try(Act):
    verb = Localized("try", "попытаться")
    title = _("I try to…")
    off_turn = True
    text: str = arg(arguments.TEXT, rest=True)

    def forbids(self, view: View, one: Creature) -> Text | None:
        if has_asked_enough(view, one):
            return _("Wait for the GM: {limit} requests are unanswered.", limit=_MOST_REQUESTS)
        return None

    def do(self, play: Play, one: Creature) -> None:
        report(play, Note("tries", text=self.text), one)
        if has_no_gm(play):
            play.ask(Means(self.who, tuple(triggers.attempts(play, one.place))))
        else:
            ask_gm(play, Request("try", self.who, self.text))


@frozen
class Rely(Action):
    """This picks the stat for an attempt, and rolls the check."""

    verb = Localized("rely", "положиться")
    rolls = True
    stat: Stat = arg(arguments.STAT)

    def actors(self, view: View) -> tuple[int, ...]:
        return tuple(one.who for one in view.questions if isinstance(one, Means))[:1]

    def label(self, view: View) -> Text:
        return STATS[self.stat]

    def reason(self, view: View) -> Text:
        return STATS[self.stat]

    def step_for_odds(self, view: View) -> Step | None:
        return rolls.BareCheck(self.actors(view)[0], self.stat, view.content.adventure.difficulty)

    def run(self, play: Play) -> None:
        who = play.answered(Means).who
        scene = triggers.attempts(play, play.world[who].place).get(self.stat)
        passed = rolls.check(play, who, self.stat, play.content.adventure.difficulty)
        if scene and passed:
            play.then(scenes.Enact(scene.id, who))
        elif scene:
            scenes.remember(play, triggers.failed_key(scene.id))


@frozen
class Means(Question):
    """This asks which stat an attempt calls for, when there is no GM to judge it."""

    verbs: ClassVar[tuple[type[Action], ...]] = (Rely,)
    who: int
    stats: tuple[Stat, ...] = ()  # those that can have a result here

    def prompt(self, view: View) -> Text:
        return _("Which stat does it call for?")

    def actions(self, view: View) -> Iterable[Action]:
        return [Rely(stat) for stat in self.stats or STATS]
