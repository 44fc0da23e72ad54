"""An import in a process of its own: parsing JSON holds the interpreter, and so every seat."""

from __future__ import annotations

import asyncio
import pickle
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _
from dungeons_tui.importers.report import Imported

_ABOVE_THE_PACKAGE = Path(__file__).parents[2]


async def convert(path: Path, taken: Collection[str] = ()) -> Imported:
    """Cancelling it ends the process."""
    stopped = InvalidError(_("The import of {name} stopped before its end.", name=path.name))
    try:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", __name__),
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            cwd=_ABOVE_THE_PACKAGE,
        )
    except OSError as error:
        raise stopped from error
    try:
        answer, _errors = await process.communicate(pickle.dumps((path.absolute(), set(taken))))
    except asyncio.CancelledError:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        raise
    if process.returncode:
        raise stopped
    result: Imported | InvalidError = pickle.loads(answer)  # written by `_serve`, not by the file
    if isinstance(result, InvalidError):
        raise result
    return result


def _serve() -> None:
    from dungeons_tui.importers import detection

    try:
        pickle.dump(detection.convert(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
    except InvalidError as error:
        pickle.dump(error, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
