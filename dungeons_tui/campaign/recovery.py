"""Bringing a save up to date with its journal, whatever has happened to either."""

from __future__ import annotations

from typing import Any, NamedTuple

from dungeons_tui.campaign import patch
from dungeons_tui.campaign.journal import Entry, Journal, digest
from dungeons_tui.campaign.save import Save, read_state, write_state
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.state import State
from dungeons_tui.engine.text import Text, _


class Recovered(NamedTuple):
    state: State[Any]
    needs_base: bool  # the journal does not lead to this state
    notice: Text | None = None


def after(entry: Entry, data: patch.Data) -> patch.Data:
    return entry.state if entry.kind == "base" else patch.apply(entry.patch, data)


def recover(save: Save, journal: Journal) -> Recovered:
    game, seed, state = save.game, save.header.seed, save.state
    if journal.foreign:
        notice = _("The journal beside this save is not its own. It will be set aside.")
        return Recovered(state, True, notice)
    if journal.last < max(1, save.header.entry):
        notice = _("The journal is missing or incomplete. The campaign goes on from the save.")
        return Recovered(state, True, notice)
    data, reached = write_state(game, state), save.header.entry
    try:
        while entry := journal.get(reached + 1):
            data, reached = after(entry, data), entry.number
    except patch.MismatchError:
        pass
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
