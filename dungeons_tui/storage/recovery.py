"""Brings a save up to date with its journal, whatever has happened to either."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.state import State
from dungeons_tui.engine.text import Text, _
from dungeons_tui.storage import identity, patch, paths
from dungeons_tui.storage.journal import Entry, Journal, digest
from dungeons_tui.storage.save import Header, Save, place_in_journal, read_state, write_state

GAP = _("The history has a gap here: the campaign goes on from another copy of its save.")


class Recovered(NamedTuple):
    state: State[Any]
    needs_base: bool  # the journal does not lead to this state
    notice: Text | None = None
    gap: bool = False  # the journal holds earlier play, and lacks what came between
    older_save: int = 0  # the entry of a save that was put back in place of a later one


def open_journal(path: Path, header: Header) -> Journal:
    """Open a save's journal, which a move or format 1 may have left under another name."""
    own = Journal(paths.journal_of(path), header.id)
    if own.last or own.foreign:
        return own
    places = (*paths.journals_in_format_1(path), *identity.journal_left_behind(path, header.id))
    others = (Journal(other, header.id) for other in places)
    return next((other for other in others if other.last), own)


def went_another_way(journal: Journal, header: Header) -> bool:
    """Tell whether the save was played on without this journal."""
    entry = journal.get(header.entry)
    if entry is None:
        return 0 < journal.last < header.entry
    return header.entry_digest not in ("", entry.digest)


def after(entry: Entry, data: patch.Data) -> patch.Data:
    return entry.state if entry.kind == "base" else patch.apply(entry.patch, data)


def _roll_forward(journal: Journal, data: patch.Data, reached: int) -> tuple[patch.Data, int]:
    """Return the latest state that the journal leads to, and its entry.

    Only a base bridges a gap.
    """
    for number in range(reached + 1, journal.last + 1):
        entry = journal.get(number)
        if entry and (entry.kind == "base" or number == reached + 1):
            with suppress(patch.MismatchError):
                data, reached = after(entry, data), number
    return data, reached


def _was_put_back(path: Path, journal: Journal, number: int) -> bool:
    """Tell whether an older save has been put in place of a later one.

    After a mere crash, the backup is older than the save.
    """
    backed_up, its_digest = place_in_journal(paths.backup_of(path))
    entry = journal.get(backed_up)
    if entry is None or entry.digest != its_digest or backed_up < number:
        return False
    return place_in_journal(path)[0] == number  # or a writer has just saved again


def recover(path: Path, save: Save, journal: Journal) -> Recovered:
    game, seed, state, start = save.game, save.header.seed, save.state, save.header.entry
    if journal.foreign:
        notice = _("The journal beside this save is not its own. It will be set aside.")
        return Recovered(state, True, notice)
    if not journal.last:
        notice = _("The journal is missing or incomplete. The campaign goes on from the save.")
        return Recovered(state, True, notice)
    saved = write_state(game, state)
    elsewhere = _(
        "The journal lacks the play that led to this save. "
        "The campaign goes on from the save, and its history has a gap."
    )
    if went_another_way(journal, save.header):
        # It may have been taken in before, and now be put back.
        if not (start := journal.base_made_from(start, digest(seed, saved))):
            return Recovered(state, True, elsewhere, gap=True)
        older = start < journal.last
    else:
        older = start < journal.last and _was_put_back(path, journal, start)
    if older and (entry := journal.get(start)) and entry.digest != digest(seed, saved):
        return Recovered(state, True, elsewhere, gap=True)  # edited too, so it is what is wanted
    data, reached = _roll_forward(journal, saved, start)
    try:
        state = state if reached == start else read_state(game, data)
    except InvalidError:
        reached = start
    last = journal.get(journal.last)
    if reached < journal.last or last is None:
        notice = _(
            "The journal's entries after {number} are damaged or do not fit this save. "
            "The campaign goes on without them.",
            number=reached,
        )
        return Recovered(state, True, notice)
    if last.digest != digest(seed, data):
        return Recovered(state, True, _("The save was edited by hand. Undo will stop here."))
    if older:
        return Recovered(state, False, older_save_notice(start), older_save=start)
    return Recovered(state, False)


def older_save_notice(start: int) -> Text:
    """Say what has become of an older save, for those who are not asked about it."""
    return _(
        "This is an older copy of the save, so the campaign goes on from the latest action in "
        "its journal. To play on from the older one: dungeons branch SAVE NEW --at {number}",
        number=start,
    )
