"""Runs an import in a worker process, since parsing JSON would hold up every seat of a table."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from pathlib import Path

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _
from dungeons_tui.importers.report import Imported
from dungeons_tui.workers import Worker, WorkerError


async def convert(path: Path, taken: Collection[str] = ()) -> Imported:
    """Convert a file, avoiding the ids that are taken. Cancelling the call ends the process."""
    try:
        async with Worker(partial(_convert, taken=set(taken))) as worker:
            return await worker.call_async(path.absolute())
    except WorkerError as error:
        stopped = _("The import of {name} stopped before its end.", name=path.name)
        raise InvalidError(stopped) from error


def _convert(path: Path, taken: Collection[str]) -> Imported:
    from dungeons_tui.importers import detection  # only the worker needs the readers

    return detection.convert(path, taken)
