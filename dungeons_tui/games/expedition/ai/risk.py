"""Estimates what a roll is likely to cost, in HP, by the engine's own odds."""

from __future__ import annotations

from typing import NamedTuple

from dungeons_tui.engine.dice.odds import odds_of
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.games.expedition.combat.rounds import round_of
from dungeons_tui.games.expedition.model.world import View
from dungeons_tui.games.expedition.rules.rolls import CheckRoll
from dungeons_tui.games.expedition.rules.stats import total

_LIVES = {"hero": 12, "ally": 6, "pet": 3}  # on top of their HP
_KEPT = 20_000
_known: dict[object, tuple[float, float]] = {}


class RollRisk(NamedTuple):
    success: float
    death: float
    damage: float  # that a failure deals, on average
    cost: float  # of making the roll, on average


def roll_risk(game: AnyGame, view: View, roll: CheckRoll) -> RollRisk:
    """Estimate the risk of a roll against the danger of the stage."""
    stage, one = round_of(view), view.world[roll.who]
    hit = stage.hit(view, one.id)
    harm = tuple(hit.worth(view, hit.bonuses(view)))
    key = (roll.table(view).needs - total(roll.bonuses(view)), harm, one.hp)
    if key not in _known:
        if len(_known) > _KEPT:
            _known.clear()
        odds = odds_of(game, game.plausible_state(view), roll)
        _known[key] = float(odds.success or 0), float(odds.death)
    success, death = _known[key]
    damage = -sum(harm) / len(harm)
    return RollRisk(success, death, damage, (1 - success) * damage + death * _LIVES[one.role])
