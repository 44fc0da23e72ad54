"""Prepares another adventure, or a changed version of one, for a campaign that is under way.

Nothing here changes the campaign, so it can run in a thread. `Campaign.adopt` takes the result.
"""

from __future__ import annotations

import secrets
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from attrs import frozen

from dungeons_tui.campaign import adventures
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.offers import STALE
from dungeons_tui.engine.optional_parts import Adventures
from dungeons_tui.engine.text import _

UNCHANGED = _("The campaign has this version of the adventure already.")

_SEEDS = 2**32


@frozen
class Prepared:
    """Represents a revision that waits to be brought into play."""

    game: AnyGame  # the campaign's, with the revision as its last, and perhaps with more packs
    merges: bool  # it is a changed version, and not a new adventure

    @property
    def number(self) -> int:
        return len(self.game.revisions)


# It is given the game and the world, like the functions below.
Prepare: TypeAlias = Callable[[AnyGame, Any], Prepared | None]


def part_of(game: AnyGame) -> Adventures:
    """Tell how the game takes in adventures. One that has none is an error."""
    if game.rules.adventures is None:
        raise InvalidError(_("{game} has no adventures.", game=game.name))
    return game.rules.adventures()


def from_table(
    game: AnyGame, world: Any, table: Mapping[str, Any], *, into: str = "", again: bool = False
) -> Prepared | None:
    """Prepare an adventure that was read from a file. None means that nothing would change.

    It is a version of the adventure with the same name, or of the one that `into` names. With
    `again` it is a new adventure all the same.
    """
    part = part_of(game)
    namesake = None if again else part.namesake(game, world, table)
    changes = part.find(game, world, into) if into else namesake
    text = part.revision(game, world, table, changes=changes, at_the_table=False)
    return None if text is None else _prepared(game, text, merges=changes is not None)


def from_name(
    game: AnyGame, world: Any, name: str, *, into: str = "", again: bool = False
) -> Prepared | None:
    """Prepare a bundled adventure, one's own, or a file."""
    part_of(game)
    table = adventures.read(game, adventures.locate(game, name)).adventure or {}
    return from_table(game, world, table, into=into, again=again)


def edited(game: AnyGame, world: Any, table: Mapping[str, Any], revision: int) -> Prepared | None:
    """Prepare what the editor has made of one of the campaign's own revisions."""
    if revision not in game.in_use:
        raise RefusedError(STALE)
    text = part_of(game).revision(game, world, table, changes=revision, at_the_table=True)
    return None if text is None else _prepared(game, text, merges=True)


def generated(game: AnyGame, world: Any, style: str, seed: int | None = None) -> Prepared:
    text = part_of(game).generated(game, world, style, _or_random(seed))
    return _prepared(game, text, merges=False)


def with_location(
    game: AnyGame, world: Any, style: str, name: str, seed: int | None = None
) -> Prepared:
    """Prepare the adventure in play with one more location, which is put on the table."""
    text = part_of(game).with_location(game, world, style, name, _or_random(seed))
    return _prepared(game, text, merges=True)


def _or_random(seed: int | None) -> int:
    return secrets.randbelow(_SEEDS) if seed is None else seed


def _prepared(game: AnyGame, text: str, *, merges: bool) -> Prepared:
    revisions = (*game.revisions, text)
    return Prepared(game.with_adventure(game.adventure or {}, revisions, game.in_use), merges)
