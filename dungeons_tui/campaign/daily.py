"""The daily game: one party, seed and ironman rule for everybody on the same UTC date."""

from __future__ import annotations

from datetime import UTC, datetime
from pathlib import Path
from random import Random

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.text import _
from dungeons_tui.storage.save import Options

_PARTY_SIZES = (3, 4)


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def create_daily(path: Path, game: AnyGame, day: str) -> Campaign:
    if not game.info.has_daily:
        raise InvalidError(_("{game} has no daily game.", game=game.name))
    seed = f"daily {game.id} {day}"
    rng = Random(seed)
    # The dice depend on the whole state, so the names are English for everybody.
    heroes = game.party.random_party(rng, "en", rng.choice(_PARTY_SIZES))
    return Campaign.create(path, game, Setup(heroes), Options(ironman=True, daily=day), seed)
