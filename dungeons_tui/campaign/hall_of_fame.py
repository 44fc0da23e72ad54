"""Keeps the hall of fame, which remembers finished campaigns even after their saves are gone."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

import tomli_w
from attrs import evolve, frozen

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.files import exists
from dungeons_tui.content.language import Genders, translator
from dungeons_tui.content.loader import read_record
from dungeons_tui.content.records import Named
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.grammar import AnyView
from dungeons_tui.engine.records import End
from dungeons_tui.engine.text import Localized, Text, join
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file

_LOCK_WAIT = 2.0


@frozen
class FameEntry:
    key: str
    campaign: str
    game: str
    ending: End
    score: int
    day: str
    progress: Localized
    heroes: tuple[Localized, ...]
    classes: tuple[Named, ...] = ()
    feats: tuple[Named, ...] = ()
    depth: int = 0
    marks: str = ""
    daily: str = ""  # the date, if it was a daily game
    attempt: int = 1  # at that day's game


@frozen
class _HallOfFame:
    plaque: tuple[FameEntry, ...] = ()


def _path() -> Path:
    return paths.data_folder() / "hall-of-fame.toml"


def read_entries() -> list[FameEntry]:
    """Read the hall of fame, the best score first."""
    return sorted(read_in_order(), key=lambda entry: -entry.score)


def read_in_order() -> list[FameEntry]:
    """Read the hall of fame, the campaign that ended last at its end."""
    return list(read_record(_path(), _HallOfFame).plaque)


def _in_each_language(text: Text, genders: Genders = dict) -> Localized:
    return Localized(translator("en")(text), translator("ru").knowing(genders)(text))


def _named(game: AnyGame, kind: str, ids: tuple[str, ...]) -> tuple[Named, ...]:
    """Keep names with the ids, since a pack that gave one may be gone when the hall is read."""
    articles = game.rulebook(kind) if ids else ()
    return tuple(Named(one.id, one.name) for one in articles if one.id in ids)


def add_entry(
    key: str, campaign: str, game: AnyGame, view: AnyView, daily: str = ""
) -> tuple[FameEntry, list[FameEntry]]:
    """Enter an ended campaign. Return its entry, and those that were there before it."""
    summary, standing = game.summary(view), game.rules.standing(view)
    assert summary.ending is not None
    genders = partial(game.party.genders, view.world)
    heroes = tuple(
        _in_each_language(join((hero.introduced(), "" if hero.hp else "†"), " "), genders)
        for hero in summary.members
        if hero.hero
    )
    day, progress = date.today().isoformat(), _in_each_language(summary.progress)
    others = [row for row in read_in_order() if row.key != key]
    entry = FameEntry(
        key,
        campaign,
        game.id,
        summary.ending,
        summary.score,
        day,
        progress,
        heroes,
        _named(game, "class", standing.classes),
        _named(game, "feat", standing.feats),
        standing.depth,
        standing.marks,
        daily,
        1 + sum((row.game, row.daily) == (game.id, daily) for row in others if daily),
    )
    _rewrite(lambda rows: [*(row for row in rows if row.key != key), entry])
    return entry, others


class Owner(NamedTuple):
    """Holds what tells the row of a campaign's ending from those of its copies."""

    key: str
    key_in_format_1: str  # copies shared it, so the title must match too
    title: str

    def owns(self, row: FameEntry) -> bool:
        return row.key == self.key or (row.key, row.campaign) == (self.key_in_format_1, self.title)


def remove_entry(owner: Owner) -> None:
    """Remove the row of an ending that was undone."""
    _rewrite(lambda rows: [row for row in rows if not owner.owns(row)])


def retitle(owner: Owner, campaign_key: str, title: str) -> None:
    """Let a campaign's rows follow it to its present name. It has one for each ending."""

    def retitled(rows: list[FameEntry]) -> list[FameEntry]:
        rows = [evolve(row, key=owner.key) if owner.owns(row) else row for row in rows]
        own = f"{campaign_key}-"
        return [evolve(row, campaign=title) if row.key.startswith(own) else row for row in rows]

    if exists(_path()) and retitled(rows := read_entries()) != rows:
        _rewrite(retitled)


def _rewrite(change: Callable[[list[FameEntry]], list[FameEntry]]) -> None:
    from dungeons_tui.storage.lock import locked  # slow to import

    with locked(_path(), _LOCK_WAIT):
        hall = _HallOfFame(tuple(change(read_in_order())))
        replace_file(_path(), tomli_w.dumps(PLAIN.write(hall)).encode())
