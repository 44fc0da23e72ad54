"""Works out what a character's race, class, gear and upgrades add up to."""

from __future__ import annotations

from functools import lru_cache
from typing import get_args

from attrs import frozen

from dungeons_tui.games.expedition.model.content import Content, Power, Skill, Source, Ware
from dungeons_tui.games.expedition.model.world import Character

SKILLS: tuple[Skill, ...] = get_args(Skill)


@frozen
class Bonus:
    source: str  # the id of a race, class or item, or a word of the rules such as "help"
    amount: int


@frozen
class Stats:
    sources: tuple[Source, ...]
    max_hp: int
    bonuses: dict[Skill, tuple[Bonus, ...]]
    from_gear: dict[Skill, int]
    ward: tuple[Bonus, ...]
    armour: tuple[Bonus, ...]
    wounds: int
    spells: int
    prayers: int
    touches: int
    rerolls: int

    def having(self, effect: Power) -> Source | None:
        """Tell where an effect comes from, if the character has it."""
        return next((source for source in self.sources if getattr(source.effects, effect)), None)


def stats_of(content: Content, one: Character) -> Stats:
    return _stats(content, one.race, one.hero_class, one.items, one.upgrades)


@lru_cache(maxsize=1024)
def _stats(
    content: Content, race: str, hero_class: str, items: tuple[str, ...], upgrades: tuple[str, ...]
) -> Stats:
    born = [content.races[race], *([content.classes[hero_class]] if hero_class else [])]
    held = (content.wares[item] for item in dict.fromkeys(items))  # duplicates do not stack
    gear = [item for item in held if item.kind == "gear" and item.only_for in ("", hero_class)]
    sources = (*born, *gear, *(content.wares[upgrade] for upgrade in upgrades))
    effects = [source.effects for source in sources]
    geared = {skill: _capped(content, gear, skill) for skill in SKILLS}
    return Stats(
        sources=sources,
        max_hp=content.numbers.hp + sum(effect.hp for effect in effects),
        bonuses={skill: _bonuses(born, skill) + geared[skill] for skill in SKILLS},
        from_gear={skill: total(geared[skill]) for skill in SKILLS},
        ward=tuple(Bonus(s.id, -s.effects.ward) for s in sources if s.effects.ward),
        armour=tuple(Bonus(s.id, -s.effects.armour) for s in sources if s.effects.armour),
        wounds=1 + sum(effect.extra_wounds for effect in effects),
        spells=sum(effect.spells for effect in effects),
        prayers=sum(effect.prayers for effect in effects),
        touches=sum(effect.touches for effect in effects),
        rerolls=sum(effect.rerolls for effect in effects),
    )


def _bonuses(sources: list[Source] | list[Ware], skill: Skill) -> tuple[Bonus, ...]:
    return tuple(Bonus(s.id, s.effects.bonus[skill]) for s in sources if skill in s.effects.bonus)


def _capped(content: Content, gear: list[Ware], skill: Skill) -> tuple[Bonus, ...]:
    best = max(_bonuses(gear, skill), key=lambda bonus: bonus.amount, default=None)
    return (Bonus(best.source, min(best.amount, content.numbers.item_cap)),) if best else ()


def total(bonuses: tuple[Bonus, ...]) -> int:
    sum_ = 0
    for bonus in bonuses:  # for so few, a loop is faster than `sum`
        sum_ += bonus.amount
    return sum_


def missing_hp(content: Content, one: Character) -> int:
    return stats_of(content, one).max_hp - one.hp


def carried(content: Content, one: Character, effect: Power) -> Ware | None:
    """Return a consumable with this effect in a character's pack."""
    return next((w for i in one.items if getattr((w := content.wares[i]).effects, effect)), None)


def _unused(content: Content, one: Character, effect: Power) -> Source | None:
    sources = (s for s in stats_of(content, one).sources if getattr(s.effects, effect))
    return next((s for s in sources if s.id not in one.items or one.has_unused(s.id)), None)


def ready_staff(content: Content, one: Character) -> Source | None:
    """Return the Staff that a Mage could use now: each Staff, and each Mage, has one use a trip."""
    return None if one.spent.staff else _unused(content, one, "extra_magic")


def ready_rod(content: Content, one: Character) -> Source | None:
    """Return the Rod that a Priest could use now: each Rod, and each Priest, has one use a trip."""
    return None if one.spent.rod else _unused(content, one, "greater_prayer")


def spells_left(content: Content, one: Character) -> int:
    return stats_of(content, one).spells - one.spent.spells + bool(ready_staff(content, one))


def prayers_left(content: Content, one: Character) -> int:
    return stats_of(content, one).prayers - one.spent.prayers


def touches_left(content: Content, one: Character) -> int:
    return stats_of(content, one).touches - one.spent.touches


def rerolls_left(content: Content, one: Character) -> int:
    return stats_of(content, one).rerolls - one.spent.rerolls if one.upgrades else 0
