"""Defines a hero's dice, and the Luck that may be spent after seeing them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.grammar import OneOf, arg
from dungeons_tui.engine.records import Action, Question, Step
from dungeons_tui.engine.text import Localized, Text, _, join, n_
from dungeons_tui.games.delve.combat.state import has_shifted
from dungeons_tui.games.delve.model.content import Check as CheckKind
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import (
    Buff,
    Hero,
    Item,
    LuckPolicy,
    Play,
    PlayOrView,
    View,
)
from dungeons_tui.games.delve.rules.actions import Personal
from dungeons_tui.games.delve.rules.future_knowledge import Forget, Recall, vision_offers
from dungeons_tui.games.delve.rules.stats import Die, best_die, carried, use_up, without_buff
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.events import Check, subject
from dungeons_tui.games.delve.text.notes import Note

Faces = tuple[int, ...]

LUCKY_CHECKS = ("initiative", "traps", "lockpick")  # the rules list what Luck may reroll
LUCK_POLICIES: dict[str, Localized] = {
    "always": Localized("always", "всегда"),
    "crucial": Localized("crucial", "важное"),
    "never": Localized("never", "никогда"),
}


def luck_of(content: Content, hero: Hero) -> int:
    return hero.luck + len(carried(content, hero, "talisman"))


def _talismans(now: PlayOrView, who: int) -> list[Item]:
    return [] if has_shifted(now, who) else carried(now.content, now.world[who], "talisman")


def luck_to_spend(now: PlayOrView, who: int) -> int:
    """Count the Luck that a hero can spend now. After a Form, Talismans do not work."""
    return now.world[who].luck + len(_talismans(now, who))


def is_magic(content: Content, source: str) -> bool:
    """Tell whether a die's source is a spell, or a potion like one, and not skill or gear."""
    ware = content.wares.get(source)
    return source in content.spells or bool(ware and ware.effect)


class Roll(Personal):
    __slots__ = ()
    lucky: ClassVar[bool] = True
    decisive: ClassVar[bool] = False  # it can overcome the foe

    def takes_luck(self, now: PlayOrView) -> bool:
        return self.lucky

    def dice(self, now: PlayOrView) -> Faces:
        """Return the sides of each die that is rolled."""
        return ()

    def worth(self, now: PlayOrView, faces: Faces) -> int:
        """Tell how good these faces are. Faces of equal worth must act alike."""
        return sum(faces)

    def crucial(self, now: PlayOrView, faces: Faces) -> bool:
        """Tell whether these faces could save a life, or something that is lost for good."""
        return False

    def settle(self, play: Play, faces: Faces) -> None:
        """Apply the result that stands."""

    def weakest(self, now: PlayOrView, faces: Faces, rerolled: tuple[int, ...] = ()) -> int:
        """Pick the die, of those not yet rerolled, that has the most to gain from Luck."""
        dice = self.dice(now)
        left = (at for at in range(len(dice)) if at not in rerolled)
        return max(left, key=lambda at: dice[at] - faces[at])

    def _asks(self, play: Play, faces: Faces, rerolled: tuple[int, ...]) -> bool:
        hero = play.world[self.who]
        if hero.asks_luck == "never" or not (
            self.takes_luck(play) and luck_to_spend(play, hero.id)
        ):
            return False
        if len(rerolled) == len(faces):
            return False
        at = self.weakest(play, faces, rerolled)
        best = (*faces[:at], self.dice(play)[at], *faces[at + 1 :])
        better = self.worth(play, best) > self.worth(play, faces)
        return better and (hero.asks_luck == "always" or self.crucial(play, best))

    def run(self, play: Play) -> None:
        dice = self.dice(play)

        def alike() -> list[int]:
            return [self.worth(play, (face,)) for face in range(1, dice[0] + 1)]

        faces = tuple([play.roll(sides, alike if len(dice) == 1 else None) for sides in dice])
        self.offer_luck(play, faces)

    def offer_luck(self, play: Play, faces: Faces, rerolled: tuple[int, ...] = ()) -> None:
        if self._asks(play, faces, rerolled):
            play.ask(MayUseLuck(self, faces, rerolled))
        else:
            self.settle(play, faces)


@frozen
class CheckRoll(Roll):
    what: str
    sides: int
    source: str = ""

    def takes_luck(self, now: PlayOrView) -> bool:
        """Tell whether Luck can change this roll.

        Luck also works on any die of a spell's effect, whatever the check.
        """
        return self.lucky or self.what in LUCKY_CHECKS or self.of_magic(now)

    def of_magic(self, now: PlayOrView) -> bool:
        return is_magic(now.content, self.source)

    def dice(self, now: PlayOrView) -> Faces:
        return (self.sides,)

    def needs(self, now: PlayOrView) -> int:
        return now.content.numbers.needs

    def worth(self, now: PlayOrView, faces: Faces) -> int:
        return faces[0] >= self.needs(now)

    def crucial(self, now: PlayOrView, faces: Faces) -> bool:
        return True

    def outcome(self, play: Play, success: bool, face: int) -> None:
        """Carry out a success or a failure."""

    def settle(self, play: Play, faces: Faces) -> None:
        needs, name = self.needs(play), play.world[self.who].name
        success = faces[0] >= needs
        outcome = "success" if success else "failure"
        play.emit(
            Check(outcome, success, name, self.what, self.sides, faces[0], needs, self.source)
        )
        self.outcome(play, success, faces[0])

    def reason(self, view: View) -> Text:
        what, name = subject(view.content, self.what), view.world[self.who].name
        return _("{name}, {what}: needs {needs}.", name=name, what=what, needs=self.needs(view))


def spend_die_source(play: Play, die: Die) -> None:
    """Use up what gives a die, if it is good for one roll only."""
    if not die.source:
        return
    owner, ware = play.world[die.owner], play.content.wares.get(die.source)
    if Buff(die.source) in owner.buffs:
        play.world = play.world.put(without_buff(owner, Buff(die.source)))
    elif ware and (ware.kind == "rope" or (ware.kind == "light" and ware.uses)):
        item = owner.find(ware.id)
        assert item is not None
        play.world = play.world.put(use_up(play.content, owner, item))


def take_die(play: Play, hero: Hero, check: CheckKind) -> Die:
    """Pick a hero's best die for a check, and use up what gives it."""
    die = best_die(play, hero, check)
    spend_die_source(play, die)
    return die


class _LuckAnswer(Action):
    __slots__ = ()
    rolls = True

    def actors(self, view: View) -> tuple[int, ...]:
        return tuple(q.own_roll.who for q in view.questions if isinstance(q, MayUseLuck))

    def aims_to_defeat(self, view: View) -> bool:
        return any(q.own_roll.decisive for q in view.questions if isinstance(q, MayUseLuck))


@frozen
class Keep(_LuckAnswer):
    verb = Localized("keep", "оставить")
    title = _("Keep the result")
    explanation = _("Luck never comes back; each new level gives one point.")

    def run(self, play: Play) -> None:
        question = play.answered(MayUseLuck)
        question.own_roll.settle(play, question.faces)


@frozen
class Reroll(_LuckAnswer):
    verb = Localized("reroll", "перебросить")
    title = _("Spend Luck")
    explanation = _("The die is rolled again, and the better result stands.")

    def run(self, play: Play) -> None:
        question = play.answered(MayUseLuck)
        hero = play.world[question.own_roll.who]
        # A Talisman goes first: it frees a slot, and can be lost.
        if talismans := _talismans(play, hero.id):
            play.world = play.world.put(hero.swap(talismans[0]))
        else:
            play.world = play.world.change(hero.id, luck=hero.luck - 1)
        play.then(SecondRoll(question.roll, question.faces, question.rerolled))


@frozen
class SecondRoll(Step):
    roll: Step
    faces: Faces
    rerolled: tuple[int, ...] = ()

    def actors(self, view: View) -> tuple[int, ...]:
        return self.roll.actors(view)

    def reason(self, view: View) -> Text:
        return self.roll.reason(view)

    def run(self, play: Play) -> None:
        assert isinstance(self.roll, Roll)
        at = self.roll.weakest(play, self.faces, self.rerolled)
        sides, old = self.roll.dice(play)[at], self.faces[at]
        new = play.roll(sides)
        play.emit(Note("luck", play.world[self.roll.who].name, number=old, sides=sides, face=new))
        faces = (*self.faces[:at], max(old, new), *self.faces[at + 1 :])
        self.roll.offer_luck(play, faces, (*self.rerolled, at))


@frozen
class MayUseLuck(Question):
    verbs = (Keep, Reroll, Recall, Forget)
    roll: Step
    faces: Faces
    rerolled: tuple[int, ...] = ()  # by place: each die only once

    @property
    def own_roll(self) -> Roll:
        assert isinstance(self.roll, Roll)
        return self.roll

    def prompt(self, view: View) -> Text:
        roll = self.own_roll
        shown = describe.rolled_dice(roll.dice(view), self.faces)
        left = luck_to_spend(view, roll.who)
        offer = n_(
            "{roll}. Spend Luck? {n} point left.",
            "{roll}. Spend Luck? {n} points left.",
            left,
            roll=shown,
        )
        return join((roll.reason(view), offer), " ")

    def actions(self, view: View) -> Iterable[Action]:
        return (Keep(), Reroll(), *vision_offers(view))

    def declined(self) -> Action:
        return Keep()


@frozen
class AskLuck(Personal, Action):
    verb = Localized("luck", "удача")
    explanation = _(
        "Decisive: when a life, a spell's success, a chest or the relic hangs on the roll."
    )
    policy: LuckPolicy = arg(OneOf(_("WHEN"), lambda view: LUCK_POLICIES))

    def label(self, view: View) -> Text:
        return {
            "always": _("Luck: offer it always"),
            "crucial": _("Luck: when it is decisive"),
            "never": _("Luck: never offer it"),
        }[self.policy]

    def run(self, play: Play) -> None:
        play.world = play.world.change(self.who, asks_luck=self.policy)
