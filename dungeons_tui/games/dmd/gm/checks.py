"""The GM rolls a check at once, or asks players to roll it when they will."""

from __future__ import annotations

import re
from collections.abc import Iterator

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.sources import MissingDieError, RealDice
from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.grammar import Amount, OneOf, arg
from dungeons_tui.engine.records import Action, Step
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.gm.targets import OnSeveral
from dungeons_tui.games.dmd.map.fog import report, witnesses
from dungeons_tui.games.dmd.model.enums import DIE, STATS, Stat
from dungeons_tui.games.dmd.model.world import AskedCheck, Creature, Play, PlayOrView, Request, View
from dungeons_tui.games.dmd.rules import rolls
from dungeons_tui.games.dmd.rules.actions import ONLY_HEROES, absent_refusal
from dungeons_tui.games.dmd.story import requests
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import EDGES, Note, Rolled

CHECK_MODIFIERS = {
    **EDGES,
    "reroll": Localized("reroll", "переброс"),
    "hidden": Localized("hidden", "скрыто"),  # the difficulty
    "secret": Localized("secret", "тайно"),  # the whole roll
}
DIFFICULTY = Amount(_("DIFFICULTY"))
_MOST_ASKED = 20  # of one hero
_NOT_ASKED = _("No check has been asked for.")


class CheckModifier(OneOf):
    """This argument is one of the words for a check, or a modifier such as +2."""

    def read(self, word: str, view: View) -> str:
        if word[:1] in "+-−":
            return f"{arguments.Signed(self.name).read(word, view):+}"
        return super().read(word, view)


def is_sound(check: AskedCheck) -> bool:
    """Says whether a check from a save could have been asked for."""
    words = (word in CHECK_MODIFIERS or re.fullmatch("[-+][0-9]{1,2}", word) for word in check.how)
    return all(words) and all(1 <= face <= DIE for face in check.faces)


def roll_check(play: Play, check: AskedCheck) -> None:
    """Rolls a check and tells it. With no difficulty, the GM is asked to judge it."""
    how = check.how
    modifier = sum(int(word) for word in how if word not in CHECK_MODIFIERS)
    given = rolls.RollModifiers(
        "advantage" in how, "disadvantage" in how, "reroll" in how, modifier
    )
    thrown = rolls.roll_for_check(play, check.who, check.stat, check.difficulty, given)
    one = play.world[check.who]
    if check.difficulty is None and thrown.face not in (1, DIE):
        report(play, Rolled(check.stat, thrown), one)
        requests.ask_gm(play, Request("roll", check.who, total=thrown.total))
        return
    told = evolve(rolls.verdict(check.stat, thrown, check.difficulty), secret="hidden" in how)
    report(play, evolve(told, audience=()) if "secret" in how else told, one)


@frozen
class CheckAction(OnSeveral):
    stat: Stat = arg(arguments.STAT)
    difficulty: int | None = arg(DIFFICULTY, None, skippable=True)
    how: tuple[str, ...] = arg(CheckModifier(_("HOW"), lambda _view: CHECK_MODIFIERS), ())

    def label(self, view: View) -> Text:
        return join((super().label(view), STATS[self.stat]))


@frozen
class AskCheck(CheckAction):
    """This rolls a check at once. With no difficulty, the GM names it after the roll."""

    verb = Localized("check", "проверка")
    title = _("Roll a check")
    rolls = True

    def reason(self, view: View) -> Text:
        return join((view.world.label(self.who), STATS[self.stat]), ": ")

    def step_for_odds(self, view: View) -> Step | None:
        return None if self.difficulty is None or self.more else self

    def refusal(self, view: View) -> Text | None:
        if self.difficulty is None and "secret" in self.how:
            return _("A secret check needs its difficulty at once.")
        return None

    def run(self, play: Play) -> None:
        if self.more:
            self._roll_each(play)
            return
        if "secret" not in self.how:
            requests.settle(play, requests.oldest(play, self.who, "try"))
        roll_check(play, AskedCheck(self.who, self.stat, self.difficulty, self.how))

    def _roll_each(self, play: Play) -> None:
        """Makes each roll a step, so that each real die is asked of its own player, in order."""
        earlier, waiting = play.questions, play.questions[:0]
        for who in self.targets:
            play.questions = ()
            play.step(evolve(self, who=who, more=()))
            waiting += play.questions
        play.questions = waiting + earlier


@frozen
class Ask(CheckAction):
    """This asks players for a check. Each rolls with `respond`, and play goes on meanwhile."""

    verb = Localized("ask", "попросить")
    title = _("Ask for a check")

    def forbids(self, now: PlayOrView, one: Creature) -> Text | None:
        if not one.hero:
            return ONLY_HEROES
        if sum(check.who == one.id for check in now.world.asked) >= _MOST_ASKED:
            return _(
                "{name} has {limit} checks to roll already.", name=one.label, limit=_MOST_ASKED
            )
        return None if one.hp else absent_refusal(one)

    def refusal(self, view: View) -> Text | None:
        if "secret" in self.how:
            return _("A player cannot roll in secret. Use “check”.")
        return super().refusal(view)

    def run(self, play: Play) -> None:
        heroes = [play.world[who] for who in self.fitting(play)]
        for one in heroes:
            requests.settle(play, requests.oldest(play, one.id, "try"))
            check = AskedCheck(one.id, self.stat, self.difficulty, self.how, play.dice.real)
            play.world = evolve(play.world, asked=(*play.world.asked, check))
        told = Note("asks-check", STATS[self.stat])
        if self.difficulty is not None and "hidden" not in self.how:
            told = evolve(told, what="asks-check-against", number=self.difficulty)
        for place in dict.fromkeys(one.place for one in heroes):
            names = tuple(one.label for one in heroes if one.place == place)
            play.emit(evolve(told, names=names, audience=witnesses(play.world, place)))


@frozen
class AskedRoll(Step):
    """This gives the odds of a check that has been asked for."""

    check: AskedCheck

    def run(self, play: Play) -> None:
        roll_check(play, self.check)


@frozen
class Respond(Action):
    """This rolls the oldest check that a hero has been asked for. FACE is a real die's."""

    verb = Localized("respond", "ответить")
    rolls = True
    who: int = arg(arguments.WHO)
    face: int = arg(Amount(_("FACE"), 1, DIE), 0)

    def check(self, now: PlayOrView) -> AskedCheck | None:
        return next((one for one in now.world.asked if one.who == self.who), None)

    def actors(self, view: View) -> tuple[int, ...]:
        return (self.who,)

    def label(self, view: View) -> Text:
        if self.face:
            return _("It shows {face}", face=self.face)
        check = self.check(view)
        return _("Roll the check: {stat}", stat=STATS[check.stat]) if check else self.verb

    def explain(self, view: View) -> Text:
        return describe_check(view, check) if (check := self.check(view)) else ""

    def reason(self, view: View) -> Text:
        return self.explain(view)

    def refusal(self, view: View) -> Text | None:
        if (check := self.check(view)) is None:
            return _NOT_ASKED
        if check.real and not self.face:
            return _("Roll a d20, and give its face.")
        return _("The app rolls this die.") if self.face and not check.real else None

    def step_for_odds(self, view: View) -> Step | None:
        check = self.check(view)
        return None if not check or check.real or check.difficulty is None else AskedRoll(check)

    def run(self, play: Play) -> None:
        check = self.check(play)
        assert check is not None, "it would have been refused"
        before, at = play.world, play.world.asked.index(check)
        earlier, later = before.asked[:at], before.asked[at + 1 :]
        play.world = evolve(before, asked=earlier + later)
        if not check.real:
            roll_check(play, check)
            return
        dice, faces, rolled = play.dice, (*check.faces, self.face), play.faces
        play.dice = RealDice(faces, dice.seed)
        try:
            roll_check(play, check)
        except MissingDieError:  # a question for the next die would hold the table up
            play.world = evolve(before, asked=(*earlier, evolve(check, faces=faces), *later))
            play.faces = (*rolled, self.face)
            report(play, Note("one-more-die", number=self.face), before[self.who])
        play.dice = dice


@frozen
class Withdraw(GmAction):
    """This takes back the checks that were asked of one hero, or else of everybody."""

    verb = Localized("withdraw", "отозвать")
    title = _("Stop waiting for the checks")
    who: int = arg(arguments.WHO, 0)

    def _withdrawn(self, now: PlayOrView) -> list[int]:
        return [*dict.fromkeys(one.who for one in now.world.asked if self.who in (0, one.who))]

    def refusal(self, view: View) -> Text | None:
        return None if self._withdrawn(view) else _NOT_ASKED

    def run(self, play: Play) -> None:
        heroes = self._withdrawn(play)
        left = tuple(one for one in play.world.asked if one.who not in heroes)
        play.world = evolve(play.world, asked=left)
        play.emit(Note("withdraws", names=tuple(map(play.world.label, heroes))))


def responses(view: View) -> Iterator[Respond]:
    """Yields the rolls that this seat has been asked for. The GM's seat only waits for them."""
    for who in dict.fromkeys(one.who for one in view.world.asked if view.seat.role != "gm"):
        check = Respond(who).check(view)
        faces = range(1, DIE + 1) if check and check.real else (0,)
        yield from (Respond(who, face) for face in faces)


def describe_check(view: View, check: AskedCheck) -> Text:
    return _(
        "{name} is asked for a check of {stat}; difficulty {difficulty}.",
        name=view.world.label(check.who),
        stat=STATS[check.stat],
        difficulty="?" if check.difficulty is None else check.difficulty,
    )
