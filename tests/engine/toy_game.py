"""A tiny game that uses the parts of the engine that Expedition does not.

Two players gather points. Each may `whisper` a secret, and a `vote` asks both at once.
"""

import sys

from attrs import evolve, frozen

from dungeons_tui.engine.game import Game
from dungeons_tui.engine.grammar import CharacterArgument, Number, arg
from dungeons_tui.engine.info import GameInfo
from dungeons_tui.engine.party import PartyRules
from dungeons_tui.engine.play import Play
from dungeons_tui.engine.records import Action, Event, Phase, Question, Step, Verdict
from dungeons_tui.engine.reports import PartyOptions, Summary
from dungeons_tui.engine.rule_set import RuleSet
from dungeons_tui.engine.seats import SeatRules
from dungeons_tui.engine.state import Scene, State
from dungeons_tui.engine.text import Localized

NAMES = {1: "Ann", 2: "Bob"}
WHO = CharacterArgument("WHO", lambda view: NAMES)
GOAL = 100


@frozen
class World:
    points: int = 0
    secret: int = 0  # known to Ann alone


@frozen
class Scored(Event):
    points: int


def score(play, points):
    play.world = evolve(play.world, points=play.world.points + points)
    play.emit(Scored(points))


@frozen
class Toss(Action):
    """One step with three dice, which changes the world between them."""

    verb = Localized("toss")
    rolls = True

    def run(self, play):
        for sides in (4, 6, 8):
            score(play, play.roll(sides))
        play.emit(Verdict("high" if play.world.points > 15 else "low", play.world.points > 15))


@frozen
class Whisper(Action):
    verb = Localized("whisper")
    secret: int = arg(Number("SECRET"))

    def actors(self, view):
        return (1,)

    def run(self, play):
        play.world = evolve(play.world, secret=self.secret)
        play.emit(Scored(self.secret, audience=(1,)))


@frozen
class Vote(Action):
    verb = Localized("vote")

    def run(self, play):
        play.ask(Ballot(1))
        play.ask(Ballot(2))
        play.then(Count())


@frozen
class Count(Step):
    def run(self, play):
        score(play, 10)


@frozen
class Aye(Action):
    """An answer that itself rolls a die."""

    verb = Localized("aye")
    who: int = arg(WHO)

    def actors(self, view):
        return (self.who,)

    def refusal(self, view):
        return None if Ballot(self.who) in view.questions else "Voted already."

    def run(self, play):
        play.questions = tuple(open_ for open_ in play.questions if open_ != Ballot(self.who))
        score(play, play.roll(6))


@frozen
class Ballot(Question):
    verbs = (Aye,)
    who: int

    def actions(self, view):
        return [Aye(self.who)]


@frozen
class Gathering(Phase):
    title = "Gathering"
    verbs = (Toss, Whisper, Vote)

    def actions(self, view):
        return [Toss(), Whisper(1), Vote()]

    def advance(self, play):
        if play.world.points >= GOAL:
            play.go("done")


@frozen
class Finish(Phase):
    """Reached automatically, and rolls a die on arrival."""

    title = "Finish"
    over = True

    def enter(self, play):
        score(play, play.roll(20))


class Pair(PartyRules):
    def options(self):
        return PartyOptions((), (), (), (), len(NAMES))


class Seats(SeatRules):
    def roster(self, world):
        return NAMES


class Toy(Game):
    rules = RuleSet(
        info=GameInfo(id="toy", name=Localized("Toy"), blurb="", hero_format="", folder=""),
        world_type=World,
        machine={Gathering: {"done": Finish}, Finish: {}},
        record_modules=(sys.modules[__name__],),
        party=Pair,
        seats=Seats,
    )

    def begin(self, setup, dice):
        return Play(self, State(World(), (Scene(Gathering()),)), dice)

    def censor(self, world, seat):
        return world if seat.role == "gm" or 1 in seat.heroes else evolve(world, secret=0)

    def summary(self, view):
        return Summary(view.world.points, view.phase.title, ())
