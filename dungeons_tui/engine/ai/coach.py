"""Advises moves, with their reasons. The smart bot plays them, and the coach shows them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple

from dungeons_tui.engine.play import Die, DieWanted, Play
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import THE_GM, THE_LEADER, C, State, View, W
from dungeons_tui.engine.text import Localized, Text, _

if TYPE_CHECKING:
    from dungeons_tui.engine.game import Game


class Advice(NamedTuple):
    action: Action
    why: Text


class Challenge(NamedTuple):
    """Represents a trip or a fight whose end can be forecast."""

    title: Text
    opening: Action | None = None  # what begins it, unless it is under way
    estimate: bool = False  # it rests on numbers that the seat can only guess


class Coach(ABC, Generic[W, C]):
    """A coach advises moves, and names the challenges that can be forecast.

    Everything here follows from a view, so games that look alike get the same advice.
    """

    retreats: ClassVar[tuple[type[Action], ...]] = ()  # a forecast sees its challenge through
    runs: ClassVar[int] = 400  # of a simulated forecast
    batch: ClassVar[int] = 40  # how many of those are played between two of its figures
    loss: ClassVar[Text] = _("someone dies")  # what befalls a hero who falls

    def __init__(self, game: Game[W, C]) -> None:
        self.game = game

    @abstractmethod
    def candidates(self, view: View[W, C], rng: Random) -> Iterator[Advice]:
        """Yield moves with their reasons, best first. Some may be refused, or another seat's."""

    @abstractmethod
    def challenges(self, view: View[W, C]) -> list[Challenge]: ...

    @abstractmethod
    def verdict(self, play: Play[W, C]) -> bool | None:
        """Tell whether the challenge is won, or None while it goes on."""

    def falls(self, before: W, play: Play[W, C]) -> bool:
        """Tell whether a hero has fallen in this action."""
        return not self.game.seats.living(before) <= self.game.seats.living(play.world)

    def merge_key(self, play: Play[W, C]) -> Hashable | None:
        """Return all that the rest of a challenge depends on. With none, no forecast is exact."""
        return None

    def plausible_state(self, view: View[W, C]) -> State[W]:
        """Return the state from which a forecast starts."""
        return self.game.plausible_state(view)

    def for_simulations(self) -> Coach[W, C]:
        """Return the coach who plays a forecast's games, and may think less about each move."""
        return self

    def should_pause(self, view: View[W, C]) -> bool:
        """Tell whether a move by anybody would take a choice away from the Leader."""
        return False

    def allowed(self, view: View[W, C], rng: Random) -> Iterator[Advice]:
        if view.phase.over:
            return
        question = view.questions[0] if view.questions else None
        if isinstance(question, DieWanted):
            why = _("With no d{sides} at hand, here is a fair roll of one.", sides=question.sides)
            candidates = iter([Advice(Die(rng.randint(1, question.sides)), why)])
        else:
            candidates = self.candidates(view, rng)
        yield from (wish for wish in candidates if self.game.refusal(view, wish.action) is None)

    def advise(self, view: View[W, C], rng: Random) -> Advice | None:
        return next(self.allowed(view, rng), None)

    def stand_in(self, view: View[W, C], rng: Random) -> Action | None:
        """Return a move for a player's awaited characters, and never for the party."""
        awaited = self.game.seats.awaited(self.game.plausible_state(view)) - {THE_LEADER, THE_GM}
        if not any(self.game.seats.speaks_for(view, (who,)) for who in awaited):
            return None
        moves = (advice.action for advice in self.allowed(view, rng))
        return next((move for move in moves if move.actors(view)), None)


class BotCoach(Coach[W, C]):
    """Coaches a game that declares no coach of its own. It advises the plain bot's move."""

    def candidates(self, view: View[W, C], rng: Random) -> Iterator[Advice]:
        if any(offer.refusal is None for offer in self.game.offers(view)):
            move = self.game.bot("plain")(self.game, view, rng)
            yield Advice(move, _("The bot would do this."))

    def challenges(self, view: View[W, C]) -> list[Challenge]:
        return []

    def verdict(self, play: Play[W, C]) -> bool | None:
        return self.game.rules.run_result(play.view())


def smart_bot(game: Game[Any, Any], view: View[Any, Any], rng: Random) -> Action:
    advice = game.coach.advise(view, rng)
    return advice.action if advice else game.bot("plain")(game, view, rng)


def to_one_decimal(number: float) -> Localized:
    """Write a number to a tenth, with each language's decimal sign."""
    figure = f"{number:.1f}".removesuffix(".0")
    return Localized(figure, figure.replace(".", ","))
