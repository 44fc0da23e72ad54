"""Reports what an import has made, and what it defaulted, approximated or skipped on the way."""

from __future__ import annotations

from collections.abc import Iterator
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
    """Represents one thing that an import changed, and whom it concerns."""

    change: Change
    text: Text
    subjects: list[Text]  # the creatures or lines that it is true of
    details: list[Text]  # for each subject, what exactly; often nothing

    def told(self, most: int) -> Text:
        """Words the remark with its first `most` subjects."""
        if not self.subjects:
            return self.text
        named = map(_with_detail, self.subjects[:most], self.details)
        more = len(self.subjects) - most
        rest = _("and {number} more", number=more) if more > 0 else ""
        return join((self.text, join((join(named, "; "), rest), " ")), ": ")

    def about(self, subject: Text) -> Remark:
        """Returns the remark as it reads on one subject's own page."""
        pairs = zip(self.subjects, self.details, strict=True)
        own = [detail for one, detail in pairs if one == subject and detail]
        return Remark(self.change, join((self.text, join(own, "; ") if own else ""), ": "), [], [])

    def itemized(self) -> Iterator[tuple[Text, list[Text]]]:
        """Yields a text with its subjects: once for all, or once for each that has details."""
        if not any(self.details):
            yield self.text, self.subjects
            return
        for subject, detail in zip(self.subjects, self.details, strict=True):
            yield _with_detail(self.text, detail), [subject]


def _with_detail(text: Text, detail: Text) -> Text:
    return join((text, " (", detail, ")"), "") if detail else text


class Report:
    """Collects remarks: one for each cause, however many creatures share it."""

    def __init__(self) -> None:
        self._remarks: dict[str, Remark] = {}

    def add(self, change: Change, text: Text, subject: Text = "", detail: Text = "") -> None:
        remark = self._remarks.setdefault(repr(text), Remark(change, text, [], []))
        if subject != "" and (remark.subjects[-1:], remark.details[-1:]) != ([subject], [detail]):
            remark.subjects.append(subject)
            remark.details.append(detail)

    @property
    def remarks(self) -> list[Remark]:
        return sorted(self._remarks.values(), key=lambda one: list(CHANGES).index(one.change))


class Imported(NamedTuple):
    """Holds an imported adventure or pack, as records and as the text of its file."""

    format: str
    name: str
    summary: Text
    figures: dict[str, Any]  # for --json
    remarks: list[Remark]
    toml: str
    locations: tuple[Location, ...] = ()  # a map's; with none, it is a pack
    entries: Entries = Entries()
