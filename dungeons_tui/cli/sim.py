"""Defines the `sim` command: plain counting, or the balance lab with its charts."""

from __future__ import annotations

import os
import shutil
import sys
import time
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from dungeons_tui.cli.common import (
    ADVENTURE,
    DEPTH,
    HEROES,
    HOUSE_RULES,
    JSON,
    PACKS,
    SEED,
    Console,
    chosen_depth,
    command,
    option,
)
from dungeons_tui.cli.rules_and_dice import any_seed
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _, join, n_
from dungeons_tui.games.registry import GAMES, load_game

if TYPE_CHECKING:
    from dungeons_tui.engine.game import AnyGame
    from dungeons_tui.engine.optional_parts import Encounter
    from dungeons_tui.engine.state import View
    from dungeons_tui.simulation.lab import LabParty, Trial, TrialStats
    from dungeons_tui.simulation.runner import Experiment, Tally

MOST_RUNS = 10_000_000
_WITH_ENCOUNTERS = join(one.name for one in GAMES.values() if one.has_encounters)

T = TypeVar("T")

_COLOURS = {
    "gold": "yellow",
    "title": "yellow",
    "magic": "cyan",
    "good": "green",
    "bad": "red",
    "wood": "magenta",
    "water": "blue",
    "moss": "bright_green",
    "frame": "bright_black",
}


@command("sim", _("Let bots play many games on all cores, and compare how they fare."))
@click.argument("game")
@HEROES
@option(
    "--party",
    "parties",
    text=_("One more party to compare: a ready-made one's number or name, all, or SPEC;SPEC."),
    multiple=True,
    metavar="PARTY",
)
@option(
    "--campaign",
    text=_("Try that campaign's party, with its adventure, packs and house rules."),
    metavar="SAVE",
)
@HOUSE_RULES
@ADVENTURE
@DEPTH
@PACKS
@option(
    "--bot",
    "bots",
    text=_("plain (the default), smart or random. Give it again to compare."),
    multiple=True,
    metavar="BOT",
)
@option(
    "--against",
    text=_(
        "In {games}, play one battle with these creatures, such as goblin:3.",
        games=_WITH_ENCOUNTERS,
    ),
    multiple=True,
    metavar="CREATURE",
)
@option(
    "--table",
    text=_(
        "In {games}, play one battle with the creatures on that campaign's table.",
        games=_WITH_ENCOUNTERS,
    ),
    is_flag=True,
)
@option("--level", text=_("Of new heroes in that battle."), type=click.IntRange(1), metavar="N")
@option("--ambush", text=_("The enemies act first in that battle."), is_flag=True)
@option(
    "--runs",
    text=_("How many games."),
    type=click.IntRange(1, MOST_RUNS),
    default=1000,
    show_default=True,
    metavar="N",
)
@SEED
@option("--epic", text=_("Start with the Epic adventure."), is_flag=True)
@option("--whole", text=_("Play whole campaigns instead of single trips."), is_flag=True)
@option(
    "--jobs",
    text=_("How many processes. By default, one a core."),
    type=click.IntRange(1, 256),
    metavar="N",
)
@option("--charts", text=_("Draw charts of wins, deaths, HP and gold."), is_flag=True)
@option("--csv", text=_("Write the charts' figures to a file."), type=Path, metavar="FILE")
@option("--force", text=_("Replace the file of --csv if it exists."), is_flag=True)
@JSON
def sim(console: Console, **flags: Any) -> None:
    from dungeons_tui.campaign.packs import override_notice
    from dungeons_tui.engine.game import Setup
    from dungeons_tui.simulation.runner import Experiment, Tally, game_for, simulate

    bots = tuple(dict.fromkeys(flags["bots"])) or ("plain",)
    setup = Setup(
        flags["heroes"],
        flags["house"],
        adventure=flags["adventure"],
        packs=flags["packs"],
        depth=chosen_depth(load_game(flags["game"]).info, flags["depth"]),
    )
    seed = any_seed(flags["seed"])
    experiment = Experiment(flags["game"], setup, bots[0], seed, flags["epic"], flags["whole"])
    if setup.packs and not flags["campaign"]:
        console.warn(*override_notice(game_for(experiment)))
    for_the_lab = ("parties", "campaign", "against", "table", "level", "ambush", "charts", "csv")
    if len(bots) > 1 or any(flags[name] for name in for_the_lab):
        _lab(console, experiment, bots, flags)
        return
    total = Tally()

    def take(batch: Tally) -> int:
        nonlocal total
        total += batch
        return batch.runs

    seconds = _follow(simulate(experiment, flags["runs"], flags["jobs"]), flags["runs"], take)
    if flags["as_json"]:
        console.dump({**_counts(total), "seconds": seconds, "seed": seed})
    else:
        _print_wins(console, total)
        _print_speed(console, total.actions, seconds, seed)


def _follow(batches: Generator[T, None, None], runs: int, take: Callable[[T], int]) -> float:
    """Follow a simulation, and return the seconds that it took. Its workers always end with it."""
    started, hidden = time.perf_counter(), not sys.stderr.isatty()
    with closing(batches), click.progressbar(length=runs, file=sys.stderr, hidden=hidden) as bar:
        for batch in batches:
            bar.update(take(batch))
    return time.perf_counter() - started


def _counts(tally: Tally) -> dict[str, object]:
    return {
        "runs": tally.runs,
        "wins": tally.wins,
        "actions": tally.actions,
        "margin": tally.margin,
    }


def _print_wins(console: Console, tally: Tally) -> None:
    rate, margin = f"{tally.rate:.1%}", f"{tally.margin:.1%}"
    console.tell(
        _(
            "Wins: {wins} of {runs}, {rate} ± {margin}.",
            wins=tally.wins,
            runs=tally.runs,
            rate=rate,
            margin=margin,
        )
    )


def _print_speed(console: Console, actions: int, seconds: float, seed: str) -> None:
    console.tell(
        n_(
            "{n} action in {seconds} s; seed {seed}.",
            "{n} actions in {seconds} s; seed {seed}.",
            actions,
            seconds=str(round(seconds, 2)),
            seed=seed,
        )
    )


def _parties(console: Console, game: AnyGame, flags: dict[str, Any]) -> list[LabParty]:
    from dungeons_tui.engine.grammar import look_up
    from dungeons_tui.simulation.lab import LabParty, ready_made

    def built(specs: tuple[str, ...]) -> LabParty:
        return LabParty(", ".join(game.party.hero_parts(spec)[0] for spec in specs), specs)

    ready = ready_made(game, console.say.language)
    names = {str(n): name for n, (name, _specs) in enumerate(game.party.options().ready_made, 1)}
    parties = [built(flags["heroes"])] if flags["heroes"] else []
    for word in flags["parties"]:
        if ":" in word:
            parties.append(built(tuple(map(str.strip, word.split(";")))))
        elif word == "all":
            parties += ready
        else:
            parties.append(ready[int(look_up(word, names, _("Party"))) - 1])
    return parties


def _encounter(
    game: AnyGame, view: View[Any, Any] | None, flags: dict[str, Any]
) -> Encounter | None:
    if not (flags["against"] or flags["table"]):
        if flags["level"] or flags["ambush"]:
            raise InvalidError(_("--level and --ambush go with --against or --table."))
        return None
    from dungeons_tui.engine.optional_parts import EncounterRequest

    if game.rules.encounter is None:
        raise InvalidError(_("Only {games} has encounters.", games=_WITH_ENCOUNTERS))
    if flags["table"] and view is None:
        raise InvalidError(_("--table needs --campaign."))
    request = EncounterRequest(flags["against"], flags["table"], flags["level"], flags["ambush"])
    return game.rules.encounter(game.content, view, request)


def _trials(
    console: Console, experiment: Experiment, bots: tuple[str, ...], flags: dict[str, Any]
) -> list[Trial]:
    from attrs import evolve

    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.engine.state import GM
    from dungeons_tui.simulation import lab, runner
    from dungeons_tui.storage import paths

    view, own = None, []
    if flags["campaign"]:
        campaign = Campaign.open(paths.locate(flags["campaign"]), to_write=False)
        game, view, setup = campaign.game, campaign.view(GM), experiment.setup
        if game.id != load_game(experiment.game).id:
            raise InvalidError(_("That is a campaign of {game}.", game=game.name))
        if setup.adventure or setup.packs:
            raise InvalidError(_("A campaign brings its own adventure and packs."))
        rules = (*game.party.house_rules(view.world), *setup.house_rules)
        experiment = evolve(experiment, setup=evolve(setup, house_rules=rules))
        own = [lab.from_campaign(game, view)]
    else:
        game = runner.game_for(experiment)
    parties = own + _parties(console, game, flags) or lab.ready_made(game, console.say.language)[:1]
    return lab.trials(game, experiment, parties, bots, _encounter(game, view, flags))


def _lab(
    console: Console, experiment: Experiment, bots: tuple[str, ...], flags: dict[str, Any]
) -> None:
    from dungeons_tui.cli.output_files import check_writable, write_output
    from dungeons_tui.simulation.lab import TrialStats, run_trials
    from dungeons_tui.simulation.lab_csv import as_csv
    from dungeons_tui.simulation.runner import Tally, run_in_parallel

    trials, path = _trials(console, experiment, bots, flags), flags["csv"]
    if path:
        check_writable(path, force=flags["force"])  # now, and not after the wait
    results = [(trial, TrialStats()) for trial in trials]

    def take(batch: list[TrialStats]) -> int:
        for (_trial, found), more in zip(results, batch, strict=True):
            found.merge(more)
        return batch[0].tally.runs

    runs = flags["runs"]
    seconds = _follow(run_in_parallel(partial(run_trials, trials), runs, flags["jobs"]), runs, take)
    if path:
        write_output(path, as_csv(console.say, results).encode(), force=flags["force"])
    total = sum((found.tally for _trial, found in results), Tally())
    if flags["as_json"]:
        each = [
            {"party": console.say(t.party.name), "bot": t.experiment.bot, **_counts(found.tally)}
            for t, found in results
        ]
        console.dump(
            {**_counts(total), "seconds": seconds, "seed": experiment.seed, "trials": each}
        )
        return
    if flags["charts"] or len(results) > 1:
        _draw(console, results, everything=flags["charts"])
    if len(results) == 1:
        _print_wins(console, total)
    _print_speed(console, total.actions, seconds, experiment.seed)


def _draw(console: Console, results: list[tuple[Trial, TrialStats]], *, everything: bool) -> None:
    from dungeons_tui.ui.screens.lab import charts

    width, plain = max(60, shutil.get_terminal_size().columns - 1), os.environ.get("NO_COLOR")
    lines = (
        charts.charts(console.say, results, width)
        if everything
        else charts.wins(console.say, results, min(width, 100))
    )
    for line in [*lines, []]:
        text = "".join(
            text if plain or tone not in _COLOURS else click.style(text, _COLOURS[tone])
            for text, tone in line
        ).rstrip()
        click.echo(
            text.translate(charts.TO_ASCII) if console.ascii or console.settings.ascii else text
        )


COMMANDS = [sim]
