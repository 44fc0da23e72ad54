"""The GM answers what the players have asked, or lets them do it unasked."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Literal

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.refusals import NO_CHANGE
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.combat.flow import StartBattle
from dungeons_tui.games.dmd.gm.checks import (
    DIFFICULTY,
    AskCheck,
    describe_check,
    responses,
)
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.map.movement import Travel
from dungeons_tui.games.dmd.model.enums import STATS
from dungeons_tui.games.dmd.model.world import Play, PlayOrView, Request, View
from dungeons_tui.games.dmd.rules import resting, stealing
from dungeons_tui.games.dmd.story.requests import oldest, settle
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Check, Note

_FREEDOMS = {"travel": Localized("travel", "переходы"), "battle": Localized("battle", "битвы")}
_FREEDOM = arguments.fixed(_("WHAT"), _FREEDOMS)


def _judge(play: Play, request: Request, success: bool, difficulty: int | None = None) -> None:
    outcome = "success" if success else "failure"
    told = Check(outcome, success, difficulty=difficulty, total=request.total)
    report(play, told, play.world[request.who])


@frozen
class Reply(GmAction):
    """This answers the oldest request, or the oldest of the creature that is named."""

    kinds: ClassVar[tuple[str, ...]] = ()
    who = 0  # anybody; a verb that can name a creature makes this a field

    def request(self, now: PlayOrView) -> Request | None:
        return oldest(now, self.who, *self.kinds)

    def refusal(self, view: View) -> Text | None:
        return None if self.request(view) else _("Nobody is waiting for that answer.")

    def answer(self, play: Play, request: Request) -> None:
        raise NotImplementedError

    def run(self, play: Play) -> None:
        if request := self.request(play):
            settle(play, request)
            self.answer(play, request)


def _wished(request: Request) -> Travel | StartBattle:
    if request.what == "travel":
        return Travel(request.who, request.to, request.alone)
    return StartBattle(whom=request.whom)


@frozen
class Yes(Reply):
    verb = Localized("yes", "да")
    title = _("Yes")
    who: int = arg(arguments.WHO, 0)

    def refusal(self, view: View) -> Text | None:
        request = self.request(view)
        if request and request.what == "rest":
            if view.world.fighting:
                return _("Nobody can rest in a battle.")
            return resting.rations_refusal(view)
        if request and request.what in _FREEDOMS:
            if view.questions:
                return _("Answer first: {question}", question=view.questions[0].prompt(view))
            table = evolve(view, world=evolve(view.world, stage=request.place))
            return _wished(request).refusal(table)
        return super().refusal(view)

    def answer(self, play: Play, request: Request) -> None:
        if request.what in _FREEDOMS:
            play.world = evolve(play.world, stage=request.place)
            if isinstance(wished := _wished(request), Travel):  # the hero is at the exit already
                wished.do(play, play.world[request.who])
            else:
                wished.run(play)
        elif request.what == "roll":
            _judge(play, request, True)
        elif request.what == "theft":
            stealing.steal_item(play, request.who, request.whom)
        else:
            report(play, Note("yes"), play.world[request.who])
        if request.what == "rest":
            resting.rest_party(play)


@frozen
class No(Reply):
    verb = Localized("no", "нет")
    title = _("No")
    who: int = arg(arguments.WHO, 0)

    def answer(self, play: Play, request: Request) -> None:
        if request.what == "roll":
            _judge(play, request, False)
        else:
            report(play, Note("no"), play.world[request.who])


@frozen
class Difficulty(Reply):
    verb = Localized("difficulty", "сложность")
    title = _("Name the difficulty")
    kinds = ("roll",)
    difficulty: int = arg(DIFFICULTY)
    who: int = arg(arguments.WHO, 0)

    def answer(self, play: Play, request: Request) -> None:
        _judge(play, request, request.total > self.difficulty, self.difficulty)


@frozen
class Stolen(Reply):
    """This names what a blind theft has got."""

    verb = Localized("stolen", "украдено")
    kinds = ("theft",)
    item: str = arg(arguments.ITEM_OR_PURSE)

    def label(self, view: View) -> Text:
        return stealing.loot_name(view, self.item)

    def refusal(self, view: View) -> Text | None:
        request = self.request(view)
        if request and self.item not in stealing.stealable(mark := view.world[request.whom]):
            return _("{name} has no such thing.", name=mark.label)
        return super().refusal(view)

    def answer(self, play: Play, request: Request) -> None:
        stealing.steal_item(play, request.who, request.whom, self.item)


@frozen
class Allow(GmAction):
    """This lets players leave a location, or start a battle, without asking."""

    verb = Localized("allow", "разрешить")
    what: Literal["travel", "battle"] = arg(_FREEDOM)

    allows: ClassVar[bool] = True

    def label(self, view: View) -> Text:
        if self.what == "travel":
            return _("Let players travel freely")
        return _("Let players start battles")

    def refusal(self, view: View) -> Text | None:
        return NO_CHANGE if (self.what in view.world.allowed) == self.allows else None

    def run(self, play: Play) -> None:
        play.world = evolve(play.world, allowed=tuple(sorted({*play.world.allowed} ^ {self.what})))
        play.emit(Note("allows" if self.allows else "restricts", _FREEDOMS[self.what]))


@frozen
class Restrict(Allow):
    verb = Localized("restrict", "ограничить")
    allows = False

    def label(self, view: View) -> Text:
        if self.what == "travel":
            return _("Make players ask to travel")
        return _("Make players ask to fight")


def waiting(view: View) -> Iterable[Action]:
    """Yields what this seat is asked for: the GM for rulings, and players for their rolls."""
    return replies(view) if view.seat.role == "gm" else responses(view)


def describe_waiting(view: View) -> list[Text]:
    asked = (describe_check(view, check) for check in view.world.asked)
    return [*(describe_request(view, request) for request in view.world.requests), *asked]


def replies(view: View) -> Iterable[GmAction]:
    for request in view.world.requests[:1]:
        yield from (Yes(), No())
        if request.what == "theft":
            yield from map(Stolen, stealing.stealable(view.world[request.whom]))
        elif request.what == "try":
            usual = view.content.adventure.difficulty
            yield from (AskCheck(request.who, stat, usual) for stat in STATS)


def describe_request(view: View, request: Request) -> Text:
    name = view.world.label(request.who)
    if request.what == "try":
        return _("{who} tries to: {text}", who=name, text=request.text)
    if request.what == "roll":
        return _("{name} has rolled {total}. Is it enough?", name=name, total=request.total)
    if request.what == "travel" and request.alone:
        return _("{who} wants to go alone: {thing}.", who=name, thing=request.way)
    if request.what == "travel":
        return _("{who} wants to lead the party on: {thing}.", who=name, thing=request.way)
    if request.what == "battle" and request.whom:
        return _("{who} wants to attack: {whom}.", who=name, whom=view.world.label(request.whom))
    if request.what == "battle":
        return _("{who} wants to start a battle.", who=name)
    if request.what == "theft":
        return _("What has {name} stolen? “Yes” picks at random.", name=name)
    return _("The party asks whether it can rest here.")
