"""The plain bot is a careful player with no memory, by which the game's balance is measured."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from random import Random

from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.play import Die, DieWanted
from dungeons_tui.engine.records import Action
from dungeons_tui.games.delve.ai import gear_values
from dungeons_tui.games.delve.ai.events import cautious_answers
from dungeons_tui.games.delve.ai.gear_values import castable, fight_risk, mean
from dungeons_tui.games.delve.ai.ruses import best_ruse
from dungeons_tui.games.delve.ai.signs import appeal
from dungeons_tui.games.delve.combat import moves
from dungeons_tui.games.delve.combat.answers import Brace, Cover, Distract
from dungeons_tui.games.delve.combat.attacks import Attack, Shoot, Soothe
from dungeons_tui.games.delve.combat.blows import Blow
from dungeons_tui.games.delve.combat.monster_blows import DoubleRoll
from dungeons_tui.games.delve.combat.moves import monster_attack_die
from dungeons_tui.games.delve.combat.retreat import Retreat
from dungeons_tui.games.delve.combat.ruses import RuseRoll
from dungeons_tui.games.delve.combat.state import Battle, battle_of, foe, foe_target, front
from dungeons_tui.games.delve.combat.weapons import melee_dice
from dungeons_tui.games.delve.items.inventory import Take
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.bands import band_at, scaled_distance
from dungeons_tui.games.delve.map.entering_rooms import Dodge, Initiative
from dungeons_tui.games.delve.model.content import Content, EffectKind
from dungeons_tui.games.delve.model.world import ENTRANCE, Hero, Spot, View, World
from dungeons_tui.games.delve.phases.at_event import AtEvent
from dungeons_tui.games.delve.phases.exploring import Home, Pick, Travel
from dungeons_tui.games.delve.phases.fight import Wait
from dungeons_tui.games.delve.phases.obstacles import Back, Cross, Obstacle
from dungeons_tui.games.delve.phases.surface import Descend, Retire, Surface
from dungeons_tui.games.delve.rules.casting import Cast, Use
from dungeons_tui.games.delve.rules.danger import as_met, expected_keepers
from dungeons_tui.games.delve.rules.groups import Join, Order, Switch
from dungeons_tui.games.delve.rules.healing import rested
from dungeons_tui.games.delve.rules.rolls import Keep, MayUseLuck, Reroll
from dungeons_tui.games.delve.rules.stats import max_hp, packed

# Degrees of peril.
_WORTH_MANA = 0.3
_FAIR = 0.8
_HOPELESS = 1.2

_HURT = 0.6  # of full HP
# Wanderers are the only clock. After so many it stops being careful; after twice that it retires.
_PATIENCE = 250


def plain_bot(game: AnyGame, view: View, rng: Random) -> Action:
    """Takes the first legal action of those that it would like, best first."""
    if view.questions:
        wishes = answers(view, rng)
    elif isinstance(view.phase, Battle):
        wishes = in_a_fight(view)
    elif isinstance(view.phase, Obstacle):
        wishes = _crossing(view)
    elif isinstance(view.phase, AtEvent):
        wishes = cautious_answers(view)
    else:
        wishes = _outside_a_fight(view)
    return next(action for action in wishes if game.refusal(view, action) is None)


def answers(view: View, rng: Random) -> Iterator[Action]:
    question = view.questions[0]
    if isinstance(question, DieWanted):
        yield Die(rng.randint(1, question.sides))
    if isinstance(question, MayUseLuck):
        yield Reroll() if _life_at_stake(view, question) else Keep()
    yield from question.actions(view)


def _life_at_stake(view: View, question: MayUseLuck) -> bool:
    content, world, roll = view.content, view.world, question.own_roll
    if isinstance(roll, Dodge):
        return world[roll.who].hp <= band_at(content, world).hazard_die
    if isinstance(roll, Initiative):
        return fight_risk(content, world, foe(view), foe(view).hp) > _HOPELESS
    return isinstance(roll, RuseRoll) or (
        isinstance(roll, Blow | DoubleRoll) and moves.life_at_stake(view)
    )


def ways_to_get(view: View, kind: EffectKind, target: int = 0) -> Iterator[Action]:
    """Yield the ways to get an effect: spells before items, and the greater die first."""
    content = view.content
    for hero in view.world.standing[::-1]:
        spells = castable(content, hero, kind)
        for spell in sorted(spells, key=lambda spell: -spells[spell].die):
            yield Cast(hero.id, spell, target)
    for hero in view.world.standing[::-1]:
        yield from (Use(hero.id, item.id, target) for item in packed(content, hero, kind))


def _hurt(content: Content, hero: Hero) -> bool:
    return hero.hp < _HURT * max_hp(content, hero)


def in_a_fight(view: View) -> Iterator[Action]:
    content, world, battle, who = view.content, view.world, battle_of(view), front(view)
    risk = fight_risk(content, world, foe(view), battle.hp, sum(one.hp for one in battle.stand_ins))
    if risk > (_FAIR if battle.initiative else _HOPELESS) and not _cornered(view):
        yield Retreat()
    if risk > _HOPELESS and (ruse := best_ruse(view)):
        yield ruse[1]
    yield from _sheltering(view)
    # Only the leader's own action ends the round, so the back row goes first.
    helpers = [hero for hero in world.standing[::-1] if hero.id != who or not battle.round]
    for hero in helpers:
        summon = gear_values.best_summon(content, hero)
        if summon and not battle.stand_ins and _alone_risk(view) > _WORTH_MANA:
            yield Cast(hero.id, summon[0], aim=summon[1].id)
    if who and world[who].hp <= monster_attack_die(view, who):
        free = {hero.id for hero in helpers}
        yield from (a for a in ways_to_get(view, "heal", who) if free.issuperset(a.actors(view)))
        yield from ways_to_get(view, "living-water", who) if risk > _HOPELESS else ()
    gain = risk * (2 if moves.is_exposed(view) else 1)
    for hero in helpers:
        shot = gear_values.shot_die(content, hero, foe_target(view))
        bolt, spell = gear_values.best_bolt(content, hero, foe_target(view))
        if bolt > shot and gain > _WORTH_MANA:
            yield Cast(hero.id, spell)
        if shot and gain > _WORTH_MANA / 2:
            yield Shoot(hero.id)
    yield from _answering(view)
    if who:
        yield from _closing(view, world[who])
    yield Attack()


def _sheltering(view: View) -> Iterator[Action]:
    """Shield whoever in the back row could be felled by the coming move."""
    worst = moves.worst_damage(view)
    for hero in moves.back_row(view):
        if (damage := worst.get(hero.id, 0)) >= hero.hp:
            yield from (Cover(other.id) for other in moves.back_row(view) if other.hp > damage)
            yield Brace(hero.id)


def _answering(view: View) -> Iterator[Action]:
    """Answer the coming move with those who have nothing better to do, and then in front."""
    tries = [Distract(hero.id) for hero in moves.back_row(view)]
    if moves.under_way(view) not in (None, "strike"):
        yield from sorted(
            (one for one in tries if one.chance(view) >= 0.5), key=lambda one: -one.chance(view)
        )
        yield from (Brace(one.who) for one in tries)
    move, who = moves.under_way(view), front(view)
    if move in ("crush", "parry") and battle_of(view).hp > mean(*Attack().dice(view)):
        if move == "parry" and len(set(foe(view).moves)) > 1:
            yield Wait()
        elif who and 2 * moves.worst_damage(view).get(who, 0) > view.world[who].hp:
            yield Brace(who)


def _alone_risk(view: View) -> float:
    """Estimate the risk if nobody summons. A cover of 1 HP stands for none."""
    stone = foe(view).special == "petrify"
    return fight_risk(view.content, view.world, foe(view), battle_of(view).hp, 1) + stone


def _closing(view: View, hero: Hero) -> Iterator[Action]:
    """Offer the leader's special action, where it is better than a plain blow."""
    content, left = view.content, battle_of(view).hp
    calling = content.callings[hero.calling]
    blow = mean(*melee_dice(content, hero, foe_target(view)))
    if calling.charms and (5 - foe(view).level) / 6 > blow / (left + blow / 2):
        yield Soothe(hero.id)

    def price(paid: int) -> float:
        """Return what each point of damage costs in HP."""
        sides = calling.blows[paid]
        dealt = sum(min(face, left) for face in range(1, sides + 1)) / sides
        return (paid + mean(monster_attack_die(view, hero.id)) * min(1, (left - 1) / sides)) / dealt

    if calling.blows:
        yield Attack(paid=min(range(min(len(calling.blows), hero.hp)), key=price))


def _crossing(view: View) -> Iterator[Action]:
    if not _accepts_risk(view.content, view.world, view.world.group.at) and not _cornered(view):
        yield Back()
    yield Cross()


def _outside_a_fight(view: View) -> Iterator[Action]:
    content, world = view.content, view.world
    apart = [one for one in world.waiting if world.anyone_up(one.group)]
    on_top = isinstance(view.phase, Surface)
    if world.waiting:
        yield Join()
        # Another group's fight blocks the way; otherwise all meet on the Surface.
        yield from (
            Switch(one.group.members[0])
            for one in apart
            if one.group.at and (on_top or isinstance(one.phase, Battle))
        )
    if on_top and (world.relics >= world.dungeon or time_spent(world) > 2 * _PATIENCE):
        yield Retire()
    yield from _healing(view, on_top)
    yield Order((max(world.standing, key=lambda hero: sturdiness(content, hero)).id,))
    yield from gear_values.gear_changes(view)
    if on_top:
        yield from gear_values.selling(view)
        yield gear_values.purchase(view) or Descend()
        return
    for hero in world.standing:
        yield from (Take(hero.id, item.id) for item in world.room.items)
        yield from [Pick(hero.id)] if world.room.chest else []
    done = world.group.relic or world.relics >= world.dungeon
    if not (done or apart or _needs_the_surface(view)):
        goal = _goal(content, rested(content, world))
        if goal and _accepts_risk(content, world, goal):
            yield Travel(*grid.coordinates(goal))
        elif not goal or _impatient(world):
            yield from _advance(world, relic_spot(world))
    yield Home()
    yield from _advance(world, ENTRANCE)


def sturdiness(content: Content, hero: Hero) -> tuple[float, int]:
    """Rank a hero for the front. Gear is ignored, since it is itself handed out by rank."""
    calling = content.callings[hero.calling]
    return hero.hp * (1 + calling.toughness / 2) / (2 if calling.mana else 1), -hero.id


def _healing(view: View, on_top: bool) -> Iterator[Action]:
    yield from ways_to_get(view, "xp")
    for hero in view.world.company:
        if not hero.up:
            yield from ways_to_get(view, "resurrect", hero.id)
            yield from ways_to_get(view, "living-water", hero.id)
        elif _hurt(view.content, hero) and not on_top:
            yield from ways_to_get(view, "heal", hero.id)


def time_spent(world: World) -> int:
    """Tell the time in wanderers. From depth 1 they are a third as many, so each counts for 3.

    Retreats count too, since a party can try one room for ever and meet no wanderer.
    """
    return world.wanderers * 3 + world.retreats if world.depth else world.wanderers


def _impatient(world: World) -> bool:
    return time_spent(world) > _PATIENCE


def _needs_the_surface(view: View) -> bool:
    content, world = view.content, view.world
    if _impatient(world):
        return False
    rich = world.purse >= 6 + 2 * grid.distance(world.group.at)
    return _hurt(content, world.standing[0]) or (rich and bool(gear_values.purchase(view)))


def relic_spot(world: World) -> Spot:
    return next((group.at for group in world.groups if group.relic), world.lair)


def _accepts_risk(content: Content, world: World, spot: Spot) -> bool:
    room = world.rooms.get(spot)
    if room and room.monster:
        monster = as_met(content, world, room.monster)
        return fight_risk(content, world, monster, monster.hp) <= _FAIR
    if room and room.obstacle:
        return all(hero.hp > band_at(content, world, spot).hazard_die for hero in world.standing)
    return True


def frontier(world: World, wanted: Spot) -> dict[Spot, int]:
    """Return the steps to each room that a safe walk ends at, and to the wanted one."""
    start = world.group.at
    steps, queue, ends = {start: 0}, deque([start]), {}
    while queue:
        spot = queue.popleft()
        for _way, there in grid.exits(world, spot):
            if there not in steps:
                steps[there] = steps[spot] + 1
                if there != wanted and there in world.rooms and world.rooms[there].safe:
                    queue.append(there)
                else:
                    ends[there] = steps[there]
    return ends


def towards(ends: dict[Spot, int], wanted: Spot) -> list[Spot]:
    return sorted(ends, key=lambda at: (at != wanted, 4 * grid.apart(at, wanted) + ends[at]))


def within(content: Content, world: World, ends: dict[Spot, int], reach: int) -> list[Spot]:
    """Rank new rooms: those within a distance first, by the walk and by the sign at the door."""
    far = scaled_distance(content, world.depth, reach)

    def cost(spot: Spot) -> tuple[int, float]:
        return max(far, grid.distance(spot)), ends[spot] - appeal(content, world, spot)

    return sorted(ends, key=cost)


def _advance(world: World, wanted: Spot) -> Iterator[Action]:
    """Move towards the goal, whatever stands in the way."""
    return (Travel(*grid.coordinates(spot)) for spot in towards(frontier(world, wanted), wanted))


def _goal(content: Content, world: World) -> Spot | None:
    """Pick the next room, if the bot dares to enter any."""
    if _impatient(world):
        return None
    relic, level = relic_spot(world), max(hero.level for hero in world.standing)
    ends = frontier(world, relic)
    bosses = expected_keepers(content, world)
    strong = all(fight_risk(content, world, one, one.hp) <= _FAIR for one in bosses)
    if strong or level > len(content.numbers.xp_levels):
        if relic in ends and not _accepts_risk(content, world, relic):
            return None  # at the top level: it will grow no stronger
        spots = towards(ends, relic)
    else:
        reach = level + len(world.standing) // 2 + 1
        spots = within(content, world, ends, reach)
    return next((spot for spot in spots if _accepts_risk(content, world, spot)), None)


def _cornered(view: View) -> bool:
    """Tell whether turning back would only lead here again."""
    content, world = view.content, view.world
    behind = world.in_group(at=world.group.came_from)
    if behind.group.at not in world.rooms or grid.route(behind, ENTRANCE.__eq__) is None:
        return True
    return _goal(content, rested(content, behind)) is None
