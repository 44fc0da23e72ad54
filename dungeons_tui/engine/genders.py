"""Reads and writes a hero's gender, as in `Wren (f)`. Only Russian needs it."""

from __future__ import annotations

import re

from dungeons_tui.engine.declension import HeroGender

_MARKED = re.compile(r"(.+?) ?\((?:([mм])|([fж]))\)", re.IGNORECASE)
_MARKS: dict[HeroGender, str] = {"": "", "male": " (m)", "female": " (f)"}


def split_gender(marked: str) -> tuple[str, HeroGender]:
    if found := _MARKED.fullmatch(marked):
        return found[1], "male" if found[2] else "female"
    return marked, ""


def bare_name(marked: str) -> str:
    return split_gender(marked)[0]


def with_gender(name: str, gender: HeroGender) -> str:
    return name + _MARKS[gender]
