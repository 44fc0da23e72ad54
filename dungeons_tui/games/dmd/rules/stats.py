"""These functions work out a creature's current numbers from its gear, traits and effects."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.model.compendium import Compendium, Effect, Item
from dungeons_tui.games.dmd.model.enums import (
    AFFINITIES,
    ActionKind,
    Affinity,
    Damage,
    DamageType,
    Stat,
)
from dungeons_tui.games.dmd.model.world import Creature


@frozen
class Bonus:
    source: str  # a stat, an item, an effect, "skill" or "gm"
    amount: int


def effects(book: Compendium, one: Creature) -> list[Effect]:
    gear = (book.items[key] for key in (*one.worn, one.hand) if key)
    # Armour that is only held does nothing.
    traits = (item.trait for item in gear if item.kind == "weapon" or item.id in one.worn)
    keys = dict.fromkeys((*one.traits, *traits, *(timed.effect for timed in one.effects)))
    return [book.effects[key] for key in keys if key in book.effects]


def bonus(book: Compendium, one: Creature, stat: Stat) -> int:
    return book.numbers.bonus[one.score(stat) - 1]


def defence(book: Compendium, one: Creature) -> int:
    armour = sum(book.items[key].defence for key in one.worn)
    return max(0, one.defence + armour + sum(effect.defence for effect in effects(book, one)))


def speed(book: Compendium, one: Creature) -> int:
    armour = sum(book.items[key].speed for key in one.worn)
    return max(0, one.speed + armour + sum(effect.speed for effect in effects(book, one)))


def affinities(book: Compendium, one: Creature) -> dict[DamageType, tuple[Affinity, ...]]:
    """Merges the affinities of a creature, its gear and its effects. Immunity wins."""
    tables = (one.affinities, *(effect.affinities for effect in effects(book, one)))
    found: dict[DamageType, tuple[Affinity, ...]] = {}
    for kind in (kind for table in tables for kind in table):
        given = {table.get(kind) for table in tables}
        given = {"immune"} if "immune" in given else given
        found[kind] = tuple(affinity for affinity in AFFINITIES if affinity in given)
    return found


def weapon(book: Compendium, one: Creature) -> Item | None:
    """Returns the weapon in hand. With none, an attack is a blow of the fist."""
    item = book.items.get(one.hand)
    return item if item and item.kind == "weapon" else None


def weapon_name(book: Compendium, one: Creature) -> Text:
    """Returns what it strikes with. A blow of its own may be of claws or teeth."""
    held = weapon(book, one)
    return held.name if held else _("Blow") if one.fist else _("Fist")


def reach(book: Compendium, one: Creature) -> int:
    held = weapon(book, one)
    return max(1, held.range) if held else 1


def attack_stat(book: Compendium, one: Creature) -> Stat:
    return "dex" if reach(book, one) > 1 else "str"


def attack_damage(book: Compendium, one: Creature) -> Damage:
    held = weapon(book, one)
    damage = dict(held.damage if held else one.fist or book.numbers.fist)
    if damage and (more := sum(effect.damage for effect in effects(book, one))):
        first = next(iter(damage))
        damage[first] = max(0, damage[first] + more)
    return damage


def attack_bonuses(
    book: Compendium, one: Creature, stat: Stat, armed: bool, own: int | None = None
) -> list[Bonus]:
    """Lists what is added to an attack roll. A power's `own` bonus replaces stat and skill."""
    held = weapon(book, one) if armed else None
    bonuses = [
        Bonus(stat, bonus(book, one, stat) if own is None else 0),
        Bonus("skill", one.attack if own is None else own),
        *([Bonus(held.id, held.attack)] if held else []),
        *(Bonus(effect.id, effect.attack) for effect in effects(book, one)),
    ]
    return [part for part in bonuses if part.amount]


def check_bonuses(book: Compendium, one: Creature, stat: Stat, extra: int = 0) -> list[Bonus]:
    bonuses = [
        Bonus(stat, bonus(book, one, stat)),
        *(Bonus(effect.id, effect.checks) for effect in effects(book, one)),
        Bonus("gm", extra),
    ]
    return [part for part in bonuses if part.amount]


def stunned(book: Compendium, one: Creature) -> bool:
    return any(effect.stuns for effect in effects(book, one))


def is_bonus_action(book: Compendium, one: Creature, action: ActionKind) -> bool:
    """Says whether the creature may take this action as its bonus action."""
    return any(action in effect.bonus for effect in effects(book, one))


def has_bonus_action(book: Compendium, one: Creature) -> bool:
    used = (book.items[key].power for key in one.pack)
    powers = (book.powers[key] for key in (*one.powers, *used) if key)
    return any(effect.bonus for effect in effects(book, one)) or any(p.bonus for p in powers)
