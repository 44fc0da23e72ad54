"""The hall of fame: finished campaigns, remembered even after their saves are deleted."""

from __future__ import annotations

from datetime import date
from pathlib import Path
from typing import Literal

import tomli_w
from attrs import frozen

from dungeons_tui.campaign import home
from dungeons_tui.campaign.disk import replace_file
from dungeons_tui.content.codec import Codec
from dungeons_tui.content.files import damaged, exists, read_toml
from dungeons_tui.content.language import translator
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.reports import Summary
from dungeons_tui.engine.text import Text, Words, join

_LOCK_WAIT = 2.0


@frozen
class Plaque:
    key: str
    campaign: str
    game: str
    ending: Literal["victory", "retired", "defeat"]
    score: int
    day: str
    progress: Words
    heroes: tuple[Words, ...]


@frozen
class _Hall:
    plaque: tuple[Plaque, ...] = ()


def _path() -> Path:
    return home.data_folder() / "hall-of-fame.toml"


def plaques() -> list[Plaque]:
    """The best score first."""
    try:
        hall = Codec().read(read_toml(_path()) if exists(_path()) else {}, _Hall)
    except InvalidError as error:
        raise damaged(_path(), error.text) from error
    return sorted(hall.plaque, key=lambda plaque: -plaque.score)


def _engraved(text: Text) -> Words:
    return Words(translator("en")(text), translator("ru")(text))


def enter(key: str, campaign: str, game: AnyGame, summary: Summary) -> None:
    assert summary.ending is not None
    heroes = tuple(
        _engraved(join((join((hero.name, hero.description)), "" if hero.hp else "†"), " "))
        for hero in summary.members
        if hero.hero
    )
    day, progress = date.today().isoformat(), _engraved(summary.progress)
    plaque = Plaque(key, campaign, game.id, summary.ending, summary.score, day, progress, heroes)
    _rewrite(key, [plaque])


def strike(key: str) -> None:
    """Take down the plaque of an ending that was undone."""
    _rewrite(key, [])


def _rewrite(key: str, new: list[Plaque]) -> None:
    from dungeons_tui.campaign.lock import take_lock  # slow to import

    lock = take_lock(_path(), _LOCK_WAIT)
    try:
        hall = _Hall((*(plaque for plaque in plaques() if plaque.key != key), *new))
        replace_file(_path(), tomli_w.dumps(Codec().write(hall)).encode())
    finally:
        lock.release()
