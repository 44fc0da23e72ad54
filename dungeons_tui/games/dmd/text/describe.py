"""These functions describe the compendium's records, from the fields that the rules read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from dungeons_tui.engine.text import Text, _, join, n_, signed
from dungeons_tui.games.dmd.model.compendium import (
    PLAIN_ATTACK,
    SEARED,
    Compendium,
    Effect,
    Item,
    Kind,
    Level,
    Power,
    Stage,
)
from dungeons_tui.games.dmd.model.enums import (
    AFFINITIES,
    DAMAGE_TYPES,
    LANGUAGES,
    SHORT_STATS,
    STATS,
    ActionKind,
    Affinity,
    Damage,
    DamageType,
    Roll,
    Stat,
)

ACTION_KINDS: dict[ActionKind, Text] = {
    "attack": _("attacking"),
    "cast": _("casting"),
    "dash": _("dashing"),
    "swap": _("swapping"),
    "steal": _("stealing"),
    "shove": _("shoving"),
    "item": _("using an item"),
}
_SLOTS: dict[str, Text] = {
    "body": _("worn as armour"),
    "shield": _("worn as a shield"),
    "charm": _("worn as a charm"),
}
_PLAIN_ITEMS: dict[str, Text] = {
    "ration": _("feeds one character at a rest"),
    "material": _("a material for crafting"),
}


def damage(damage: Damage) -> Text:
    parts = (
        _("{amount} {damage_type}", amount=amount, damage_type=DAMAGE_TYPES[kind])
        for kind, amount in damage.items()
    )
    return join(parts, " + ")


def coins(n: int) -> Text:
    return n_("{n} coin", "{n} coins", n)


def counted(name: Text, count: int) -> Text:
    return join((name, f"×{count}" if count > 1 else ""), " ")


def names(book: Compendium, keys: Iterable[str]) -> Text:
    return join(counted(book.name(key), count) for key, count in Counter(keys).items())


def goods(book: Compendium, items: Sequence[str], purse: int = 0) -> Text:
    return join((names(book, items) if items else "", coins(purse) if purse else ""))


def scores(stats: Mapping[Stat, int]) -> Text:
    return join(join((name, stats.get(stat, 10)), " ") for stat, name in SHORT_STATS.items())


def changes(*, attack: int = 0, defence: int = 0, speed: int = 0) -> Iterator[Text]:
    if attack:
        yield _("{change} to hit", change=signed(attack))
    if defence:
        yield _("Defence {value}", value=signed(defence))
    if speed:
        yield _("speed {value}", value=signed(speed))


def affinities(table: Mapping[DamageType, Affinity | tuple[Affinity, ...]]) -> Iterator[Text]:
    several = {kind: (own,) if isinstance(own, str) else own for kind, own in table.items()}
    for affinity, name in AFFINITIES.items():
        if kinds := [DAMAGE_TYPES[kind] for kind in table if affinity in several[kind]]:
            yield join((name, join(kinds)), ": ")


def _rolls(rolls: tuple[Roll, ...]) -> Text:
    stats = [STATS[roll] for roll in rolls if roll != "attack"]
    checks = [_("all checks")] if len(stats) == len(STATS) else stats
    return join((_("attacks") if "attack" in rolls else "", *checks))


def _dice_facts(effect: Effect) -> Iterator[Text]:
    if effect.advantage:
        yield _("advantage: {rolls}", rolls=_rolls(effect.advantage))
    if effect.disadvantage:
        yield _("disadvantage: {rolls}", rolls=_rolls(effect.disadvantage))
    if effect.reroll and effect.reroll_on == "failure":
        yield _("rerolls a failure: {rolls}", rolls=_rolls(effect.reroll))
    elif effect.reroll:
        yield _("rerolls a success: {rolls}", rolls=_rolls(effect.reroll))
    if effect.once:
        yield _("for one roll")
    if effect.exposed:
        yield _("attackers have advantage")
    if effect.guarded:
        yield _("attackers have disadvantage")


def _effect_facts(effect: Effect) -> Iterator[Text]:
    yield from changes(attack=effect.attack, defence=effect.defence, speed=effect.speed)
    if effect.checks:
        yield _("{change} to checks", change=signed(effect.checks))
    if effect.damage:
        yield _("{change} to weapon damage", change=signed(effect.damage))
    yield from _dice_facts(effect)
    if effect.stuns:
        yield _("no main or bonus action")
    if effect.bonus:
        yield _("as a bonus action: {deeds}", deeds=join(ACTION_KINDS[one] for one in effect.bonus))
    if effect.harm:
        yield _("{damage} damage each turn", damage=damage(effect.harm))
    if effect.heal and effect.stopped_by:
        yield _(
            "regains {amount} HP each turn, except after damage of these types: {types}",
            amount=effect.heal,
            types=join(DAMAGE_TYPES[kind] for kind in effect.stopped_by),
        )
    elif effect.heal:
        yield _("regains {amount} HP each turn", amount=effect.heal)
    if effect.id == SEARED:
        yield _("does not regenerate")
    if effect.flies:
        yield _("in a battle, flies over pits, water, furniture and creatures")
    yield from affinities(effect.affinities)


def effect_summary(book: Compendium, effect: Effect) -> Text:
    """Lists what an effect changes. One that changes nothing is described by its name."""
    return join(list(_effect_facts(effect)) or [book.name(effect.id)], "; ")


def _cost(power: Power) -> Text:
    if power.level:
        return _("costs {amount} mana", amount=power.level)
    if power.uses:
        return n_("{n} use between rests", "{n} uses between rests", power.uses)
    return "" if power.recharge else _("at will")


def _reach(power: Power) -> Text:
    if power.weapon:
        return _("a weapon attack")
    if power.blink:
        return _("teleports up to {range} m", range=power.range)
    whom = {"all": _("everyone"), "allies": _("all allies"), "enemies": _("all enemies")}
    if power.shape == "cone":
        return _("{whom} in a cone {range} m long", whom=whom[power.only], range=power.range)
    if power.shape == "line":
        return _("{whom} in a line {range} m long", whom=whom[power.only], range=power.range)
    if power.radius:
        if power.aim == "self":
            return _("{whom} within {radius} m", whom=whom[power.only], radius=power.radius)
        return _(
            "{whom} within {radius} m of a point up to {range} m away",
            whom=whom[power.only],
            radius=power.radius,
            range=power.range,
        )
    return {
        "self": _("on oneself"),
        "ally": _("oneself or an ally within {range} m", range=power.range),
        "enemy": _("an enemy within {range} m", range=power.range),
        "cell": _("a cell within {range} m", range=power.range),
    }[power.aim]


def _power_facts(book: Compendium, power: Power) -> Iterator[Text]:
    if power.recharge:
        yield n_("recharges in {n} round", "recharges in {n} rounds", power.recharge)
    if power.bonus:
        yield _("a bonus action")
    if power.routine:
        yield _("attacks: {attacks}", attacks=join(_routine(book, power)))
    else:
        yield _reach(power)
        yield from _outcome_facts(book, power)


def _routine(book: Compendium, power: Power) -> Iterator[Text]:
    parts = {part.id: part for part in book.parts(power)}
    for key, count in Counter(power.routine).items():
        name = counted(parts[key].name, count)
        facts = join((_reach(parts[key]), *_outcome_facts(book, parts[key])))
        yield name if key == PLAIN_ATTACK else join((name, " (", facts, ")"), "")


def _outcome_facts(book: Compendium, power: Power) -> Iterator[Text]:
    if power.attack and power.to_hit is not None:
        yield _("{change} to hit", change=signed(power.to_hit))
    elif power.attack and not power.weapon:
        yield _("rolls {stat} to hit", stat=STATS[power.stat])
    if power.damage and power.weapon:
        yield _("{damage} damage more", damage=damage(power.damage))
    elif power.damage:
        yield _("{damage} damage", damage=damage(power.damage))
    if power.half:
        yield _("half on a miss")
    if power.drain:
        yield _("heals its user for half the damage")
    if power.heal:
        yield _("restores {amount} HP", amount=power.heal)
    if power.mana:
        yield _("restores {amount} mana", amount=power.mana)
    if power.cures:
        yield _("ends harmful effects")
    if power.prone:
        yield _("knocks prone")
    if power.effect:
        name = book.name(power.effect)
        yield n_("{effect} for {n} round", "{effect} for {n} rounds", power.rounds, effect=name)


def power_summary(book: Compendium, power: Power) -> Text:
    return join((_cost(power), *_power_facts(book, power)), "; ")


def summary_of(book: Compendium, key: str) -> Text:
    """Describes the power or the effect that has this id."""
    if key in book.powers:
        return power_summary(book, book.powers[key])
    return effect_summary(book, book.effects[key])


def explained(book: Compendium, key: str) -> Text:
    return join((book.name(key), summary_of(book, key)), " — ")


def gains(book: Compendium, level: Level) -> Iterator[Text]:
    """Yields what a level gives to every hero of its calling."""
    if level.hp:
        yield _("{amount} HP", amount=signed(level.hp))
    if level.mana:
        yield _("{amount} mana", amount=signed(level.mana))
    yield from changes(attack=level.attack, defence=level.defence, speed=level.speed)
    yield from (join((STATS[stat], signed(more)), " ") for stat, more in level.stats.items())
    if level.powers or level.traits:
        yield names(book, (*level.powers, *level.traits))


def _item_facts(book: Compendium, item: Item) -> Iterator[Text]:
    if item.damage:
        yield _("{damage} damage", damage=damage(item.damage))
    if item.range > 1:
        yield _("shoots {range} m", range=item.range)
    yield from changes(attack=item.attack, defence=item.defence, speed=item.speed)
    if item.trait:
        yield effect_summary(book, book.effects[item.trait])
    if item.power:
        yield from _power_facts(book, book.powers[item.power])
    if item.kind == "armour":
        yield _SLOTS[item.slot]
    if item.kind in _PLAIN_ITEMS:
        yield _PLAIN_ITEMS[item.kind]


def item_summary(book: Compendium, item: Item) -> Text:
    idle = _("worth selling") if item.price else _("not for sale")
    return join(list(_item_facts(book, item)) or [idle], "; ")


def stat_line(book: Compendium, of: Kind | Level, kit: Iterable[str]) -> Iterator[Text]:
    """Yields HP, mana, Defence and speed, as they are with the kit's armour on."""
    items = (book.items[key] for key in kit)
    worn = {item.slot: item for item in items if item.kind == "armour"}.values()
    yield _("{amount} HP", amount=of.hp)
    if of.mana:
        yield _("{amount} mana", amount=of.mana)
    yield _("Defence {value}", value=of.defence + sum(item.defence for item in worn))
    yield _("speed {value}", value=of.speed + sum(item.speed for item in worn))


def stage_summary(book: Compendium, stage: Stage) -> Text:
    gains = names(book, (stage.trait, *stage.powers))
    return _("At {share}% of its HP it gains: {gains}.", share=stage.at, gains=gains)


def kind_facts(book: Compendium, kind: Kind) -> Iterator[Text]:
    yield _("level {level}", level=kind.level)
    if kind.boss:
        yield _("a boss, for four heroes")
    yield from stat_line(book, kind, kind.kit)
    yield scores(kind.stats)
    weapon = next((book.items[key] for key in kind.kit if book.items[key].kind == "weapon"), None)
    blow = weapon.damage if weapon else kind.fist or book.numbers.fist
    yield _("{damage} damage", damage=damage(blow))
    if weapon and weapon.range > 1:
        yield _("shoots {range} m", range=weapon.range)
    score = kind.stats.get("dex" if weapon and weapon.range > 1 else "str", 10)
    traits = sum(book.effects[key].attack for key in kind.traits)
    to_hit = book.numbers.bonus[score - 1] + kind.attack + traits + (weapon.attack if weapon else 0)
    yield _("{change} to hit", change=signed(to_hit))
    yield from affinities(kind.affinities)
    if kind.powers or kind.traits:
        yield names(book, (*kind.powers, *kind.traits))
    if kind.flees_at:
        yield _("flees at {share}% of its HP", share=kind.flees_at)
    if kind.languages:
        yield _("speaks: {languages}", languages=join(LANGUAGES[one] for one in kind.languages))
