"""Defines the commands that need no campaign: the rulebook and free dice."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

import click

from dungeons_tui.cli.common import JSON, PACKS, SEED, Console, command
from dungeons_tui.engine.text import _, join

if TYPE_CHECKING:
    from dungeons_tui.engine.reports import Article


def any_seed(seed: int | None) -> str:
    import secrets

    return str(secrets.randbits(48) if seed is None else seed)


def _article_lines(console: Console, article: Article) -> list[str]:
    from dungeons_tui.content.rulebook import ruling

    rows = [join(row, "  ") for row in article.table]
    return [
        console.say(text) for text in (*article.paragraphs, *rows, *map(ruling, article.rulings))
    ]


@command("rules", _("Look a rule, race, class or item up."))
@click.argument("game")
@click.argument("query", nargs=-1)
@PACKS
@JSON
def rules(
    console: Console, game: str, query: tuple[str, ...], packs: tuple[str, ...], as_json: bool
) -> None:
    from dungeons_tui.campaign.packs import read_all
    from dungeons_tui.content.rulebook import heading, search
    from dungeons_tui.games.registry import load_game

    found = search(read_all(load_game(game), packs).rulebook(), " ".join(query))
    if as_json:
        entries = [
            {
                "kind": article.kind,
                "id": article.id,
                "name": console.say(article.name),
                "text": "\n".join(_article_lines(console, article)),
                "rulings": [console.say(ruling) for ruling in article.rulings],
                **({} if article.price is None else {"price": article.price}),
            }
            for article in found
        ]
        console.dump({"entries": entries})
        return
    if not found:
        console.tell(_("Nothing in the rulebook matches."))
    for article in found:
        console.tell(join((heading(article), f"[{article.id}]"), " "))
        for line in _article_lines(console, article):
            click.echo(textwrap.fill(line, 80, initial_indent="  ", subsequent_indent="  "))
        console.tell()


@command(
    "roll",
    _("Roll dice, such as 2d6+1 or 4d6kh3."),
    context_settings={"ignore_unknown_options": True},
)
@click.argument("expression", nargs=-1, required=True)
@SEED
@JSON
def roll(console: Console, expression: tuple[str, ...], seed: int | None, as_json: bool) -> None:
    from dungeons_tui.engine.dice.notation import roll_expression
    from dungeons_tui.engine.dice.sources import Dice

    result = roll_expression(" ".join(expression), Dice(any_seed(seed)))
    if as_json:
        console.dump({"expression": result.expression, "dice": result.faces, "total": result.total})
    else:
        console.tell(str(result))


COMMANDS = [rules, roll]
