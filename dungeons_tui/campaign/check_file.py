"""Finds every problem in a pack, an adventure or a save, and tells them apart by key."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias

from attrs import fields_dict, frozen

from dungeons_tui.campaign import adventures, packs
from dungeons_tui.content.faults import InvalidFileError, suggestion
from dungeons_tui.content.files import MAX_BYTES, read_authored_toml
from dungeons_tui.content.overlay import clean_id
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.storage.save import MAX_SAVE_BYTES, read_save

Kind: TypeAlias = Literal["pack", "adventure", "save"]


@frozen
class CheckResult:
    kind: Kind
    game: str
    problems: tuple[Text, ...]
    notices: tuple[Text, ...] = ()  # no faults, but perhaps not what was meant


def _kind(path: Path, table: Mapping[str, Any]) -> Kind:
    keys = {clean_id(key) for key in table}
    if keys & {"state", "seed", "end"}:
        return "save"
    if keys & {"location", "locations", "scene"}:
        return "adventure"
    if not keys & {"format", "game", "name"} and not any(_shared(key, table) for key in GAMES):
        raise InvalidError(_("{path} is not a pack, an adventure or a save.", path=str(path)))
    return "pack"


def _shared(game: str, table: Mapping[str, Any]) -> int:
    """Tell how many of the table's keys a pack for this game could have."""
    schema = load_game(game).rules.pack_schema
    return len(fields_dict(schema().content).keys() & table.keys()) if schema else 0


def _game(table: Mapping[str, Any]) -> str:
    """Tell which game a file is for.

    If it does not say, the likeliest is taken, so that its other problems are found too.
    """
    named = clean_id(str(table.get("game", "")))
    if named in GAMES:
        return named
    return max(GAMES, key=lambda game: (bool(suggestion(named, [game])), _shared(game, table)))


def check(path: Path, earlier: Sequence[str] = ()) -> CheckResult:
    """Find every problem of a file.

    `earlier` are the packs that it builds on. A file that is not TOML is an error.
    """
    table = read_authored_toml(path, MAX_SAVE_BYTES)
    kind = _kind(path, table)
    with_adventures = (one.id for one in GAMES.values() if one.default_adventure)
    game = next(with_adventures) if kind == "adventure" else _game(table)
    if kind != "save" and path.stat().st_size > MAX_BYTES:
        read_authored_toml(path)  # which refuses it, as playing it would
    if kind == "save" and earlier:
        raise InvalidError(_("A save holds its own packs, so it needs no --pack."))
    base = packs.read_all(load_game(game), earlier)
    try:
        if kind == "save":
            read_save(path)
        elif kind == "adventure":
            notices = packs.override_notice(adventures.read(base, path))
            return CheckResult(kind, game, (), tuple(notices))
        else:
            packs.with_pack_file(base, path, table)
    except InvalidFileError as error:
        return CheckResult(kind, game, error.problems)
    return CheckResult(kind, game, ())
