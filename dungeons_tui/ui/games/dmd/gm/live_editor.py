"""The GM edits an adventure of the running campaign, as a draft that is then merged into it.

A draft is a file in the table's folder, named after the adventure and the revision that it began
from. It stays there until it is applied, so next week's changes can be made over several days.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from dungeons_tui.campaign import adventures, revising
from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.files import exists
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.adventures import interface, table_edits
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.model.adventure import Adventure
from dungeons_tui.games.dmd.model.world import AdventureState
from dungeons_tui.seat.local import Session
from dungeons_tui.ui.toolkit.page import Page

ABOUT = _("Players see nothing of a draft. Once it is applied, what play has changed stays.")


def _version(game: AnyGame, revision: int) -> Adventure:
    return PLAIN.read(interface.table(game, revision), Adventure)


def _draft_of(session: Session, adventure: AdventureState) -> Path:
    """Returns the file of a draft of the adventure as it is now, with any unapplied changes."""
    folder, game = session.table_files, session.game
    path = folder / f"{adventure.id}-{adventure.revision}.draft"
    if exists(path):
        return path
    draft = _version(game, adventure.revision)
    older = [
        (one, int(found[1]))
        for one in folder.glob(f"{adventure.id}-*.draft")
        if (found := re.fullmatch("[0-9]+-([0-9]{1,9})", one.stem))
        and int(found[1]) <= len(game.revisions)
    ]
    for one, base in older:
        theirs = PLAIN.read(adventures.as_written(game, one), Adventure)
        both = table_edits.carried_over(_version(game, base), theirs, draft)
        try:
            draft = edits.validated((game.before_adventure or game).content.book, both)
        except DungeonsError:  # the two do not fit together, and the draft is the later work
            draft = theirs
    adventures.write(path, PLAIN.write(draft))
    for one, _base in older:
        with suppress(OSError):
            one.unlink()
    return path


async def open_editor(
    page: Page, session: Session, adventure: AdventureState, applied: Callable[[], None]
) -> None:
    from dungeons_tui.ui.editor.draft import Draft
    from dungeons_tui.ui.editor.screen import Editor

    path = _draft_of(session, adventure)
    draft = Draft(session.game.before_adventure or session.game, path, session)
    world = session.view.world
    if adventure.id == world.adventure and any(
        one.id == world.stage for one in draft.adventure.location
    ):
        draft.go(world.stage)

    def prepare(game: AnyGame, world: Any) -> revising.Prepared | None:
        table = adventures.read(game, path).adventure or {}
        return revising.edited(game, world, table, adventure.revision)

    async def apply() -> None:
        await session.revise(prepare)
        with suppress(OSError):  # then it is applied again next time, which changes nothing
            path.unlink()
        editor.close()
        applied()

    editor = Editor(draft, apply, _("Apply it to the campaign"), _("Close, and apply it later"))
    await page.open(editor)
