"""Runs `play --plain`, with lines from standard input and lines to standard output."""

from __future__ import annotations

import sys
from contextlib import suppress

import click

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.cli.common import Console
from dungeons_tui.content.files import FileError
from dungeons_tui.engine.grammar import MAX_LENGTH
from dungeons_tui.engine.state import Seat
from dungeons_tui.profile import hints
from dungeons_tui.seat.local import Session
from dungeons_tui.textmode.interpreter import Interpreter


def _next_line() -> str | None:
    """Read a line.

    The rest of a line that is far too long is dropped, and what was read is refused.
    """
    line = rest = sys.stdin.readline(4 * MAX_LENGTH)
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(4 * MAX_LENGTH)
    return line or None


def play_plain(console: Console, campaign: Campaign, seat: Seat) -> None:
    given = hints.read_given() if console.settings.hints else None
    interpreter = Interpreter(Session(campaign, seat), console.say, click.echo, given)
    try:
        interpreter.open()
        while not (interpreter.done or interpreter.ending.rematch):
            if sys.stdin.isatty():
                click.echo("> ", nl=False)
                with suppress(FileError):  # the journal holds every action, and closing will tell
                    campaign.save()
            if (line := _next_line()) is None:
                break
            interpreter.take(line)
        interpreter.finish()
    finally:
        if given is not None:
            hints.write_given(given)
    if rematch := interpreter.ending.rematch:
        with rematch:
            play_plain(console, rematch, rematch.seat("gm" if seat.role == "gm" else "party"))
