"""Adventure files: those that come with a game, and those that a GM has made."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dungeons_tui.campaign import home
from dungeons_tui.campaign.disk import replace_file
from dungeons_tui.content import images
from dungeons_tui.content.files import DATA, damaged, exists, read_toml
from dungeons_tui.content.writing import readable_toml
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.grammar import unknown
from dungeons_tui.engine.text import _, fold, join


def own_folder() -> Path:
    return home.data_folder() / "adventures"


def bundled(game: AnyGame) -> list[Path]:
    """The default one first."""
    found = (DATA / game.id / "adventures").glob(f"*{home.SUFFIX}")
    return sorted(found, key=lambda path: (path.stem != game.first_adventure, path))


def own() -> list[Path]:
    return sorted(own_folder().glob(f"*{home.SUFFIX}"))


def locate(game: AnyGame, name: str) -> Path:
    """A bundled adventure's id, the name of one's own, or a path."""
    known = {home.title_of(path): path for path in (*own(), *bundled(game))}
    for title, path in known.items():
        if fold(title) == fold(name):
            return path
    if exists(Path(name)) or Path(name).suffix or Path(name).name != name:
        return Path(name)
    raise unknown(name, _("Adventure"), list(known))


def read(game: AnyGame, path: Path) -> AnyGame:
    """The game with the adventure of this file. Its pictures are taken in, so a save has them."""
    return _checked(game, path, read_toml(path))


def as_written(game: AnyGame, path: Path) -> dict[str, Any]:
    """A sound file's table, for editing: its pictures are still names of files."""
    table = read_toml(path)
    _checked(game, path, table)
    return table


def _checked(game: AnyGame, path: Path, table: Mapping[str, Any]) -> AnyGame:
    try:
        if isinstance(locations := table.get("location"), list):
            table = {**table, "location": [_pictured(one, path.parent) for one in locations]}
        return game.with_adventure(table)
    except InvalidError as error:
        raise damaged(path, error.text) from error


def _pictured(location: Any, folder: Path) -> Any:
    if not (isinstance(location, dict) and isinstance(location.get("image"), str)):
        return location
    try:
        return {**location, "image": images.embedded(location["image"], folder)}
    except InvalidError as error:
        place = f"location {location.get('id', '?')}"
        raise InvalidError(join((place, error.text), ": ")) from error


def write(path: Path, adventure: Mapping[str, Any]) -> None:
    replace_file(path, readable_toml(adventure).encode())


def prepared(game: AnyGame, name: str) -> AnyGame:
    """The game as a new campaign needs it."""
    if game.first_adventure:
        ready = game.adventure and not name
        return game if ready else read(game, locate(game, name or game.first_adventure))
    return game.with_adventure({}) if name else game
