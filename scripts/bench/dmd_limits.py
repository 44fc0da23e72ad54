"""Times DmD's rules at the limits of docs/adventures.md, where one action could hold up a table."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from dungeons_tui.__main__ import ALLOCATIONS_BETWEEN_COLLECTIONS
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, PARTY, Seat
from dungeons_tui.games.dmd.authoring.validation import MOST_CREATURES
from dungeons_tui.games.dmd.map.tiles import MOST_CELLS
from dungeons_tui.games.dmd.model.adventure import FORMAT, MOST_SIGHT
from dungeons_tui.games.registry import load_game
from scripts.bench.figures import Figure, judged, ms

TARGET = 0.1  # seconds
_SIDE, _LAST = MOST_CELLS, MOST_CELLS - 1
_CROWD = MOST_CREATURES - 10


def open_map() -> list[str]:
    """Make a map of bare floor, whose last cell is walled off."""
    return ["." * _SIDE] * (_SIDE - 2) + ["." * (_SIDE - 2) + "##", "." * (_SIDE - 2) + "#."]


def winding_map() -> list[str]:
    turns = ("#" * _LAST + ".", "." + "#" * _LAST)
    return [turns[y // 2 % 2] if y % 2 else "." * _SIDE for y in range(_SIDE)]


def wooded_map() -> list[str]:
    """Make a map with a few trees, which cost line of sight more than none or many do."""
    rng = Random(1)
    rows = ("".join(rng.choices(".T", (30, 1), k=_SIDE - 4)) for _y in range(_SIDE))
    return [f"..{row}.." for row in rows]


class Scenario:
    """Holds a game on one large map, with no save and no screen."""

    def __init__(self, rows: Sequence[str], creatures: int = 0, **placed: object) -> None:
        floor = [[x, y] for y in range(8, _LAST - 1) for x in range(_SIDE) if rows[y][x] == "."]
        cast = [{"kind": "goblin", "at": at, **placed} for at in Random(1).sample(floor, creatures)]
        here = {"id": "here", "name": "Here", "map": "\n".join(rows), "entrance": [0, 0]}
        here |= {"sight": MOST_SIGHT, "creature": cast}  # type: ignore[dict-item]
        adventure = {"format": FORMAT, "name": "Limits", "location": [here]}
        self.game = load_game("dmd").with_adventure(adventure)
        self.dice = Dice()
        self.state = self.game.begin(Setup(), self.dice).state()

    def do(self, text: str, seat: Seat = GM, *, possible: bool = True) -> None:
        """Take an action, or have it refused, and then make the views that screens would need."""
        try:
            action = self.game.parse(text, self.game.view(self.state, seat))
            self.state = self.game.act(self.state, action, self.dice, seat).state()
        except RefusedError:
            if possible:
                raise
        for each in (GM, seat):
            self.game.view(self.state, each)

    def advise(self) -> None:
        self.game.bot("smart")(self.game, self.game.view(self.state, PARTY), Random(1))

    def offers(self, seat: Seat) -> None:
        for offer in self.game.offers(self.game.view(self.state, seat)):
            _shown = offer.text, offer.refusal

    def to_the_npcs(self) -> None:
        while (world := self.state.world)[world.fight.turn].hero:
            self.do(f"end #{world.fight.turn}")


def _walks(
    name: str, table: Scenario, goal: str, *, possible: bool = True
) -> Iterator[tuple[str, Callable[[], None]]]:
    go = partial(table.do, possible=possible)
    yield f"{name}: explore", lambda: table.do("explore #1", PARTY)
    yield f"{name}: the coach", table.advise
    table.do("unfog")
    table.do("sight")
    yield f"{name}: the GM moves to {goal}", lambda: go(f"move #1 {goal}")
    yield f"{name}: a player leads to {goal}", lambda: go(f"lead #1 {goal}", PARTY)
    yield f"{name}: explore, when all is known", lambda: table.do("explore #1", PARTY)
    yield f"{name}: the offers", lambda: table.offers(PARTY)


def _battle(name: str, table: Scenario) -> Iterator[tuple[str, Callable[[], None]]]:
    yield f"{name}: add 50", lambda: table.do("add goblin 50")
    yield f"{name}: it begins", lambda: table.do("battle")
    yield f"{name}: the offers", lambda: table.offers(GM)
    yield f"{name}: the coach", table.advise
    table.to_the_npcs()
    yield f"{name}: an NPC's turn", lambda: table.do("npc")
    yield f"{name}: the NPCs act", lambda: table.do("npcs")
    yield f"{name}: it ends", lambda: table.do("peace")


def cases() -> Iterator[tuple[str, Callable[[], None]]]:
    """Yield the work to time. Each piece must be run before the next is asked for."""
    folk = {"side": "allies", "bystander": True}
    yield from _walks("Open map", Scenario(open_map()), f"{_LAST},{_LAST}", possible=False)
    yield from _walks("Winding map", Scenario(winding_map()), f"0,{_LAST - 1}")
    yield from _walks("Wooded map", Scenario(wooded_map()), f"{_LAST},{_LAST}")
    yield from _walks("Crowded map", Scenario(open_map(), _CROWD, **folk), f"0,{_LAST}")
    yield from _battle("Battle on the winding map", Scenario(winding_map(), 40, tag="band"))
    yield from _battle(f"Battle of {_CROWD - 50:,}", Scenario(open_map(), _CROWD - 50, tag="band"))


def measure(_environment: dict[str, str]) -> Iterator[Figure]:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)  # as the command does
    for name, work in cases():
        started = time.process_time()
        work()
        spent = time.process_time() - started
        yield Figure(name, judged(ms(spent), spent <= TARGET), ms(TARGET), "Processor time")
