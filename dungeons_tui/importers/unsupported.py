"""Names the files that GMs often have and that cannot be imported, with what to do instead."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any

from dungeons_tui.engine.text import Text, _

_EXPORT_MAP = _("export the map as Universal VTT")
_SAVE_SHEET = _("save the sheet as xlsx or CSV")
_COPY_TEXT = _("copy its stat blocks into a text file")
_ONLY_5E = _("only fifth-edition stat blocks can be read")
_NO_IMPORT = _("it needs no import")

_PICTURE = _("a picture"), _EXPORT_MAP
_BY_FIRST_BYTES: dict[bytes, tuple[Text, Text]] = {
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"), _PICTURE),
    b"%PDF": (_("a PDF document"), _COPY_TEXT),
    b"{\\rtf": (_("an RTF document"), _COPY_TEXT),
    b"\xd0\xcf\x11\xe0": (_("an old or password-protected Office file"), _SAVE_SHEET),
}
_BY_MEMBER: dict[str, tuple[Text, Text]] = {
    "map": (_("a Dungeon Scrawl map"), _EXPORT_MAP),
    "content.xml": (_("an OpenDocument file"), _SAVE_SHEET),
    "xl/workbook.bin": (_("a binary Excel workbook"), _SAVE_SHEET),
    "Index/Document.iwa": (_("a Numbers or Pages file"), _SAVE_SHEET),
    "word/document.xml": (_("a Word document"), _COPY_TEXT),
    "db.xml": (_("a Fantasy Grounds module"), _COPY_TEXT),
    "properties.xml": (_("a MapTool file"), _EXPORT_MAP),
}
_BY_KEYS: tuple[tuple[set[str], Text, Text], ...] = (
    ({"header", "world"}, _("a Dungeondraft project"), _EXPORT_MAP),
    ({"walls", "grid"}, _("a Foundry scene"), _EXPORT_MAP),
    ({"schema_version", "attribs"}, _("a Roll20 character"), _COPY_TEXT),
    ({"schema_version", "character"}, _("a Roll20 character"), _COPY_TEXT),
    ({"hitDice", "armorName", "strPoints"}, _("a Tetra-cube monster"), _("export it as Markdown")),
    ({"flavor", "stats"}, _("a CritterDB creature"), _("export it as Markdown")),
    ({"type", "features"}, _("a GeoJSON map of a town or a world"), _EXPORT_MAP),
    ({"tilesets", "layers"}, _("a Tiled map"), _EXPORT_MAP),
    ({"floors", "exit"}, _("a Watabou dwelling"), _("use One Page Dungeon")),
)
_BY_TEXT: tuple[tuple[str, Text, Text], ...] = (
    (r"\A\s*(<\?xml[^>]*>\s*)?<compendium", _("a Fight Club compendium"), _COPY_TEXT),
    (r"\A\s*(<\?xml[^>]*>\s*)?<root\b", _("a Fantasy Grounds file"), _COPY_TEXT),
    (r"\A\s*(<\?xml[^>]*>\s*)?(<!DOCTYPE svg[^>]*>\s*)?<svg", *_PICTURE),
    (r"(?i)\A\s*<(!doctype html|html)", _("a web page"), _COPY_TEXT),
    (r"\A\s*<\?xml", _("an XML file"), _COPY_TEXT),
    (r"(?m)^\t*(F\t+){3}", _("a donjon TSV map"), _("download the map as JSON")),
    (r"(?m)^format ?= ?\d+\s*$", _("a pack, an adventure or a save of this game"), _NO_IMPORT),
)


def _cause(what: Text, advice: Text) -> Text:
    return _("it is {what}, which cannot be imported; {advice}", what=what, advice=advice)


def by_first_bytes(data: bytes) -> Text | None:
    known = (said for start, said in _BY_FIRST_BYTES.items() if data.startswith(start))
    return next((_cause(*said) for said in known), None)


def archive(members: Collection[str]) -> Text:
    known = (said for member, said in reversed(_BY_MEMBER.items()) if member in members)
    return _cause(*next(known, (_("a zip archive"), _("unpack it first"))))


def by_keys(value: Any) -> Text | None:
    record = value[0] if isinstance(value, list) and value else value
    keys = set(record) if isinstance(record, dict) else set()
    return next((_cause(what, advice) for marks, what, advice in _BY_KEYS if marks <= keys), None)


def by_text(text: str) -> Text | None:
    known = (said for pattern, *said in _BY_TEXT if re.search(pattern, text[:2000]))
    return next((_cause(*said) for said in known), None)


def another_game() -> Text:
    return _cause(_("a creature of another game system"), _ONLY_5E)
