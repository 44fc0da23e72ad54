"""Long work, done away from the event loop that all the seats of a table share."""

from __future__ import annotations

import asyncio
import gc
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from dungeons_tui.content.files import FileError, cause_of, read_toml
from dungeons_tui.engine.text import _

if TYPE_CHECKING:
    from dungeons_tui.engine.game import AnyGame

T = TypeVar("T")

_ABOVE_THE_PACKAGE = Path(__file__).parents[2]
# The loop waits this long for a busy thread after each read or write, and a key makes dozens.
_SWITCH_SECONDS = 0.0005
_MANY_OBJECTS = 50_000


async def in_thread(work: Callable[[], T]) -> T:
    """Wait for work that changes nothing which the loop reads meanwhile."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    return await asyncio.to_thread(work)


async def build_content(work: Callable[[], T]) -> T:
    """Like `in_thread`, for records that last as long as the campaign.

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
    """Make what a snapshot and a search of the rules would otherwise make on the loop."""
    from dungeons_tui.content.rulebook import Index
    from dungeons_tui.storage.save import fixed_text

    fixed_text(game)
    if game.packs or game.adventure:  # only these can make a rulebook large
        Index(game.rulebook())


async def read_pack(game: AnyGame, path: Path) -> AnyGame:
    """The game with this pack, ready for `Campaign.use_packs`."""
    from dungeons_tui.campaign import packs

    def read() -> AnyGame:
        packed = packs.with_pack_file(game, path, _read_in_a_process(path))
        warm_up(packed)
        return packed

    return await build_content(read)


def _read_in_a_process(path: Path) -> dict[str, Any]:
    """The TOML parser is compiled, so in a thread it would keep the interpreter to itself."""
    try:
        with subprocess.Popen(
            [sys.executable, "-m", __name__, path.absolute()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=_ABOVE_THE_PACKAGE,
        ) as process:
            assert process.stdout is not None
            answer: dict[str, Any] | FileError = pickle.load(process.stdout)
    except (OSError, EOFError, pickle.PickleError) as error:
        cause = cause_of(error) if isinstance(error, OSError) else str(error)
        raise FileError(_("Cannot read {path}: {cause}.", path=str(path), cause=cause)) from error
    if isinstance(answer, FileError):
        raise answer
    return answer


if __name__ == "__main__":
    try:
        pickle.dump(read_toml(Path(sys.argv[1])), sys.stdout.buffer)
    except FileError as error:
        pickle.dump(error, sys.stdout.buffer)
