"""Expedition: keys on every screen."""

from __future__ import annotations

from scripts.bench.measuring import Situation, measure_keys, prepare, sizes

_TOWN, _WAY, _FIGHT = 0, 2, 12  # the bot's moves that lead there
SITUATIONS = (
    (_TOWN, Situation("town: moving in the list", "Party", ("down",) * 40)),
    (_TOWN, Situation("shop: moving in the list", "Party", ("down",) * 40, ("s",))),
    (_TOWN, Situation("shop: buying and selling", "Party", ("enter", "s") * 20, ("s",))),
    (_TOWN, Situation("hero sheet: changing hero", "Party", ("right",) * 40, ("c",))),
    (_TOWN, Situation("rulebook: the next article", "Party", ("down",) * 40, ("r",))),
    (_WAY, Situation("map: changing hero", "Party", ("right",) * 40)),
    (_WAY, Situation("map: a roll and its undo", "Party", ("enter", "u") * 20, ("down",))),
    (_FIGHT, Situation("fight: moving in the list", "Party", ("down",) * 40)),
    (_FIGHT, Situation("fight: changing hero", "Party", ("right",) * 40)),
    (_FIGHT, Situation("fight: an attack and its undo", "Party", ("a", "u") * 20)),
    (_FIGHT, Situation("fight: a whole round and its undo", "Party", ("enter", "u") * 20)),
)


def measure(environment: dict[str, str]) -> bool:
    met = True
    for size in sizes("Expedition"):
        for steps, situation in SITUATIONS:
            save = prepare(environment, "expedition", steps)
            met &= measure_keys(environment, size, save, situation)
    return met
