"""Telling a file's format from its content."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from pathlib import Path

from dungeons_tui.campaign.packs import MOST_BYTES
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _, join
from dungeons_tui.importers import json_document
from dungeons_tui.importers.decoding import read_text
from dungeons_tui.importers.json_document import Node, clean
from dungeons_tui.importers.maps import donjon, uvtt, watabou
from dungeons_tui.importers.maps.convert import ParsedMap, as_adventure
from dungeons_tui.importers.monsters.convert import as_pack
from dungeons_tui.importers.monsters.formats import fivebits, open5e, spreadsheet
from dungeons_tui.importers.report import Imported, Report

_MAPS: dict[str, tuple[set[str], Callable[[Node, Report], ParsedMap]]] = {
    "Watabou": ({"rects", "doors"}, watabou.read),
    "donjon": ({"cells", "cell_bit"}, donjon.read),
    "Universal VTT": ({"resolution", "line_of_sight"}, uvtt.read),
}
_JSON = re.compile(r'\s*(\{|\[\s*([\[\]{"\d]|\Z))')  # a sheet's title may be in brackets


def _from_json(root: Node, name: str, taken: Collection[str], report: Report) -> Imported:
    keys = set(root.value) if isinstance(root.value, dict) else set()
    maps = [form for form, (marks, _read) in _MAPS.items() if marks <= keys]
    if len(maps) > 1:
        raise root.refusal(_("it could be any of {formats}", formats=join(maps)))
    if maps:
        return as_adventure(maps[0], _MAPS[maps[0]][1](root, report), name, report)
    if open5e.fits(root):
        return as_pack("Open5e", open5e.read(root, report), name, taken, report)
    if fivebits.fits(root):
        return as_pack("5e-bits", fivebits.read(root), name, taken, report)
    for form, (marks, _read) in _MAPS.items():
        if marks & keys:
            lacking = join(marks - keys)
            raise root.refusal(
                _("it is like a {form} map, but has no “{key}”", form=form, key=lacking)
            )
    raise root.refusal(
        _(
            "this JSON is of no known format. Known: Watabou, donjon and Universal VTT maps; "
            "5e-bits, Open5e and CSV monsters"
        )
    )


def _convert(path: Path, taken: Collection[str]) -> Imported:
    report, name = Report(), clean(path.stem) or "?"
    text = read_text(path, report)
    if not text.strip():
        raise InvalidError(_("it is empty"))
    if _JSON.match(text):
        imported = _from_json(json_document.parse(text), name, taken, report)
    else:
        imported = as_pack("CSV", spreadsheet.read(text, report), name, taken, report)
    if len(imported.toml.encode()) > MOST_BYTES:
        raise InvalidError(_("the result would be larger than {limit} MiB", limit=MOST_BYTES >> 20))
    return imported


def convert(path: Path, taken: Collection[str] = ()) -> Imported:
    """No creature gets an id that is `taken`. A refusal names the file, and never its folder."""
    try:
        return _convert(path, taken)
    except InvalidError as error:
        raise InvalidError(
            _("Cannot import {name}: {cause}.", name=path.name or str(path), cause=error.text)
        ) from error
