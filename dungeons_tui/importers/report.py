"""What an import has made, and what it defaulted, approximated or skipped on the way."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, TypeAlias

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.model.adventure import Location
from dungeons_tui.games.dmd.model.compendium import Entries

Change: TypeAlias = Literal["defaulted", "approximated", "skipped"]

CHANGES: dict[Change, Text] = {
    "skipped": _("Skipped"),
    "defaulted": _("Defaulted"),
    "approximated": _("Approximated"),
}


class Remark(NamedTuple):
    change: Change
    text: Text
    subjects: list[Text]  # the creatures or lines that it is true of

    def told(self, most: int) -> Text:
        if not self.subjects:
            return self.text
        more = len(self.subjects) - most
        rest = _("and {number} more", number=more) if more > 0 else ""
        return join((self.text, join((join(self.subjects[:most], "; "), rest), " ")), ": ")


class Report:
    """One remark for each cause, however many creatures share it."""

    def __init__(self) -> None:
        self._remarks: dict[str, Remark] = {}

    def add(self, change: Change, text: Text, subject: Text = "") -> None:
        remark = self._remarks.setdefault(repr(text), Remark(change, text, []))
        if subject != "":
            remark.subjects.append(subject)

    @property
    def remarks(self) -> list[Remark]:
        return sorted(self._remarks.values(), key=lambda one: list(CHANGES).index(one.change))


class Imported(NamedTuple):
    format: str
    name: str
    summary: Text
    figures: dict[str, Any]  # for --json
    remarks: list[Remark]
    toml: str
    locations: tuple[Location, ...] = ()  # a map's; with none, it is a pack
    entries: Entries = Entries()
