"""These tactics play a creature's turn, for NPCs and for the plain bot."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.engine.records import Action
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.combat.attacks import Attack, Engage
from dungeons_tui.games.dmd.combat.damage import after_resistances
from dungeons_tui.games.dmd.combat.end_turn import EndTurn
from dungeons_tui.games.dmd.map.grid import grid_of, occupied
from dungeons_tui.games.dmd.map.movement import Dash, Move, Stand
from dungeons_tui.games.dmd.model.compendium import Power
from dungeons_tui.games.dmd.model.enums import Cell, Damage, distance
from dungeons_tui.games.dmd.model.world import Creature, View, nearest
from dungeons_tui.games.dmd.rules import stats
from dungeons_tui.games.dmd.rules.powers import AimedPower, Cast, Use, is_hostile

# Worth is in HP of damage.
_HIT_CHANCE = 0.6
_MANA = 0.8
_ITEM = 3.0
_EFFECT = 2.0
_NEAR = 20  # metres from a foe, beyond which nobody looks for a way round the crowd
_CONSIDERED = 5  # of the nearest foes and friends


def _damage_worth(view: View, target: Creature, damage: Damage) -> float:
    affinities = stats.affinities(view.content.book, target)
    if any("defenceless" in affinities.get(kind, ()) for kind in damage):
        return 30.0
    dealt = sum(after_resistances(hp, affinities.get(kind, ())) for kind, hp in damage.items())
    return dealt * (1.5 - target.hp / target.max_hp / 2)  # finish the wounded off


def _worth_on(view: View, one: Creature, power: Power, target: Creature) -> float:
    """Values what a power does to one creature. It is negative if it serves the wrong side."""
    book = view.content.book
    damage = _damage_worth(view, target, power.damage) if power.damage else 0.0
    if power.weapon:
        damage += _damage_worth(view, target, stats.attack_damage(book, one))
    news = bool(power.effect) and all(timed.effect != power.effect for timed in target.effects)
    worth = damage + _EFFECT * news * bool(target.hp) + (power.prone and not target.prone)
    if is_hostile(book, power):
        worth *= _HIT_CHANCE if power.attack or power.weapon else 1
        return worth if target.side != one.side else -2 * worth - 1
    if power.heal and target.hp * 5 <= target.max_hp * 2:
        worth += power.heal + 4 + 8 * (not target.hp)
    if power.cures:
        worth += 3 * any(effect.harmful for effect in stats.effects(book, target))
    return worth if target.side == one.side else -worth


def worth_of(view: View, one: Creature, action: Attack | Engage | AimedPower) -> float:
    if not isinstance(action, AimedPower):
        target = view.world[action.whom]
        worth = _HIT_CHANCE * _damage_worth(
            view, target, stats.attack_damage(view.content.book, one)
        )
        return worth * (1 - distance(one.at, target.at) / 50)
    power = action.power(view)
    price = _ITEM if isinstance(action, Use) else power.level * _MANA + bool(power.uses) * _MANA
    return sum(_worth_on(view, one, power, other) for other in action.touched(view)) - price


def _candidates(
    view: View, one: Creature, foes: list[Creature], friends: list[Creature]
) -> Iterator[Attack | Engage | AimedPower]:
    book = view.content.book
    for foe in foes:
        yield from (Attack(one.id, foe.id), Engage(one.id, foe.id))
    means: list[tuple[type[Cast | Use], str]] = [(Cast, key) for key in one.powers]
    means += ((Use, key) for key in dict.fromkeys(one.pack) if book.items[key].power)
    for verb, key in means:
        bare = verb(one.id, key)
        power = bare.power(view)
        if bare.unpaid(view, one) or turns.cost_refusal(view, one, bare.cost(view) or "cast"):
            continue
        if power.aim == "self":
            yield bare
        elif not power.blink:
            aims = foes if is_hostile(book, power) else friends
            yield from (verb(one.id, key, whom=other.id) for other in aims)


def _towards(view: View, one: Creature, foes: list[Creature], metres: int) -> Cell | None:
    """Finds how far this much movement gets on the way to the nearest reachable foe."""
    grid, taken = grid_of(view, one.place), occupied(view, one.place, one.id)
    reach = stats.reach(view.content.book, one)
    # Going round the crowd is worth only so much of a detour.
    routes = (
        grid.route(one.at, foe.at, taken, reach, 2 * distance(one.at, foe.at) + 12)
        for foe in foes[:3]
        if distance(one.at, foe.at) <= _NEAR
    )
    path = min((route for route in routes if route is not None), key=len, default=None)
    if path is None:  # if friends fill the way, queue up behind them
        ways = (grid.far_route(one.at, foe.at, reach, metres + 1) for foe in foes[:3])
        path = next((way for way in ways if way is not None), None)
    return None if path is None else _along(view, one, path, metres)


def _along(view: View, one: Creature, path: list[Cell], metres: int) -> Cell | None:
    grid, taken, last = grid_of(view, one.place), occupied(view, one.place, one.id), None
    for cell in path:
        metres -= grid.cost(cell)
        if metres < 0 or cell in taken:
            break
        last = cell
    return last


def move_towards(view: View, one: Creature, goal: Cell) -> Action | None:
    """As far towards a cell as the movement left allows."""
    path = grid_of(view, one.place).route(one.at, goal, ()) or []
    cell = None if one.prone else _along(view, one, path, view.world.fight.movement)
    return Move(one.id, cell) if cell else None


def decide(view: View, who: int) -> Action:
    """Picks a creature's next action, which is always allowed. The last one ends its turn."""
    one, fight = view.world[who], view.world.fight
    fighters = turns.turn_order(view.world)
    foes = [o for o in fighters if o.side != one.side and o.up and not o.hidden]
    foes = nearest(foes, one.at, _CONSIDERED)
    friends = [o for o in fighters if o.side == one.side and not (o.dead or o.fled)]
    friends = nearest(friends, one.at, _CONSIDERED) if one.powers or one.pack else []
    candidates = [
        (worth_of(view, one, candidate), candidate)
        for candidate in _candidates(view, one, foes, friends)
    ]
    # A bonus action goes first, since it often prepares the main one.
    for worth, candidate in sorted(
        candidates, key=lambda pair: (pair[1].cost(view) != "bonus", -pair[0])
    ):
        if worth > 0 and candidate.refusal(view) is None:
            return candidate
    if Stand(who).refusal(view) is None:
        return Stand(who)
    if not one.prone and fight.movement and (cell := _towards(view, one, foes, fight.movement)):
        return Move(who, cell)
    dashing = fight.movement + stats.speed(view.content.book, one)
    if not one.prone and Dash(who).refusal(view) is None and _towards(view, one, foes, dashing):
        return Dash(who)
    return EndTurn(who)
