"""Defines the command that checks a pack, an adventure or a save."""

from __future__ import annotations

from pathlib import Path

import click

from dungeons_tui.cli.common import BAD_INPUT, JSON, PACKS, Console, command
from dungeons_tui.content.files import exists
from dungeons_tui.engine.text import _, join, n_
from dungeons_tui.storage import paths

_SOUND = {
    "pack": _("{path} is a sound pack for {game}."),
    "adventure": _("{path} is a sound adventure for {game}."),
    "save": _("{path} is a sound campaign of {game}."),
}


@command("check", _("List every problem in a pack, an adventure or a save."))
@click.argument("file")
@PACKS
@JSON
def check(console: Console, file: str, packs: tuple[str, ...], as_json: bool) -> int:
    from dungeons_tui.campaign import check_file
    from dungeons_tui.games.registry import GAMES

    path = Path(file) if exists(Path(file)) else paths.locate(file)
    verdict = check_file.check(path, packs)
    console.warn(*verdict.notices)
    if as_json:
        problems = [console.say(problem) for problem in verdict.problems]
        console.dump({"kind": verdict.kind, "game": verdict.game, "problems": problems})
    elif not verdict.problems:
        console.tell(_SOUND[verdict.kind].filled(path=str(path), game=GAMES[verdict.game].name))
    else:
        console.warn(*(join((str(path), problem), ": ") for problem in verdict.problems))
        console.warn(n_("{n} problem.", "{n} problems.", len(verdict.problems)))
    return BAD_INPUT if verdict.problems else 0


COMMANDS = [check]
