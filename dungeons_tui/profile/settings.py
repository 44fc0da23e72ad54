"""Holds a person's preferences. They are read at every start, so this module imports little."""

from __future__ import annotations

from pathlib import Path

import attrs
import tomli_w
from attrs import field, frozen

from dungeons_tui.content.files import FileError, damaged, exists, read_toml
from dungeons_tui.content.language import LANGUAGES, system_language
from dungeons_tui.engine.text import _, fold, join
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file, set_aside


@frozen
class Settings:
    language: str = "auto"
    theme: str = "dark"
    ascii: bool = False
    warn_of_death: bool = True
    hints: bool = True
    forecasts: bool = True
    pace: str = "normal"  # at which events are played out
    # A key for each id. They stay as they were written: the app judges them, and skips a bad one.
    keys: dict[str, str] = field(factory=dict, hash=False)

    @property
    def spoken(self) -> str:
        return system_language() if self.language == "auto" else self.language


CHOICES: dict[str, tuple[str | bool, ...]] = {
    "language": ("auto", *LANGUAGES),
    "theme": ("dark", "light"),
    "ascii": (False, True),
    "warn_of_death": (True, False),
    "hints": (True, False),
    "forecasts": (True, False),
    "pace": ("normal", "quick", "off"),
}


def _path() -> Path:
    return paths.config_folder() / "settings.toml"


def read_settings() -> Settings:
    path = _path()
    table = read_toml(path) if exists(path) else {}
    keys = table.pop("keys", {})
    if type(keys) is not dict:
        raise damaged(path, _("“keys” must be a table, under the line [keys]"))
    for name, value in keys.items():
        if type(value) is not str:
            raise damaged(path, _("the key for “{name}” must be in quotes", name=name))
    table = {key: fold(value) if type(value) is str else value for key, value in table.items()}
    for key, value in table.items():
        if key not in CHOICES:
            raise damaged(path, _("unknown key {keys}", keys=key))
        if value not in CHOICES[key] or type(value) is not type(CHOICES[key][0]):
            allowed = join(str(choice).lower() for choice in CHOICES[key])
            raise damaged(path, _("“{key}” must be one of: {options}", key=key, options=allowed))
    return Settings(**table, keys=keys)


def write_settings(settings: Settings) -> None:
    try:
        read_settings()
    except FileError:
        set_aside(_path(), "damaged")
    replace_file(_path(), tomli_w.dumps(attrs.asdict(settings)).encode())
