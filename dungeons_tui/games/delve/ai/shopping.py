"""Advises on shopping: the plain bot's gear, and on top of it what keeps a party alive."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.engine.ai.coach import Advice, to_one_decimal
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.ai import gear_values
from dungeons_tui.games.delve.items.equipment import Equip, Remove
from dungeons_tui.games.delve.items.inventory import Give
from dungeons_tui.games.delve.items.shop import Buy, Sell, price_of, resale
from dungeons_tui.games.delve.model.content import Content, EffectKind, Ware
from dungeons_tui.games.delve.model.world import Hero, Item, View
from dungeons_tui.games.delve.rules.rumours import more_to_hear
from dungeons_tui.games.delve.rules.stats import can_learn, packed
from dungeons_tui.games.delve.text import describe

_CRYSTALS = 3
_SUITS = _("It suits this hero better than what is in use.")


def _consumable(content: Content, kind: EffectKind) -> Ware | None:
    return next((w for w in content.wares.values() if w.effect and w.effect.kind == kind), None)


def _stock(hero: Hero, leads: bool) -> dict[EffectKind, int]:
    """Tell how many of each kind of consumable a hero should carry."""
    casts = bool(hero.spells) and not leads
    return {"living-water": 2 if leads else 1, "mana": _CRYSTALS * casts}


def _bait(view: View) -> str:
    """Return the item that helps the keeper's ruse, once the rumours have told of it."""
    ruse = None if more_to_hear(view) else view.content.monsters[view.world.keeper].ruse
    return ruse.bait if ruse and view.world.relics < view.world.dungeon else ""


def _carried(view: View, ware: str) -> int:
    return sum(hero.pack.count(Item(ware)) for hero in view.world.standing)


def selling(view: View) -> Iterator[Advice]:
    content, world = view.content, view.world
    for deal in gear_values.selling(view):
        assert isinstance(deal, Sell | Give)
        hero, effect = world[deal.who], content.wares[deal.item].effect
        stock = _stock(hero, hero is world.standing[0])
        if deal.item == _bait(view) and _carried(view, deal.item) == 1:
            continue
        if effect and len(packed(content, hero, effect.kind)) <= stock.get(effect.kind, 0):
            continue
        if isinstance(deal, Sell):
            price = describe.gold(resale(content, hero.find(deal.item) or Item(deal.item)))
            why = _(
                "{name} has no use for it, and it fetches {price}.", name=hero.name, price=price
            )
        else:
            why = _(
                "{name} has no use for it, and a comrade would pay {price} for one.",
                name=hero.name,
                price=describe.gold(price_of(content, deal.item)),
            )
        yield Advice(deal, why)


def gear_changes(view: View) -> Iterator[Advice]:
    content = view.content
    for change in gear_values.gear_changes(view):
        assert isinstance(change, Equip | Remove)
        hero = view.world[change.who]
        after = change.result(content, hero) if isinstance(change, Equip) else change.result(hero)
        had, has = (
            (gear_values.mean_damage(content, one), gear_values.mean_absorbed(content, one))
            for one in (hero, after)
        )
        why = _(
            "A blow will average {blow} (now {old_blow}), and gear absorb {soak} (now {old_soak}).",
            blow=to_one_decimal(has[0]),
            old_blow=to_one_decimal(had[0]),
            soak=has[1],
            old_soak=had[1],
        )
        yield Advice(change, why if has != had else _SUITS)


def _extras(view: View) -> Iterator[tuple[Hero, Ware | None]]:
    content, heroes = view.content, view.world.standing
    if (bait := _bait(view)) and not _carried(view, bait):
        yield from ((hero, content.wares[bait]) for hero in heroes[::-1])
    for hero in heroes[1:]:
        for ware in content.wares.values():
            if (
                can_learn(content, hero, ware)
                and content.spells[ware.spell].effect.kind == "invulnerable"
            ):
                yield hero, ware
    for hero in heroes:
        for kind, number in _stock(hero, hero is heroes[0]).items():
            if len(packed(content, hero, kind)) < number:
                yield hero, _consumable(content, kind)
    novice = min(heroes, key=lambda hero: hero.xp)
    if novice.level <= len(content.numbers.xp_levels) and sum(h.gold for h in heroes) >= 20:
        yield novice, _consumable(content, "xp")


def _why(view: View, hero: Hero, ware: Ware) -> Text:
    effect = view.content.spells[ware.spell].effect if ware.spell else ware.effect
    why = _(
        "{item} is the best that {gold} gold can do for {name}.",
        item=ware.name,
        gold=view.world.purse,
        name=hero.name,
    )
    return join(
        (
            why,
            _("It gives: {effect}.", effect=describe.effect(view.content, effect))
            if effect
            else "",
        ),
        " ",
    )


def _buying(view: View, wanted: Iterator[tuple[Hero, Ware | None]]) -> Advice | None:
    """Return the next step towards the first of them that the common purse can pay for."""
    for hero, ware in wanted:
        if ware and (step := gear_values.step_to_buy(view, Buy(hero.id, ware.id))):
            return Advice(step, _why(view, hero, ware))
    return None


def purchase(view: View) -> Advice | None:
    """Advise on the next purchase. With a hero dead, all gold is saved for bringing them back."""
    content, world = view.content, view.world
    if (
        any(not hero.hp for hero in world.company)
        and len(world.standing) < content.numbers.most_heroes
    ):
        water = _consumable(content, "living-water")
        return _buying(view, ((hero, water) for hero in world.standing))
    gear = gear_values.wanted_purchases(view)
    wanted = ((world[buy.who], content.wares[buy.item]) for buy in gear)
    return _buying(view, wanted) or _buying(view, _extras(view))
