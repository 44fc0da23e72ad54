"""Estimates for the plain bot what gear is worth, what to buy, and how bad a fight looks."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

import attrs

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Action
from dungeons_tui.games.delve.ai.move_values import hp_to_deal, moves_ahead, pressures
from dungeons_tui.games.delve.combat.weapons import (
    Target,
    bolt_die,
    bows,
    hero_target,
    melee_dice,
    melee_weapons,
    monster_die,
    monster_target,
    weapon_die,
)
from dungeons_tui.games.delve.items.equipment import Equip, Remove, cannot_wear
from dungeons_tui.games.delve.items.inventory import Give, Pool, overflows
from dungeons_tui.games.delve.items.shop import Buy, Sell, price_of
from dungeons_tui.games.delve.model.content import (
    HELD,
    MAGIC_POWERS,
    WORN,
    Content,
    Effect,
    EffectKind,
    Monster,
    Ware,
)
from dungeons_tui.games.delve.model.world import Hero, Item, View, World
from dungeons_tui.games.delve.rules.stats import (
    armour_blocks_magic,
    can_learn,
    carried,
    has_room,
    in_use,
    summonable,
)

_ANY_FOE = Target(immune=("fire", "cold", "poison"))  # so that no blade is bought for its element
_A_POWER = 1.3  # about what a good cloak is worth
_WORTH_A_COIN = 0.1  # the least gain for each coin spent


def mean(*dice: int) -> float:
    return sum((sides + 1) / 2 for sides in dice if sides)


def mean_damage(content: Content, hero: Hero) -> float:
    return mean(*melee_dice(content, hero, _ANY_FOE))


def mean_absorbed(content: Content, hero: Hero) -> int:
    return sum(content.wares[item.id].absorbs for item in hero.gear)


def castable(content: Content, hero: Hero, kind: EffectKind) -> dict[str, Effect]:
    known = hero.spells if hero.mana and not armour_blocks_magic(content, hero) else ()
    return {key: effect for key in known if (effect := content.spells[key].effect).kind == kind}


def shot_die(content: Content, hero: Hero, target: Target) -> int:
    usable = bows(content, hero) if carried(content, hero, "arrows") else ()
    return max((weapon_die(content, hero, bow, target) for bow in usable), default=0)


def best_bolt(content: Content, hero: Hero, target: Target) -> tuple[int, str]:
    bolts = castable(content, hero, "bolt").items()
    return max(((bolt_die(effect, target), key) for key, effect in bolts), default=(0, ""))


def best_summon(content: Content, hero: Hero) -> tuple[str, Monster] | None:
    spells = castable(content, hero, "summon").items()
    options = ((key, one) for key, effect in spells for one in summonable(content, hero, effect))
    return max(options, key=lambda option: option[1].hp * option[1].die, default=None)


def fight_risk(content: Content, world: World, monster: Monster, hp: int, cover: int = 0) -> float:
    """Estimate the greatest share of a hero's HP that a kill costs. `cover` is a stand-in's HP."""
    target, (leader, *rest) = monster_target(content, monster), world.standing
    damage = mean(*melee_dice(content, leader, target)) + sum(
        mean(max(shot_die(content, hero, target), best_bolt(content, hero, target)[0]))
        for hero in rest
    )
    summons = [best[1].hp for hero in world.standing if (best := best_summon(content, hero))]
    cover = cover or max(summons, default=0)
    die = monster_die(monster, hero_target(content, leader))
    rounds = hp_to_deal(monster, hp, damage, 1 + len(rest)) / damage
    ahead = pressures(moves_ahead(monster), monster.die)[: 4 + int(rounds)]
    ahead_of, behind, everyone = (sum(dice) / len(ahead) for dice in zip(*ahead, strict=True))
    blows = max(0, rounds * ahead_of - cover / mean(monster.die))
    blows += rounds * (everyone + behind * (not rest))
    # Armour wears out in a long fight, so only half of it is counted on.
    guard = mean_absorbed(content, leader) / 2 + content.callings[leader.calling].toughness
    stone = monster.special == "petrify" and not cover
    risk = (blows * max(0.5, mean(die) - guard) + die / 4) / leader.hp + stone
    if rest:
        stray = rounds * (everyone + behind / len(rest)) * mean(monster.die)
        risk = max(risk, stray / min(hero.hp for hero in rest))
    return risk


def _kit(hero: Hero) -> Hero:
    """Strip a hero down to what `_worth` looks at, so that the caches are hit."""
    gear = tuple(Item(item.id) for item in hero.gear)
    pack = tuple(map(Item, sorted(item.id for item in hero.pack)))
    return Hero(0, "", hero.calling, 1, gear=gear, pack=pack, spells=tuple(sorted(hero.spells)))


@lru_cache(maxsize=5_000)
def _magic_worth(content: Content, calling: str, spells: tuple[str, ...]) -> float:
    hero = Hero(0, "", calling, 1, mana=1, spells=spells)
    summon = best_summon(content, hero)
    bolts = sum(best_bolt(content, hero, foe)[0] for foe in (Target(), Target(("fire",), True)))
    heal = max((effect.die for effect in castable(content, hero, "heal").values()), default=0)
    raises = bool(castable(content, hero, "resurrect"))
    return bolts / 4 + heal / 3 + (summon[1].hp / 3 if summon else 0) + 3 * raises


def _finds_worth(content: Content, hero: Hero, leads: bool) -> float:
    """Value the powers that a hero has the use of, each the same, and each once."""

    def helps(ware: Ware) -> bool:
        if ware.grants:
            return leads and ware.amount <= 1
        if ware.power in MAGIC_POWERS:
            return bool(hero.spells)
        return ware.kind != "arrows" or bool(bows(content, hero))

    finds = {item.id for item in hero.items} & content.finds.keys()
    wares = (content.wares[key] for key in finds)
    worn = {item.id for item in hero.gear}
    active = (w for w in wares if w.power and (w.id in worn or w.kind not in HELD + WORN))
    return _A_POWER * sum(map(helps, active))


@lru_cache(maxsize=20_000)
def _worth(content: Content, hero: Hero, leads: bool) -> float:
    calling, wares = content.callings[hero.calling], [content.wares[i.id] for i in hero.items]
    kinds = [ware.kind for ware in wares]
    effects = [ware.effect for ware in wares if ware.effect]
    bow = max((weapon_die(content, hero, b, _ANY_FOE) for b in bows(content, hero)), default=0)
    arrows = min(2, kinds.count("arrows"))
    worth = (
        -100
        if armour_blocks_magic(content, hero)
        else _magic_worth(content, hero.calling, hero.spells)
    )
    worth += (bow + bool(bow) * arrows) * (0.3 if "bow" in calling.masters or not leads else 0.01)
    worth += 0.3 * ("lockpick" in kinds and (leads or "lockpick" in calling.skilled))
    worth += _finds_worth(content, hero, leads)
    melee = mean_damage(content, hero) + mean_absorbed(content, hero)
    if in_use(content, hero, "shield") and not melee_weapons(content, hero):
        melee = 0  # bare fists behind a shield only make a fight longer
    if not leads:
        return worth + melee / 6
    cloaks = in_use(content, hero, "cloak")
    worth += 1.5 * melee + sum(sum(content.wares[item.id].check_dice[:1]) for item in cloaks) / 8
    worth += 0.1 * len(in_use(content, hero, "amulet", "boots", "bag"))
    worth += 2 * any(effect.kind == "living-water" for effect in effects)
    potions = sorted(effect.die for effect in effects if effect.kind == "heal")
    return worth + (0 if calling.undead else sum(potions[-2:]) / 12)


def _ways_to_wear(content: Content, hero: Hero, ware: str) -> Iterator[tuple[bool, Hero]]:
    if content.wares[ware].kind in HELD + WORN and not cannot_wear(content, hero, ware):
        for second in (False, True):
            after = Equip(hero.id, ware, second).result(content, hero)
            if not overflows(content, after):
                yield second, after


@lru_cache(maxsize=5_000)
def _gains(content: Content, kit: Hero, leads: bool) -> dict[str, float]:
    """Estimate what each ware would add, for those that add anything."""
    gains, now = {}, _worth(content, kit, leads)
    for ware in content.wares.values():
        if can_learn(content, kit, ware):
            outcomes = [evolve(kit, spells=(*kit.spells, ware.spell))]
        elif not ware.spell and has_room(content, kit):
            holding = evolve(kit, pack=(*kit.pack, Item(ware.id)))
            outcomes = [holding, *(after for _, after in _ways_to_wear(content, holding, ware.id))]
        else:
            continue
        if (gain := max(_worth.__wrapped__(content, one, leads) for one in outcomes) - now) > 0:
            gains[ware.id] = gain
    return gains


@lru_cache(maxsize=5_000)
def _changes(content: Content, kit: Hero, leads: bool) -> list[Equip | Remove]:
    """List changes of gear. Each strictly adds worth, so that no two can undo each other."""
    options: list[tuple[Equip | Remove, Hero]] = [
        (Equip(0, item.id, second), after)
        for item in kit.pack
        for second, after in _ways_to_wear(content, kit, item.id)
    ]
    options += [(Remove(0, item.id), Remove(0, item.id).result(kit)) for item in kit.gear]
    now = _worth(content, kit, leads)
    return [change for change, after in options if _worth(content, after, leads) > now]


def gear_changes(view: View) -> Iterator[Action]:
    for rank, hero in enumerate(view.world.standing):
        for change in _changes(view.content, _kit(hero), not rank):
            yield attrs.evolve(change, who=hero.id)


def selling(view: View) -> Iterator[Action]:
    """Pass what its owner has no use for to a hero who has, or else sell it."""
    content = view.content
    kits = [(hero.id, _kit(hero), not rank) for rank, hero in enumerate(view.world.standing)]
    for who, kit, leads in kits:
        for item in kit.pack:
            if _worth(content, kit.swap(item), leads) >= _worth(content, kit, leads):
                for other, *theirs in kits:
                    if item.id in _gains(content, *theirs):
                        yield Give(who, other, item=item.id)
                yield Sell(who, item.id)


def wanted_purchases(view: View) -> list[Buy]:
    """List what the heroes could buy, the best first."""
    content, worth = view.content, {}
    for rank, hero in enumerate(view.world.standing):
        for ware, gain in _gains(content, _kit(hero), not rank).items():
            # Of two good bargains the greater gain is taken, or it would buy every step up.
            if ware in content.for_sale and gain >= _WORTH_A_COIN * price_of(content, ware):
                worth[Buy(hero.id, ware)] = gain / price_of(content, ware) ** 0.5
    return sorted(worth, key=lambda buy: -worth[buy])


def step_to_buy(view: View, buy: Buy) -> Action | None:
    """Return the purchase, or the pooling that it needs first, if the common purse allows it."""
    world, price = view.world, price_of(view.content, buy.item)
    if price > world.purse or buy.refusal(
        evolve(view, world=world.change(buy.who, gold=world.purse))
    ):
        return None
    return buy if world[buy.who].gold >= price else Pool(buy.who)


def purchase(view: View) -> Action | None:
    """Return the next step towards the best thing that the common purse can pay for."""
    return next(filter(None, (step_to_buy(view, buy) for buy in wanted_purchases(view))), None)
