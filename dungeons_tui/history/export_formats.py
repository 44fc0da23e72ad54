"""Defines the chronicle's formats. Whatever a text holds, it is never taken for markup."""

from __future__ import annotations

import re
from collections.abc import Sequence


class Plain:
    suffix = ".txt"

    def heading(self, text: str, level: int) -> list[str]:
        return [text] if level == 1 else ["", text, "=-"[level - 2] * min(len(text), 72)]

    def paragraph(self, text: str, *, strong: bool = False) -> list[str]:
        return [""] * strong + text.split("\n")

    def sheet(self, rows: Sequence[tuple[str, str]]) -> list[str]:
        return [f"  {name}: {about}" for name, about in rows] + [""]

    def map(self, rows: Sequence[str]) -> list[str]:
        return ["", *(f"    {row}".rstrip() for row in rows), ""]


class Markdown(Plain):
    suffix = ".md"

    # Markup anywhere, a list or a rule at the start, and what would become a link by itself.
    _MARKUP = re.compile(r"[\\`*_\[\]<>#|~&@$^]|^[-+=]|:(?=//|\w+:)|(?<=www)\.", re.IGNORECASE)
    _NUMBERED = re.compile(r"^(\d+)([.)])")

    def _escape(self, text: str) -> str:
        return self._NUMBERED.sub(r"\1\\\2", self._MARKUP.sub(r"\\\g<0>", text.strip()))

    def heading(self, text: str, level: int) -> list[str]:
        return [f"{'#' * level} {self._escape(text)}", ""]

    def paragraph(self, text: str, *, strong: bool = False) -> list[str]:
        form = "**{}**" if strong else "{}"
        lines = (form.format(self._escape(line)) for line in text.split("\n") if line.strip())
        return [row for line in lines for row in (line, "")]

    def sheet(self, rows: Sequence[tuple[str, str]]) -> list[str]:
        return [f"- **{self._escape(name)}**: {self._escape(about)}" for name, about in rows] + [""]

    def map(self, rows: Sequence[str]) -> list[str]:
        fence = "`" * max(3, *(row.count("`") + 1 for row in rows))
        return [fence, *map(str.rstrip, rows), fence, ""]


class BBCode(Plain):
    """Writes the format of forums.

    It has no escape that every forum knows, so a tag is broken with a space of no width.
    """

    suffix = ".bbcode.txt"

    _TAG = re.compile(r"\[(?![\d\s,]*\])")  # dice are left alone
    _END_OF_CODE = re.compile(r"\[(?=\s*/)")

    def _escape(self, text: str) -> str:
        return self._TAG.sub("[\u200b", text)

    def heading(self, text: str, level: int) -> list[str]:
        form = ("[b][u]{}[/u][/b]", "[b][u]{}[/u][/b]", "[b]{}[/b]")[level - 1]
        return [""] * (level > 1) + [form.format(self._escape(text))]

    def paragraph(self, text: str, *, strong: bool = False) -> list[str]:
        return (f"[i]{self._escape(text)}[/i]" if strong else self._escape(text)).split("\n")

    def sheet(self, rows: Sequence[tuple[str, str]]) -> list[str]:
        items = (f"[*][b]{self._escape(name)}[/b]: {self._escape(about)}" for name, about in rows)
        return ["[list]", *items, "[/list]"]

    def map(self, rows: Sequence[str]) -> list[str]:
        inert = (self._END_OF_CODE.sub("[\u200b", row.rstrip()) for row in rows)
        return ["[code]", *inert, "[/code]"]


FORMATS = {"text": Plain(), "markdown": Markdown(), "bbcode": BBCode()}
