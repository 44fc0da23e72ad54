"""The hall of fame: finished campaigns, remembered even after their saves are deleted."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

import tomli_w
from attrs import evolve, frozen

from dungeons_tui.content.codec import Codec
from dungeons_tui.content.files import damaged, exists, read_toml
from dungeons_tui.content.language import translator
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.reports import Summary
from dungeons_tui.engine.text import Localized, Text, join
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file

_LOCK_WAIT = 2.0


@frozen
class FameEntry:
    key: str
    campaign: str
    game: str
    ending: Literal["victory", "retired", "defeat"]
    score: int
    day: str
    progress: Localized
    heroes: tuple[Localized, ...]


@frozen
class _HallOfFame:
    plaque: tuple[FameEntry, ...] = ()


def _path() -> Path:
    return paths.data_folder() / "hall-of-fame.toml"


def read_entries() -> list[FameEntry]:
    """Read the hall of fame, the best score first."""
    try:
        hall = Codec().read(read_toml(_path()) if exists(_path()) else {}, _HallOfFame)
    except InvalidError as error:
        raise damaged(_path(), error.text) from error
    return sorted(hall.plaque, key=lambda entry: -entry.score)


def _in_each_language(text: Text) -> Localized:
    return Localized(translator("en")(text), translator("ru")(text))


def add_entry(key: str, campaign: str, game: AnyGame, summary: Summary) -> None:
    assert summary.ending is not None
    heroes = tuple(
        _in_each_language(join((join((hero.name, hero.description)), "" if hero.hp else "†"), " "))
        for hero in summary.members
        if hero.hero
    )
    day, progress = date.today().isoformat(), _in_each_language(summary.progress)
    entry = FameEntry(key, campaign, game.id, summary.ending, summary.score, day, progress, heroes)
    _rewrite(lambda rows: [*(row for row in rows if row.key != key), entry])


class Owner(NamedTuple):
    """What tells the row of a campaign's ending from those of its copies."""

    key: str
    key_in_format_1: str  # copies shared it, so the title must match too
    title: str

    def owns(self, row: FameEntry) -> bool:
        return row.key == self.key or (row.key, row.campaign) == (self.key_in_format_1, self.title)


def remove_entry(owner: Owner) -> None:
    """Remove the row of an ending that was undone."""
    _rewrite(lambda rows: [row for row in rows if not owner.owns(row)])


def retitle(owner: Owner, title: str) -> None:
    """Let a campaign's row follow it to its present name."""

    def retitled(rows: list[FameEntry]) -> list[FameEntry]:
        return [evolve(r, key=owner.key, campaign=title) if owner.owns(r) else r for r in rows]

    if retitled(rows := read_entries()) != rows:
        _rewrite(retitled)


def _rewrite(change: Callable[[list[FameEntry]], list[FameEntry]]) -> None:
    from dungeons_tui.storage.lock import take_lock  # slow to import

    lock = take_lock(_path(), _LOCK_WAIT)
    try:
        hall = _HallOfFame(tuple(change(read_entries())))
        replace_file(_path(), tomli_w.dumps(Codec().write(hall)).encode())
    finally:
        lock.release()
