"""These functions change any record of an adventure or a pack, and whatever must follow from it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, cast

from attrs import evolve, fields_dict

from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.adventures import references
from dungeons_tui.games.dmd.authoring import edits, validation
from dungeons_tui.games.dmd.authoring.addresses import Address, part_at, with_part, without_part
from dungeons_tui.games.dmd.authoring.edits import MapObject
from dungeons_tui.games.dmd.gm.random_tables import typed_rows
from dungeons_tui.games.dmd.model.adventure import (
    Adventure,
    Handout,
    Location,
    Placed,
    Quest,
    RandomTable,
    Scene,
)
from dungeons_tui.games.dmd.model.compendium import Compendium, Effect, Entries, Item, Kind, Power

E = TypeVar("E", bound=Entries)


def _companions(record: object, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the other changes without which these would leave a record unsound."""
    match record, changes:
        case Scene(), {"on": on} if on != record.on:
            kinds = {references.class_named(one, "subject") for one in (record, Scene("", on))}
            keeps = len(kinds) == 1 and on not in ("call", "enter", "rest")
            return {"subject": record.subject if keeps else "", "area": ()}
        case Scene(), {"location": place} if place != record.location:
            return {"area": (), "open": ()}
        case Power(), {"shape": "cone" | "line"}:
            return {"aim": "cell", "radius": 0}
        case Power(shape="cone" | "line"), {"aim": _} | {"radius": _}:
            return {"shape": "burst"}
        case Power(), {"recharge": rounds} if rounds:
            return {"uses": 0}
        case Power(), {"uses": uses} if uses:
            return {"recharge": 0}
        case Power(), {"to_hit": int()} | {"half": True}:
            return {"attack": True}
    return {}


def changed(root: E, address: Address, changes: Mapping[str, Any]) -> E:
    """Changes the fields of one record. Whatever names it follows a new id."""
    record = part_at(root, address)
    if "id" in changes:
        return references.renamed(root, {(type(record), record.id): changes["id"]})
    if isinstance(root, Adventure) and isinstance(record, Location) and "name" in changes:
        return cast(E, edits.rename(root, record.id, changes["name"]))
    if isinstance(record, Location) and "entrance" in changes:
        return with_part(root, address, edits.set_entrance(record, changes["entrance"]))
    if isinstance(root, Adventure) and isinstance(record, MapObject):
        here = edits.alter(part_at(root, address[:2]), record, **changes)
        root, was = with_part(root, address[:2], here), getattr(record, "tag", "")
        untagged = was and changes.get("tag") and was not in validation.tags_of(root)
        return references.renamed(root, {(Placed, was): changes["tag"]}) if untagged else root
    return with_part(root, address, evolve(record, **{**_companions(record, changes), **changes}))


def users_of(root: Entries, address: Address) -> Iterator[object]:
    """Yields the other entries, scenes and locations that name the entry at this address."""
    entry = part_at(root, address)
    if len(address) != 2 or "id" not in fields_dict(type(entry)):
        return
    for field in fields_dict(type(root)):
        listed = getattr(root, field)
        for other in listed if isinstance(listed, tuple) else ():
            if other is not entry and (type(entry), entry.id) in references.named_by(other):
                yield other


def deleted(root: E, address: Address) -> E:
    """Deletes an entry and every mention of it. Its creatures leave the maps."""
    entry, rest = part_at(root, address), without_part(root, address)
    if isinstance(entry, Kind) and isinstance(rest, Adventure):
        for at, here in enumerate(rest.location):
            others = tuple(one for one in here.creature if one.kind != entry.id)
            rest = with_part(rest, ("location", at, "creature"), others)
    rest = references.renamed(rest, {(type(entry), entry.id): ""})
    return evolve(rest, recipe=tuple(one for one in rest.recipe if one.makes))


def unused_id(root: Entries, book: Compendium, field: str, name: Localized) -> str:
    """Makes an id for a list. The compendium's entries share their ids, and the story's do not."""
    own = field not in fields_dict(Compendium)
    return edits.new_id(name, {one.id for one in getattr(root, field)} if own else book.names)


def new_entry(book: Compendium, field: str, key: str, name: Localized, text: str = "") -> Any:
    """Makes an ordinary entry for a list, whose numbers are then to be changed."""
    makers = {
        "scene": lambda: Scene(key),
        "quest": lambda: Quest(key, name),
        "handout": lambda: Handout(key, name, Localized(text)),
        "table": lambda: RandomTable(key, name, typed_rows(text)),
        "creature": lambda: Kind(key, name, hp=8, defence=12, fist={"bludgeoning": 3}),
        "item": lambda: Item(key, name),
        "effect": lambda: Effect(key, name),
        "spell": lambda: Power(key, name, level=1, range=6),
        "ability": lambda: Power(key, name),
        "calling": lambda: evolve(
            first := book.calling[0], id=key, name=name, gist=name, about=name,
            level=(evolve(first.level[0], powers=(), traits=(), choice=()),),
        ),
    }  # fmt: skip
    return makers[field]()  # type: ignore[no-untyped-call]


def with_scene(adventure: Adventure, scene: Scene) -> tuple[Adventure, Address]:
    """Adds a scene, ahead of any that would always be played in its place."""
    scenes = adventure.scene
    at = next((n for n, one in enumerate(scenes) if shadows(one, scene)), len(scenes))
    return evolve(adventure, scene=(*scenes[:at], scene, *scenes[at:])), ("scene", at)


def shadows(earlier: Scene, later: Scene) -> bool:
    """Says whether a scene answers every event that a later one waits for."""
    return (
        earlier.on == later.on != "call"
        and earlier.repeats
        and not (earlier.needs or earlier.unless or earlier.area or later.area)
        and earlier.location in ("", later.location)
        and earlier.subject in ("", later.subject)
    )
