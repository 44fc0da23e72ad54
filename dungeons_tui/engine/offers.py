"""Defines an action as a player meets it: with its text, its refusal and its odds."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from dungeons_tui.engine import grammar
from dungeons_tui.engine.dice.odds import Odds, odds_of
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.figures import Figure, deaths
from dungeons_tui.engine.play import Play
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import View
from dungeons_tui.engine.text import Text, _, join

if TYPE_CHECKING:
    from dungeons_tui.engine.game import Game

STALE = _("The game has moved on since you chose that. Look again.")


class Offer:
    """Represents an action in one view. Its text, refusal and odds are worked out on first use."""

    def __init__(self, game: Game[Any, Any], view: View[Any, Any], action: Action) -> None:
        self.game = game
        self.view = view
        self.action = action

    @cached_property
    def text(self) -> str:
        return grammar.write(self.action, self.view)

    @cached_property
    def label(self) -> Text:
        return self.action.label(self.view)

    @cached_property
    def title(self) -> Text:
        """Return the label together with who does it, for lists that mix characters."""
        actors = self.action.actors(self.view)
        if len(actors) != 1:
            return self.label
        return join((self.game.seats.name_of(self.view, actors[0]), self.label), ": ")

    @cached_property
    def explanation(self) -> Text:
        return self.action.explain(self.view)

    @cached_property
    def refusal(self) -> Text | None:
        return self.game.refusal(self.view, self.action)

    @cached_property
    def _prospects(self) -> Odds | None:
        if not self.action.rolls or self.refusal is not None:
            return None
        if (step := self.action.step_for_odds(self.view)) is None:
            return None
        triumph = self.action.aims_to_defeat(self.view)
        return odds_of(self.game, self.game.plausible_state(self.view), step, triumph=triumph)

    @property
    def odds(self) -> Odds | None:
        """Return its odds, if it has a check, could kill or answers a question."""
        odds = self._prospects
        matter = odds and (odds.success is not None or odds.death or self.view.questions)
        return odds if matter else None

    @cached_property
    def gains_and_costs(self) -> list[Figure]:
        """Return its figures, or those of the roll that it improves, the weightiest first."""
        if self.prepared:
            return self.prepared.gains_and_costs
        odds = self._prospects
        return list(self.game.figures.figures(self.action, self.view, odds)) if odds else []

    @property
    def deaths(self) -> list[Figure]:
        """Return the chances that someone dies and that no hero survives, where there are any."""
        odds = (self.prepared or self).odds
        return deaths(odds) if odds else []

    @property
    def figures(self) -> list[Figure]:
        """Return all its figures, in order of importance."""
        return [*self.gains_and_costs[:1], *self.deaths, *self.gains_and_costs[1:]]

    @property
    def odds_text(self) -> Text:
        """Return all its figures as text, or "" if it has none."""
        return join(one.text for one in self.figures) if self.figures else ""

    @cached_property
    def prepared(self) -> Offer | None:
        """Return the roll that this action improves, as it would then stand."""
        roll = self.action.prepares(self.view) if self.refusal is None else None
        if roll is None:
            return None
        play = Play(self.game, self.game.plausible_state(self.view), Dice())
        play.run(self.action)
        return Offer(self.game, self.game.view(play.state(), self.view.seat), roll)

    @property
    def risky(self) -> bool:
        """Tell whether it is a roll that nobody has to make, and could kill."""
        return self.action.optional and self.odds is not None and self.odds.death > 0
