"""Implements `dungeons`. Each command imports what it needs, so that all of them start fast."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Sequence

import click

from dungeons_tui.cli import (
    campaigns,
    check,
    hall,
    history,
    host,
    import_file,
    play,
    rules_and_dice,
    sim,
)
from dungeons_tui.cli.common import BAD_INPUT, Console, Group, option
from dungeons_tui.content.files import cause_of
from dungeons_tui.content.language import LANGUAGES
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.text import _

FAILED = 1
INTERRUPTED = 130


@click.group(
    "dungeons",
    cls=Group,
    text=_("Dungeons: tabletop games in a terminal. With no command it opens the title screen."),
    invoke_without_command=True,
    commands=[
        *play.COMMANDS,
        *host.COMMANDS,
        *campaigns.COMMANDS,
        *history.COMMANDS,
        *hall.COMMANDS,
        *sim.COMMANDS,
        *rules_and_dice.COMMANDS,
        *check.COMMANDS,
        *import_file.COMMANDS,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@option(
    "--lang",
    text=_("The language. By default, that of the settings or the locale."),
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    is_eager=True,
    expose_value=False,
    callback=lambda context, _option, language: context.obj.set_language(language),
)
@play.ASCII
@click.version_option(package_name="dungeons-tui")
@click.pass_context
def dungeons(context: click.Context) -> None:
    console = context.obj
    if context.invoked_subcommand is None:
        play.open_app(console)
    elif console.settings_problem and context.invoked_subcommand != "play":  # the app tells it
        console.warn(console.settings_problem)


def run(arguments: Sequence[str] | None = None, console: Console | None = None) -> int:
    console = console or Console()
    try:
        status = dungeons.main(
            arguments, "dungeons", standalone_mode=False, windows_expand_args=False, obj=console
        )
    except DungeonsError as error:
        console.warn(error.text)
        return BAD_INPUT
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except click.Abort:
        return INTERRUPTED
    except OSError as error:  # such as output sent to a full disk
        console.warn(_("The command stopped: {cause}.", cause=cause_of(error)))
        return FAILED
    return int(status or 0)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe a code page that lacks most signs, so pipes and files are UTF-8.
            piped = "utf-8-sig" if stream is sys.stdin else "utf-8"
            # A terminal's poor locale must not stop a game.
            stream.reconfigure(encoding=None if stream.isatty() else piped, errors="replace")
    console = Console()
    try:
        status = run(None, console)
    except Exception as error:
        from dungeons_tui.cli.crash_message import report_failed_command

        status = report_failed_command(console, error)
    try:
        sys.stdout.flush()
    except OSError:  # or Python would try again on its way out, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # or Python would search every module for garbage on its way out
    sys.exit(status)
