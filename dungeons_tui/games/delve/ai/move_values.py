"""Estimates for the bots how hard a monster's moves hit, and how long it lasts."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from dungeons_tui.games.delve.combat.moves import MOST_GROWTH, MOVES, cycle, mending
from dungeons_tui.games.delve.model.content import Monster
from dungeons_tui.games.delve.model.monsters import Move
from dungeons_tui.games.delve.rules.danger import later_lives

ROUNDS = 40  # as far as the bots look ahead
# Where a sensible answer, or a move's own rule, makes it differ from the multiplier.
_USUALLY: dict[Move, float] = {"crush": 2.3, "parry": 1.2, "echo": 1.0, "corrode": 1.2}
_LEAST_PROGRESS = 0.3  # of the damage dealt


class Pressure(NamedTuple):
    """Counts how many of the monster's dice fall in one round."""

    front: float = 0
    back: float = 0  # on one hero of the back row, or on the front if there is none
    everyone: float = 0


def moves_ahead(monster: Monster, turn: int = 0, stage: int = 0) -> tuple[Move, ...]:
    """List one turn of its cycle from this round on, and then one of each later stage."""
    own = cycle(monster)
    later = (move for one in monster.stages[stage:] for move in one.moves)
    return (*own[turn % len(own) :], *own[: turn % len(own)], *later)


@lru_cache(maxsize=2048)
def pressures(
    moves: tuple[Move, ...], die: int, heads: float = 0, cloud: float = 0
) -> tuple[Pressure, ...]:
    """Estimate the pressure of each round to come."""
    rounds = []
    for ahead in range(ROUNDS + 1):
        move = moves[ahead % len(moves)]
        dice, aim = _USUALLY.get(move, MOVES[move].times), MOVES[move].aim
        cloud = min(MOST_GROWTH, cloud + (move == "spores"))
        everyone = cloud / ((die + 1) / 2) + dice * (aim == "all")
        dice = dice + heads if dice and aim != "all" else 0
        behind = aim in ("back", "caster")
        rounds.append(Pressure(dice * (not behind), dice * behind, everyone))
        heads = min(MOST_GROWTH, heads + 0.8 * (move == "sprout"))
    return tuple(rounds)


def hp_to_deal(monster: Monster, hp: int, damage: float, hits: int, stage: int = 0) -> int:
    """Estimate what must be rolled to finish it, at so much damage in so many hits a round."""
    if not (monster.moves or monster.hide or monster.stages):
        return hp
    hp += sum(later_lives(monster, stage))
    felt = max(hits, damage - hits * monster.hide)
    progress: dict[Move, float] = {
        "shell": felt / 2,
        "vent": 2 * damage,
        "mend": felt - 0.8 * mending(monster),
        "drain": felt - monster.die / 3,
        "rally": felt / 3,
        "parry": felt * 0.7,
    }
    moves = moves_ahead(monster, stage=stage)
    usual = sum(progress.get(move, felt) for move in moves) / len(moves)
    return max(1, round(hp * damage / max(usual, _LEAST_PROGRESS * damage)))
