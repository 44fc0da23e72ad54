"""Says what a pack may put into Delve's content."""

from __future__ import annotations

from typing import TypeVar, get_args

from attrs import evolve

from dungeons_tui.content.faults import Fault, Place, mismatch
from dungeons_tui.content.feats import feat_faults
from dungeons_tui.content.limits import (
    Faults,
    Limit,
    Limits,
    ascending_faults,
    fixed_list_faults,
    limit_faults,
    list_limit,
    name_faults,
    numbers,
    optional_id,
    pictures,
    reserved_id_faults,
    shape_faults,
    shared_id_faults,
    span,
)
from dungeons_tui.content.packs import Pack, PackSchema, whole_entries
from dungeons_tui.content.records import Named, ReadyParty, Rule
from dungeons_tui.engine.state import State
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.authoring import room_content
from dungeons_tui.games.delve.map.bands import lair_distance
from dungeons_tui.games.delve.model import content as records
from dungeons_tui.games.delve.model.content import (
    MELEE,
    WORN,
    Band,
    Calling,
    Content,
    Effect,
    EffectKind,
    Kind,
    Level,
    Monster,
    NatureRule,
    Numbers,
    Price,
    Tier,
    Ware,
)
from dungeons_tui.games.delve.model.monsters import Danger, Depth, Ruse, Stage
from dungeons_tui.games.delve.model.world import FULL_PARTY, World
from dungeons_tui.games.delve.rules import heroes
from dungeons_tui.games.delve.rules.danger import DICE
from dungeons_tui.games.delve.rules.hall_of_fame import Counts
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.arguments import FLIGHT, LOCKS

_CHECK_DICE = DICE[2:]  # each can show the 4 that a check needs
_LEVELS = 4
_ROOMS = ("monster", "trap", "obstacle", "chest", "empty")
_DIE, _DIE_OR_NONE = Limit(DICE), Limit((0, *DICE))
_PERCENT = numbers(0, 100)
_ELEMENTS = Limit(describe.ELEMENTS)
Found = TypeVar("Found", Monster, records.Place)
# A preview's hero is called Hero, and no hero may be called as a thing is.

_WORDS = {*LOCKS, FLIGHT, *describe.ELEMENTS, *describe.ROOM_CONTENTS, "scroll", "staff", "hero"}

# The fields that each kind needs, and those that it may have besides.
_WEAPON = "dice", "greater_dice when drains"
WARES: dict[Kind, tuple[str, str]] = {
    "dagger": _WEAPON,
    "sword": _WEAPON,
    "axe": _WEAPON,
    "bow": ("dice", "greater_dice when quick"),
    "arrows": ("uses", ""),
    "shield": ("absorbs uses", ""),
    "armour": ("absorbs uses", ""),
    "cloak": ("check check_dice", ""),
    "boots": ("check check_dice", ""),
    "amulet": ("", "wards check check_dice"),
    "bag": ("", "capacity endless"),
    "light": ("dice when check check_dice", "uses"),
    "rope": ("check check_dice", ""),
    "lockpick": ("check check_dice", ""),
    "talisman": ("", ""),
    "consumable": ("effect", ""),
    "trinket": ("power", ""),
}
EFFECTS: dict[EffectKind, tuple[str, str]] = {
    "bolt": ("die element", "greater_die"),
    "heal": ("die", "self_only"),
    "aid": ("die checks", "shines self_only"),
    "ward": ("element", "self_only"),
    "stoneskin": ("amount pool", "self_only"),
    "double": ("die", "self_only"),
    "haste": ("", "self_only"),
    "invulnerable": ("", "self_only"),
    "resurrect": ("", ""),
    "summon": ("amount", ""),
    "slow": ("", ""),
    "foresight": ("", ""),
    "seep": ("", ""),
    "vision": ("", ""),
    "teleport": ("die", ""),
    "key": ("die", ""),
    "form": ("die amount", "per_level greater_die self_only"),
    "petrify": ("die", ""),
    "enslave": ("die", ""),
    "banish": ("die", ""),
    "xp": ("die", ""),
    "mana": ("amount", ""),
    "extra-action": ("", ""),
    "coat": ("", ""),
    "living-water": ("", ""),
}
SPELLS_ONLY = ("vision", "teleport", "key", "form", "petrify", "enslave", "banish")
ITEMS_ONLY = ("xp", "mana", "extra-action", "coat", "living-water")
_TOOLS = {"light": "traps", "rope": "obstacles", "lockpick": "lockpick"}


def limits(content: Content) -> Limits:
    pair, ranks = span(0, 2), span(_LEVELS + 1, _LEVELS + 1)
    return {
        **room_content.limits(content, _CHECK_DICE),
        Content: {
            "region": list_limit(1, 30),
            "event": list_limit(0, 1000),
            "find": list_limit(1, 500),
            "level": list_limit(_LEVELS, _LEVELS),
            "band": list_limit(1, 30),
            "calling": list_limit(1, 100),
            "spell": list_limit(1, 200),
            "ware": list_limit(1, 500),
            "monster": list_limit(1, 2000),
            "depth": list_limit(1, 20),
            "party_size": list_limit(FULL_PARTY, FULL_PARTY),
        },
        Numbers: {
            **dict.fromkeys(("loop_percent", "locked_percent", "locked_chest_percent"), _PERCENT),
            **dict.fromkeys(("boon_percent", "item_percent"), _PERCENT),
            **dict.fromkeys(("event_percent", "sign_percent", "find_percent"), _PERCENT),
            "wandering_event_percent": _PERCENT,
            "wanderer_die": _DIE,
            "most_heroes": numbers(1, 4),
            "needs": numbers(2, 4),
            "base_dice": Limit((0, *_CHECK_DICE)),
            "skilled_dice": Limit(_CHECK_DICE),
            "unarmed_die": _DIE,
            "staff_die": _DIE,
            "staff_charges": numbers(1, 20),
            "xp_levels": numbers(1, 9999, span(1, 19)),
            "radius": numbers(2, 30),
            "lair_distance": numbers(2, max(2, min(30, content.numbers.radius))),
            "size_percent": numbers(25, 100),
            "slip_needs": numbers(4, 20),
        },
        Price: {"buy": numbers(1, 999), "scarce_level": numbers(1, 20)},
        Level: {"gold_dice": Limit(DICE, span(1, 3))},
        Band: {
            "upto": numbers(1, 30),
            "rooms": Limit(_PERCENT.values, keys=_ROOMS),
            "levels": numbers(0, 100, span(_LEVELS, _LEVELS)),
            "hazard_die": _DIE,
            "chest_die": _DIE,
        },
        Calling: {
            "hp": numbers(1, 99),
            "hp_per_level": numbers(0, 20),
            "kit": Limit(heroes.starting_wares(content), span(heroes.KIT_SIZE, heroes.KIT_SIZE)),
            "mana": numbers(0, 20),
            "slots": numbers(heroes.KIT_SIZE, 20),
            "masters": Limit((*MELEE, "bow")),
            "barred": Limit(describe.KINDS),
            "clumsy": Limit((*MELEE, "bow")),
            "pairs": Limit(MELEE),
            "with_shield": Limit(MELEE),
            "skilled": Limit(content.numbers.skilled_dice),
            "dice": Limit(_CHECK_DICE),
            "spells": Limit(content.spells),
            "blows": _DIE,
            "toughness": numbers(0, 5),
        },
        Ware: {
            "dice": Limit(DICE, pair),
            "greater_dice": Limit(DICE, pair),
            "check_dice": Limit(_CHECK_DICE, pair),
            "capacity": Limit((0, 2, 3, 4)),
            "amount": numbers(0, 20),
            "grants": optional_id(content.spells),
        },
        Effect: {"die": _DIE_OR_NONE, "greater_die": _DIE_OR_NONE},
        Monster: {
            "level": numbers(1, _LEVELS),
            "hp": numbers(1, 200),
            "hp_per_hero": numbers(0, 100),
            "die": _DIE,
            "element_die": _DIE_OR_NONE,
            "immune": _ELEMENTS,
            "picture": optional_id(pictures()),
            "min_depth": numbers(0, len(content.depth)),
            "shifts": Limit(("fire", "cold", "poison")),
            "hide": numbers(0, 5),
            "stages": list_limit(0, 5),
        },
        Stage: {"hp": numbers(1, 100), "moves": list_limit(1, 20)},
        Ruse: {
            "checks": list_limit(2, 6),
            "bait": optional_id(content.wares),
            "times": numbers(1, 5),
        },
        Danger: {
            "hp": numbers(10, 500, ranks),
            "dice": numbers(-3, 3, ranks),
            "distance": numbers(-10, 10),
            "xp": numbers(1, 20),
            "gold": numbers(1, 20),
        },
        Depth: {"ruse_checks": numbers(0, 5)},
        NatureRule: {"immune": _ELEMENTS},
        records.Place: {
            "heals": _DIE_OR_NONE,
            "regions": Limit(content.regions),
            "min_depth": numbers(0, 5),
        },
        Rule: {"text": list_limit(), "tables": list_limit(0, 0)},
        ReadyParty: {"heroes": list_limit(1, 4)},
    }


def _effect(effect: Effect, place: Place, barred: tuple[str, ...]) -> Faults:
    if effect.kind in barred:
        choices = join((kind for kind in EFFECTS if kind not in barred), " / ")
        yield Fault((*place, "kind"), mismatch(choices, effect.kind))
        return
    needs, may = (names.split() for names in EFFECTS[effect.kind])
    if effect.kind == "bolt":  # only a holy one has a greater die
        needs, may = needs + may * (effect.element == "holy"), []
    yield from shape_faults(effect, place, effect.kind, needs, may)
    if effect.kind == "summon" and effect.amount > _LEVELS:
        yield Fault((*place, "amount"), mismatch(join(span(1, _LEVELS), " / "), effect.amount))


def _ware(ware: Ware, table: str = "ware") -> Faults:
    place = (f"{table} {ware.id}",)
    if ware.kind not in WARES:
        yield Fault((*place, "kind"), _("add a spell instead: each has its scroll and its staff"))
        return
    needs, may = (names.split() for names in WARES[ware.kind])
    for one, other in (("greater_dice", "when"), ("check", "check_dice")):
        if one in may and (getattr(ware, one) or getattr(ware, other)):
            needs += [one, other]
    if ware.kind == "bag" and not ware.endless:
        needs.append("capacity")
    if ware.power:
        kinds, power_needs = room_content.POWERS[ware.power]
        if ware.kind not in kinds:
            yield Fault((*place, "kind"), mismatch(join(kinds, " / "), ware.kind))
        may = [*may, "power", *(["amount"] if ware.grants else [])]
        if ware.kind in WORN and not (ware.check or ware.check_dice):  # the power is enough
            needs = [name for name in needs if not name.startswith("check")]
        needs += power_needs.split()
    yield from shape_faults(ware, place, ware.kind, needs, [*may, "rationed"])
    if ware.check and _TOOLS.get(ware.kind, ware.check) != ware.check:
        yield Fault((*place, "check"), mismatch(_TOOLS[ware.kind], ware.check))
    if ware.kind == "light" and ware.when not in ("", "fire"):
        yield Fault((*place, "when"), mismatch("fire", ware.when))
    if ware.kind == "light" and ware.uses > 1:
        yield Fault((*place, "uses"), mismatch("0 / 1", ware.uses))
    if ware.effect:
        yield from _effect(ware.effect, (*place, "effect"), SPELLS_ONLY)


def _tables(content: Content) -> Faults:
    numbers = content.numbers
    yield from ascending_faults(("numbers", "xp_levels"), numbers.xp_levels)
    for check, sides in numbers.base_dice.items():
        if not sides and check != FLIGHT:
            yield Fault(("numbers", "base_dice", check), mismatch(join(_CHECK_DICE, " / "), sides))
    for tier, price in content.price.items():
        if price.sell > price.buy:
            yield Fault(("price", tier, "sell"), _("it is more than the price to buy"))
    for band in content.band:
        for name, weights in (("rooms", band.rooms.values()), ("levels", band.levels)):
            if sum(weights) != 100:
                cause = _("the chances add up to {total}, not to 100", total=sum(weights))
                yield Fault((f"band {band.upto}", name), cause)
    if content.band[-1].upto < numbers.radius:
        yield Fault(("band",), _("none reaches the radius, {radius}", radius=numbers.radius))


def _stock(content: Content) -> Faults:
    """Find the lists that the dungeon draws from at random and that have nothing left to draw."""
    everywhere = [monster for monster in content.monster if not monster.min_depth]
    common = {monster.level for monster in everywhere if not monster.boss}
    lacking = [("monster", f"level = {level}") for level in span(1, _LEVELS) if level not in common]
    if not any(monster.boss for monster in everywhere):
        lacking.append(("monster", "boss = true"))
    tiers = {spell.tier for spell in content.spell}
    lacking += [("spell", f"tier = {tier}") for tier in get_args(Tier) if tier not in tiers]
    return (Fault((name,), _("none is left for “{what}”", what=what)) for name, what in lacking)


def _faults(content: Content, printed: Content) -> Faults:
    yield from limit_faults(content, limits(content))
    yield from fixed_list_faults(("nature",), content.nature, printed.nature)
    yield from feat_faults(content.feat, Counts._fields)
    yield from fixed_list_faults(("house_rule",), content.house_rule, printed.house_rule)
    places = {"room": (), "trap": ("element",), "obstacle": (), "boon": ("heals", "mana")}
    lists = [
        (name, getattr(content, name)) for name in ("calling", "spell", "monster", "ware", *places)
    ]
    made = [
        content.wares[f"{kind}-{one.id}"] for one in content.spell for kind in ("scroll", "staff")
    ]
    yield from shared_id_faults(("spell", made), *lists)
    for name, entries in lists:
        yield from reserved_id_faults(name, entries, _WORDS)
    yield from name_faults("hero_names", content.hero_names)
    for words in content.hero_names:
        for name in dict.fromkeys((words.en, words.ru)):
            if cause := heroes.command_word(content, name):
                yield Fault(("hero_names",), cause)
    yield from _tables(content)
    yield from _stock(content)
    for name, may in places.items():
        for one in getattr(content, name):
            yield from shape_faults(
                one, (f"{name} {one.id}",), name, (), (*may, "regions", "min_depth")
            )
    for calling in content.calling:
        if len(calling.blows) not in (0, 4):
            cause = _("it has {found} items, but needs {due}", found=len(calling.blows), due=4)
            yield Fault((f"calling {calling.id}", "blows"), cause)
    for spell in content.spell:
        yield from _effect(spell.effect, (f"spell {spell.id}", "effect"), ITEMS_ONLY)
    for ware in content.ware:
        yield from _ware(ware)
    for ware in content.find:
        yield from _ware(ware, "find")
    yield from room_content.faults(content, printed)
    for monster in content.monster:
        if monster.element_die and not monster.element:
            yield room_content.needed((f"monster {monster.id}",), "element", by="element_die")
        for name, given in (("ruse", monster.ruse), ("rumours", monster.rumours)):
            if given and not monster.boss:
                cause = _("it would do nothing for “{kind}”", kind="boss = false")
                yield Fault((f"monster {monster.id}", name), cause)


def _nearest_band_first(content: Content) -> Content:
    return evolve(content, band=tuple(sorted(content.band, key=lambda band: band.upto)))


def _mid_campaign_faults(old: Content, new: Content, state: State[World]) -> Text | None:
    if lair_distance(new, state.world.depth) != lair_distance(old, state.world.depth):
        return _("it would move the lair")
    if any(group.at for group in state.world.groups):  # its magic may be at work down there
        return _("the party must be on the Surface")
    return None


def _without_replaced(content: Content, printed: Content, pack: Pack) -> Content:
    """Drop the monsters and places that came with the depths, where a pack has its own of that id.

    The pack may be older than they are, and its campaigns must keep the dungeon that they have.
    """
    tables: dict[str, type] = {"monster": Monster, "calling": Named, "spell": Named, "ware": Named}
    tables |= dict.fromkeys(("room", "trap", "obstacle", "boon"), records.Place)
    ids = {id for table, record in tables.items() for id in whole_entries(pack, table, record)}
    own: dict[str, Monster | records.Place] = {**printed.monsters, **printed.places}

    def kept(entries: tuple[Found, ...]) -> tuple[Found, ...]:
        return tuple(
            one
            for one in entries
            if not (one.id in ids and one.min_depth and one == own.get(one.id))
        )

    return evolve(
        content,
        monster=kept(content.monster),
        room=kept(content.room),
        trap=kept(content.trap),
        obstacle=kept(content.obstacle),
    )


PACK_SCHEMA = PackSchema(
    Content,
    _faults,
    without_replaced=_without_replaced,
    settle=_nearest_band_first,
    mid_campaign_faults=_mid_campaign_faults,
)
