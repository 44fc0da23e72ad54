"""The GM asks for checks, and answers what the players have asked."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.grammar import Amount, OneOf, arg
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model.enums import DIE, STATS, Stat
from dungeons_tui.games.dmd.model.world import COINS, Play, PlayOrView, Request, View
from dungeons_tui.games.dmd.rules import resting, rolls, stealth
from dungeons_tui.games.dmd.rules.actions import OnCreature
from dungeons_tui.games.dmd.story.requests import ask_gm
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import EDGES, Check, Note, Rolled

CHECK_MODIFIERS = {
    **EDGES,
    "reroll": Localized("reroll", "переброс"),
    "hidden": Localized("hidden", "скрыто"),  # the difficulty
    "secret": Localized("secret", "тайно"),  # the whole roll
}
_DIFFICULTY = Amount(_("DIFFICULTY"))


class CheckModifier(OneOf):
    """This argument is one of the words for a check, or a modifier such as +2."""

    def read(self, word: str, view: View) -> str:
        if word[:1] in "+-−":
            return f"{arguments.Signed(self.name).read(word, view):+}"
        return super().read(word, view)


def _settle(play: Play, request: Request | None) -> None:
    if request:
        left = list(play.world.requests)
        left.remove(request)
        play.world = evolve(play.world, requests=tuple(left))


def _oldest(now: PlayOrView, who: int, *kinds: str) -> Request | None:
    fitting = (
        r for r in now.world.requests if who in (0, r.who) and (not kinds or r.what in kinds)
    )
    return next(fitting, None)


@frozen
class AskCheck(OnCreature):
    """This has a creature make a check. With no difficulty, the GM names it after the roll."""

    verb = Localized("check", "проверка")
    title = _("Ask for a check")
    rolls = True
    stat: Stat = arg(arguments.STAT)
    difficulty: int | None = arg(_DIFFICULTY, None, skippable=True)
    how: tuple[str, ...] = arg(CheckModifier(_("HOW"), lambda _view: CHECK_MODIFIERS), ())

    def label(self, view: View) -> Text:
        return join((super().label(view), STATS[self.stat]))

    def reason(self, view: View) -> Text:
        return join((view.world.label(self.who), STATS[self.stat]), ": ")

    def step_for_odds(self, view: View) -> Step | None:
        return None if self.difficulty is None else self

    def refusal(self, view: View) -> Text | None:
        if self.difficulty is None and "secret" in self.how:
            return _("A secret check needs its difficulty at once.")
        return None

    def run(self, play: Play) -> None:
        modifier = sum(int(word) for word in self.how if word not in CHECK_MODIFIERS)
        given = rolls.RollModifiers(
            "advantage" in self.how, "disadvantage" in self.how, "reroll" in self.how, modifier
        )
        thrown = rolls.roll_for_check(play, self.who, self.stat, self.difficulty, given)
        one = play.world[self.who]
        if "secret" not in self.how:
            _settle(play, _oldest(play, self.who, "try"))
        if self.difficulty is None and thrown.face not in (1, DIE):
            report(play, Rolled(self.stat, thrown), one)
            ask_gm(play, Request("roll", self.who, total=thrown.total))
            return
        told = evolve(
            rolls.verdict(self.stat, thrown, self.difficulty), secret="hidden" in self.how
        )
        report(play, evolve(told, audience=()) if "secret" in self.how else told, one)


def _judge(play: Play, request: Request, success: bool, difficulty: int | None = None) -> None:
    outcome = "success" if success else "failure"
    told = Check(outcome, success, difficulty=difficulty, total=request.total)
    report(play, told, play.world[request.who])


@frozen
class Reply(GmAction):
    """This answers the oldest request, or the oldest of the creature that is named."""

    kinds: ClassVar[tuple[str, ...]] = ()

    def asker(self) -> int:
        return 0

    def request(self, now: PlayOrView) -> Request | None:
        return _oldest(now, self.asker(), *self.kinds)

    def refusal(self, view: View) -> Text | None:
        return None if self.request(view) else _("Nobody is waiting for that answer.")

    def answer(self, play: Play, request: Request) -> None:
        raise NotImplementedError

    def run(self, play: Play) -> None:
        if request := self.request(play):
            _settle(play, request)
            self.answer(play, request)


@frozen
class Yes(Reply):
    verb = Localized("yes", "да")
    title = _("Yes")
    who: int = arg(arguments.WHO, 0)

    def asker(self) -> int:
        return self.who

    def refusal(self, view: View) -> Text | None:
        request = self.request(view)
        if request and request.what == "rest":
            return (
                _("Nobody can rest in a battle.")
                if view.world.fighting
                else resting.rations_refusal(view)
            )
        return super().refusal(view)

    def answer(self, play: Play, request: Request) -> None:
        if request.what == "roll":
            _judge(play, request, True)
        elif request.what == "theft":
            stealth.steal_item(play, request.who, request.whom)
        else:
            report(play, Note("yes"), play.world[request.who])
        if request.what == "rest":
            resting.rest_party(play)


@frozen
class No(Reply):
    verb = Localized("no", "нет")
    title = _("No")
    who: int = arg(arguments.WHO, 0)

    def asker(self) -> int:
        return self.who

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
    difficulty: int = arg(_DIFFICULTY)
    who: int = arg(arguments.WHO, 0)

    def asker(self) -> int:
        return self.who

    def answer(self, play: Play, request: Request) -> None:
        _judge(play, request, request.total > self.difficulty, self.difficulty)


@frozen
class Stolen(Reply):
    """This names what a blind theft has got."""

    verb = Localized("stolen", "украдено")
    kinds = ("theft",)
    item: str = arg(arguments.ITEM_OR_PURSE)

    def label(self, view: View) -> Text:
        return _("the purse") if self.item == COINS else view.content.book.name(self.item)

    def refusal(self, view: View) -> Text | None:
        request = self.request(view)
        if request and self.item not in stealth.stealable(mark := view.world[request.whom]):
            return _("{name} has no such thing.", name=mark.label)
        return super().refusal(view)

    def answer(self, play: Play, request: Request) -> None:
        stealth.steal_item(play, request.who, request.whom, self.item)


def replies(view: View) -> Iterable[GmAction]:
    for request in view.world.requests[:1]:
        yield from (Yes(), No())
        if request.what == "theft":
            yield from map(Stolen, stealth.stealable(view.world[request.whom]))
        elif request.what == "try":
            usual = view.content.adventure.difficulty
            yield from (AskCheck(request.who, stat, usual) for stat in STATS)


def describe_request(view: View, request: Request) -> Text:
    name = view.world.label(request.who)
    if request.what == "try":
        return _("{who} tries to: {text}", who=name, text=request.text)
    if request.what == "roll":
        return _("{name} has rolled {total}. Is it enough?", name=name, total=request.total)
    if request.what == "theft":
        return _("What has {name} stolen? “Yes” picks at random.", name=name)
    return _("{who} asks whether the party can rest here.", who=name)
