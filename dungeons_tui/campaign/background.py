"""Does long work away from the event loop, which all the seats of a table share."""

from __future__ import annotations

import asyncio
import gc
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from dungeons_tui.content.files import cause_of, read_authored_toml, unreadable

if TYPE_CHECKING:
    from dungeons_tui.campaign.revising import Prepared
    from dungeons_tui.engine.game import AnyGame

T = TypeVar("T")

# The loop waits this long for a busy thread after each read or write, and a key makes dozens.
_SWITCH_SECONDS = 0.0005
_MANY_OBJECTS = 50_000


async def in_thread(work: Callable[[], T]) -> T:
    """Run work in a thread. It must change nothing that the loop reads meanwhile."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    return await asyncio.to_thread(work)


async def build_content(work: Callable[[], T]) -> T:
    """Build records that last as long as the campaign, in a thread.

    A garbage collection stops every thread while it walks all records, so it waits for the work,
    and a large result is put out of its reach.
    """
    collecting = gc.isenabled()
    gc.disable()
    try:
        result = await in_thread(work)
        if gc.get_count()[0] > _MANY_OBJECTS:
            gc.freeze()
        return result
    finally:
        if collecting:
            gc.enable()


def warm_up(game: AnyGame) -> None:
    """Fill the caches that saving and searching the rules would otherwise fill on the loop."""
    from dungeons_tui.content.rulebook import Index
    from dungeons_tui.storage.save import fixed_text

    fixed_text(game)
    if game.packs or game.adventure:  # only these can make a rulebook large
        Index(game.rulebook())


async def read_pack(game: AnyGame, path: Path) -> AnyGame:
    """Return the game with this pack added, ready for `Campaign.use_packs`."""
    from dungeons_tui.campaign import packs

    def read() -> AnyGame:
        packed = packs.with_pack_file(game, path, _read_in_a_process(path))
        warm_up(packed)
        return packed

    return await build_content(read)


async def prepare_revision(prepare: Callable[[], Prepared | None]) -> Prepared | None:
    """Prepare a revision, ready for `Campaign.adopt`."""

    def work() -> Prepared | None:
        if prepared := prepare():
            warm_up(prepared.game)
        return prepared

    return await build_content(work)


def _read_in_a_process(path: Path) -> dict[str, Any]:
    """Parse TOML in a worker: the parser is compiled, so in a thread it would stop all others."""
    from dungeons_tui.workers import Worker, WorkerError

    try:
        with Worker(read_authored_toml) as worker:
            return worker.call(path.absolute())
    except WorkerError as error:
        reason = error.__cause__
        cause = cause_of(reason) if isinstance(reason, OSError) else str(error).splitlines()[-1]
        raise unreadable(path, cause) from error
