"""Says what a pack may put into Delve's events, regions, signs and finds."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cache

from dungeons_tui.content.faults import Fault, Place, mismatch, unknown_id
from dungeons_tui.content.files import read_data
from dungeons_tui.content.limits import (
    Faults,
    Limit,
    Limits,
    list_limit,
    numbers,
    optional_id,
    pictures,
    shared_id_faults,
    span,
)
from dungeons_tui.engine.text import _, join
from dungeons_tui.games.delve.model.content import (
    HELD,
    WORN,
    Content,
    Kind,
    Option,
    Outcome,
    Power,
    Region,
    RoomEvent,
    Sign,
)
from dungeons_tui.games.delve.text import describe

SCENERY = "delve/scenery.toml"

_ANY: tuple[Kind, ...] = ("trinket", *WORN, *HELD)
# The kinds of item that each power works on, and the fields that it needs.
POWERS: dict[Power, tuple[tuple[Kind, ...], str]] = {
    "armoured-magic": (("armour",), ""),
    "regrows": (("armour", "shield"), "amount"),
    "grants": ((*WORN, *HELD), "grants"),
    "senses-monsters": (_ANY, ""),
    "senses-hazards": (_ANY, ""),
    "senses-treasure": (_ANY, ""),
    "no-wanderers": (_ANY, ""),
    "way-home": (_ANY, ""),
    "room-mana": (_ANY, "amount"),
    "room-hp": (_ANY, "amount"),
    "blood-magic": (_ANY, "amount"),
    "never-spent": (("arrows", "rope"), ""),
    "bites": (("lockpick",), "amount"),
    "more-gold": (_ANY, "amount"),
    "unseen-light": (("light",), ""),
    "no-ambush": (_ANY, ""),
    "salvage": (_ANY, "amount"),
    "event-die": (_ANY, ""),
    "any-class": (_ANY, ""),
    "refills": (("consumable",), "uses"),
}
_LASTING = ("aid", "ward", "stoneskin", "double", "haste")
_ROOMS = ("monster", "trap", "obstacle", "chest", "empty", "event")
_AMOUNT = numbers(0, 50)


@cache
def scenery() -> list[str]:
    """Return the pictures that only events have."""
    return list(read_data(SCENERY)["small"])


def limits(content: Content, check_dice: Collection[int]) -> Limits:
    return {
        Region: {
            "rooms": numbers(1, 500),
            "locked_chest_percent": numbers(0, 100),
            "boon_percent": numbers(0, 100),
        },
        Sign: {
            "behind": Limit(
                (*describe.ROOM_KINDS, *describe.ELEMENTS, *content.natures), span(1, 6)
            )
        },
        RoomEvent: {
            "option": list_limit(1, 8),
            "picture": optional_id((*scenery(), *pictures())),
            "regions": Limit(content.regions),
            "nearest": numbers(0, 30),
        },
        Option: {
            "die": Limit((0, *check_dice)),
            "classes": Limit(content.callings),
            "items": Limit({*content.wares, *describe.KIND_NAMES}),
            "spells": Limit(content.spells),
            **dict.fromkeys(("gold", "hp", "luck"), _AMOUNT),
        },
        Outcome: {
            **dict.fromkeys(("gold", "xp", "heal", "mana"), _AMOUNT),
            "hurt": numbers(0, 2),
            "item": optional_id(content.wares),
            "blessing": optional_id(content.spells),
            "map": numbers(0, 6),
            "next": optional_id(content.events),
        },
    }


def _lasting_faults(content: Content, printed: Content, spell: str, place: Place) -> Faults:
    """Check a spell that lasts.

    A pack may change a spell that the game's own events give, so either form will do.
    """
    forms = [one.spells[spell] for one in (content, printed) if spell in one.spells]
    if forms and not any(form.effect.kind in _LASTING for form in forms):
        lasting = (one.id for one in content.spell if one.effect.kind in _LASTING)
        yield Fault(place, mismatch(join(lasting, " / "), spell))


def needed(place: Place, field: str, by: str) -> Fault:
    """Report a field that is missing, though another needs it."""
    return Fault((*place, field), _("“{kind}” needs it", kind=by))


def _outcome_faults(outcome: Outcome, place: Place) -> Faults:
    if (outcome.everyone or outcome.element) and not outcome.hurt:
        yield needed(place, "hurt", by="everyone" if outcome.everyone else "element")
    if sum(map(bool, (outcome.fight, outcome.move, outcome.next))) > 1:
        yield Fault(place, _("it may have only one of: {fields}", fields="fight, move, next"))


def _option_faults(option: Option, place: Place) -> Faults:
    if option.check and option.die:
        yield Fault(place, _("it may have only one of: {fields}", fields="check, die"))
    if option.check == "flight":  # most heroes have no die for it
        checks = join((check for check in describe.CHECKS if check != "flight"), " / ")
        yield Fault((*place, "check"), mismatch(checks, option.check))
    if (option.check or option.die) and not option.failure:
        yield needed(place, "failure", by="check" if option.check else "die")
    if option.failure and not (option.check or option.die):
        yield needed(place, "die", by="failure")
    if option.gives and not option.items:
        yield needed(place, "items", by="gives")


def _region_faults(region: Region) -> Faults:
    place = (f"region {region.id}",)
    if not re.fullmatch("[!-~]", region.glyph):
        yield Fault((*place, "glyph"), mismatch(_("one ASCII sign"), region.glyph))
    for kind in region.rooms:
        if kind not in _ROOMS:
            yield Fault((*place, "rooms"), unknown_id(kind, _ROOMS))


def faults(content: Content, printed: Content) -> Faults:
    # Only the pack's own are checked: an older pack may have taken an id that the game has now.
    events = [one for one in content.event if one.id not in printed.events]
    finds = [one for one in content.find if one.id not in printed.finds]
    others = (content.callings, content.spells, content.monsters, content.places, content.for_sale)
    taken = {key for table in others for key in table}
    yield from shared_id_faults(("event", content.event), ("find", content.find))
    for table, entries in (("event", events), ("find", finds)):
        for entry in entries:
            if entry.id in taken:
                yield Fault(
                    (f"{table} {entry.id}", "id"), _("“{key}” is given twice", key=entry.id)
                )
    for region in content.region:
        yield from _region_faults(region)
    for table, wares in (("ware", content.ware), ("find", content.find)):
        for ware in wares:
            yield from _lasting_faults(
                content, printed, ware.grants, (f"{table} {ware.id}", "grants")
            )
    for event in content.event:
        for option in event.option:
            place = (f"event {event.id}", f"option {option.id}")
            yield from _option_faults(option, place)
            for name, outcome in (("result", option.result), ("failure", option.failure)):
                if outcome:
                    yield from _outcome_faults(outcome, (*place, name))
                    blessing = (*place, name, "blessing")
                    yield from _lasting_faults(content, printed, outcome.blessing, blessing)
