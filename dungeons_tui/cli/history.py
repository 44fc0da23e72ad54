"""Defines the commands that look back: the chronicle, a recap, and a branch from the past."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from dungeons_tui.cli.common import SAVE, Console, command, opened, option, seat_option
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.text import _, join
from dungeons_tui.storage import paths

if TYPE_CHECKING:
    from dungeons_tui.history.timeline import Timeline


def _timeline(
    console: Console, save: str, seat: str, named: int, *, stop: bool = False
) -> Timeline:
    from dungeons_tui.history.timeline import Timeline

    with opened(console, save) as campaign:
        if named > (last := campaign.journal.last):
            raise InvalidError(
                _(
                    "There is no entry {number}: the journal ends at {last}.",
                    number=named,
                    last=last,
                )
            )
        until, reader = named if stop else None, campaign.seat(seat or "party")
        return Timeline(campaign, reader, until, whispers=bool(seat)).loaded()


@command("log", _("Print the chronicle of a campaign."))
@SAVE
@seat_option("")
@option(
    "--format",
    "form",
    text=_("The format."),
    type=click.Choice(["text", "markdown", "bbcode"]),
    default="text",
)
@option(
    "--since",
    text=_("Only what is new. Give 0 at first, and then the number that this prints."),
    type=click.IntRange(0),
    metavar="N",
)
def log(console: Console, save: str, seat: str, form: str, since: int | None) -> None:
    from dungeons_tui.history.chronicle import ChronicleWriter
    from dungeons_tui.history.export_formats import FORMATS

    timeline = _timeline(console, save, seat, since or 0)
    if text := "\n".join(ChronicleWriter(timeline, console.say, FORMATS[form]).lines(since or 0)):
        click.echo(text.rstrip("\n"))
    if timeline.cut_short:
        console.warn(_("The journal is damaged, so the start of the chronicle is missing."))
    if since is not None:
        console.warn(_("Next time: --since {number}", number=timeline.last))


@command("recap", _("Print what happened last time, with open quests and the seat's handouts."))
@SAVE
@seat_option("")
def recap(console: Console, save: str, seat: str) -> None:
    from dungeons_tui.history.recap import previously, section_lines

    with opened(console, save) as campaign:
        reader = campaign.seat(seat or "watch")  # with no seat named, it may be shown to anybody
        game, view = campaign.game, campaign.view(reader)
        told = previously(game, view, campaign.told(reader), console.say)
    for line in told or [_("Nothing has happened yet.")]:
        console.tell(line)
    for section in game.rules.notebook().reminders(view):
        if section[1]:
            click.echo()
        for line in section_lines([section]):
            console.tell(line)


@command("branch", _("Begin a new campaign from a point of another. Without NEW, list points."))
@SAVE
@click.argument("new", required=False)
@option(
    "--at",
    text=_("The entry of the journal to go on from. By default, the last."),
    type=click.IntRange(1),
    metavar="N",
)
def branch(console: Console, save: str, new: str | None, at: int | None) -> None:
    timeline = _timeline(console, save, "gm" if new else "", at or 0, stop=at is not None)
    if not timeline.steps:
        raise RefusedError(_("The journal is damaged at this point."))
    if new is None:
        for mark in timeline.bookmarks:
            number = f"{timeline.number(mark.step):>6} {'  ' * (mark.kind == 'battle')}"
            console.tell(join((number, timeline.name(mark)), " "))
        console.tell(join((f"{timeline.until:>6} ", _("The last action")), " "))
        return
    path = paths.locate(new)
    timeline.branch(len(timeline.steps) - 1, path)
    console.tell(_("The campaign is saved as {path}", path=str(path)))


COMMANDS = [log, recap, branch]
