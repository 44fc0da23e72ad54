"""A player asks the GM for a ruling with "I try to…". With no GM, a check decides."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action, Question, Step
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model.enums import STATS, Stat
from dungeons_tui.games.dmd.model.world import Creature, Play, PlayOrView, Request, View, has_no_gm
from dungeons_tui.games.dmd.rules import rolls
from dungeons_tui.games.dmd.rules.actions import Act
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note

_MOST_REQUESTS = 20  # of one creature


def ask_gm(play: Play, request: Request) -> None:
    if request.what != "rest" or request not in play.world.requests:
        play.world = evolve(play.world, requests=(*play.world.requests, request))


def has_asked_enough(now: PlayOrView, one: Creature) -> bool:
    return sum(request.who == one.id for request in now.world.requests) >= _MOST_REQUESTS


@frozen
class Try(Act):
    verb = Localized("try", "попытаться")
    off_turn = True
    text: str = arg(arguments.TEXT, rest=True)

    def label(self, view: View) -> Text:
        return _("I try to…")

    def forbids(self, view: View, one: Creature) -> Text | None:
        if has_asked_enough(view, one):
            return _("Wait for the GM: {limit} requests are unanswered.", limit=_MOST_REQUESTS)
        return None

    def run(self, play: Play) -> None:
        report(play, Note("tries", text=self.text), play.world[self.who])
        if has_no_gm(play):
            play.ask(Means(self.who))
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
        rolls.check(play, play.answered(Means).who, self.stat, play.content.adventure.difficulty)


@frozen
class Means(Question):
    """This asks which stat an attempt calls for, when there is no GM to judge it."""

    verbs: ClassVar[tuple[type[Action], ...]] = (Rely,)
    who: int

    def prompt(self, view: View) -> Text:
        return _("Which stat does it call for?")

    def actions(self, view: View) -> Iterable[Action]:
        return [Rely(stat) for stat in STATS]
