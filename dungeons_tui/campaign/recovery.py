"""Bringing a save up to date with its journal, whatever has happened to either."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from dungeons_tui.campaign import home, patch
from dungeons_tui.campaign.journal import Entry, Journal, digest
from dungeons_tui.campaign.save import Header, Save, read_state, write_state
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.state import State
from dungeons_tui.engine.text import Text, _


class Recovered(NamedTuple):
    state: State[Any]
    needs_base: bool  # the journal does not lead to this state
    notice: Text | None = None


def open_journal(path: Path, header: Header) -> Journal:
    journal = Journal(home.journal_of(path), header.id)
    entry = journal.get(header.entry)
    if entry and header.entry_digest not in ("", entry.digest):
        journal.disown()  # it is that of a copy which went another way
    return journal


def after(entry: Entry, data: patch.Data) -> patch.Data:
    return entry.state if entry.kind == "base" else patch.apply(entry.patch, data)


def _roll_forward(journal: Journal, data: patch.Data, reached: int) -> tuple[patch.Data, int]:
    """The latest state that the journal leads to, and its entry. Only a base bridges a gap."""
    for number in range(reached + 1, journal.last + 1):
        entry = journal.get(number)
        if entry and (entry.kind == "base" or number == reached + 1):
            with suppress(patch.MismatchError):
                data, reached = after(entry, data), number
    return data, reached


def recover(save: Save, journal: Journal) -> Recovered:
    game, seed, state = save.game, save.header.seed, save.state
    if journal.foreign:
        notice = _("The journal beside this save is not its own. It will be set aside.")
        return Recovered(state, True, notice)
    if journal.last < save.header.entry:
        notice = _("The journal is missing or incomplete. The campaign goes on from the save.")
        return Recovered(state, True, notice)
    data, reached = _roll_forward(journal, write_state(game, state), save.header.entry)
    try:
        state = state if reached == save.header.entry else read_state(game, data)
    except InvalidError:
        reached = save.header.entry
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
    return Recovered(state, False)
