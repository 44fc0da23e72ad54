"""These limits say what a pack may put into DmD's compendium."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import product
from typing import Any, TypeVar

from attrs import evolve

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.faults import Fault, unknown_id
from dungeons_tui.content.files import read_data
from dungeons_tui.content.limits import (
    Faults,
    Limit,
    Limits,
    limit_faults,
    list_limit,
    name_faults,
    numbers,
    optional_id,
    pictures,
    shared_id_faults,
    span,
)
from dungeons_tui.content.overlay import Overlay
from dungeons_tui.content.packs import Pack, PackSchema, whole_entries
from dungeons_tui.content.records import Named, ReadyParty
from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.dmd.authoring.power_checks import MOST_ATTACKS, misfits
from dungeons_tui.games.dmd.model.adventure import (
    MOST_SIGHT,
    Adventure,
    Handout,
    Location,
    Structure,
)
from dungeons_tui.games.dmd.model.compendium import (
    PLAIN_ATTACK,
    Calling,
    Compendium,
    Effect,
    Item,
    Kind,
    Level,
    Numbers,
    Power,
    Recipe,
    Stage,
)
from dungeons_tui.games.dmd.model.enums import MAX_STAT, STATS
from dungeons_tui.games.dmd.rules import characters

N = TypeVar("N", bound=Named)

_LARGE = numbers(0, 9999)
_SHIFT = numbers(-99, 99)
_PACE = numbers(-20, 20)
_REACH = numbers(0, MOST_SIGHT)
_SCORES = span(1, MAX_STAT)


def limits(book: Compendium) -> Limits:
    effects, powers, items = Limit(book.effects), Limit(book.powers), Limit(book.items)
    picture = optional_id(pictures())
    return {
        Compendium: {"calling": list_limit(1, 100)},
        Numbers: {
            "bonus": numbers(-20, 20, span(MAX_STAT, MAX_STAT)),
            "lowest_score": Limit(_SCORES),
            "score_costs": list_limit(1, MAX_STAT),
            "most_heroes": numbers(1, 6),
            "notice": _REACH,
        },
        ReadyParty: {"heroes": list_limit(1, 6)},
        Effect: {
            **dict.fromkeys(("attack", "checks", "damage", "defence"), _SHIFT),
            "speed": _PACE,
        },
        Power: {
            "range": _REACH,
            "radius": _REACH,
            "effect": optional_id(book.effects),
            "damage": _LARGE,
            "to_hit": _SHIFT,
            "recharge": numbers(0, 99),
            "routine": Limit({*book.powers, PLAIN_ATTACK}, span(0, MOST_ATTACKS)),
        },
        Item: {
            "price": _LARGE,
            "damage": _LARGE,
            "range": numbers(1, MOST_SIGHT),
            "attack": _SHIFT,
            "defence": _SHIFT,
            "speed": _PACE,
            "trait": optional_id(book.effects),
            "power": optional_id(book.powers),
        },
        Recipe: {"makes": items, "needs": Limit(book.items, span(1, 20)), "count": numbers(1, 99)},
        Calling: {
            "stats": Limit(_SCORES, keys=STATS),
            "kit": items,
            "level": list_limit(1, 20),
            "coins": _LARGE,
            "picture": picture,
        },
        Level: {
            "speed": numbers(0, 20),
            "attack": _SHIFT,
            "stats": numbers(0, MAX_STAT),
            "powers": powers,
            "traits": effects,
            "choice": Limit({*book.powers, *book.effects}, span(0, 12)),
        },
        Kind: {
            **dict.fromkeys(("defence", "mana", "fist", "coins"), _LARGE),
            "hp": numbers(1, 9999),
            "speed": numbers(0, 99),
            "stats": Limit(_SCORES),
            "attack": _SHIFT,
            "powers": powers,
            "traits": effects,
            "kit": items,
            "picture": picture,
            "feature": list_limit(0, 100),
            "stage": list_limit(0, 10),
            "flees_at": numbers(0, 100),
        },
        Stage: {"at": numbers(1, 99), "trait": effects, "powers": powers},
    }


def _faults(book: Compendium, printed: Compendium) -> Faults:
    yield from limit_faults(book, limits(book))
    yield from shared_id_faults(("spell", book.spell), ("ability", book.ability))
    for table, powers in (("spell", book.spell), ("ability", book.ability)):
        for power in (one for one in powers if one != printed.powers.get(one.id)):
            place = f"{table} {power.id}"
            yield from (Fault((place, name), cause) for name, cause in misfits(book, power))
    yield from name_faults("hero_names", book.hero_names)
    if book.numbers.lowest_score + len(book.numbers.score_costs) - 1 > MAX_STAT:
        yield Fault(("numbers", "score_costs"), _("it goes past a score of {most}", most=MAX_STAT))
    for calling in book.calling:
        place = f"calling {calling.id}"
        for field in ("hp", "speed") if calling.level else ():
            if not getattr(calling.level[0], field):
                yield Fault((place, "level 1", field), _("it must be at least 1"))
        scores = [str(score) for score in calling.stats.values()]
        whole = len(scores) == len(STATS) and book.numbers.score_costs
        if whole and (refusal := characters.scores_refusal(book, scores)):
            yield Fault((place, "stats"), refusal)


def _without_replaced(book: Compendium, printed: Compendium, pack: Pack) -> Compendium:
    """Drops the later additions to the game whose ids this pack gives to whole entries.

    The pack may be older than they are, and must go on meaning what it meant.
    """
    first = set(read_data("dmd/first-ids.toml")["ids"])

    def kept(entries: tuple[N, ...], own: Mapping[str, N], *tables: str) -> tuple[N, ...]:
        record = Kind if "creature" in tables else Named
        replaced = {id for table in tables for id in whole_entries(pack, table, record)} - first
        return tuple(one for one in entries if one.id not in replaced or one != own.get(one.id))

    return evolve(
        book,
        effect=kept(book.effect, printed.effects, "effect"),
        spell=kept(book.spell, printed.powers, "spell", "ability"),
        ability=kept(book.ability, printed.powers, "spell", "ability"),
        creature=kept(book.creature, printed.kinds, "creature"),
    )


def tidied(table: Mapping[str, Any]) -> tuple[dict[str, Any], list[Fault]]:
    """Returns an adventure's table with clean ids and a sound shape, and what was wrong with it."""
    drawn = product((Location, Handout), ("map", "picture", "colours", "image"))
    overlay = Overlay(verbatim={*drawn, (Structure, "sign")})
    tidy = overlay.record(Adventure, None, table)
    named = {(f"location {one['id']}", "name"): one for one in tidy.get("location", ())}
    for place, record in ({("name",): tidy} | named).items():
        name = PLAIN.read(record["name"], Localized).spellings("en")
        if not name.strip() and place not in overlay.blanked:
            overlay.faults.append(Fault(place, _("it is empty")))
    for kind in tidy.get("creature", ()):
        if (picture := kind.get("picture")) and picture not in pictures():
            place = (f"creature {kind['id']}", "picture")
            overlay.faults.append(Fault(place, unknown_id(picture, pictures())))
    return tidy, overlay.faults


PACK_SCHEMA = PackSchema(
    Compendium,
    _faults,
    without_replaced=_without_replaced,
    content_of=lambda game: game.content.book,
    whole=("damage", "fist", "harm", "affinities"),
)
