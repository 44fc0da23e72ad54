"""Measures who decides in Delve, when two players at a table both follow the coach.

Run it as `python -m scripts.table_share`.
"""

from __future__ import annotations

from collections import Counter
from itertools import islice
from random import Random

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import Seat
from dungeons_tui.games.registry import load_game

PAIRS = (
    ("warrior", "mage"),
    ("dwarf", "priest"),
    ("barbarian", "hunter"),
    ("warrior", "rogue"),
    ("giant", "halfling"),
    ("monk", "bard"),
)
_MOVING = ("descend", "travel", "home", "retire")
_NO_DECISION = ("pass", "keep", "die", "abstain", "defer")


def decisions(classes: tuple[str, str], seed: int, most_moves: int = 2000) -> Counter[int]:
    """Count each hero's real decisions in one run: moves that had an alternative, and no pass."""
    game, dice, rng = load_game("delve"), Dice(str(seed)), Random(seed)
    specs = tuple(f"P{number}:{key}" for number, key in enumerate(classes, 1))
    state, made = game.begin(Setup(specs), dice).state(), Counter(dict.fromkeys(range(1, 3), 0))
    for _move in range(most_moves):
        if len(game.seats.living(state.world)) < len(classes):
            break  # from here on one of them would play alone
        [leader] = game.seats.controllers(state.world, ())
        views = (game.view(state, Seat("player", (who,), who == leader)) for who in made)
        moves = [(view, advice) for view in views if (advice := game.coach.advise(view, rng))]
        if not moves:
            break
        # Each sees to their own hero before the party moves on. Otherwise the Leader is first.
        view, advice = min(moves, key=lambda m: (m[1].action.kind in _MOVING, not m[0].seat.leads))
        [who] = view.seat.heroes
        allowed = (offer for offer in game.offers(view) if offer.refusal is None)
        made[who] += advice.action.kind not in _NO_DECISION and len(list(islice(allowed, 2))) > 1
        state = game.act(state, advice.action, dice, view.seat).state()
    return made


def main() -> None:
    for classes in PAIRS:
        made = sum((decisions(classes, seed) for seed in range(3)), Counter[int]())
        shares = (f"{key} {made[who] / made.total():.0%}" for who, key in enumerate(classes, 1))
        print(f"{', '.join(shares)} of {made.total()} decisions")


if __name__ == "__main__":
    main()
