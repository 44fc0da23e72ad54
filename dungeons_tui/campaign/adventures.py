"""Finds and reads adventure files: those that come with a game, and a GM's own."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from attrs import fields_dict, frozen

from dungeons_tui.content import images
from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.counts import check_counts
from dungeons_tui.content.faults import InvalidFileError, problems_of
from dungeons_tui.content.files import (
    DATA,
    MAX_BYTES,
    exists,
    file_stamp,
    peek,
    read_authored_toml,
    read_toml,
)
from dungeons_tui.content.toml_writer import readable_toml
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.grammar import unknown
from dungeons_tui.engine.text import Localized, Text, _, fold, join
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file, unwritable

FORMAT = 1

_QUICK_BYTES = 2**20
_HAS_LOCATIONS = re.compile(rb"^ *(\[\[ *location *\]\]|location *= *\[)", re.MULTILINE)
_ILLUSTRATED = ("location", "handout")  # the lists whose entries may have an `image`


def own_folder() -> Path:
    return paths.data_folder() / "adventures"


def bundled(game: AnyGame) -> list[Path]:
    """List the adventures that come with a game, the default one first."""
    found = (DATA / game.info.folder / "adventures").glob(f"*{paths.SUFFIX}")
    return sorted(found, key=lambda path: (path.stem != game.info.default_adventure, path))


def own_adventures() -> list[Path]:
    return sorted(own_folder().glob(f"*{paths.SUFFIX}"))


def locate(game: AnyGame, name: str) -> Path:
    """Find an adventure by a bundled one's id, the name of one's own, or a path."""
    known = {paths.title_of(path): path for path in (*own_adventures(), *bundled(game))}
    for title, path in known.items():
        if fold(title) == fold(name):
            return path
    if exists(Path(name)) or Path(name).suffix or Path(name).name != name:
        return Path(name)
    raise unknown(name, _("Adventure"), list(known))


@frozen
class Cover:
    """Holds what a list can say of an adventure without checking it, and without spoiling it."""

    name: Localized
    about: Localized = Localized()  # noqa: RUF009 (it is frozen)
    level: int = 1  # 0 if it is not known


def cover_of(path: Path) -> Cover:
    """Read an adventure's cover. A file that would take long to read is known by its name."""
    if (stamp := file_stamp(path)) and stamp[-1] > _QUICK_BYTES:
        return Cover(Localized(paths.title_of(path)), level=0)
    table = read_authored_toml(path)
    try:
        return PLAIN.read({key: table[key] for key in fields_dict(Cover) if key in table}, Cover)
    except InvalidError as error:
        raise InvalidFileError(str(path), problems_of(error)) from error


def may_be_one(path: Path) -> bool:
    """Tell an adventure from the packs and saves that share its folder, without parsing it."""
    return bool(_HAS_LOCATIONS.search(peek(path, _QUICK_BYTES)))


def read(game: AnyGame, path: Path) -> AnyGame:
    """Return the game with the adventure of this file.

    Its pictures are taken in, so a save has them.
    """
    return _checked(game, path, *_tidied(game, path))


def as_written(game: AnyGame, path: Path) -> dict[str, Any]:
    """Return a sound file's table, for editing: its pictures are still names of files."""
    table, problems = _tidied(game, path)
    _checked(game, path, table, problems)
    return table


def _tidied(game: AnyGame, path: Path) -> tuple[dict[str, Any], list[Text]]:
    if path.is_relative_to(DATA):  # the game's own are clean
        return read_toml(path), []
    table = read_authored_toml(path)
    if table.get("format") != FORMAT:  # it will be refused whole
        return table, []
    try:
        check_counts(table)
        return game.rules.tidy_adventure(table)
    except InvalidError as error:
        raise InvalidFileError(str(path), problems_of(error)) from error


def _checked(game: AnyGame, path: Path, table: Mapping[str, Any], problems: list[Text]) -> AnyGame:
    if table.get("format") == FORMAT:
        for part in filter(table.__contains__, _ILLUSTRATED):
            entries = [_with_image(part, one, path.parent, problems) for one in table[part]]
            table = {**table, part: entries}
    try:
        game = game.with_adventure(table)
    except InvalidError as error:
        problems += problems_of(error)
    if problems:
        raise InvalidFileError(str(path), problems)
    return game


def _with_image(
    part: str, entry: dict[str, Any], folder: Path, problems: list[Text]
) -> dict[str, Any]:
    if "image" not in entry:
        return entry
    try:
        return {**entry, "image": images.embedded(entry["image"], folder)}
    except InvalidError as error:
        problems.append(join((f"{part} {entry['id']}", error.text), ": "))
        return entry


def write_text(path: Path, text: str) -> None:
    """Write an adventure or a pack. One that could not be read again is refused."""
    if len(data := text.encode()) > MAX_BYTES:
        cause = _("it is larger than {limit} MiB", limit=MAX_BYTES >> 20)
        raise unwritable(path, cause)
    replace_file(path, data)


def write(path: Path, adventure: Mapping[str, Any]) -> None:
    write_text(path, readable_toml(adventure))


def game_for_setup(game: AnyGame, name: str) -> AnyGame:
    """Return the game with the adventure that a new campaign is to play, if it has any."""
    if game.info.default_adventure:
        ready = game.adventure and not name
        return game if ready else read(game, locate(game, name or game.info.default_adventure))
    return game.with_adventure({}) if name else game
