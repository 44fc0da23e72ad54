"""Finds and reads pack files: the examples, and one's own."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from dungeons_tui.content.faults import InvalidFileError, problems_of
from dungeons_tui.content.files import DATA, exists, peek, read_authored_toml
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.grammar import unknown
from dungeons_tui.engine.text import Text, _, fold, join
from dungeons_tui.games.homebrew import with_pack, wrong_game_refusal
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import packs_text

MOST_BYTES = 8 * 2**20  # of a campaign's packs together: half of what a save may have
_HEADER_BYTES = 2**16


def own_folder() -> Path:
    return paths.data_folder() / "packs"


def own_packs() -> list[Path]:
    return sorted(own_folder().glob(f"*{paths.SUFFIX}"))


def may_be_for(game: AnyGame, path: Path) -> bool:
    """Tell a pack for this game from the other files in its folder, without parsing it."""
    start = peek(path, _HEADER_BYTES).replace(b"\0", b"")  # UTF-16 spells keys so
    named = re.search(rb"(?im)^\W*game *= *[\"'] *(\w+)", start)
    is_save = re.search(rb"(?m)^seed *=", start)
    return bool(named and named[1].decode().lower() == game.id and not is_save)


def examples(game: AnyGame) -> list[Path]:
    return sorted((DATA / "examples" / game.id).glob(f"*{paths.SUFFIX}"))


def locate(game: AnyGame, name: str) -> Path:
    """Find a pack by a path, the name of one's own, or an example's."""
    if not name or not exists(Path(name)) or Path(name).is_dir():
        known = {paths.title_of(path): path for path in (*examples(game), *own_packs())}
        for title, path in known.items():
            if fold(title) == fold(name):
                return path
        if not Path(name).suffix and Path(name).name == name:
            raise unknown(name, _("Packs"), list(known))
    return Path(name)


def override_notice(game: AnyGame) -> list[Text]:
    """Return a notice, if the adventure's entries have pushed others out of play."""
    if not game.replaced:
        return []
    told = _(
        "The adventure has its own entries for these ids, and they replace any pack's: {ids}.",
        ids=join(game.replaced),
    )
    return [told]


def read(game: AnyGame, path: Path) -> AnyGame:
    return with_pack_file(game, path, read_authored_toml(path))


def with_pack_file(game: AnyGame, path: Path, pack: Mapping[str, Any]) -> AnyGame:
    """Return the game with the table that was read from this file."""
    if pack in game.packs:
        raise InvalidError(_("The pack {path} is in use already.", path=str(path)))
    if "game" not in pack and "location" in pack:
        raise InvalidError(_("{path} is an adventure, not a pack.", path=str(path)))
    if "state" in pack and "seed" in pack:
        raise InvalidError(_("{path} is a saved campaign, not a pack.", path=str(path)))
    if cause := wrong_game_refusal(game, pack):  # it may well be sound
        raise InvalidError(_("Cannot use {path}: {cause}.", path=str(path), cause=cause))
    try:
        packed = with_pack(game, pack)
    except InvalidError as error:
        raise InvalidFileError(str(path), problems_of(error)) from error
    if len(packs_text(packed.packs).encode()) > MOST_BYTES:
        raise InvalidError(
            _("A campaign's packs may take {limit} MiB in all.", limit=MOST_BYTES >> 20)
        )
    return packed


def read_all(game: AnyGame, names: Iterable[str]) -> AnyGame:
    for name in names:
        game = read(game, locate(game, name))
    return game


def read_new(game: AnyGame, names: Iterable[str]) -> AnyGame:
    """Return the game with these packs, but for those that it has already."""
    for path in (locate(game, name) for name in names):
        if (pack := read_authored_toml(path)) not in game.packs:
            game = with_pack_file(game, path, pack)
    return game
