"""Runs one action: says what a step may do, and works through the agenda."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from attrs import frozen

from dungeons_tui.engine.dice.sources import Alike, Dice, MissingDieError, RealDice
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.grammar import Number, arg
from dungeons_tui.engine.records import Action, Event, Question, Step, Tone
from dungeons_tui.engine.state import PARTY, C, Scene, Seat, State, View, W
from dungeons_tui.engine.text import Localized, Text, _

if TYPE_CHECKING:
    from dungeons_tui.engine.game import Game

Q = TypeVar("Q", bound=Question)

_MOST_STEPS = 10_000  # in one action


class Play(Generic[W, C]):
    """Runs one action. Its fields are rebound, never mutated, so a copy is a cheap branch."""

    __slots__ = (
        "_sides",
        "_start",
        "agenda",
        "content",
        "dice",
        "events",
        "faces",
        "fixed",
        "game",
        "phase",
        "questions",
        "seat",
        "world",
    )

    def __init__(self, game: Game[W, C], state: State[W], dice: Dice, seat: Seat = PARTY) -> None:
        self.game = game
        self.seat = seat  # whose action this is
        self.content = game.content_in(state.world)
        self.dice = dice
        self.world = state.world
        here = state.scenes[0]
        self.phase, self.agenda, self.questions = here.phase, here.agenda, here.questions
        self.events: tuple[Event, ...] = ()
        self.faces: tuple[int, ...] = ()
        self.fixed = state.fixed
        self._start = state
        self._sides = 0

    def roll(self, sides: int, alike: Alike | None = None) -> int:
        self._sides = sides
        if self.fixed:
            face, self.fixed = max(1, min(self.fixed[0], sides)), self.fixed[1:]
            self.emit(FaceChosen(sides, face))
        else:
            face = self.dice.roll(self._start.dice + len(self.faces), sides, alike)
        self.faces += (face,)
        return face

    def emit(self, event: Event) -> None:
        self.events += (event,)

    def then(self, *steps: Step) -> None:
        """Run these next, before whatever is on the agenda already."""
        self.agenda = steps + self.agenda

    def ask(self, question: Question) -> None:
        self.questions += (question,)

    def answered(self, kind: type[Q]) -> Q:
        """Close the oldest open question of this kind."""
        question = next(open_ for open_ in self.questions if isinstance(open_, kind))
        at = self.questions.index(question)
        self.questions = self.questions[:at] + self.questions[at + 1 :]
        return question

    def go(self, signal: str) -> None:
        """Leave this phase by one of its exits in the game's state machine."""
        self.phase = self.game.rules.machine[type(self.phase)][signal]()
        self.phase.enter(self)

    def run(self, first: Step) -> None:
        """Run until a player has to decide something."""
        self.step(first)
        if self.questions and self.world is not self._start.world:
            self._renew_wanted_die(self.questions[0])
        for _step in range(_MOST_STEPS):
            if self.questions:
                return
            if self.agenda:
                self.step(self.next_step())
                continue
            world, phase = self.world, self.phase
            self.step(_PROCEED)
            if not self.agenda and self.world is world and self.phase is phase:
                return
        raise RefusedError(_("That would go on for ever. Do the adventure's scenes form a loop?"))

    def _renew_wanted_die(self, wanted: Question) -> None:
        """Begin a step that waits for a real die anew, if the GM has changed what it rolls."""
        if not isinstance(wanted, DieWanted) or wanted not in self._start.scenes[0].questions:
            return
        trial = self.branch(RealDice(wanted.faces, self.dice.seed))
        trial.answered(DieWanted)
        with suppress(InvalidError):  # a face that was typed does not fit the new die
            trial.step(wanted.step)
        if trial.questions[:1] != (wanted,):
            self.step(self.answered(DieWanted).step)

    def next_step(self) -> Step:
        step, self.agenda = self.agenda[0], self.agenda[1:]
        return step

    def step(self, step: Step) -> None:
        if not self.dice.real:
            step.run(self)
            return
        before = self.branch(self.dice)
        try:
            step.run(self)
        except MissingDieError:
            # Unwind the step. It runs again from its start once the face is known.
            typed = self.faces[len(before.faces) + len(before.fixed) :]
            wanted = DieWanted(step, self._sides, typed)
            self._become(before)
            self.questions = (wanted, *self.questions)

    def branch(self, dice: Dice) -> Play[W, C]:
        twin: Play[W, C] = Play.__new__(Play)
        twin.game, twin.content, twin._start = self.game, self.content, self._start
        twin.dice, twin._sides, twin.seat = dice, 0, self.seat
        twin._become(self)
        return twin

    def _become(self, other: Play[W, C]) -> None:
        self.world, self.phase = other.world, other.phase
        self.agenda, self.questions = other.agenda, other.questions
        self.events, self.faces, self.fixed = other.events, other.faces, other.fixed

    def view(self) -> View[W, C]:
        """Return what the acting seat sees now."""
        start = self._start
        return self.game.view(start if self.world is start.world else self.state(), self.seat)

    def state(self) -> State[W]:
        start = self._start
        scene = Scene(self.phase, self.agenda, self.questions)
        rolled = start.dice + len(self.faces)
        return State(self.world, (scene,), rolled, self.fixed, start.rerolls)


@frozen
class FaceChosen(Event):
    sides: int
    face: int

    def tell(self, content: Any) -> Text:
        return _("The GM chose this d{sides}: [{face}].", sides=self.sides, face=self.face)

    def tone(self) -> Tone:
        return "magic"


@frozen
class Proceed(Step):
    """Stands for what happens by itself. It is a step so that it too can wait for a real die."""

    def run(self, play: Play[Any, Any]) -> None:
        play.game.upkeep(play)
        if not play.agenda and not play.questions:
            play.phase.advance(play)


_PROCEED = Proceed()


@frozen
class Die(Action):
    """Represents the face that a real die showed."""

    verb = Localized("die", "кубик")
    face: int = arg(Number(_("FACE")))

    def actors(self, view: View[Any, Any]) -> tuple[int, ...]:
        return _wanted(view).step.actors(view)

    def refusal(self, view: View[Any, Any]) -> Text | None:
        sides = _wanted(view).sides
        if not 1 <= self.face <= sides:
            return _("A d{sides} cannot show {face}.", sides=sides, face=self.face)
        return None

    def label(self, view: View[Any, Any]) -> Text:
        return _("It shows {face}", face=self.face)

    def run(self, play: Play[Any, Any]) -> None:
        wanted = play.answered(DieWanted)
        later = play.dice.faces if isinstance(play.dice, RealDice) else []
        later[:0] = (*wanted.faces, self.face)
        if not play.dice.real:
            play.dice = RealDice(later, play.dice.seed)
        play.step(wanted.step)  # at once: other open questions would hold the agenda up


@frozen
class DieWanted(Question):
    """Represents the question that asks a player for the face of a real die.

    It comes first and alone, since the step that waits for the die may be an answer to another.
    """

    verbs: ClassVar[tuple[type[Action], ...]] = (Die,)
    step: Step
    sides: int
    faces: tuple[int, ...] = ()

    def prompt(self, view: View[Any, Any]) -> Text:
        return _("Roll a d{sides}. {reason}", sides=self.sides, reason=self.step.reason(view))

    def actions(self, view: View[Any, Any]) -> Iterable[Action]:
        return [Die(face) for face in range(1, self.sides + 1)]


def answerable(view: View[Any, Any]) -> tuple[Question, ...]:
    """Return the open questions that may be answered now."""
    first = view.questions[:1]
    return first if first and isinstance(first[0], DieWanted) else view.questions


def _wanted(view: View[Any, Any]) -> DieWanted:
    return next(question for question in view.questions if isinstance(question, DieWanted))
