"""Asks what to do when an older copy of a save has been put back."""

from __future__ import annotations

from dungeons_tui.engine.text import _, n_
from dungeons_tui.seat.local import Session
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.menu import Row


def which_state(session: Session, later: int) -> Pick:
    """Ask which state to go on from. `later` is the number of actions between the two states."""
    rows = [
        Row("latest", _("Go on from the latest state"), about=_("As it was last played here.")),
        Row(
            "older",
            _("Go on from the older save"),
            session.return_to_older_save,
            about=_("What was played after it stays in the history."),
        ),
    ]
    question = n_(
        "This save is an older copy: the journal beside it holds {n} later action.",
        "This save is an older copy: the journal beside it holds {n} later actions.",
        later,
    )
    return Pick(_("An older save"), rows, question)
