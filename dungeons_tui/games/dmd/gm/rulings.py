"""The GM asks for checks, answers the players, and tells the story."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import OneOf, arg
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Text, Words, _, join
from dungeons_tui.games.dmd import adventure, camp, rolls, stealth, story, words
from dungeons_tui.games.dmd.adventure import NOWHERE
from dungeons_tui.games.dmd.events import EDGES, Check, Note, Rolled
from dungeons_tui.games.dmd.fog import report
from dungeons_tui.games.dmd.gm.decrees import Decree, OnCreature, off_the_map
from dungeons_tui.games.dmd.model import COINS, Play, Request, Table, View
from dungeons_tui.games.dmd.talking import Roll, petition
from dungeons_tui.games.dmd.terms import DIE, STATS, Cell, Stat

MANNERS = {
    **EDGES,
    "reroll": Words("reroll", "переброс"),
    "hidden": Words("hidden", "скрыто"),  # the difficulty
    "secret": Words("secret", "тайно"),  # the whole roll
}
_DIFFICULTY = words.Amount(_("DIFFICULTY"))


class Manner(OneOf):
    """One of the words, or a modifier such as +2."""

    def read(self, word: str, view: View) -> str:
        if word[:1] in "+-−":
            return f"{words.Signed(self.name).read(word, view):+}"
        return super().read(word, view)


def _settle(play: Play, request: Request | None) -> None:
    if request:
        left = list(play.world.requests)
        left.remove(request)
        play.world = evolve(play.world, requests=tuple(left))


def _oldest(table: Table, who: int, *kinds: str) -> Request | None:
    fitting = (
        r for r in table.world.requests if who in (0, r.who) and (not kinds or r.what in kinds)
    )
    return next(fitting, None)


@frozen
class AskCheck(OnCreature):
    """With no difficulty, the GM names it after the roll."""

    verb = Words("check", "проверка")
    title = _("Ask for a check")
    rolls = True
    stat: Stat = arg(words.STAT)
    difficulty: int | None = arg(_DIFFICULTY, None, skippable=True)
    how: tuple[str, ...] = arg(Manner(_("HOW"), lambda _view: MANNERS), ())

    def label(self, view: View) -> Text:
        return join((super().label(view), STATS[self.stat]))

    def reason(self, view: View) -> Text:
        return join((view.world.label(self.who), STATS[self.stat]), ": ")

    def gamble(self, view: View) -> Step | None:
        return None if self.difficulty is None else self

    def refusal(self, view: View) -> Text | None:
        if self.difficulty is None and "secret" in self.how:
            return _("A secret check needs its difficulty at once.")
        return None

    def run(self, play: Play) -> None:
        modifier = sum(int(word) for word in self.how if word not in MANNERS)
        given = rolls.Circumstances(
            "advantage" in self.how, "disadvantage" in self.how, "reroll" in self.how, modifier
        )
        thrown = rolls.throw_for_check(play, self.who, self.stat, self.difficulty, given)
        one = play.world[self.who]
        if "secret" not in self.how:
            _settle(play, _oldest(play, self.who, "try"))
        if self.difficulty is None and thrown.face not in (1, DIE):
            report(play, Rolled(self.stat, thrown), one)
            petition(play, Request("roll", self.who, total=thrown.total))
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
class Reply(Decree):
    """To the oldest request, or to the oldest of the one who is named."""

    kinds: ClassVar[tuple[str, ...]] = ()

    def request(self, table: Table) -> Request | None:
        return _oldest(table, getattr(self, "who", 0), *self.kinds)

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
    verb = Words("yes", "да")
    title = _("Yes")
    who: int = arg(words.WHO, 0)

    def refusal(self, view: View) -> Text | None:
        request = self.request(view)
        if request and request.what == "rest":
            return _("Nobody can rest in a battle.") if view.world.fighting else camp.hunger(view)
        return super().refusal(view)

    def answer(self, play: Play, request: Request) -> None:
        if request.what == "roll":
            _judge(play, request, True)
        elif request.what == "theft":
            stealth.filch(play, request.who, request.whom)
        else:
            report(play, Note("yes"), play.world[request.who])
        if request.what == "rest":
            camp.rest(play)


@frozen
class No(Reply):
    verb = Words("no", "нет")
    title = _("No")
    who: int = arg(words.WHO, 0)

    def answer(self, play: Play, request: Request) -> None:
        if request.what == "roll":
            _judge(play, request, False)
        else:
            report(play, Note("no"), play.world[request.who])


@frozen
class Difficulty(Reply):
    verb = Words("difficulty", "сложность")
    title = _("Name the difficulty")
    kinds = ("roll",)
    difficulty: int = arg(_DIFFICULTY)
    who: int = arg(words.WHO, 0)

    def answer(self, play: Play, request: Request) -> None:
        _judge(play, request, request.total > self.difficulty, self.difficulty)


@frozen
class Stolen(Reply):
    """What a blind theft has got."""

    verb = Words("stolen", "украдено")
    kinds = ("theft",)
    item: str = arg(words.ITEM_OR_PURSE)

    def label(self, view: View) -> Text:
        return _("the purse") if self.item == COINS else view.content.book.name(self.item)

    def refusal(self, view: View) -> Text | None:
        request = self.request(view)
        if request and self.item not in stealth.pockets(mark := view.world[request.whom]):
            return _("{name} has no such thing.", name=mark.label)
        return super().refusal(view)

    def answer(self, play: Play, request: Request) -> None:
        stealth.filch(play, request.who, request.whom, self.item)


def replies(view: View) -> Iterable[Decree]:
    for request in view.world.requests[:1]:
        yield from (Yes(), No())
        if request.what == "theft":
            yield from map(Stolen, stealth.pockets(view.world[request.whom]))
        elif request.what == "try":
            usual = view.content.adventure.difficulty
            yield from (AskCheck(request.who, stat, usual) for stat in STATS)


def wish(view: View, request: Request) -> Text:
    name = view.world.label(request.who)
    if request.what == "try":
        return _("{who} tries to: {text}", who=name, text=request.text)
    if request.what == "roll":
        return _("{name} has rolled {total}. Is it enough?", name=name, total=request.total)
    if request.what == "theft":
        return _("What has {name} stolen? “Yes” picks at random.", name=name)
    return _("{who} asks whether the party can rest here.", who=name)


@frozen
class SecretRoll(Roll, Decree):
    verb = Words("secret", "тайно")
    secret = True

    def actors(self, view: View) -> tuple[int, ...]:
        return ()


@frozen
class Whisper(OnCreature):
    verb = Words("whisper", "шепнуть")
    title = _("Whisper")
    text: str = arg(words.TEXT, rest=True)

    def refusal(self, view: View) -> Text | None:
        return None if view.world[self.who].hero else _("Only a hero's player can be whispered to.")

    def run(self, play: Play) -> None:
        name = play.world.label(self.who)
        play.emit(Note("whisper", text=self.text, whom=name, audience=(self.who,)))


@frozen
class Jot(Decree):
    """A private note on the location on the table."""

    verb = Words("note", "заметка")
    title = _("A private note")
    text: str = arg(words.TEXT, rest=True)

    def run(self, play: Play) -> None:
        _jot(play, self.text, NOWHERE)


@frozen
class Pin(Decree):
    verb = Words("pin", "пометить")
    title = _("A private note")
    at: Cell = arg(words.CELL)
    text: str = arg(words.TEXT, rest=True)

    def refusal(self, view: View) -> Text | None:
        return off_the_map(view, self.at)

    def run(self, play: Play) -> None:
        _jot(play, self.text, self.at)


def _jot(play: Play, text: str, at: Cell) -> None:
    site = play.world.site(play.world.stage)
    notes = (*site.notes, adventure.Note(Words(text), at))
    play.world = play.world.settle(play.world.stage, evolve(site, notes=notes))
    play.emit(Note("noted", text=text, audience=()))


@frozen
class Stage(Decree):
    """Play one of the adventure's scenes, whatever its conditions."""

    verb = Words("scene", "сцена")
    title = _("Play a scene")
    any_time = False
    scene: str = arg(
        OneOf(_("SCENE"), lambda view: {k: Words(k, k) for k in view.content.adventure.scenes})
    )

    def run(self, play: Play) -> None:
        play.then(story.Enact(self.scene, play.world.leader.id))


@frozen
class Mark(Decree):
    """Set one of the story's flags, or clear it if it is set."""

    verb = Words("flag", "флаг")
    title = _("Switch a flag")
    flag: str = arg(words.Typed(_("FLAG"), 60))

    def run(self, play: Play) -> None:
        flags = tuple(sorted({*play.world.flags} ^ {self.flag}))
        play.world = evolve(play.world, flags=flags)
        play.emit(Note("flag" if self.flag in flags else "unflag", text=self.flag, audience=()))


@frozen
class Dismiss(Decree):
    verb = Words("dismiss", "отклонить")
    title = _("Drop the question")

    def refusal(self, view: View) -> Text | None:
        return None if view.questions else _("Nobody is waiting for that answer.")

    def run(self, play: Play) -> None:
        play.questions = play.questions[1:]
        play.emit(Note("dismissed"))


@frozen
class Finish(Decree):
    verb = Words("finish", "завершить")
    title = _("End the adventure")
    final = True
    ending: str = arg(
        words.fixed(
            _("ENDING"),
            {"victory": Words("victory", "победа"), "defeat": Words("defeat", "поражение")},
        )
    )

    def explain(self, view: View) -> Text:
        return _("The campaign ends here, and goes into the hall of fame.")

    def run(self, play: Play) -> None:
        story.finish(play, self.ending)
