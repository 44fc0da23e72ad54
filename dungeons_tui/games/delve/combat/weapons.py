"""Says which dice a blow, a shot or a bolt rolls against a given target."""

from __future__ import annotations

from typing import NamedTuple

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.delve.model.content import MELEE, Content, Effect, Element, Monster, Ware
from dungeons_tui.games.delve.model.world import Buff, Hero
from dungeons_tui.games.delve.rules.stats import (
    buffs,
    carried,
    effect_of,
    ids_of,
    in_use,
    without_buff,
)


class Target(NamedTuple):
    immune: tuple[Element, ...] = ()
    unholy: bool = False
    brittle: bool = False
    resists: tuple[Element, ...] = ()  # an amulet: no extra damage, but a breath still burns

    def is_affected_by(self, element: Element) -> bool:
        return self.unholy if element == "holy" else element not in self.immune + self.resists


def monster_target(content: Content, monster: Monster) -> Target:
    nature = content.natures[monster.nature]
    return Target(nature.immune + monster.immune, nature.unholy, monster.brittle)


def hero_target(content: Content, hero: Hero, *, geared: bool = True) -> Target:
    immune = tuple(effect_of(content, buff.source).element for buff in buffs(content, hero, "ward"))
    amulets = tuple(content.wares[item.id].wards for item in hero.gear) if geared else ()
    return Target(
        immune, content.callings[hero.calling].undead, False, tuple(filter(None, amulets))
    )


def _resin(content: Content, hero: Hero, ware: Ware) -> Buff | None:
    """Find the dose of resin that is on this weapon, or else one that is on nothing yet."""
    doses = (buff for buff in buffs(content, hero, "coat") if buff.on in ("", ware.kind))
    return max(doses, key=lambda buff: buff.on, default=None) if ware.when == "coated" else None


def with_resin_on(content: Content, hero: Hero, *wares: Ware) -> Hero:
    """Put the hero's resin on the weapons in use. A dose coats one dagger or the arrows."""
    used = []
    for ware in wares:
        if dose := _resin(content, hero, ware):
            hero = without_buff(hero, dose)
            used.append(Buff(dose.source, on=ware.kind))
    return evolve(hero, buffs=(*hero.buffs, *used)) if used else hero


def takes_resin(content: Content, hero: Hero) -> bool:
    """Tell whether another dose may be applied.

    One at a time waits for a weapon, or two for a pair.
    """
    doses = buffs(content, hero, "coat")
    held = [ware.kind for ware in melee_weapons(content, hero) if ware.when == "coated"]
    return sum(dose.on in ("", *held) for dose in doses) < len(held) or all(d.on for d in doses)


def weapon_die(content: Content, hero: Hero, ware: Ware, target: Target, alone: bool = True) -> int:
    """Return a weapon's die against a target. A master's needs it to be alone in the hands."""
    calling = content.callings[hero.calling]
    if ware.kind in calling.clumsy:
        return ware.dice[0]
    match ware.when:
        case "":
            greater = False
        case "brittle":
            greater = target.brittle
        case "coated":
            greater = bool(_resin(content, hero, ware)) and target.is_affected_by("poison")
        case element:
            greater = target.is_affected_by(element)
    dice = ware.greater_dice if greater and ware.greater_dice else ware.dice
    return dice[-1 if alone and ware.kind in calling.masters else 0]


def melee_weapons(content: Content, hero: Hero) -> list[Ware]:
    return [content.wares[item.id] for item in in_use(content, hero, *MELEE)]


def melee_dice(content: Content, hero: Hero, target: Target, paid: int = 0) -> tuple[int, ...]:
    weapons = melee_weapons(content, hero)
    if not weapons:
        blows = content.callings[hero.calling].blows
        return (blows[paid] if blows else content.numbers.unarmed_die,)
    alone = len(weapons) == 1 and not in_use(content, hero, "shield")
    dice = []
    for ware in weapons:
        dice.append(weapon_die(content, hero, ware, target, alone))
        if dose := _resin(content, hero, ware):  # each dagger of a pair needs its own
            hero = without_buff(hero, dose)
    return tuple(dice)


def bows(content: Content, hero: Hero) -> list[Ware]:
    """List the bows that a hero can shoot, held or packed, since changing weapon is free."""
    if "bow" in content.callings[hero.calling].barred:
        return []
    return [content.wares[bow] for bow in ids_of(carried(content, hero, "bow"))]


def arrows_left(content: Content, hero: Hero) -> int:
    return sum(content.wares[one.id].uses - one.worn for one in carried(content, hero, "arrows"))


def bolt_die(effect: Effect, target: Target) -> int:
    if effect.element == "holy":
        return effect.greater_die if target.unholy else effect.die
    return effect.die if target.is_affected_by(effect.element) else 0


def monster_die(monster: Monster, target: Target) -> int:
    if not monster.element:
        return monster.die
    if not monster.element_die:
        return 0 if monster.element in target.immune else monster.die
    return monster.element_die if target.is_affected_by(monster.element) else monster.die
