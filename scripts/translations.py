"""Bring the Russian catalogues up to date with the source, and compile them.

Each game has a catalogue, and so has each of the other top-level packages.
"""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from dungeons_tui.games.registry import GAMES

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "data/locale/ru/LC_MESSAGES"
_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)  # a real one would change the files on every run


def catalogue_name(source: str) -> str:
    """Return the catalogue that holds the texts of a source file."""
    folders = Path(source).parent.parts
    if "editor" in folders:  # it edits only DmD's adventures
        return "dmd"
    return next((name for name in folders if name in GAMES), folders[0])


def _empty() -> Catalog:
    return Catalog(
        "ru",
        header_comment="# Russian texts of Dungeons. After a change, run `make translations`.",
        project="dungeons-tui",
        version="1",
        msgid_bugs_address="none",
        creation_date=_NO_DATE,
        revision_date=_NO_DATE,
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )


def current_catalogues() -> dict[str, Catalog]:
    """Return every message of the source, translated from its own catalogue or another."""
    stored = {path.stem: read_po(io.BytesIO(path.read_bytes())) for path in FOLDER.glob("*.po")}
    catalogues: dict[str, Catalog] = {}
    found = extract_from_dir(ROOT / "dungeons_tui", keywords={"_": (1,), "n_": (1, 2)})
    for path, _line, message, _comments, _context in found:
        name, key = catalogue_name(path), message if isinstance(message, str) else message[0]
        known = (stored[one].get(key) for one in (name, *sorted(stored)) if one in stored)
        translation = next((old.string for old in known if old and any(old.string or "")), None)
        if name not in catalogues:
            catalogues[name] = _empty()
        catalogues[name].add(message, translation)
    return catalogues


def problems(catalogues: dict[str, Catalog]) -> Iterator[str]:
    """List what is wrong with the catalogues, which must agree on any message that they share."""
    first: dict[object, object] = {}
    for name, catalogue in catalogues.items():
        for message in list(catalogue)[1:]:
            if not (message.string and all(message.string)):
                yield f"Not translated in {name}.po: {message.id}"
            elif first.setdefault(message.id, message.string) != message.string:
                yield f"Translated differently in {name}.po: {message.id}"


def compiled(catalogue: Catalog) -> bytes:
    buffer = io.BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def main() -> int:
    catalogues = current_catalogues()
    for name, catalogue in catalogues.items():
        with (FOLDER / f"{name}.po").open("wb") as file:
            write_po(file, catalogue, width=100, sort_output=True)
        (FOLDER / f"{name}.mo").write_bytes(compiled(catalogue))
    for path in FOLDER.iterdir():
        if path.stem not in catalogues:
            path.unlink()
    found = list(problems(catalogues))
    for problem in found:
        print(problem, file=sys.stderr)
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
