"""Defines a bot, which sees a view and decides on an action. The random one can play any game."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import View

if TYPE_CHECKING:
    from dungeons_tui.engine.game import Game

Bot: TypeAlias = Callable[["Game[Any, Any]", View[Any, Any], Random], Action]

_CHANCE_TO_CONSIDER_ENDING = 0.05


def random_bot(game: Game[Any, Any], view: View[Any, Any], rng: Random) -> Action:
    """Choose any allowed action.

    It picks a verb and then one use of it, so that a long shop list cannot crowd out the rest.
    """
    by_verb: dict[type[Action], list[Action]] = {}
    for offer in game.offers(view):
        if offer.refusal is None:
            by_verb.setdefault(type(offer.action), []).append(offer.action)
    verbs = list(by_verb)
    if rng.random() > _CHANCE_TO_CONSIDER_ENDING:
        verbs = [verb for verb in verbs if not verb.final] or verbs
    return rng.choice(by_verb[rng.choice(verbs)])
