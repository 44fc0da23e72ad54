"""Defines the commands that open the full-screen app."""

from __future__ import annotations

import gc
import sys
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from dungeons_tui.cli.common import SAVE, Console, command, option, seat_option
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _

if TYPE_CHECKING:
    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.engine.state import Seat
    from dungeons_tui.hosting.server_protocol import ServerOptions, TableServer
    from dungeons_tui.hosting.table import HostedTable

ASCII = option(
    "--ascii",
    text=_("Draw with ASCII signs only, for poor fonts."),
    is_flag=True,
    expose_value=False,
    callback=lambda context, _option, on: setattr(context.obj, "ascii", context.obj.ascii or on),
)


def _make_server(options: ServerOptions | None, table: HostedTable) -> TableServer:
    from dungeons_tui.remote.server import Server  # slow to import, and solo play needs none

    return Server(table, options)


def _can_show(signs: str) -> bool:
    return b"?" not in signs.encode(sys.stdout.encoding, "replace")


def _collect_garbage_from_now() -> None:
    """Start the garbage collector.

    What a start has made lives to the end, so searching it would only slow later keys.
    """
    gc.freeze()
    gc.enable()


def open_app(
    console: Console,
    opening: tuple[Campaign, Seat | None] | None = None,
    host_on: tuple[str | None, int | None] | None = None,
    server_options: ServerOptions | None = None,
) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InvalidError(
            _("The app needs a terminal. Without one, use “play --plain”, “show” or “act”.")
        )
    gc.disable()  # until the first page is up
    from dungeons_tui.ui.app import DungeonsApp

    settings = evolve(
        console.settings,
        language=console.language or (console.settings.language if _can_show("Я") else "en"),
        ascii=console.ascii or console.settings.ascii or not _can_show("╭▸★"),
    )
    app = DungeonsApp(
        settings,
        opening,
        console.settings_problem,
        make_server=partial(_make_server, server_options),
        when_ready=_collect_garbage_from_now,
    )
    if host_on:
        app.host_on_start(*host_on)
    try:
        app.run()
    except Exception as error:
        app.note_crash(error)
    finally:
        app.close_campaign()
    if app.crash:
        from dungeons_tui.cli.crash_message import report_crash

        console.set_language(app.say.language)
        sys.exit(report_crash(console, *app.crash))
    if app.failure:
        raise InvalidError(app.failure)
    if app.return_code:
        sys.exit(app.return_code)


@command("play", _("Open a campaign in the app."))
@SAVE
@seat_option("")
@option("--plain", text=_("Lines of text and numbered choices, with no screen."), is_flag=True)
@ASCII
def play(console: Console, save: str, seat: str, plain: bool) -> None:
    if not plain:
        gc.disable()  # until the first page is up
    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.storage import paths

    with Campaign.open(paths.locate(save)) as campaign:
        if plain:
            from dungeons_tui.cli.play_text import play_plain

            if campaign.game.info.run_by_gm and not (seat or campaign.header.seat):
                campaign.remember_seat(campaign.seat("party"))  # so that `show` spoils nothing
            play_plain(console, campaign, campaign.seat(seat or campaign.header.seat or "party"))
        else:
            open_app(console, (campaign, campaign.seat(seat) if seat else None))


COMMANDS = [play]
