"""Bring the Russian catalogue up to date with the source, and compile it."""

from __future__ import annotations

import io
import sys
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
PO = ROOT / "data/locale/ru/LC_MESSAGES/dungeons.po"
MO = PO.with_suffix(".mo")
_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)  # a real one would change the files on every run


def current_catalogue() -> Catalog:
    """Every message of the source, with the translation that the .po file has for it."""
    with PO.open("rb") as file:
        known = read_po(file)
    catalogue = Catalog(
        "ru",
        header_comment="# The Russian texts of Dungeons. After a change, run `make translations`.",
        project="dungeons-tui",
        version="1",
        msgid_bugs_address="none",
        creation_date=_NO_DATE,
        revision_date=_NO_DATE,
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )
    found = extract_from_dir(ROOT / "dungeons_tui", keywords={"_": (1,), "n_": (1, 2)})
    for path, _line, message, _comments, _context in found:
        old = known.get(message if isinstance(message, str) else message[0])
        catalogue.add(message, old.string if old else None, [(path, 0)])
    return catalogue


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        str(message.id)
        for message in catalogue
        if message.id and not (message.string and all(message.string))
    ]


def compiled(catalogue: Catalog) -> bytes:
    buffer = io.BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def main() -> int:
    catalogue = current_catalogue()
    with PO.open("wb") as file:
        write_po(file, catalogue, width=100, include_lineno=False)
    MO.write_bytes(compiled(catalogue))
    missing = untranslated(catalogue)
    for message in missing:
        print(f"Not translated: {message}", file=sys.stderr)
    return bool(missing)


if __name__ == "__main__":
    sys.exit(main())
