"""Describes dice, checks and effects."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from dungeons_tui.engine.text import Localized, Phrase, Text, _, join, n_
from dungeons_tui.games.delve.model.content import (
    Check,
    Content,
    Effect,
    EffectKind,
    Kind,
    Power,
    Sign,
    Tier,
    Ware,
)
from dungeons_tui.games.delve.model.world import XP_PARTS, Item

CHECKS: dict[Check, Text] = {
    "initiative": _("Initiative"),
    "traps": _("Traps"),
    "obstacles": _("Obstacles"),
    "lockpick": _("Locks"),
    "charm": _("Resisting charms"),
    "flight": _("Flight"),
}
ROOM_CONTENTS = {
    "nothing": Localized("Nothing", "Пусто"),
    "chest": Localized("Chest", "Сундук"),
    "locked-chest": Localized("Locked Chest", "Запертый сундук"),
}
ELEMENTS = {
    "fire": Localized("fire", "огонь"),
    "cold": Localized("cold", "холод"),
    "poison": Localized("poison", "яд"),
    "holy": Localized("holy", "святость"),
}
TIERS: dict[Tier, Text] = {"simple": _("Simple"), "rare": _("Rare"), "precious": _("Precious")}
KINDS: dict[Kind, Text] = {
    "dagger": _("daggers"),
    "sword": _("swords"),
    "axe": _("axes"),
    "staff": _("staffs"),
    "bow": _("bows"),
    "shield": _("shields"),
    "armour": _("armour"),
    "cloak": _("cloaks"),
    "amulet": _("amulets"),
    "boots": _("boots"),
    "bag": _("bags"),
    "light": _("a light as a weapon"),
    "rope": _("ropes"),
}

# The kinds of item that may open an event's option.
KIND_NAMES: dict[str, Text] = {
    "dagger": _("a dagger"),
    "sword": _("a sword"),
    "axe": _("an axe"),
    "staff": _("a staff"),
    "bow": _("a bow"),
    "shield": _("a shield"),
    "light": _("a light"),
    "rope": _("a rope"),
    "lockpick": _("a lockpick"),
    "scroll": _("a scroll"),
}
# What a sign may mean, besides a monster's nature and an element.
ROOM_KINDS: dict[str, Text] = {
    "trap": _("a trap"),
    "obstacle": _("an obstacle"),
    "chest": _("a chest"),
    "event": _("an event"),
    "boon": _("a boon"),
    "empty": _("an empty room"),
    "keeper": _("the keeper"),
}
OURS = _("This is the project's own content. The original rules do not have it.")

POWERS: dict[Power, Phrase] = {
    "armoured-magic": _("does not hinder magic"),
    "regrows": _("regains {amount} durability in each new room, unless it breaks"),
    "grants": _("a leader begins each fight under {spell}"),
    "senses-monsters": _("shows the monsters behind the next doors"),
    "senses-hazards": _("shows the traps and obstacles behind the next doors"),
    "senses-treasure": _("shows the chests, boons and events behind the next doors"),
    "no-wanderers": _("the group meets no wanderers"),
    "way-home": _("takes the group straight to the Surface from any quiet room, but not the relic"),
    "room-mana": _("+{amount} mana in each new room"),
    "room-hp": _("+{amount} HP in each new room"),
    "blood-magic": _("with no mana left, a spell costs {amount} HP"),
    "never-spent": _("is never used up"),
    "bites": _("never breaks, but a failure costs {amount} HP"),
    "more-gold": _("+{amount} gold whenever the group finds any"),
    "unseen-light": _("does not cancel cloaks"),
    "no-ambush": _("the group cannot be ambushed"),
    "salvage": _("a trap that is dodged gives {amount} gold"),
    "event-die": _("its bearer's die in an event is one size larger"),
    "any-class": _("opens every class's options in events"),
    "refills": _("uses: {uses}, refilled on the Surface"),
}

_EFFECTS: dict[EffectKind, Phrase] = {
    "bolt": _("{die} damage ({element})"),
    "heal": _("heals {die}"),
    "aid": _("{die} on one roll: {checks}"),
    "ward": _("immunity for one fight: {element}"),
    "foresight": _("shows what is in a neighbouring room"),
    "seep": _("takes one hero through a locked door"),
    "key": _("{die} to open a chest or a door"),
    "teleport": _("jumps over one room, or gives {die} to flee a fight"),
    "vision": _("fixes this moment, so that it can be returned to once"),
    "summon": _("a creature of level {amount} takes the front for one fight"),
    "slow": _("the monster misses one attack"),
    "stoneskin": _("absorbs {amount} of each hit for one fight, {pool} in all"),
    "form": _("a shape with {amount} HP (+{per_level} a level) that hits for {die}"),
    "double": _("a double that takes a blow on {needs}+ of {die}, and vanishes"),
    "haste": _("two blows a round for one fight"),
    "invulnerable": _("no damage for one round"),
    "resurrect": _("brings back the dead or petrified with 1 HP"),
    "petrify": _("on {needs}+ of {die} the monster turns to stone: loot, but no XP for it"),
    "enslave": _("on {needs}+ of {die} the monster strikes itself instead"),
    "banish": _("on {needs}+ of {die} a demon or undead is destroyed"),
    "xp": _("gives {die} XP"),
    "extra-action": _("two actions in a row, and free to drink"),
    "mana": _("restores {amount} mana, or recharges a staff whose spell is known"),
    "coat": _("poisons one dagger or the arrows, whichever is used first, for one fight"),
    "living-water": _("revives with 1 HP, heals in full, or destroys a demon or undead"),
}


def dice(*sides: int) -> Text:
    counted = Counter(sides).items()
    return join(
        (join((n if n > 1 else "", _("d{sides}", sides=die)), "") for die, n in counted), "+"
    )


def bracketed(*parts: Text) -> Text:
    return join(("(", *parts, ")"), "")


def rolled_dice(sides: tuple[int, ...], faces: tuple[int, ...]) -> Text:
    return join((dice(*sides), "".join(f"[{face}]" for face in faces)), " ")


def gold(n: int) -> Text:
    return n_("{n} coin", "{n} coins", n)


def xp(twelfths: int) -> Text:
    """Write XP as a whole number. Only a small amount, where a part matters, has a decimal."""
    whole, part = divmod(twelfths, XP_PARTS)
    if not part or whole >= 10:
        return str(whole)
    tenths = round(10 * part / XP_PARTS)
    return Localized(f"{whole}.{tenths}", f"{whole},{tenths}")


def names(content: Content, ids: Iterable[str]) -> Text:
    return join(content.names[key] for key in ids)


def item_name(content: Content, item: Item) -> Text:
    ware = content.wares[item.id]
    counted = ware.uses > 1 or ware.power == "refills"
    return join((ware.name, f"{ware.uses - item.worn}/{ware.uses}" if counted else ""), " ")


def effect(content: Content, what: Effect) -> Text:
    element = ELEMENTS.get(what.element, "")
    values: dict[str, Text] = {
        "die": dice(what.die),
        "element": element,
        "checks": join((CHECKS[check] for check in what.checks), " / "),
        "amount": what.amount,
        "needs": content.numbers.needs,
        "pool": what.pool,
        "per_level": what.per_level,
    }
    parts: list[Text] = [_EFFECTS[what.kind].filled(**values)]
    if what.greater_die and what.kind == "bolt":
        parts.append(_("{die} against undead and demons", die=dice(what.greater_die)))
    if what.greater_die and what.kind == "form":
        parts.append(_("{die} with a chosen element", die=dice(what.greater_die)))
    if what.self_only:
        parts.append(_("on oneself only"))
    if what.shines:
        parts.append(_("cancels cloaks"))
    return join(parts)


def power(content: Content, ware: Ware) -> Text:
    if not ware.power:
        return ""
    spell = content.names.get(ware.grants, "")
    words = POWERS[ware.power].filled(amount=ware.amount, uses=ware.uses, spell=spell)
    price = _("for {amount} HP", amount=ware.amount) if ware.grants and ware.amount else ""
    return join((words, price))


def sign_meanings(content: Content, sign: Sign) -> Text:
    words = {**ROOM_KINDS, **ELEMENTS, **{key: one.name for key, one in content.natures.items()}}
    return join((words[key] for key in sign.behind), " / ")


def sign(content: Content, seen: Sign) -> Text:
    return join((seen.name, sign_meanings(content, seen)), ": ")


def room_contents(content: Content, things: tuple[str, ...]) -> Text:
    return join(ROOM_CONTENTS.get(key) or content.names[key] for key in things or ("nothing",))
