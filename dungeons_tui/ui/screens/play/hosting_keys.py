"""Says what the keys for a pause and for a whisper do at a hosted table."""

from __future__ import annotations

from functools import partial

from dungeons_tui.engine.text import _
from dungeons_tui.hosting import chat
from dungeons_tui.hosting.invites import GM
from dungeons_tui.seat.hosted import at_table
from dungeons_tui.seat.local import Session
from dungeons_tui.ui.toolkit.dialogs import Ask, choose_one
from dungeons_tui.ui.toolkit.menu import Row
from dungeons_tui.ui.toolkit.page import Page


def toggle_pause(session: Session) -> None:
    seat = at_table(session)
    seat.admin.pause(not seat.table.seating.list.paused)


async def whisper(page: Page, session: Session) -> None:
    """Ask to whom, and then for the words."""
    seat = at_table(session)
    seats = seat.table.seating

    def row(name: str) -> Row:
        send = partial(seat.table.say, seat.guest, "whisper", to=name)
        title, question = seats.title(name), _("Only this player reads it:")
        return Row(name, title, lambda: page.open(Ask(title, question, "", chat.LONGEST, send)))

    others = (name for name in (GM, *seats.players) if name != seat.guest.name)
    await choose_one(page, _("Whisper"), list(map(row, others)))
