"""Times keys on each of Expedition's screens."""

from __future__ import annotations

from collections.abc import Iterator

from scripts.bench.figures import Figure
from scripts.bench.measuring import SIZES, Situation, measure_keys, prepare

_TOWN, _WAY, _FIGHT = 0, 2, 12  # the bot's moves that lead there
SITUATIONS = (
    (_TOWN, Situation("Town: moving in the list", "Party", ("down",) * 40)),
    (_TOWN, Situation("Shop: moving in the list", "Party", ("down",) * 40, ("s",))),
    (_TOWN, Situation("Shop: buying and selling", "Party", ("enter", "S") * 20, ("s",))),
    (_TOWN, Situation("Hero sheet: changing hero", "Party", ("right",) * 40, ("c",))),
    (_TOWN, Situation("Rulebook: the next article", "Party", ("down",) * 40, ("r",))),
    (_WAY, Situation("Map: changing hero", "Party", ("right",) * 40)),
    (_WAY, Situation("Map: a roll", "Party", ("enter",) * 20, ("down",), undo="u")),
    (_FIGHT, Situation("Fight: moving in the list", "Party", ("down",) * 40)),
    (_FIGHT, Situation("Fight: changing hero", "Party", ("right",) * 40)),
    (_FIGHT, Situation("Fight: an attack", "Party", ("a",) * 20, undo="u")),
    (_FIGHT, Situation("Fight: a whole round", "Party", ("enter",) * 20, undo="u")),
)


def measure(environment: dict[str, str]) -> Iterator[Figure]:
    for size in SIZES:
        for steps, situation in SITUATIONS:
            save = prepare(environment, "expedition", steps)
            yield measure_keys(environment, size, save, situation)
