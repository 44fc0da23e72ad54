"""In a battle the coach advises the best action from any cell in reach, and then a safer cell."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from dungeons_tui.engine.ai.coach import Advice, to_one_decimal
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.ai import npc_movement, npc_tactics
from dungeons_tui.games.dmd.ai.action_outcomes import ExpectedOutcome, OutcomeCache, damage_per_turn
from dungeons_tui.games.dmd.ai.npc_estimates import with_estimates
from dungeons_tui.games.dmd.ai.npc_worth import fighting_range
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.combat.attacks import Attack, Engage
from dungeons_tui.games.dmd.combat.end_turn import EndTurn
from dungeons_tui.games.dmd.map.grid import grid_of
from dungeons_tui.games.dmd.map.movement import Dash, Move, Stand, frontier
from dungeons_tui.games.dmd.map.walking import reachable
from dungeons_tui.games.dmd.model.compendium import Power
from dungeons_tui.games.dmd.model.enums import Cell, distance
from dungeons_tui.games.dmd.model.world import Creature, View, knows
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.rules import stats
from dungeons_tui.games.dmd.rules.powers import AimedPower, Cast, Use, range_of

# Worth is in HP.
_MANA = 2.0
_USE = 1.2  # of an ability that a rest brings back
_RECHARGE = 0.3
_COIN = 0.5
_WORTH_DOING = 0.05
_FRIENDLY_FIRE = 2.5  # so that a friend's HP counts at least as much as a foe's


class _Candidate(NamedTuple):
    action: Attack | AimedPower
    worth: float
    results: list[tuple[Creature, ExpectedOutcome]]


def _too_late(view: View, power: Power) -> bool:
    """Says whether a power only helps this turn's attack, which has been made already."""
    effect = view.content.book.effects.get(power.effect)
    edge = effect is not None and "attack" in effect.advantage
    return edge and power.aim == "self" and power.rounds == 1 and not view.world.fight.action


def _aimed_aside(view: View, action: AimedPower) -> Iterator[AimedPower]:
    """Yields a blast that would catch friends, aimed at each cell from which it spares them."""
    if action.power(view).aim != "cell" or not action.caution(view):
        return
    (x, y), verb = action.centre(view), Cast if isinstance(action, Cast) else Use
    for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
        aside = verb(action.who, action.what, at=cell)
        if aside.refusal(view) is None and not aside.caution(view):
            yield aside


def _attacks_and_powers(view: View, one: Creature) -> Iterator[Attack | AimedPower]:
    if not turns.cost_refusal(view, one, "attack"):
        yield from (Attack(one.id, foe.id) for foe in offers.foes_of(view, one))
    for bare in npc_tactics.ready_powers(view, one):
        if not bare.power(view).blink and not _too_late(view, bare.power(view)):
            for aimed in offers.aimed_uses(view, bare):
                yield aimed
                yield from _aimed_aside(view, aimed)


def _price(view: View, action: Attack | AimedPower) -> float:
    if not isinstance(action, AimedPower):
        return 0.0
    if isinstance(action, Use):
        return _COIN * view.content.book.items[action.what].price
    power = action.power(view)
    return _MANA * power.level + _USE * bool(power.uses) + _RECHARGE * bool(power.recharge)


def _score(
    outcomes: OutcomeCache, seen: View, one: Creature, action: Attack | AimedPower, thrift: float
) -> _Candidate:
    targets = action.touched(seen) if isinstance(action, AimedPower) else [seen.world[action.whom]]
    targets = [other for other in targets if not other.dead]
    results = [(other, outcomes.on(seen, action, other)) for other in targets]
    fighters = seen.world.fight.order
    worth = sum(
        -9 * abs(result.worth) if other.id not in fighters
        else -result.worth if other.side != one.side
        else min(result.worth, _FRIENDLY_FIRE * result.worth)
        for other, result in results
    )  # fmt: skip
    if isinstance(action, AimedPower):
        mana = action.power(seen).mana
        worth += sum(_MANA * min(mana, other.max_mana - other.mana) for other in targets)
    return _Candidate(action, worth - thrift * _price(seen, action), results)


def wounded(one: Creature) -> Text:
    return _("{name} is down to {hp} HP of {full}.", name=one.label, hp=one.hp, full=one.max_hp)


def _why(view: View, candidate: _Candidate) -> Text:
    if not candidate.results:
        return candidate.action.explain(view)
    caution, side = candidate.action.caution(view), view.world[candidate.action.who].side
    # Harm to one's own side is told apart, and not counted as damage dealt.
    foes = [pair for pair in candidate.results if pair[0].side != side]
    results = foes if caution and foes else candidate.results
    target, result = max(results, key=lambda pair: abs(pair[1].worth))
    damage = -sum(result.hp for _other, result in results)
    if damage > 0:
        why: Text = _(
            "It lands {chance} of the time, for {damage} damage on average; {name} falls {falls}.",
            chance=percent(result.lands),
            damage=to_one_decimal(damage),
            name=target.label,
            falls=percent(result.falls),
        )
        guess = not knows(view, view.world[target.id])
        estimate = _("An estimate: its true numbers are not known.") if guess else ""
        return join((why, caution or "", estimate), " ")
    if damage < 0 and target.hero:
        return wounded(target)
    return _(
        "What it does is worth about {hp} HP more than it costs.",
        hp=to_one_decimal(candidate.worth),
    )


def _exposure(seen: View, one: Creature, cell: Cell) -> float:
    """Estimates the damage that could reach a cell in the foes' next turns."""
    book, total = seen.content.book, 0.0
    for foe in offers.foes_of(seen, one):
        gap = distance(foe.at, cell)
        reach = fighting_range(foe, book) + (0 if foe.prone else stats.speed(book, foe))
        total += damage_per_turn(book, foe) * (1 + 0.5 / max(1, gap) if gap <= reach else 0)
    return total


def _approach(view: View, one: Creature, action: Attack | AimedPower) -> Iterator[Engage | Move]:
    if not isinstance(action, AimedPower):
        yield Engage(one.id, action.whom)
    elif action.whom not in (0, one.id):
        grid, goal = grid_of(view, one.place), view.world[action.whom].at
        reach, cells = range_of(view.content.book, one, action.power(view)), reachable(view, one)
        for cell in cells:
            if cells[cell] and distance(cell, goal) <= reach and grid.sees(cell, goal):
                there = evolve(view, world=view.world.put(evolve(one, at=cell)))
                if action.refusal(there) is None:
                    yield Move(one.id, cell)
                return


def _resource_weight(seen: View, one: Creature) -> float:
    """Weighs mana and potions: they are saved in an easy battle, and not in a hard one."""
    book, sides = seen.content.book, {True: [0.0, 0.0], False: [0.0, 0.0]}
    for other in turns.turn_order(seen.world):
        if other.up:
            sides[other.side == one.side][0] += other.hp
            sides[other.side == one.side][1] += damage_per_turn(book, other)
    ours, theirs = (hp * blows for hp, blows in sides.values())
    return max(0.2, min(1.5, 0.3 * ours / max(1.0, theirs)))


def turn(outcomes: OutcomeCache, view: View, one: Creature) -> Iterator[Advice]:
    seen, fight = evolve(view, world=with_estimates(view)), view.world.fight
    thrift = _resource_weight(seen, one)
    candidates = [
        _score(outcomes, seen, one, action, thrift) for action in _attacks_and_powers(view, one)
    ]
    # A bonus action goes first, since it often prepares the main one.
    candidates.sort(key=lambda each: (each.action.cost(view) != "bonus", -each.worth))
    for candidate in (each for each in candidates if each.worth > _WORTH_DOING):
        if candidate.action.refusal(view) is None:
            yield Advice(candidate.action, _why(view, candidate))
        elif candidate.action.cost(view) != "bonus" or not fight.action:
            for step in _approach(view, one, candidate.action):
                closer = _("In range from there: {deed}.", deed=candidate.action.label(view))
                why = join((closer if isinstance(step, Move) else "", _why(view, candidate)), " ")
                yield Advice(step, why)
    yield Advice(Stand(one.id), _("Lying down, nobody can move."))
    if fight.action and not stats.stunned(view.content.book, one):
        yield from _closing_in(view, one)
    elif _keeps_away(view, one):
        cells = reachable(view, one)
        cell = min(cells, key=lambda cell: (_exposure(seen, one, cell), cells[cell]))
        here, there = (_exposure(seen, one, at) for at in (one.at, cell))
        if there < here - 0.1:
            safer = _(
                "About {there} damage a round can reach that cell, against {here} here.",
                there=to_one_decimal(there),
                here=to_one_decimal(here),
            )
            yield Advice(Move(one.id, cell), safer)
    done = _(
        "Nothing more is worth doing this turn. Movement left: {movement} m.",
        movement=fight.movement,
    )
    yield Advice(EndTurn(one.id), done)


def _keeps_away(view: View, one: Creature) -> bool:
    book = view.content.book
    cantrips = (book.powers[key] for key in one.powers)
    far = any(p.damage and p.range > 2 and not (p.level or p.uses or p.recharge) for p in cantrips)
    return far or stats.reach(book, one) > 1 or one.hp * 3 <= one.max_hp


def _closing_in(view: View, one: Creature) -> Iterator[Advice]:
    if foes := offers.foes_of(view, one):
        if isinstance(step := npc_tactics.decide(view, one.id), Move | Dash):
            metres = distance(one.at, foes[0].at)
            yield Advice(
                step, _("Nobody is in reach: the nearest foe is {metres} m away.", metres=metres)
            )
    else:
        goal = frontier(view, one) if view.world.fight.round > 3 else None
        if goal and (stride := npc_movement.move_towards(view, one, goal)):
            yield Advice(stride, _("The foes are out of sight, and have to be found."))
