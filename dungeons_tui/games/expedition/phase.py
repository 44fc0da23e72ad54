"""What the rules that hold everywhere need to know about the phase that they are in."""

from __future__ import annotations

from collections.abc import Hashable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.grammar import Flag, arg
from dungeons_tui.engine.records import Action, Phase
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


@frozen
class Everyone(Action):
    """Rolls for each character who has yet to, in party order."""

    verb = Words("all", "все")
    rolls = True
    defend: bool = arg(Flag(Words("defend", "защита")), False)

    def actors(self, view: View) -> tuple[int, ...]:
        return tuple(stop_of(view).waiting(view))

    def refusal(self, view: View) -> Text | None:
        if self.defend and not stop_of(view).fighting:
            return _("There is nothing to defend against here.")
        return None if stop_of(view).waiting(view) else _("Everyone has rolled.")

    def label(self, view: View) -> Text:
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
        stop = stop_of(play)
        who, *later = stop.waiting(play)
        roll = stop.defence(play, who, self.defend) or stop.roll_for(play, who)
        assert roll is not None
        play.then(*((roll, self) if later else (roll,)))
