"""Times keys on each of Expedition's screens."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.games.expedition.phases.fight import Fight
from dungeons_tui.games.expedition.phases.pathfinding import Pathfinding
from dungeons_tui.games.expedition.phases.town import Town
from scripts.bench.figures import Figure
from scripts.bench.measuring import SIZES, Situation, measure_keys, prepare

SITUATIONS = (
    (Town, Situation("Town: moving in the list", "Party", ("down",) * 40)),
    (Town, Situation("Shop: moving in the list", "Party", ("down",) * 40, ("s",))),
    (Town, Situation("Shop: buying and selling", "Party", ("enter", "S") * 20, ("s",))),
    (Town, Situation("Hero sheet: changing hero", "Party", ("right",) * 40, ("c",))),
    (Town, Situation("Rulebook: the next article", "Party", ("down",) * 40, ("r",))),
    (Pathfinding, Situation("Map: changing hero", "Party", ("right",) * 40)),
    (Pathfinding, Situation("Map: a roll", "Party", ("enter",) * 20, ("down",), undo="u")),
    (Fight, Situation("Fight: moving in the list", "Party", ("down",) * 40)),
    (Fight, Situation("Fight: changing hero", "Party", ("right",) * 40)),
    (Fight, Situation("Fight: an attack", "Party", ("a",) * 20, undo="u")),
    (Fight, Situation("Fight: a whole round", "Party", ("enter",) * 20, undo="u")),
)


def measure(environment: dict[str, str]) -> Iterator[Figure]:
    for size in SIZES:
        for phase, situation in SITUATIONS:
            save = prepare(environment, "expedition", phase)
            yield measure_keys(environment, size, save, situation)
