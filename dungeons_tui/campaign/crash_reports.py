"""Reports a fault of the program's own, and whether the campaign has outlived it."""

from __future__ import annotations

import os
import platform
import re
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import TypeVar

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.records import Action
from dungeons_tui.storage import paths

ACTIONS_REPORTED = 20
REPORTS_KEPT = 20  # so that a guest who finds a fault cannot fill the host's disk with it
_SECRET = re.compile("[0-9a-f]{32,}", re.IGNORECASE)  # an invite's token, or a seed

T = TypeVar("T")


def folder() -> Path:
    return paths.data_folder() / "crashes"


def find_in_traceback(kind: type[T], error: BaseException) -> T | None:
    """Return the outermost such value in the calls that failed."""
    frames = (frame for frame, _line in traceback.walk_tb(error.__traceback__))
    values = (value for frame in frames for value in frame.f_locals.values())
    return next((value for value in values if isinstance(value, kind)), None)


def is_safe(campaign: Campaign) -> bool:
    """Tell whether its files open, and hold all that was played."""
    with suppress(Exception):  # the very fault may lie in opening
        stored = Campaign.open(campaign.path, to_write=False)
        return stored.state == campaign.state or stored.journal.last > campaign.journal.last
    return False


def write_report(error: BaseException, campaign: Campaign | None, where: str) -> Path | None:
    """Write a crash report, and return its path.

    It goes in the data folder or else among temporary files. With neither, the result is None.
    """
    lines = [*_facts(where), "", *"".join(traceback.format_exception(error)).splitlines(), ""]
    with suppress(Exception):  # whatever is broken, the traceback is still worth having
        for line in _play(error, campaign):
            lines.append(line)
    text = _SECRET.sub("<secret>", "\n".join(lines) + "\n")
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        for old in sorted(folder().glob("dungeons-*.txt"))[: 1 - REPORTS_KEPT]:
            old.unlink()
        return _write(text, folder())
    with suppress(OSError):
        return _write(text, None)
    return None


def _write(text: str, within: Path | None) -> Path:
    descriptor, name = tempfile.mkstemp(".txt", time.strftime("dungeons-%Y%m%d-%H%M%S-"), within)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8", errors="replace") as file:
            file.write(text)
    except OSError:
        Path(name).unlink()
        raise
    return Path(name)


def _facts(where: str) -> Iterator[str]:
    for package in ("dungeons-tui", "textual"):
        with suppress(metadata.PackageNotFoundError):
            yield f"{package} {metadata.version(package)}"
    yield f"Python {platform.python_version()} on {platform.system()} {platform.release()}"
    yield f"Command: {sys.argv[1:]}"
    yield f"Where: {where}"


def _play(error: BaseException, campaign: Campaign | None) -> Iterator[str]:
    if action := find_in_traceback(Action, error):
        yield f"The action at hand: {action!r}"
    if campaign is None:
        return
    yield f"Campaign: {campaign.title} ({campaign.game.id}, {campaign.header.options})"
    yield "The last actions:"
    last = campaign.journal.last
    for number in range(max(1, last - ACTIONS_REPORTED + 1), last + 1):
        if entry := campaign.journal.get(number):
            told = f"  {number} {entry.seat or '-'}: {entry.action or entry.kind}"
            yield f"{told} {entry.dice}" if entry.dice else told
