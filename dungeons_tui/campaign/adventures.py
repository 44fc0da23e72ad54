"""Adventure files: those that come with a game, and those that a GM has made."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli_w

from dungeons_tui.campaign import home
from dungeons_tui.campaign.disk import replace_file
from dungeons_tui.content import images
from dungeons_tui.content.files import DATA, damaged, exists, read_toml
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.grammar import unknown
from dungeons_tui.engine.text import _, fold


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
    table = read_toml(path)
    try:
        locations = table.get("location")
        for location in locations if isinstance(locations, list) else ():
            if isinstance(location, dict) and isinstance(image := location.get("image"), str):
                location["image"] = images.embedded(image, path.parent)
        return game.with_adventure(table)
    except InvalidError as error:
        raise damaged(path, error.text) from error


def write(path: Path, adventure: Mapping[str, Any]) -> None:
    replace_file(path, tomli_w.dumps(adventure, indent=2, multiline_strings=True).encode())


def prepared(game: AnyGame, name: str) -> AnyGame:
    """The game as a new campaign needs it."""
    if game.first_adventure:
        ready = game.adventure and not name
        return game if ready else read(game, locate(game, name or game.first_adventure))
    return game.with_adventure({}) if name else game
