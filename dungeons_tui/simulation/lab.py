"""Runs the balance lab: simulations that also note where heroes fall, and their HP and gold.

Every figure is a sum of whole numbers, so it does not depend on how runs are shared out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from attrs import define, evolve, field, frozen

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.optional_parts import Encounter
from dungeons_tui.engine.play import Play
from dungeons_tui.engine.state import State, View
from dungeons_tui.engine.text import Text, _
from dungeons_tui.simulation.runner import Experiment, Tally, play_out

MOST_TRIALS = 8  # that a chart can tell apart

_PARTS = 10_000  # of a party's full HP
_SHOWN = 0.95  # a chart over time goes on until this share of the runs has ended


@frozen
class LabParty:
    """Represents a party to try out: new heroes, or a campaign's."""

    name: Text
    heroes: tuple[str, ...] = ()
    veterans: tuple[Any, ...] = ()


def ready_made(game: AnyGame, language: str) -> list[LabParty]:
    parties = game.party.options().ready_made
    return [
        LabParty(name, tuple(one.spellings(language) for one in specs)) for name, specs in parties
    ]


def from_campaign(game: AnyGame, view: View[Any, Any]) -> LabParty:
    """Make a party of a campaign's living heroes, from a view and so without its secrets."""
    party = game.rules.lab_metrics().rested_party(view)
    if not party:
        raise RefusedError(_("No hero of this campaign is alive."))
    # Stand-ins, since an adventure is fitted to the size of its party.
    spec = game.party.hero_parts(game.party.options().ready_made[0][1][0].en)[1:]
    size = min(len(party), game.party.options().most_heroes)
    heroes = tuple(game.party.hero_spec((f"Hero{n}", *spec)) for n in range(size))
    return LabParty(_("This campaign's party"), heroes, party)


@frozen(eq=False)
class Trial:
    """Represents one party played by one bot: a line of every chart."""

    game: AnyGame
    party: LabParty
    experiment: Experiment
    encounter: Encounter | None = None

    def begin(self, dice: Dice) -> State[Any]:
        setup, veterans = self.experiment.setup, self.party.veterans
        if self.encounter:
            return self.encounter.begin(self.game, setup, veterans, dice)
        state = self.game.begin(setup, dice).state()
        return self.game.rules.lab_metrics().with_party(state, veterans) if veterans else state


def trials(
    game: AnyGame,
    experiment: Experiment,
    parties: Sequence[LabParty],
    bots: Sequence[str],
    encounter: Encounter | None = None,
) -> list[Trial]:
    """Pair each party with each bot. Bad input is refused here, and not in a worker."""
    if not 0 < len(parties) * len(bots) <= MOST_TRIALS:
        raise RefusedError(
            _("Choose from 1 to {limit} pairs of a party and a bot.", limit=MOST_TRIALS)
        )
    if encounter:
        encounter.check()
        game, experiment = encounter.arena(game), evolve(experiment, whole=False)
    made = []
    for party in parties:
        setup = evolve(experiment.setup, heroes=party.heroes)
        for bot in bots:
            game.bot(bot)
            made.append(Trial(game, party, evolve(experiment, setup=setup, bot=bot), encounter))
        made[-1].begin(Dice())
    return made


@define
class TrialStats:
    """Holds what the runs of one trial add up to.

    HP and gold are kept as changes at each tick, so a run that has ended keeps its last values.
    """

    tally: Tally = field(factory=Tally)
    falls: Counter[str] = field(factory=Counter)
    ends: Counter[int] = field(factory=Counter)
    hp: Counter[int] = field(factory=Counter)
    gold: Counter[int] = field(factory=Counter)

    def merge(self, other: TrialStats) -> None:
        self.tally += other.tally
        self.falls.update(other.falls)
        self.ends.update(other.ends)
        self.hp.update(other.hp)
        self.gold.update(other.gold)

    @property
    def length(self) -> int:
        """Return the tick by which nearly every run has ended."""
        ticks = sorted(self.ends)
        ended = zip(ticks, accumulate(self.ends[tick] for tick in ticks), strict=True)
        return next((tick for tick, runs in ended if runs >= _SHOWN * self.tally.runs), 0)

    def mean_hp(self, last: int) -> list[float]:
        """Return the mean HP at each tick up to `last`, as a share of the party's full HP."""
        return [total / _PARTS for total in self._means(self.hp, last)]

    def mean_gold(self, last: int) -> list[float]:
        return self._means(self.gold, last)

    def _means(self, changes: Counter[int], last: int) -> list[float]:
        totals = accumulate(changes[tick] for tick in range(last + 1))
        return [total / self.tally.runs for total in totals]


class _RunRecorder:
    """Adds one run's deaths, HP and gold to a trial's statistics, action by action."""

    def __init__(self, game: AnyGame, stats: TrialStats, world: Any) -> None:
        self._content, self._metrics, self._stats = game.content, game.rules.lab_metrics(), stats
        self._world = world
        self.tick = self._clock = self._hp = self._gold = 0
        self._note(world, running=False)

    def __call__(self, play: Play[Any, Any]) -> None:
        self._stats.falls.update(self._metrics.death_places(self._world, play))
        self._world = play.world
        self._note(play.world)

    def _note(self, world: Any, *, running: bool = True) -> None:
        clock, hp, most, gold = self._metrics.sample(self._content, world)
        hp, clock = hp * _PARTS // max(1, most), clock * running  # the start is tick 0
        self.tick += clock - self._clock if clock >= self._clock else clock
        self._stats.hp[self.tick] += hp - self._hp
        self._stats.gold[self.tick] += gold - self._gold
        self._clock, self._hp, self._gold = clock, hp, gold


def run_trial(trial: Trial, runs: range) -> TrialStats:
    stats, game, experiment = TrialStats(), trial.game, trial.experiment
    judge = trial.encounter.run_result if trial.encounter else game.rules.run_result
    for run in runs:
        seed = f"{experiment.seed}/{run}"
        state = trial.begin(Dice(seed))
        watch = _RunRecorder(game, stats, state.world)
        stats.tally += play_out(game, experiment, seed, state, judge, watch)
        stats.ends[watch.tick] += 1
    return stats


def run_trials(trials: Sequence[Trial], runs: range) -> list[TrialStats]:
    return [run_trial(trial, runs) for trial in trials]
