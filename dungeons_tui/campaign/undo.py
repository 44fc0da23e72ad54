"""Finding what undo and redo would do. Both only add to the journal, so each entry says where
the history stands: `top` is the latest action in force, `undone` the latest undo still open."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.campaign import patch
from dungeons_tui.campaign.journal import Entry, Journal


@frozen
class Move:
    """A step through history: the action that it concerns, and the fields of its own entry."""

    action: Entry
    changes: list[patch.Change]
    top: int
    undone: int
    digest: str  # of the state that it must lead to


def undo_after(journal: Journal, number: int) -> Move | None:
    """The undo that could follow this entry. A base or a damaged entry stops it."""
    last = journal.get(number)
    action = journal.get(last.top) if last else None
    before = journal.get(action.number - 1) if action and action.kind == "act" else None
    if action is None or before is None:
        return None
    return Move(action, patch.reverse(action.patch), before.top, number + 1, before.digest)


def redo_after(journal: Journal, number: int) -> Move | None:
    last = journal.get(number)
    before_undo = journal.get(last.undone - 1) if last else None
    action = journal.get(before_undo.top) if before_undo else None
    if action is None or before_undo is None:
        return None
    return Move(action, action.patch, action.number, before_undo.undone, action.digest)
