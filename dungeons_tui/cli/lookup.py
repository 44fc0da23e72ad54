"""The commands that need no campaign: simulation, the rulebook and free dice."""

from __future__ import annotations

import sys
import textwrap
import time
from typing import TYPE_CHECKING

import click

from dungeons_tui.cli.shell import (
    ADVENTURE,
    BOT,
    HEROES,
    HOUSE_RULES,
    JSON,
    PACKS,
    SEED,
    Shell,
    command,
    option,
)
from dungeons_tui.engine.text import _, join, n_

if TYPE_CHECKING:
    from dungeons_tui.engine.reports import Article

MOST_RUNS = 10_000_000


def _seed(seed: int | None) -> str:
    import secrets

    return str(secrets.randbits(48) if seed is None else seed)


@command("sim", _("Let a bot play many games on all cores, and count its wins."))
@click.argument("game")
@HEROES
@HOUSE_RULES
@ADVENTURE
@PACKS
@BOT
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
@JSON
def sim(
    shell: Shell,
    game: str,
    heroes: tuple[str, ...],
    house: tuple[str, ...],
    adventure: str,
    packs: tuple[str, ...],
    bot: str,
    runs: int,
    seed: int | None,
    epic: bool,
    whole: bool,
    jobs: int | None,
    as_json: bool,
) -> None:
    from dungeons_tui.campaign.simulation import Experiment, Tally, simulate
    from dungeons_tui.engine.game import Setup

    setup = Setup(heroes, house, adventure=adventure, packs=packs)
    experiment = Experiment(game, setup, bot, _seed(seed), epic, whole)
    batches, total, started = simulate(experiment, runs, jobs), Tally(), time.perf_counter()
    with click.progressbar(length=runs, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        for tally in batches:
            total += tally
            bar.update(tally.runs)
    seconds = time.perf_counter() - started
    if as_json:
        counts = {"runs": total.runs, "wins": total.wins, "actions": total.actions}
        shell.dump({**counts, "seconds": seconds, "margin": total.margin, "seed": experiment.seed})
        return
    rate, margin = f"{total.wins / total.runs:.1%}", f"{total.margin:.1%}"
    shell.tell(
        _(
            "Wins: {wins} of {runs}, {rate} ± {margin}.",
            wins=total.wins,
            runs=runs,
            rate=rate,
            margin=margin,
        )
    )
    shell.tell(
        n_(
            "{n} action in {seconds} s; seed {seed}.",
            "{n} actions in {seconds} s; seed {seed}.",
            total.actions,
            seconds=str(round(seconds, 2)),
            seed=experiment.seed,
        )
    )


def _article_lines(shell: Shell, article: Article) -> list[str]:
    from dungeons_tui.content.rulebook import ruling

    rows = [join(row, "  ") for row in article.table]
    return [shell.say(text) for text in (*article.paragraphs, *rows, *map(ruling, article.rulings))]


@command("rules", _("Look a rule, race, class or item up."))
@click.argument("game")
@click.argument("query", nargs=-1)
@PACKS
@JSON
def rules(
    shell: Shell, game: str, query: tuple[str, ...], packs: tuple[str, ...], as_json: bool
) -> None:
    from dungeons_tui.campaign.packs import read_all
    from dungeons_tui.content.rulebook import heading, search
    from dungeons_tui.games import load_game

    found = search(read_all(load_game(game), packs).rulebook(), " ".join(query))
    if as_json:
        entries = [
            {
                "kind": article.kind,
                "id": article.id,
                "name": shell.say(article.name),
                "text": "\n".join(_article_lines(shell, article)),
                "rulings": [shell.say(ruling) for ruling in article.rulings],
                **({} if article.price is None else {"price": article.price}),
            }
            for article in found
        ]
        shell.dump({"entries": entries})
        return
    if not found:
        shell.tell(_("Nothing in the rulebook matches."))
    for article in found:
        shell.tell(join((heading(article), f"[{article.id}]"), " "))
        for line in _article_lines(shell, article):
            click.echo(textwrap.fill(line, 80, initial_indent="  ", subsequent_indent="  "))
        shell.tell()


@command(
    "roll",
    _("Roll dice, such as 2d6+1 or 4d6kh3."),
    context_settings={"ignore_unknown_options": True},
)
@click.argument("expression", nargs=-1, required=True)
@SEED
@JSON
def roll(shell: Shell, expression: tuple[str, ...], seed: int | None, as_json: bool) -> None:
    from dungeons_tui.engine.dice import Dice
    from dungeons_tui.engine.notation import throw

    result = throw(" ".join(expression), Dice(_seed(seed)))
    if as_json:
        shell.dump({"expression": result.expression, "dice": result.faces, "total": result.total})
    else:
        shell.tell(f"{result.expression}: {result.working} = {result.total}")


COMMANDS = [sim, rules, roll]
