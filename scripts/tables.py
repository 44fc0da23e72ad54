"""Writes measured tables into a page of the manual, for `make bench` and `make balance`.

Each part owns the text between `<!-- NAME -->` and `<!-- /NAME -->`, so it can be run again alone.
"""

from __future__ import annotations

import argparse
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    first, *rest = (f"| {' | '.join(row)} |" for row in (header, *rows))
    return "\n".join([first, "|---" * len(header) + "|", *rest])


def write_part(page: Path, name: str, text: str) -> None:
    """Replace a part's text in a page. If the page lacks its markers, add them at the end."""
    opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    part = f"{opening}\n\n{text}\n\n{closing}"
    old = page.read_text(encoding="utf-8") if page.exists() else ""
    new, found = re.subn(f"{opening}.*?{closing}", lambda _match: part, old, flags=re.DOTALL)
    page.write_text(new if found else f"{old}\n{part}\n", encoding="utf-8")


def argument_parser(parts: Collection[str], page: Path) -> argparse.ArgumentParser:
    """Make the parser of the arguments that both scripts take: the parts, and `--page`."""

    def part(name: str) -> str:
        if name not in parts:
            raise argparse.ArgumentTypeError(f"{name} is not one of: {', '.join(parts)}")
        return name

    parser = argparse.ArgumentParser(description=f"Measure, and write the tables of {page.name}.")
    parser.add_argument("parts", nargs="*", type=part, help=f"by default all: {', '.join(parts)}")
    parser.add_argument("--page", type=Path, default=page, help="write to this file instead")
    return parser
