"""These tactics play a creature's turn, for NPCs and for the plain bot.

Only NPCs walk into range for a power, keep their distance and flee. The plain bot's heroes stand
for a player who does none of that.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Action
from dungeons_tui.games.dmd.ai import npc_movement
from dungeons_tui.games.dmd.ai.npc_worth import fighting_range, worth_of
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.combat.attacks import Attack, Engage
from dungeons_tui.games.dmd.combat.end_turn import EndTurn
from dungeons_tui.games.dmd.map import walking
from dungeons_tui.games.dmd.map.grid import grid_of
from dungeons_tui.games.dmd.map.movement import Dash, Move, Stand
from dungeons_tui.games.dmd.model.enums import Cell, distance
from dungeons_tui.games.dmd.model.world import Creature, View
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.rules import stats
from dungeons_tui.games.dmd.rules.powers import AimedPower, Cast, Use, is_hostile, range_of

_CONSIDERED = 5  # of the nearest foes and friends
_ANGLES = 12  # cells that are tried for an area which starts at its user
_LONG_REACH = 3  # metres; an attack that reaches further is a shot
_METRE = 0.02  # what walking is taken to cost, so that the nearer of two equal plans wins


class _Plan(NamedTuple):
    worth: float
    step: Action  # the attack or power itself, or the move that brings it into range
    bonus: bool = False


def ready_powers(view: View, one: Creature) -> Iterator[AimedPower]:
    """Yields the powers and items that a creature can still pay for in this turn."""
    for bare in offers.usable(view, one):
        if not (bare.unpaid(view, one) or turns.cost_refusal(view, one, bare.cost(view))):
            yield bare


def _better_cells(
    view: View, one: Creature, action: AimedPower, mark: Cell, cells: Callable[[], dict[Cell, int]]
) -> Iterator[Cell]:
    """Yields the cells from which more of a power would reach its mark."""
    book, power, grid = view.content.book, action.power(view), grid_of(view, one.place)
    from_its_user = power.aim == "self" or power.shape != "burst"
    reaches = {range_of(book, one, part) for part in book.parts(power)}
    for reach in [power.radius] if power.aim == "self" else sorted(reaches):
        if from_its_user or distance(one.at, mark) > reach or not grid.sees(mark, one.at):
            near = (c for c in cells() if distance(c, mark) <= reach and grid.sees(mark, c))
            yield from islice((c for c in near if c != one.at), _ANGLES if from_its_user else 1)


def _plans(
    view: View, one: Creature, foes: list[Creature], friends: list[Creature]
) -> Iterator[_Plan]:
    book, fight = view.content.book, view.world.fight
    if not turns.cost_refusal(view, one, "attack"):
        for blow in (verb(one.id, foe.id) for foe in foes for verb in (Attack, Engage)):
            yield _Plan(worth_of(view, one, blow), blow)
    cells = cache(lambda: walking.reachable(view, one))
    for bare in ready_powers(view, one):
        power, verb = bare.power(view), Cast if isinstance(bare, Cast) else Use
        marks = [] if power.blink else foes if is_hostile(book, power) else friends
        if power.aim == "self":
            yield _Plan(worth_of(view, one, bare), bare, power.bonus)
            marks = marks[:2] if power.radius else []
        # The movement is kept for the main action, while that is still to come.
        walks = not one.hero and fight.movement and not (power.bonus and fight.action)
        for mark in marks:
            action = bare if power.aim == "self" else verb(one.id, bare.what, whom=mark.id)
            if action is not bare:
                yield _Plan(worth_of(view, one, action), action, power.bonus)
            if walks and mark.id != one.id:
                for cell in _better_cells(view, one, action, mark.at, cells):
                    worth = worth_of(view, evolve(one, at=cell), action) - _METRE * cells()[cell]
                    yield _Plan(worth, Move(one.id, cell), power.bonus)


def _nearest(one: Creature, others: list[Creature]) -> list[Creature]:
    return sorted(others, key=lambda other: distance(other.at, one.at))[:_CONSIDERED]


def _reposition(view: View, one: Creature, foes: list[Creature]) -> Action | None:
    """Chooses a move for a creature that has nothing, or nothing more, to attack."""
    book, movement = view.content.book, view.world.fight.movement
    reach = stats.reach(book, one) if one.hero else fighting_range(one, book)
    shoots = reach > _LONG_REACH and not one.hero
    if shoots and (retreat := npc_movement.keep_distance(view, one, foes, reach)):
        return retreat
    if movement and (cell := npc_movement.towards(view, one, foes, movement, reach)):
        return Move(one.id, cell)
    dash, further = Dash(one.id), movement + stats.speed(book, one)
    if dash.refusal(view) is None and npc_movement.towards(view, one, foes, further, reach):
        return dash
    return None


def decide(view: View, who: int) -> Action:
    """Picks a creature's next action, which is always allowed. The last one ends its turn."""
    one, fighters = view.world[who], turns.turn_order(view.world)
    fleeing = npc_movement.wants_to_flee(view, one)
    if fleeing and (step := npc_movement.escape(view, one)):
        return step
    foes = _nearest(one, [o for o in fighters if o.side != one.side and o.up and not o.hidden])
    friends = [o for o in fighters if o.side == one.side and not (o.dead or o.fled)]
    friends = _nearest(one, friends) if one.powers or one.pack else []
    # A bonus action goes first, since it often prepares the main one.
    for plan in sorted(_plans(view, one, foes, friends), key=lambda p: (not p.bonus, -p.worth)):
        if plan.worth > 0 and plan.step.refusal(view) is None:
            return plan.step
    if Stand(who).refusal(view) is None:
        return Stand(who)
    return (None if one.prone else _reposition(view, one, foes)) or EndTurn(who)
