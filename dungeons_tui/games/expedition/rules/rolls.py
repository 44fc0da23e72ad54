"""Defines a character's die: bonuses first, then the roll, then the chance to reroll it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from attrs import evolve, frozen

from dungeons_tui.engine.records import Action, Question, Step
from dungeons_tui.engine.text import Localized, Text, _, join, n_
from dungeons_tui.games.expedition.model.content import Row, Skill, Table
from dungeons_tui.games.expedition.model.world import Character, DieKind, Play, PlayOrView, View
from dungeons_tui.games.expedition.rules.actions import Personal, missing_item_refusal
from dungeons_tui.games.expedition.rules.stats import Bonus, rerolls_left, stats_of, total
from dungeons_tui.games.expedition.rules.twists import from_twists
from dungeons_tui.games.expedition.text import describe
from dungeons_tui.games.expedition.text.events import Check, CheckKind, check_name
from dungeons_tui.games.expedition.text.notes import Note

FACES = range(1, 7)
Bonuses = tuple[Bonus, ...]


def spell_bonuses(one: Character, on: DieKind) -> Bonuses:
    return tuple([Bonus("spell", spell.amount) for spell in one.spells if spell.on == on])


def epic_penalty(now: PlayOrView) -> Bonuses:
    return (Bonus("epic", -now.content.numbers.epic_penalty),) if now.world.on_epic else ()


def _ruling(play: Play, table: Table, bonuses: Bonuses) -> tuple[int, Bonuses] | None:
    """Use up the row that the GM chose on this table: a face, and bonuses that lead to the row."""
    row = next((row for row in table.rows if row.id in play.world.chosen), None)
    if row is None:
        return None
    play.world = evolve(play.world, chosen=tuple(key for key in play.world.chosen if key != row.id))
    play.emit(Note("chosen"))
    face = max(1, min(row.upto - total(bonuses), 6))
    if table.row(face + total(bonuses)) is row:
        return face, bonuses
    return face, (*bonuses, Bonus("gm", row.upto - face - total(bonuses)))


class Roll(Personal):
    """This is the base of a character's own dice.

    Subclasses say what each is worth and what follows.
    """

    __slots__ = ()
    takes_spells: ClassVar[DieKind | None] = None

    def bonuses(self, now: PlayOrView) -> Bonuses:
        return ()

    def worth(self, now: PlayOrView, bonuses: Bonuses) -> list[int]:
        """Tell how good each face would be, from 1 to 6. Faces of equal worth must act alike."""
        return list(FACES)

    def pay(self, play: Play) -> None:
        """Use up whatever was declared before the roll."""
        one = play.world[self.who]
        if one.spells:
            waiting = tuple(spell for spell in one.spells if spell.on != self.takes_spells)
            play.world = play.world.change(self.who, spells=waiting)

    def settle(self, play: Play, face: int, bonuses: Bonuses) -> None:
        """Apply the result that stands."""

    def preview(self, view: View, face: int, bonuses: Bonuses) -> Text:
        """Return the result in words, for the one who may still reroll it."""
        return f"[{face}]"

    def run(self, play: Play) -> None:
        bonuses = self.bonuses(play)
        worth = partial(self.worth, play, bonuses)
        self.pay(play)
        face = play.roll(6, worth)
        if rerolls_left(play.content, play.world[self.who]) and worth()[face - 1] < max(worth()):
            play.ask(MayReroll(self, face, bonuses))
        else:
            self.settle(play, face, bonuses)


class CheckRoll(Roll, Action):
    """A character rolls a d6 with bonuses, and the result is read off a table."""

    __slots__ = ()
    rolls = True
    takes_spells = "check"
    deed: ClassVar[CheckKind]
    tested: ClassVar[Skill]  # unless the stage decides it
    item = ""  # the consumable that is spent on it: a field of the rolls that can take one

    def table(self, now: PlayOrView) -> Table:
        return now.content.tables[self.skill(now)]

    def skill(self, now: PlayOrView) -> Skill:
        return self.tested

    def other(self, now: PlayOrView) -> str:
        return ""

    def extra_bonuses(self, now: PlayOrView) -> Bonuses:
        return ()

    def outcome(self, play: Play, row: Row, success: bool) -> None:
        """Apply the row of the table that was rolled."""

    def bonuses(self, now: PlayOrView) -> Bonuses:
        one, skill = now.world[self.who], self.skill(now)
        bonuses = stats_of(now.content, one).bonuses[skill] + self.extra_bonuses(now)
        if self.item:
            bonuses += (Bonus(self.item, now.content.wares[self.item].effects.bonus[skill]),)
        if now.world.trip.twists:
            bonuses += from_twists(now, self.table(now).id, lambda change: change.bonus)
        if one.spells:
            bonuses += spell_bonuses(one, "check")
        return bonuses if skill == "treasure" else bonuses + epic_penalty(now)

    def worth(self, now: PlayOrView, bonuses: Bonuses) -> list[int]:
        return self.table(now).ranks(total(bonuses))

    def pay(self, play: Play) -> None:
        super().pay(play)
        if self.item:
            play.world = play.world.put(play.world[self.who].without(self.item))

    def check(self, now: PlayOrView, face: int, bonuses: Bonuses) -> Check:
        table, sum_ = self.table(now), face + total(bonuses)
        name, other = now.world[self.who].name, self.other(now)
        row, success = table.row(sum_), sum_ >= table.needs
        return Check(row.id, success, self.deed, table.id, face, sum_, name, other, bonuses)

    def run(self, play: Play) -> None:
        if play.world.chosen and (ruling := _ruling(play, self.table(play), self.bonuses(play))):
            self.pay(play)
            self.settle(play, *ruling)
        else:
            super().run(play)

    def settle(self, play: Play, face: int, bonuses: Bonuses) -> None:
        check = self.check(play, face, bonuses)
        play.emit(check)
        self.outcome(play, play.content.rows[check.outcome], check.success)

    def preview(self, view: View, face: int, bonuses: Bonuses) -> Text:
        return self.check(view, face, bonuses).tell(view.content)

    def reason(self, view: View) -> Text:
        return join((check_name(self.deed, view.world[self.who].name, self.other(view)), "."), "")

    def explain(self, view: View) -> Text:
        bonuses, table = self.bonuses(view), self.table(view)
        roll = join((describe.die(6), describe.bonus_list(view.content, bonuses)), " ")
        if len(table.rows) > 2:
            return join((roll, "."), "")
        return _("{roll}, needs {needs}.", roll=roll, needs=table.needs)

    def label(self, view: View) -> Text:
        return self.with_item(view, self.title)

    def with_item(self, view: View, label: Text) -> Text:
        return join((label, view.content.wares[self.item].name), " + ") if self.item else label

    def item_refusal(self, view: View) -> Text | None:
        if not self.item:
            return None
        ware, skill = view.content.wares[self.item], self.skill(view)
        if ware.kind != "consumable" or skill not in ware.effects.bonus:
            return _("{item}: it cannot be spent on this roll.", item=ware.name)
        if stats_of(view.content, view.world[self.who]).from_gear[skill]:
            cap = view.content.numbers.item_cap
            return _("It would add nothing: items give at most +{cap} to a roll.", cap=cap)
        return missing_item_refusal(view, self.who, (self.item,))


def with_consumables(view: View, roll: CheckRoll) -> list[Action]:
    """List a roll as it is, and with each consumable in the pack that helps it."""
    skill = roll.skill(view)
    held = (view.content.wares[item] for item in dict.fromkeys(view.world[roll.who].items))
    useful = [ware.id for ware in held if ware.kind == "consumable" and skill in ware.effects.bonus]
    return [roll, *(evolve(roll, item=item) for item in useful)]  # type: ignore[call-arg]


def unmodified_roll(play: Play, deed: CheckKind) -> Row:
    """Roll on a table of pure luck, which no bonus, spell, penalty or reroll touches."""
    table = play.content.tables[deed]
    ruling = _ruling(play, table, ()) if play.world.chosen else None
    face = ruling[0] if ruling else play.roll(6, partial(table.ranks, 0))
    row = table.row(face)
    play.emit(Check(row.id, face >= table.needs, deed, table.id, face, face))
    return row


class _RerollAnswer(Action):
    __slots__ = ()
    rolls = True

    def actors(self, view: View) -> tuple[int, ...]:
        return tuple(q.roll.actors(view)[0] for q in view.questions if isinstance(q, MayReroll))


@frozen
class Keep(_RerollAnswer):
    verb = Localized("keep", "оставить")
    title = _("Keep the result")
    explanation = _("Saves the reroll for later.")

    def run(self, play: Play) -> None:
        question = play.answered(MayReroll)
        question.own_roll.settle(play, question.face, question.bonuses)


@frozen
class Reroll(_RerollAnswer):
    verb = Localized("reroll", "перебросить")
    title = _("Reroll it")
    explanation = _("The bonuses carry over, and the second result stands.")

    def run(self, play: Play) -> None:
        question = play.answered(MayReroll)
        one = play.world[question.own_roll.who]
        play.world = play.world.spend(one.id, rerolls=one.spent.rerolls + 1)
        play.emit(Note("rerolled", one.name, number=question.face))
        play.then(SecondRoll(question.roll, question.bonuses))


@frozen
class SecondRoll(Step):
    roll: Step
    bonuses: Bonuses = ()

    def actors(self, view: View) -> tuple[int, ...]:
        return self.roll.actors(view)

    def reason(self, view: View) -> Text:
        return self.roll.reason(view)

    def run(self, play: Play) -> None:
        assert isinstance(self.roll, Roll)
        face = play.roll(6, partial(self.roll.worth, play, self.bonuses))
        self.roll.settle(play, face, self.bonuses)


@frozen
class MayReroll(Question):
    verbs = (Keep, Reroll)
    roll: Step
    face: int
    bonuses: Bonuses = ()

    @property
    def own_roll(self) -> Roll:
        assert isinstance(self.roll, Roll)
        return self.roll

    def prompt(self, view: View) -> Text:
        left = rerolls_left(view.content, view.world[self.own_roll.who])
        offer = n_("Reroll? {n} reroll left.", "Reroll? {n} rerolls left.", left)
        return join((self.own_roll.preview(view, self.face, self.bonuses), offer), " ")

    def actions(self, view: View) -> Iterable[Action]:
        return (Keep(), Reroll())

    def declined(self) -> Action:
        return Keep()
