"""Runs an import in a worker process, since parsing JSON would hold up every seat of a table."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from pathlib import Path

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _
from dungeons_tui.importers.report import Imported
from dungeons_tui.workers import Worker, WorkerError


async def convert(source: Path | str, taken: Collection[str] = ()) -> Imported:
    """Convert a file or a pasted text, using no id that is taken. Cancelling ends the process."""
    try:
        async with Worker(partial(_convert, taken=set(taken))) as worker:
            return await worker.call_async(source if isinstance(source, str) else source.absolute())
    except WorkerError as error:
        raise InvalidError(_("The import stopped before its end.")) from error


def _convert(source: Path | str, taken: Collection[str]) -> Imported:
    from dungeons_tui.importers import detection  # only the worker needs the readers

    if isinstance(source, str):
        return detection.convert_pasted(source, taken)
    return detection.convert(source, taken)
