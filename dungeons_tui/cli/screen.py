"""The commands that open the full-screen app."""

from __future__ import annotations

import gc
import sys
from typing import TYPE_CHECKING

from attrs import evolve

from dungeons_tui.cli.shell import SAVE, Shell, command, option, seat_option
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _

if TYPE_CHECKING:
    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.engine.state import Seat

ASCII = option(
    "--ascii",
    text=_("Draw with ASCII signs only, for poor fonts."),
    is_flag=True,
    expose_value=False,
    callback=lambda context, _option, on: setattr(context.obj, "ascii", context.obj.ascii or on),
)


def open_app(shell: Shell, opening: tuple[Campaign, Seat | None] | None = None) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InvalidError(_("The app needs a terminal. In a script, use “show” and “act”."))
    # What is imported lives to the end, so collecting it only slows the start and later keys.
    gc.disable()
    from dungeons_tui.ui.app import Dungeons

    gc.freeze()
    gc.enable()

    settings = evolve(
        shell.settings,
        language=shell.language or shell.settings.language,
        ascii=shell.ascii or shell.settings.ascii,
    )
    app = Dungeons(settings, opening, shell.settings_problem)
    try:
        app.run()
    finally:
        app.close_campaign()
    if app.return_code:
        sys.exit(app.return_code)


@command("play", _("Open a campaign in the app."))
@SAVE
@seat_option("")
@ASCII
def play(shell: Shell, save: str, seat: str) -> None:
    gc.disable()  # until the app is imported
    from dungeons_tui.campaign import home
    from dungeons_tui.campaign.campaign import Campaign

    with Campaign.open(home.locate(save)) as campaign:
        open_app(shell, (campaign, campaign.seat(seat) if seat else None))


COMMANDS = [play]
