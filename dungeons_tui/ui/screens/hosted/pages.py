"""Holds the pages that a seat has only at a hosted table. A local game imports none of them."""

from __future__ import annotations

from dungeons_tui.engine.text import _
from dungeons_tui.seat.local import Session
from dungeons_tui.storage import paths
from dungeons_tui.ui.toolkit.dialogs import Ask
from dungeons_tui.ui.toolkit.menu import Row
from dungeons_tui.ui.toolkit.page import Page


def chat_page(session: Session, pings: list[Row]) -> Page | None:
    if not session.hosted:
        return None
    from dungeons_tui.seat.hosted import at_table
    from dungeons_tui.ui.screens.hosted.chat import Chat

    seat = at_table(session)
    return Chat(seat.table, seat.guest, pings)


def seats_page(session: Session) -> Page | None:
    if not session.hosted:
        return None
    from dungeons_tui.seat.hosted import at_table
    from dungeons_tui.ui.screens.hosted.seats import Seats

    seat = at_table(session)
    return Seats(seat.table, seat.guest)


def copy_page(session: Session) -> Page | None:
    """Return a remote GM's “Save as”, which asks only for a name."""
    if not session.hosted or session.view.seat.role != "gm":
        return None
    from dungeons_tui.seat.hosted import at_table

    question, save = _("A name for the copy:"), at_table(session).save_copy
    return Ask(_("Save as"), question, session.title, paths.MAX_NAME, save)
