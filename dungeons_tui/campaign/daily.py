"""Sets up the daily game: one party, seed and ironman rule for all on the same UTC date."""

from __future__ import annotations

from datetime import UTC, datetime
from pathlib import Path
from random import Random

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.run_action import DAILY_SEED
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.text import _
from dungeons_tui.storage.save import Options

_PARTY_SIZES = (3, 4)


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def create_daily(path: Path, game: AnyGame, day: str, language: str = "en") -> Campaign:
    if not game.info.has_daily:
        raise InvalidError(_("{game} has no daily game.", game=game.name))
    seed = f"{DAILY_SEED}{game.id} {day}"
    rng = Random(seed)
    heroes = game.party.random_party(rng, language, rng.choice(_PARTY_SIZES))
    setup = Setup(heroes, language=language)
    return Campaign.create(path, game, setup, Options(ironman=True, daily=day), seed)
