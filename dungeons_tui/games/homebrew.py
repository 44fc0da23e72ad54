"""Puts homebrew packs into a game, whether they come from a file or from a save."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from dungeons_tui.content.faults import InvalidContentError, problems_of
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.optional_parts import PackFormat
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.registry import GAMES, load_game

MOST_PACKS = 32


def schema_of(game: AnyGame) -> PackFormat:
    """Tell how the game takes packs. One that takes none is an error."""
    if game.rules.pack_schema is None:
        raise InvalidError(_("{game} takes no packs.", game=game.name))
    return game.rules.pack_schema()


def wrong_game_refusal(game: AnyGame, pack: Mapping[str, Any]) -> Text | None:
    """Say why a pack that names another game cannot be used."""
    from dungeons_tui.content.overlay import clean_id

    named = clean_id(str(pack.get("game")))
    if named == game.id or named not in GAMES:
        return None
    return _("it is a pack for {found}, not for {game}", found=GAMES[named].name, game=game.name)


def with_pack(game: AnyGame, pack: Mapping[str, Any]) -> AnyGame:
    """Return the same game, adventure and packs, and this pack after them."""
    if len(game.packs) >= MOST_PACKS:
        raise InvalidError(_("a campaign has at most {limit} packs", limit=MOST_PACKS))
    if cause := wrong_game_refusal(game, pack):
        raise InvalidError(cause)
    packed = schema_of(game).apply(game.before_adventure or game, load_game(game.id), pack)
    packed.packs = (*game.packs, pack)
    if not game.adventure:
        return packed
    try:
        return packed.with_adventure(game.adventure, game.revisions, game.in_use)
    except InvalidError as error:
        found = problems_of(error)
        raise InvalidContentError(join((_("Adventure"), one), ": ") for one in found) from error


def with_first_packs(game: AnyGame, count: int) -> AnyGame:
    """Return the game as it was before its later packs were added, in its first adventure."""
    if count >= len(game.packs):
        return game
    earlier = load_game(game.id)
    for pack in game.packs[:count]:
        earlier = with_pack(earlier, pack)
    return earlier.with_adventure(game.adventure, game.revisions) if game.adventure else earlier
