"""What the rules that hold everywhere need to know about the phase that they are in."""

from __future__ import annotations

from collections.abc import Hashable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.grammar import Flag, arg
from dungeons_tui.engine.records import Action, Phase, Step
from dungeons_tui.engine.text import Text, Words, _
from dungeons_tui.games.expedition.model import Now, Play, View
from dungeons_tui.games.expedition.rolls import CheckRoll


class Stop(Phase):
    """A phase of Expedition."""

    __slots__ = ()
    fighting: ClassVar[bool] = False

    def situation(self, view: View) -> Text:
        """Where the party stands, in a line."""
        return self.title

    def trading(self, now: Now) -> bool:
        """Whether goods may change hands."""
        return False

    def waiting(self, now: Now) -> list[int]:
        """Who has yet to make the roll that everyone makes here."""
        return []

    def roll_for(self, now: Now, who: int) -> CheckRoll | None:
        """The check that a character would make next."""
        return None

    def may_roll(self, now: Now, who: int, die: str) -> bool:
        """Whether the phase itself may give a character a healing or a coin die."""
        return False

    def defence(self, now: Now, who: int, asked: bool) -> CheckRoll | None:
        """The roll that replaces the usual one when everyone rolls."""
        return None

    def tally(self, now: Now) -> Hashable:
        """What one character's roll can change for the next."""
        return 0


def stop_of(now: Now) -> Stop:
    assert isinstance(now.phase, Stop)
    return now.phase


def leaderless(view: View) -> Text | None:
    if view.world.living_heroes:
        return None
    return _("No hero is alive: only an Elixir can save the campaign.")


def own_waiting(view: View) -> tuple[int, ...]:
    """Those of the seat's characters who have yet to roll."""
    waiting = stop_of(view).waiting(view)
    return tuple(who for who in waiting if view.seat.runs(who, view.world[who].owner))


def _roll_next(play: Play, waiting: list[int], defend: bool, again: Step) -> None:
    stop = stop_of(play)
    for who in waiting[:1]:  # the GM may have left nobody
        roll = stop.defence(play, who, defend) or stop.roll_for(play, who)
        assert roll is not None
        play.then(*((roll, again) if waiting[1:] else (roll,)))


@frozen
class Several(Step):
    """One player's part of a roll for everyone."""

    characters: tuple[int, ...]
    defend: bool = False

    def gist(self, play: Play) -> Hashable:
        return stop_of(play).tally(play)

    def run(self, play: Play) -> None:
        waiting = [who for who in stop_of(play).waiting(play) if who in self.characters]
        _roll_next(play, waiting, self.defend, self)


@frozen
class Everyone(Action):
    """Rolls for each of the seat's characters who has yet to, in party order."""

    verb = Words("all", "все")
    rolls = True
    defend: bool = arg(Flag(Words("defend", "защита")), False)

    def actors(self, view: View) -> tuple[int, ...]:
        return own_waiting(view) or tuple(stop_of(view).waiting(view))

    def step_for(self, view: View) -> Step:
        return Several(own_waiting(view), self.defend) if view.seat.role == "player" else self

    def refusal(self, view: View) -> Text | None:
        if self.defend and not stop_of(view).fighting:
            return _("There is nothing to defend against here.")
        return None if stop_of(view).waiting(view) else _("Everyone has rolled.")

    def label(self, view: View) -> Text:
        if view.seat.role == "player":
            return _("All of mine defend") if self.defend else _("Roll for all of mine")
        if self.defend:
            return _("Everyone defends")
        return _("Everyone attacks") if stop_of(view).fighting else _("Roll for everyone")

    def explain(self, view: View) -> Text:
        odds = _("Success: every roll succeeds. Death: at least one dies.")
        if stop_of(view).fighting and not self.defend:
            return _("Once the foe is down, the rest defend. {odds}", odds=odds)
        return _("In party order, without help. {odds}", odds=odds)

    def gist(self, play: Play) -> Hashable:
        # Those who have rolled no longer matter, whatever it cost them.
        return stop_of(play).tally(play)

    def run(self, play: Play) -> None:
        _roll_next(play, stop_of(play).waiting(play), self.defend, self)
