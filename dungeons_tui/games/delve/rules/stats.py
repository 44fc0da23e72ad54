"""Works out what a hero's class, gear and magic add up to."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.delve.model.content import (
    HELD,
    WORN,
    Check,
    Content,
    Effect,
    EffectKind,
    Kind,
    Monster,
    Power,
    Ware,
)
from dungeons_tui.games.delve.model.world import Buff, Hero, Item, PlayOrView

_ENDLESS = 10**6


def max_hp(content: Content, hero: Hero) -> int:
    calling = content.callings[hero.calling]
    return calling.hp + calling.hp_per_level * (hero.level - 1)


def max_mana(content: Content, hero: Hero) -> int:
    mana = content.callings[hero.calling].mana
    return mana and mana + hero.level - 1


def in_use(content: Content, hero: Hero, *kinds: Kind) -> list[Item]:
    return [item for item in hero.gear if content.wares[item.id].kind in kinds]


def carried(content: Content, hero: Hero, kind: Kind) -> list[Item]:
    return [item for item in hero.items if content.wares[item.id].kind == kind]


def packed(content: Content, hero: Hero, kind: EffectKind) -> list[Item]:
    """List the items in a hero's pack that have this kind of effect."""
    return [i for i in hero.pack if (effect := content.wares[i.id].effect) and effect.kind == kind]


def power(content: Content, hero: Hero, which: Power) -> Ware | None:
    """Return the find that gives a hero a power. Gear has to be in use, and the rest carried."""
    givers = content.givers.get(which, ())
    for item in hero.items if givers else ():
        if item.id in givers:
            ware = content.wares[item.id]
            if item in hero.gear or ware.kind not in HELD + WORN:
                return ware
    return None


def group_power(now: PlayOrView, which: Power) -> Ware | None:
    wares = (power(now.content, hero, which) for hero in now.world.standing)
    return next(filter(None, wares), None)


def _never_spent(content: Content, hero: Hero, kind: Kind) -> list[Item]:
    items = (
        carried(content, hero, kind) if kind not in content.callings[hero.calling].barred else []
    )
    return [item for item in items if content.wares[item.id].power == "never-spent"]


def lockpick_of(content: Content, hero: Hero) -> Ware | None:
    """Pick the tool for a lock: one that bites instead of breaking, while the hero can bear it."""
    picks = (content.wares[item.id] for item in carried(content, hero, "lockpick"))
    bearable = (ware for ware in picks if hero.hp > ware.amount)
    return max(bearable, key=lambda ware: ware.power == "bites", default=None)


def capacity(content: Content, hero: Hero) -> int:
    slots = content.callings[hero.calling].slots
    for bag in (content.wares[item.id] for item in in_use(content, hero, "bag")):
        slots = _ENDLESS if bag.endless else slots * bag.capacity
    return slots


def unlimited(content: Content, hero: Hero) -> bool:
    return capacity(content, hero) == _ENDLESS


def has_room(content: Content, hero: Hero) -> bool:
    return len(hero.pack) < capacity(content, hero)


def one_too_many(content: Content, hero: Hero, ware: str) -> bool:
    """Tell whether it would be a second Backpack: a hero may own only one, worn or not."""
    return bool(content.wares[ware].capacity and hero.find(ware))


def use_up(content: Content, hero: Hero, item: Item, points: int = 1) -> Hero:
    """Use an item up, or some of it. Only what can be refilled stays when it is empty."""
    ware, worn = content.wares[item.id], item.worn + points
    if _never_spent(content, hero, ware.kind):
        return hero
    lasts = worn < ware.uses or ware.kind == "staff" or ware.power == "refills"
    return hero.swap(item, *([Item(item.id, worn)] if lasts else []), in_gear=bool(ware.absorbs))


def charged_staff(content: Content, hero: Hero, spell: str) -> Item | None:
    staffs = (
        item for item in carried(content, hero, "staff") if content.wares[item.id].spell == spell
    )
    charged = (item for item in staffs if item.worn < content.wares[item.id].uses)
    return max(charged, key=lambda item: item.worn, default=None)


def armour_blocks_magic(content: Content, hero: Hero) -> bool:
    """Tell whether armour stops this hero's magic."""
    return content.callings[hero.calling].armour_stops_magic and any(
        content.wares[item.id].power != "armoured-magic" for item in in_use(content, hero, "armour")
    )


def can_learn(content: Content, hero: Hero, ware: Ware) -> bool:
    allowed = ware.spell in content.callings[hero.calling].spells
    return ware.kind == "scroll" and allowed and ware.spell not in hero.spells


def summonable(content: Content, hero: Hero, effect: Effect) -> list[Monster]:
    natures = content.callings[hero.calling].summons
    fitting = (one for one in content.summons if one.level == effect.amount)
    return [one for one in fitting if not natures or one.nature in natures]


def effect_of(content: Content, source: str) -> Effect:
    effect = (
        content.spells[source].effect if source in content.spells else content.wares[source].effect
    )
    assert effect is not None
    return effect


def buffs(content: Content, hero: Hero, kind: EffectKind) -> list[Buff]:
    return [buff for buff in hero.buffs if effect_of(content, buff.source).kind == kind]


def without_buff(hero: Hero, buff: Buff, *instead: Buff) -> Hero:
    at = hero.buffs.index(buff)
    return evolve(hero, buffs=(*hero.buffs[:at], *hero.buffs[at + 1 :], *instead))


class Die(NamedTuple):
    sides: int
    source: str = ""  # the item or spell that gives it
    owner: int = 0


def skilled(content: Content, hero: Hero, check: Check) -> bool:
    calling = content.callings[hero.calling]
    hindered = check in calling.armour_hinders and in_use(content, hero, "armour")
    return check in calling.skilled and not hindered


def has_light(now: PlayOrView) -> bool:
    """Tell whether the group shows a light, which cancels its cloaks."""
    content = now.content
    return any(
        (hero.lit and content.wares[hero.lit].power != "unseen-light")
        or any(effect_of(content, buff.source).shines for buff in hero.buffs)
        for hero in now.world.standing
    )


def own_die(content: Content, hero: Hero, check: Check) -> int:
    dice = (
        content.numbers.skilled_dice if skilled(content, hero, check) else content.numbers.base_dice
    )
    return content.callings[hero.calling].dice.get(check, dice[check])


def item_die(content: Content, hero: Hero, ware: Ware) -> int:
    assert ware.check is not None
    if ware.check in content.callings[hero.calling].unaided:
        return own_die(content, hero, ware.check)
    return ware.check_dice[-1 if skilled(content, hero, ware.check) else 0]


def best_die(now: PlayOrView, hero: Hero, check: Check, tool: str = "") -> Die:
    """Pick a hero's largest die for a check.

    Of equals the first wins, so that nothing is wasted.
    """
    content = now.content
    sources = [(item.id, hero.id) for item in hero.gear]
    sources += sorted(
        ((one.lit, one.id) for one in now.world.standing if one.lit),
        key=lambda s: content.wares[s[0]].uses,
    )
    if check == "obstacles":
        sources += [(item.id, hero.id) for item in _never_spent(content, hero, "rope")]
    dice = [Die(own_die(content, hero, check))]
    for source, owner in [*sources, *([(tool, hero.id)] if tool else [])]:
        ware = content.wares[source]
        if ware.check == check and not (ware.kind == "cloak" and has_light(now)):
            dice.append(Die(item_die(content, hero, ware), source, owner))
    for buff in buffs(content, hero, "aid"):
        if check in (effect := effect_of(content, buff.source)).checks:
            dice.append(Die(effect.die, buff.source, hero.id))
    return max(dice, key=lambda die: die.sides)


def ids_of(items: Iterable[Item]) -> list[str]:
    return list(dict.fromkeys(item.id for item in items))


def spent_staffs(content: Content, hero: Hero) -> list[str]:
    """List the staffs that a hero could have recharged."""
    return ids_of(staff for staff in carried(content, hero, "staff") if staff.worn)
