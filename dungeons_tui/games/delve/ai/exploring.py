"""Advises between fights: on mending, the way on, and the way home."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from dungeons_tui.engine.ai.coach import Advice
from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.ai import plain_bot, shopping
from dungeons_tui.games.delve.ai.risk import risk_before_fight
from dungeons_tui.games.delve.combat.state import Battle
from dungeons_tui.games.delve.items.inventory import Give, Pool, Take
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.bands import band_at
from dungeons_tui.games.delve.map.signs import sign_of
from dungeons_tui.games.delve.model.world import ENTRANCE, Hero, Spot, View, World
from dungeons_tui.games.delve.phases.exploring import Home, Pick, Travel
from dungeons_tui.games.delve.phases.obstacles import Back, Cross, Obstacle, own_waiting
from dungeons_tui.games.delve.phases.surface import Descend, Retire, Surface
from dungeons_tui.games.delve.rules.casting import Use
from dungeons_tui.games.delve.rules.danger import expected_keepers
from dungeons_tui.games.delve.rules.groups import Join, Order, Switch
from dungeons_tui.games.delve.rules.healing import rested
from dungeons_tui.games.delve.rules.stats import max_hp, max_mana
from dungeons_tui.games.delve.text import describe

_HURT = 0.7  # of full HP
_PATIENCE = 600  # after so much time it retires
_SPARE_GOLD = 30
_BOLD = 0.35  # the chance of a death at the keeper that a party with all its gear accepts


def risk_tolerance(world: World) -> float:
    """Return the chance of a death that the coach accepts. It grows, to rule out a stalemate."""
    return 0.03 + (plain_bot.time_spent(world) / 300) ** 3


def _risk(view: View, world: World, spot: Spot) -> float:
    room = world.rooms.get(spot)
    if room and room.monster:
        return risk_before_fight(view, world, room.monster).death
    if room and room.obstacle:
        die = band_at(view.content, world, spot).hazard_die
        return max(max(0, die + 1 - hero.hp) / die / 2 for hero in world.standing)
    return 0.0


def _has_all_it_can_buy(view: View) -> bool:
    """Tell whether gold is piling up, so that more rooms would hardly make the party stronger."""
    return view.world.purse >= _SPARE_GOLD and shopping.purchase(view) is None


def _is_time_for_the_keeper(view: View, world: World) -> bool:
    """Tell whether a whole party is strong enough for the keeper, or nearly so and fully fitted."""
    level, top = min(hero.level for hero in world.standing), len(view.content.numbers.xp_levels) + 1
    if level < (top + 1) // 2 or len(world.standing) < len(world.company):
        return False
    death = risk_before_fight(view, world, expected_keepers(view.content, world)[0].id).death
    bold = death <= _BOLD and _has_all_it_can_buy(view)
    return bold or death <= risk_tolerance(world)


def goal(view: View, world: World) -> Spot | None:
    """Pick the next room: the first that a rested party dares to enter, or else the least bad."""
    content, world = view.content, rested(view.content, world)
    relic, level = plain_bot.relic_spot(world), min(hero.level for hero in world.standing)
    ends, dares = plain_bot.frontier(world, relic), risk_tolerance(world)
    resolved = _is_time_for_the_keeper(view, world)
    if resolved and relic in ends:
        return relic
    if resolved or plain_bot.time_spent(world) > _PATIENCE // 3:
        spots = plain_bot.towards(ends, relic)
    else:
        spots = plain_bot.within(content, world, ends, level + len(world.standing) // 2)
    risk = cache(lambda spot: _risk(view, world, spot))
    return next((s for s in spots if risk(s) <= dares), None) or min(spots, key=risk, default=None)


def accepted_risk(view: View) -> float:
    """Return the risk worth running here rather than turning back: any, with no way home."""
    world = view.world
    behind = world.in_group(at=world.group.came_from)
    if behind.group.at not in world.rooms or (
        behind.group.at != ENTRANCE and grid.route(behind, ENTRANCE.__eq__) is None
    ):
        return 1.0
    if goal(view, behind) != world.group.at:
        return risk_tolerance(world)
    return risk_tolerance(world) + _risk(view, rested(view.content, world), world.group.at)


def crossing(game: AnyGame, view: View) -> Iterator[Advice]:
    assert isinstance(view.phase, Obstacle)
    odds = Offer(game, view, Cross()).odds
    why = _(
        "Crossing leaves everyone unhurt {chance} of the time, and kills {death}.",
        chance=percent(odds.success or 0) if odds else "?",
        death=percent(odds.death) if odds else "?",
    )
    risk = _risk(view, view.world, view.world.group.at)
    if not view.phase.decided and risk > risk_tolerance(view.world) and risk > accepted_risk(view):
        yield Advice(Back(), why)
    if view.seat.role == "player" and view.phase.decided:
        yield from (Advice(Cross(who), why) for who in own_waiting(view))
    else:
        yield Advice(Cross(), why)


def _wounds(view: View, hero: Hero) -> Text:
    full = max_hp(view.content, hero)
    return _("{name} is down to {hp} HP of {full}.", name=hero.name, hp=hero.hp, full=full)


def _hurt(view: View, hero: Hero) -> bool:
    leads = hero is view.world.standing[0]
    return hero.hp < (_HURT if leads else _HURT - 0.2) * max_hp(view.content, hero)


def _healing(view: View, on_top: bool) -> Iterator[Advice]:
    content = view.content
    for work in plain_bot.ways_to_get(view, "xp"):
        yield Advice(work, work.explain(view))
    for hero in view.world.company:
        if not hero.up:
            why: Text = _("{name} has fallen, and can be brought back.", name=hero.name)
            for kind in ("resurrect", "living-water"):
                yield from (
                    Advice(work, why) for work in plain_bot.ways_to_get(view, kind, hero.id)
                )
        elif not on_top:
            if _hurt(view, hero):
                why = _wounds(view, hero)
                yield from (
                    Advice(work, why) for work in plain_bot.ways_to_get(view, "heal", hero.id)
                )
            for item in hero.pack:
                effect, lack = content.wares[item.id].effect, max_mana(content, hero) - hero.mana
                if effect and effect.kind == "mana" and lack >= effect.amount:
                    why = _("{name} is {missing} mana short.", name=hero.name, missing=lack)
                    yield Advice(Use(hero.id, item.id), why)


def _regrouping(view: View, on_top: bool) -> Iterator[Advice]:
    world, why = view.world, _("The party is stronger together.")
    yield from [Advice(Join(), why)] if world.waiting else []
    for other in world.waiting:
        alive = world.anyone_up(other.group)
        if alive and other.group.at and (on_top or isinstance(other.phase, Battle)):
            yield Advice(Switch(other.group.members[0]), why)


def _purchase(view: View) -> Iterator[Advice]:
    """Advise the next purchase. At a table nobody can pool the gold, so each hands theirs over."""
    if advice := shopping.purchase(view):
        yield advice
        if isinstance(pool := advice.action, Pool):
            givers = (hero for hero in view.world.company if hero.gold)
            yield from (Advice(Give(hero.id, pool.who, hero.gold), advice.why) for hero in givers)


def _reason_to_go_up(view: View) -> Text | None:
    world = view.world
    if world.group.relic or world.relics >= world.dungeon:
        return _("The relic is found. It only has to reach the Surface.")
    if any(world[who].up for other in world.waiting for who in other.group.members):
        return _("The party is stronger together.")
    if plain_bot.time_spent(world) > _PATIENCE:
        return _(
            "This party has met {number} wanderers and found no way to the relic.",
            number=world.wanderers,
        )
    for hero in world.standing:
        if _hurt(view, hero):
            return _wounds(view, hero)
    fallen = len(world.standing) < len(world.company)
    if (fallen or world.purse >= 6 + 3 * grid.distance(world.group.at)) and shopping.purchase(view):
        return _("There is gold to spend in the shop: {gold}.", gold=world.purse)
    return None


def outside_a_fight(view: View) -> Iterator[Advice]:
    content, world, on_top = view.content, view.world, isinstance(view.phase, Surface)
    yield from _regrouping(view, on_top)
    if on_top and world.relics >= world.dungeon:
        yield Advice(Retire(), _("The relic is safe: retiring now is a victory."))
    elif on_top and plain_bot.time_spent(world) > _PATIENCE:
        yield Advice(Retire(), _reason_to_go_up(view) or "")
    yield from _healing(view, on_top)
    best = max(world.standing, key=lambda hero: plain_bot.sturdiness(content, hero))
    why = _("With {hp} HP, {name} is the best to take the blows.", hp=best.hp, name=best.name)
    yield Advice(Order((best.id,)), why)
    yield from shopping.gear_changes(view)
    if on_top:
        yield from shopping.selling(view)
        yield from _purchase(view)
        yield Advice(
            Descend(),
            _("Everyone is rested, and {gold} gold buys nothing more of use.", gold=world.purse),
        )
        return
    for hero in world.standing:
        for item in world.room.items:
            yield Advice(Take(hero.id, item.id), _("It can be used, or sold."))
        if world.room.chest:
            yield Advice(pick := Pick(hero.id), pick.explain(view))
    yield from _onward(view)


def _onward(view: View) -> Iterator[Advice]:
    world, why = view.world, _reason_to_go_up(view)
    if why is None and (spot := goal(view, world)):
        risk, room = _risk(view, world, spot), world.rooms.get(spot)
        why = _("A hero would fall there about {risk} of the time.", risk=percent(risk))
        if risk <= risk_tolerance(world) + _risk(view, rested(view.content, world), spot):
            new: Text = _(
                "The next new room: {distance} from the entrance, for a party of level {level}.",
                distance=grid.distance(spot),
                level=min(hero.level for hero in world.standing),
            )
            if sign := sign_of(view.content, world, spot):
                meanings = describe.sign_meanings(view.content, sign)
                new = join((new, _("The sign means: {meanings}.", meanings=meanings)), " ")
            yield Advice(Travel(*grid.coordinates(spot)), why if room else new)
        why = _(
            "Rest first: in the next room a hero would fall about {risk} of the time.",
            risk=percent(risk),
        )
    yield Advice(Home(), why or _("No safe way there is known."))
    ends = plain_bot.frontier(world, ENTRANCE)
    for spot in plain_bot.towards(ends, ENTRANCE):
        yield Advice(
            Travel(*grid.coordinates(spot)),
            _("The way home is blocked, and this is the nearest way through."),
        )
