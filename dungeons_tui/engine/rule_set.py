"""Declares a game's rules, which is all that shared code may ask of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, TypeAlias

from attrs import frozen

from dungeons_tui.engine import gm_actions, play, records
from dungeons_tui.engine.ai.bots import Bot, random_bot
from dungeons_tui.engine.ai.coach import BotCoach, Coach
from dungeons_tui.engine.figures import Figures, PlainFigures
from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.info import GameInfo
from dungeons_tui.engine.optional_parts import (
    Adventures,
    Chapters,
    Encounter,
    EncounterRequest,
    LabMetrics,
    NoChapters,
    NoLabMetrics,
    NoNotebook,
    Notebook,
    PackFormat,
)
from dungeons_tui.engine.party import PartyRules
from dungeons_tui.engine.records import Action, Event, Phase, Record, records_in
from dungeons_tui.engine.reports import Article, Standing
from dungeons_tui.engine.run_story import NoRunStory, RunStory
from dungeons_tui.engine.seats import SeatRules
from dungeons_tui.engine.state import C, View, W
from dungeons_tui.engine.text import Text

if TYPE_CHECKING:
    from dungeons_tui.engine.game import Game


Details: TypeAlias = tuple[Sequence[Text], Mapping[str, object]]
Tidied: TypeAlias = tuple[dict[str, Any], list[Text]]


def _ended_in_victory(view: View[Any, Any]) -> bool | None:
    return view.phase.ending == "victory" if view.phase.over else None


@frozen(kw_only=True, slots=False, eq=False)
class RuleSet(Generic[W, C]):
    """Describes the parts of one game. Those with a default are optional.

    A part that play does not need is given as a function that imports it, so that starting
    stays quick.
    """

    info: GameInfo
    world_type: type[W]
    # For each phase, where each of its signals leads.
    machine: Mapping[type[Phase], Mapping[str, type[Phase]]]
    # The modules that define its phases, actions, steps, questions and events.
    record_modules: tuple[ModuleType, ...]
    party: type[PartyRules[W, C]]
    seats: type[SeatRules[W, C]]
    gm_actions: Sequence[type[GmAction]] = ()  # what the GM may do at any moment

    # Whether the party has learnt something between two worlds that undo could not take back.
    reveals: Callable[[W, W], bool] = lambda _before, _after: False
    # The world without what actions outside undo write, which must not change a roll.
    without_notes: Callable[[W], W] = lambda world: world

    rulebook: Callable[[C], Sequence[Article]] = lambda _content: ()
    # The map in words, for play without a screen.
    describe: Callable[[View[W, C]], Iterable[Text]] = lambda _view: ()
    # For `show`, which has no picture: lines that stand in for one, and more JSON keys.
    details: Callable[[View[W, C]], Details] = lambda _view: ((), {})
    figures: Callable[[], Figures] = PlainFigures  # those beside its choices
    standing: Callable[[View[W, C]], Standing] = lambda _view: Standing()
    chapters: Callable[[], Chapters] = NoChapters
    run_story: Callable[[], RunStory] = NoRunStory  # what an ending tells
    notebook: Callable[[], Notebook] = NoNotebook
    hints: str = ""  # the data file with the hints for a first game
    event_topic: Callable[[Event], str] = lambda _event: ""  # a hint may name it, like a kind

    plain_bot: Callable[[], Bot] = lambda: random_bot  # the yardstick of the game's balance
    coach: Callable[[Game[W, C]], Coach[W, C]] = BotCoach
    # Whether one short run of a simulation is won, or None while it goes on.
    run_result: Callable[[View[W, C]], bool | None] = _ended_in_victory
    hardest_start: Action | None = None  # it begins the game's hardest adventure at once
    lab_metrics: Callable[[], LabMetrics] = NoLabMetrics
    encounter: Callable[[C, View[W, C] | None, EncounterRequest], Encounter] | None = None

    adventures: Callable[[], Adventures] | None = None  # if a campaign can have several
    revisions_in_use: Callable[[W], tuple[int, ...]] = lambda _world: (0,)  # see `Game.in_use`

    pack_schema: Callable[[], PackFormat] | None = None
    # An adventure file's table with clean ids and a sound shape, and what was wrong with it.
    tidy_adventure: Callable[[dict[str, Any]], Tidied] = lambda table: (table, [])

    @cached_property
    def records(self) -> list[type[Record]]:
        """Return the records that a save may hold. The game's own win a shared name."""
        return records_in((records, play, gm_actions, *self.record_modules))
