"""Says what undo and redo would do, and who may do it.

Both only add to the journal, so each entry says where the history stands: `top` is the latest
action that undo could take back, and `undone` the latest undo that is still open. A permanent entry
repeats the two numbers of the entry before it, which is how undo and redo pass over it.
"""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.campaign.turns import is_own
from dungeons_tui.engine.state import Seat
from dungeons_tui.engine.text import Text, _
from dungeons_tui.storage import patch
from dungeons_tui.storage.journal import Entry, Journal, digest_after


@frozen
class UndoStep:
    """Holds a step through history: the action concerned, and the fields of its own entry."""

    action: Entry
    changes: list[patch.Change]
    top: int
    undone: int


def undo_after(journal: Journal, number: int) -> UndoStep | None:
    """Return the undo that could follow this entry. A base or a damaged entry stops it."""
    last = journal.get(number)
    action = journal.get(last.top) if last else None
    before = journal.get(action.number - 1) if action and action.kind == "act" else None
    if action is None or before is None:
        return None
    return UndoStep(action, patch.reverse(action.patch), before.top, number + 1)


def redo_after(journal: Journal, number: int) -> UndoStep | None:
    last = journal.get(number)
    before_undo = journal.get(last.undone - 1) if last else None
    action = journal.get(before_undo.top) if before_undo else None
    if action is None or before_undo is None:
        return None
    return UndoStep(action, action.patch, action.number, before_undo.undone)


def is_intact(journal: Journal, action: Entry) -> bool:
    """Tell whether an action's patch leads from the digest before it to its own."""
    before = journal.get(action.number - 1)
    return before is not None and digest_after(action.patch, before.digest) == action.digest


def undo_refusal(move: UndoStep | None, seat: Seat, *, ironman: bool) -> Text | None:
    if move is None:
        return _("There is nothing to undo.")
    if refusal := _not_own_refusal(move.action, seat):
        return refusal
    if move.action.dice and ironman:
        return _("Ironman: a roll of the dice cannot be undone.")
    if move.action.dice and seat.role == "player":
        return _("Only the GM can undo a roll of the dice.")
    if move.action.revealed and (seat.role == "player" or ironman):
        return _("What has been seen cannot be unseen.")
    return None


def redo_refusal(journal: Journal, move: UndoStep | None, seat: Seat) -> Text | None:
    if move is None:
        return _("There is nothing to redo.")
    if refusal := _not_own_refusal(move.action, seat):
        return refusal
    last = journal.get(journal.last)
    undo = journal.get(last.undone) if last else None
    if seat.role == "player" and (undo is None or undo.seat in ("gm", "party")):
        return _("The GM undid that, so only the GM can redo it.")
    return None


def _not_own_refusal(entry: Entry, seat: Seat) -> Text | None:
    if seat.role == "watch":
        return _("A watcher cannot act.")
    if seat.role == "player" and not is_own(entry, seat):
        return _("That is for another player.")
    return None
