"""Checks that a journal leads to its save, and that the rules lead to the journal."""

from __future__ import annotations

from functools import cache, partial
from pathlib import Path
from typing import Any

from attrs import frozen

from dungeons_tui.campaign.run_action import Position, run_action, run_revision
from dungeons_tui.campaign.undo import redo_after, undo_after
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.state import Seat, State
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.homebrew import with_first_packs
from dungeons_tui.games.registry import RULES_REVISION
from dungeons_tui.storage import patch
from dungeons_tui.storage.journal import Entry, Journal, digest, digest_after
from dungeons_tui.storage.recovery import after, open_journal, went_another_way
from dungeons_tui.storage.save import codec_of, read_save, read_state, write_state


@frozen
class Report:
    sound: bool
    text: Text


def verify(path: Path) -> Report:
    save = read_save(path)
    game, header = save.game, save.header
    game_with = cache(partial(with_first_packs, game))
    journal = open_journal(path, header)
    if journal.foreign:
        return Report(False, _("The journal beside this save is damaged or is not its own."))
    if not journal.last or went_another_way(journal, header):
        return Report(False, _("The journal is missing, or does not lead to the save."))
    data: patch.Data = {}
    seed, due, replayed, bases = header.seed, digest(header.seed, data), 0, 0
    for number in range(1, journal.last + 1):
        entry = journal.get(number)
        if entry is None:
            return Report(False, _("Journal entry {number} is missing or damaged.", number=number))
        if entry.kind == "base":
            seed, bases = entry.seed, bases + 1
        try:
            before, was, data = data, due, after(entry, data)
            afresh = entry.kind == "base" or number == journal.last
            due = digest(seed, data) if afresh else digest_after(entry.patch, due)
            if entry.digest != due or not _keeps_its_place(journal, entry):
                raise patch.MismatchError
        except patch.MismatchError:
            return Report(
                False, _("Journal entry {number} does not follow from the last.", number=number)
            )
        if entry.kind in ("act", "permanent") and entry.rules == RULES_REVISION:
            replayed += 1
            state = _run_again(game_with(entry.packs), seed, entry, before, was)
            if state is None or (again := write_state(game, state)) != data:
                return Report(
                    False, _("Journal entry {number} does not follow the rules.", number=number)
                )
            # Equal, but while `state` lives these tables are read back as its records, for free.
            data = again
        if number == header.entry and (seed, data) != (header.seed, write_state(game, save.state)):
            return Report(False, _("The save differs from its journal: it was edited by hand."))
    text = _(
        "The journal leads to the saved state. Entries: {entries}; actions run again: {replayed}; "
        "fresh starts after an edit or a repair: {bases}.",
        entries=journal.last,
        replayed=replayed,
        bases=bases - 1,
    )
    return Report(True, text)


def _keeps_its_place(journal: Journal, entry: Entry) -> bool:
    """Tell whether an undo or redo was the one due, and any other entry tops the history."""
    if entry.kind in ("base", "act"):
        return (entry.top, entry.undone) == (entry.number, 0)
    last = journal.get(entry.number - 1)
    if entry.kind == "permanent":
        return last is not None and (entry.top, entry.undone) == (last.top, last.undone)
    move = (undo_after if entry.kind == "undo" else redo_after)(journal, entry.number - 1)
    if move is None or last is None:
        return False
    due = (move.top, move.undone, digest_after(move.changes, last.digest))
    return (entry.top, entry.undone, entry.digest) == due


def _run_again(
    game: AnyGame, seed: str, entry: Entry, before: patch.Data, digest_before: str
) -> State[Any] | None:
    """Return the state that the action leads to, if it rolls and tells what the entry says."""
    try:
        state = read_state(game, before)
        player = Seat("player", tuple(entry.holds), entry.leads or None, tuple(entry.lent))
        seat = player if entry.holds else game.seats.named(state, entry.seat)
        position = Position(game := game.at(state.world), seed, state, digest_before, entry.number)
        typed = entry.typed if entry.real else None
        if entry.revision:
            result = run_revision(position, entry.revision, seat, typed)
        else:
            action = game.parse(entry.action, game.view(state, seat))
            result = run_action(position, action, seat, typed)
    except DungeonsError:
        return None
    events = [codec_of(game).write(event, Event) for event in result.events]
    found = (list(result.faces), events, result.permanent)
    return result.state if found == (entry.dice, entry.events, entry.kind == "permanent") else None
