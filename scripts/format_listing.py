"""Lists the save format as lines, each a promise that later releases must keep.

A line names a place in the files and not a class, so renaming a class that has no `kind` changes
nothing. Adding a field with a default, a value or a record only adds lines.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from inspect import get_annotations
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

import attrs

from dungeons_tui.campaign.hall_of_fame import FameEntry
from dungeons_tui.content.packs import PackSchema
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.records import Event, Record
from dungeons_tui.engine.state import State
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.adventures.revisions import Origin
from dungeons_tui.games.dmd.adventures.switching import LeftBehind
from dungeons_tui.games.dmd.model.adventure import Adventure
from dungeons_tui.games.homebrew import schema_of
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.hosting.chat import ChatLog
from dungeons_tui.hosting.invites import GuestList
from dungeons_tui.profile.settings import Settings
from dungeons_tui.storage.journal import Entry
from dungeons_tui.storage.save import Header

Field: TypeAlias = tuple[type, str]  # the class that declares it, and its name
Line: TypeAlias = tuple[str, Field | None]


def pack_type(game: AnyGame) -> type:
    schema = schema_of(game)
    assert isinstance(schema, PackSchema)
    return schema.content


def _roots() -> Iterator[tuple[str, Any]]:
    yield from (("save", Header), ("journal", Entry), ("state", State))
    yield from (("adventure", Adventure), ("revision", Origin), ("left adventure", LeftBehind))
    yield from (("settings", Settings), ("invites", GuestList), ("talk", ChatLog))
    yield "hall of fame", FameEntry
    for game in map(load_game, GAMES):
        yield f"{game.id} world", game.rules.world_type
        yield f"{game.id} pack", pack_type(game)
        stored = (cls for cls in game.rules.records if "__attrs_attrs__" in vars(cls))
        yield from ((f"{game.id} {cls.kind}", cls) for cls in stored)


@cache
def lines() -> dict[str, Field | None]:
    """Map each line to the field that it describes, if it describes one."""
    return dict(line for place, cls in _roots() for line in _table(place, cls, ()))


def listing() -> set[str]:
    return set(lines())


@cache
def declared(cls: type, name: str) -> Field:
    return next(one for one in cls.__mro__ if name in get_annotations(one)), name


def _table(place: str, cls: Any, within: tuple[type, ...]) -> Iterator[Line]:
    hints, fields = get_type_hints(cls), attrs.fields(cls)
    required = sorted(field.name for field in fields if field.default is attrs.NOTHING)
    yield f"{place} needs {', '.join(required) or 'nothing'}", None
    for field in fields:
        at, default = f"{place}.{field.name}", field.default
        if field.name == "audience" and cls is not Event:  # said once for all events
            continue
        below: list[Line] = []
        shape = _shape(at, hints[field.name], (*within, cls), below)
        yield f"{at}: {shape}{_default(default)}", declared(cls, field.name)
        yield from below


def _shape(place: str, hint: Any, within: tuple[type, ...], below: list[Line]) -> str:
    """Describe a type, and add lines about the records that it holds to `below`."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        below += [(f"{place} may be {value!r}", None) for value in parts]
        return "a choice"
    if origin is not None:
        kept = (part for part in parts if part not in (..., NoneType))
        shapes = ", ".join(_shape(place, part, within, below) for part in kept)
        if origin in (Union, UnionType):
            return shapes
        return f"{{{shapes}}}" if origin is dict else f"[{shapes}]"
    if isinstance(hint, type) and issubclass(hint, Record):
        return f"a {hint.kind}"
    if attrs.has(hint) and hint is not Localized:
        below += () if hint in within else _table(place, hint, within)
        return "a table"
    return "Words" if hint is Localized else str(hint.__name__)  # as the stored listing names it


def _default(default: Any) -> str:
    if isinstance(default, attrs.Factory):  # type: ignore[arg-type]
        made, again = default.factory(), default.factory()
        return f" = {_value(made) if made == again else 'a random one'}"
    return "" if default is attrs.NOTHING else f" = {_value(default)}"


def _value(default: Any) -> str:
    if attrs.has(type(default)):
        parts = {field.name: getattr(default, field.name) for field in attrs.fields(type(default))}
        usual = {field.name: field.default for field in attrs.fields(type(default))}
        unusual = (f"{key} = {_value(v)}" for key, v in parts.items() if v != usual[key])
        return f"{{{', '.join(unusual)}}}"
    if isinstance(default, tuple | list) and not isinstance(default, Localized):
        return f"[{', '.join(map(_value, default))}]"
    return repr(default)
