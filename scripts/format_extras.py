"""Samples of what a stored campaign seldom holds: packs, steps, and the files beside it."""

from __future__ import annotations

import shutil
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

import attrs
import tomli_w

from dungeons_tui.campaign.hall_of_fame import FameEntry
from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.packs import FORMAT, PackSchema
from dungeons_tui.content.records import Named
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.homebrew import schema_of
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.hosting.chat import ChatLog, ChatMessage
from dungeons_tui.hosting.invites import GuestList, Invite, person_in
from dungeons_tui.profile.settings import Settings
from scripts.format_coverage import given, unstored
from scripts.format_listing import Field, declared

_FOLDERS = ("home", "packs", "steps")
_ANN = person_in("Ann", "0123456789ab")
_DAILY = FameEntry(
    key="0123456789abcdef-01234567",
    campaign="daily",
    game="delve",
    ending="victory",
    score=90,
    day="2026-01-02",
    progress=Localized("The relic is home", "Реликвия дома"),
    heroes=(Localized("Brog, Warrior", "Brog, Воин"),),
    classes=(Named("warrior", Localized("Warrior", "Воин")),),
    feats=(Named("alone", Localized("Alone", "В одиночку")),),
    depth=2,
    marks="🟩🟨",
    daily="2026-01-01",
    attempt=2,
)
_INVITE = Invite(
    "player", "a" * 32, (1,), holder="0123456789ab", reissued=True, taken_over=((1, 4),)
)
HOME: dict[str, Any] = {
    "settings.toml": Settings(pace="quick"),
    "hall-of-fame.toml": {"plaque": [_DAILY]},
    "invites.toml": GuestList({"Ann": _INVITE}, web_port=8443),
    "talk.toml": ChatLog((ChatMessage("chat", 4, Localized("Ann"), Localized("Hi"), author=_ANN),)),
}


def _needed(data: Any, hint: Any, wanted: set[Field]) -> Any:
    """Keep those entries of a list that give a wanted field a value, and strike off the fields."""
    if not isinstance(data, list) or not attrs.has(part := get_args(hint)[0]):
        return data
    kept = []
    for entry in data:
        if found := wanted.intersection(given(entry, part)):
            kept.append(entry)
            wanted -= found
    return kept or data[:1]


def _pack(game: AnyGame, wanted: set[Field]) -> dict[str, Any]:
    """Make a pack that restates as few of the game's own entries as use the wanted fields."""
    schema = schema_of(game)
    assert isinstance(schema, PackSchema)
    hints, tables = get_type_hints(schema.content), {}
    for name, data in PLAIN.write(schema.content_of(game)).items():
        if wanted.intersection(given({name: data}, schema.content)):
            keyed = isinstance(data, list) and isinstance(data[0], dict) and "id" in data[0]
            tables[name] = _needed(data, hints[name], wanted) if keyed else data
    return tables and {"format": FORMAT, "game": game.id, "name": "Restated"} | tables


def _made_up(hint: Any, default: object = None) -> Any:
    """Make plain data of a type, other than the default."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return next(one for one in parts if one != default)
    if origin is tuple:
        return [_made_up(part) for part in parts if part is not ...]
    if origin is dict:
        return {_made_up(parts[0]): _made_up(parts[1])}
    if origin is not None:  # one of several types
        return _made_up(parts[0], default)
    if hint is not Localized and attrs.has(hint):
        hints = get_type_hints(hint)
        return {one.name: _made_up(hints[one.name], one.default) for one in attrs.fields(hint)}
    return {bool: default is not True, int: 7 + (default == 7)}.get(hint, "text")


def _steps(game: AnyGame, wanted: Collection[Field]) -> Iterator[dict[str, Any]]:
    """Make up steps from their types, since a save holds one only while a question is open."""
    records: list[Any] = sorted(game.rules.records, key=lambda cls: cls.__name__)
    for cls in records:
        is_step = issubclass(cls, Step) and "__attrs_attrs__" in vars(cls)
        if is_step and any(declared(cls, one.name) in wanted for one in attrs.fields(cls)):
            yield {"kind": cls.kind, **_made_up(cls)}


def _write(path: Path, table: dict[str, Any]) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(tomli_w.dumps(table, multiline_strings=True), "utf-8")
    print(f"{path.parent.name}/{path.name}", flush=True)


def _unused_path(folder: Path, game: AnyGame) -> Path:
    return folder / f"{game.id}-{1 + len([*folder.glob(f'{game.id}-*')])}.toml"


def store(folder: Path) -> None:
    for name, record in HOME.items():
        if not (folder / "home" / name).exists():
            _write(folder / "home" / name, PLAIN.write(record))
    wanted = set(unstored())
    for game in map(load_game, GAMES):
        if pack := _pack(game, wanted):
            _write(_unused_path(folder / "packs", game), pack)
        if steps := [*_steps(game, wanted)]:
            _write(_unused_path(folder / "steps", game), {"game": game.id, "step": steps})


def remove(folder: Path) -> None:
    for name in _FOLDERS:
        shutil.rmtree(folder / name, ignore_errors=True)
