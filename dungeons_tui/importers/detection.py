"""Detects a file's format from its content, and hands it to that format's reader."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from dungeons_tui.campaign.packs import MOST_BYTES
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _, join
from dungeons_tui.importers import decoding, json_document, limits, unsupported
from dungeons_tui.importers.json_document import Node, clean
from dungeons_tui.importers.maps import donjon, uvtt, watabou
from dungeons_tui.importers.maps.convert import ParsedMap, as_adventure
from dungeons_tui.importers.monsters.convert import as_pack
from dungeons_tui.importers.monsters.formats import (
    csv_sheet,
    fivebits,
    fiveetools,
    foundry,
    improved_initiative,
    json_sheet,
    obsidian,
    open5e,
    text_blocks,
    workbook,
)
from dungeons_tui.importers.monsters.statblock import StatBlock
from dungeons_tui.importers.report import Imported, Report

# Each with the keys that mark it.
_MAPS: dict[str, tuple[set[str], Callable[[Node, Report], ParsedMap]]] = {
    "Watabou": ({"rects", "doors"}, watabou.read),
    "donjon": ({"cells", "cell_bit"}, donjon.read),
    "Universal VTT": ({"resolution"}, uvtt.read),
}
# The first that fits is used.
_BESTIARIES: dict[
    str, tuple[Callable[[Node], bool], Callable[[Node, Report], Iterable[StatBlock]]]
] = {
    "5etools": (fiveetools.fits, fiveetools.read),
    "Foundry": (foundry.fits, foundry.read),
    "Improved Initiative": (improved_initiative.fits, improved_initiative.read),
    "Open5e": (open5e.fits, open5e.read),
    "5e-bits": (fivebits.fits, fivebits.read),
    "JSON": (json_sheet.fits, json_sheet.read),
}
# A sheet's title may be in brackets, and Homebrewery's blocks begin with two braces.
_JSON = re.compile(r'\s*(\{(?!\{)|\[\s*([\]{"\d]|\[(?![^\W\d])|\Z))')
_FENCED_JSON = re.compile(r"\s*```(?:json)?(\n[\[{].*)```\s*", re.DOTALL)  # as a chat gives it
_ZIP = b"PK\x03\x04"


class _Bestiary(NamedTuple):
    format: str
    blocks: Iterable[StatBlock]


class _Map(NamedTuple):
    format: str
    plan: ParsedMap


def _from_json(root: Node, report: Report) -> _Bestiary | _Map:
    keys = set(root.value) if isinstance(root.value, dict) else set()
    maps = [form for form, (marks, _read) in _MAPS.items() if marks <= keys]
    if len(maps) > 1:
        raise root.refusal(_("it could be any of {formats}", formats=join(maps)))
    if maps:
        return _Map(maps[0], _MAPS[maps[0]][1](root, report))
    for form, (fits, read) in _BESTIARIES.items():
        if fits(root):
            return _Bestiary(form, read(root, report))
    if cause := unsupported.by_keys(root.value):
        raise InvalidError(cause)
    for form, (marks, _read) in _MAPS.items():
        if marks & keys:
            lacking = join(marks - keys)
            raise root.refusal(
                _("it is like a {form} map, but has no “{key}”", form=form, key=lacking)
            )
    known = join((*_MAPS, *(form for form in _BESTIARIES if form != "JSON")))
    raise root.refusal(
        _(
            "this JSON is of no known format. Known: {formats}, and a list of creatures with "
            "“Name” and “HP”",
            formats=known,
        )
    )


def _from_text(text: str, name: str, report: Report) -> _Bestiary | _Map:
    if not text.strip():
        raise InvalidError(_("it is empty"))
    if fenced := _FENCED_JSON.fullmatch(text):
        text = fenced[1]
    if _JSON.match(text):
        return _from_json(json_document.parse(text), report)
    if text.count("\n") > limits.LIST:
        raise InvalidError(_("it has more than {most} lines", most=limits.LIST))
    if obsidian.fits(text):
        return _Bestiary("Obsidian", obsidian.read(text.replace("\u00a0", " "), name, report))
    if not csv_sheet.fits(text):
        if cause := unsupported.by_text(text):
            raise InvalidError(cause)
        if blocks := text_blocks.read(text, report):
            return _Bestiary("Markdown" if text_blocks.is_markdown(text) else "Text", blocks)
    return _Bestiary("CSV", csv_sheet.read(text, report))


def _from_bytes(data: bytes, name: str, report: Report) -> _Bestiary | _Map:
    if cause := unsupported.by_first_bytes(data):
        raise InvalidError(cause)
    if data.startswith(_ZIP):
        return _Bestiary("xlsx", workbook.read(data, report))
    return _from_text(decoding.as_text(data, report), name, report)


def _converted(
    source: _Bestiary | _Map, name: str, taken: Collection[str], report: Report
) -> Imported:
    if isinstance(source, _Map):
        imported = as_adventure(*source, name, report)
    else:
        imported = as_pack(*source, name, taken, report)
    if len(imported.toml.encode()) > MOST_BYTES:
        raise InvalidError(_("the result would be larger than {limit} MiB", limit=MOST_BYTES >> 20))
    return imported


def convert(path: Path, taken: Collection[str] = ()) -> Imported:
    """Imports a file, using no id that is `taken`. A refusal never names the file's folder."""
    report, name = Report(), clean(path.stem) or "?"
    try:
        return _converted(_from_bytes(decoding.read_bytes(path), name, report), name, taken, report)
    except InvalidError as error:
        raise InvalidError(
            _("Cannot import {name}: {cause}.", name=path.name or str(path), cause=error.text)
        ) from error


def convert_pasted(text: str, taken: Collection[str] = ()) -> Imported:
    """Imports pasted stat blocks, in any format that is text, as a pack named after the first."""
    report = Report()
    try:
        if len(text) > limits.PASTED:
            raise InvalidError(_("it is longer than {most} characters", most=limits.PASTED))
        source = _from_text(decoding.with_plain_line_ends(text), "", report)
        if isinstance(source, _Map):
            raise InvalidError(_("it is a map"))
        return _converted(source, "", taken, report)
    except InvalidError as error:
        raise InvalidError(_("Cannot read the stat block: {cause}.", cause=error.text)) from error
