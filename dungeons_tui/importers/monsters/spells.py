"""Reads a caster's list of spells, and what the common ones do."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dungeons_tui.content.files import read_data
from dungeons_tui.engine.text import Localized
from dungeons_tui.importers.monsters import values
from dungeons_tui.importers.monsters.actions import read_action
from dungeons_tui.importers.monsters.statblock import Action, Entry

_CASTING = re.compile(r"spellcast|\bspells\b|колдовство|заклинани[йя]", re.IGNORECASE)
_LIST_TITLE = re.compile(
    r"(?:cantrips?|заговоры|at will|неограниченно|по желанию|(?:level )?\d(?:st|nd|rd|th|-?й)?"
    r"(?:-\d\w\w)?(?:[ -](?:level|уровень|круг))?(?= ?[(:])"
    r"|(?P<daily>\d{1,2}) ?(?:/|в |per )(?:day|день))"
    r"(?P<note>[^:.,]{0,30}): ?"
)
_SLOTS = re.compile(r"(\d{1,2}) (?:\w+-level )?(?:slot|яче)")
_EACH = re.compile("each|кажд")
_DIFFICULTY = re.compile(r"\b(?:dc|сл)\b\D{0,30}(\d{1,2})")
_BONUS = re.compile(r"\+(\d{1,2})")
_CASTER_LEVEL = re.compile(r"(\d{1,2})(?:\w\w-level spellc|(?:-го)? уровня)")
_CANTRIP_STEPS = (5, 11, 17)  # at each of these levels a cantrip gains a die
_MOST_LISTS = 20


class _Known(NamedTuple):
    name: Localized
    level: int
    does: str


class Spell(NamedTuple):
    """Represents a spell as one creature casts it."""

    name: Localized
    action: Action


class Spellbook(NamedTuple):
    """Holds the spells of a list that can be converted, and the names of the rest."""

    spells: list[Spell]
    others: list[str]


def _key(name: str) -> str:
    return re.sub(r"\(.*|\[.*|[\W\d_]", "", name.lower().replace("ё", "е"))


@cache
def _known() -> dict[str, _Known]:
    return {
        _key(name): _Known(Localized(**one["name"]), one["level"], one["does"])
        for one in read_data("import/spells.toml")["spell"]
        for name in (*one["name"].values(), *one.get("also", ()))
    }


def is_spellcasting(entry: Entry) -> bool:
    return bool(_CASTING.search(entry.name))


def _lists(text: str) -> Iterator[tuple[list[str], int, bool]]:
    """Yields each list's names, its uses (none for any number), and whether they are shared."""
    titles = list(_LIST_TITLE.finditer(text))[:_MOST_LISTS]
    ends = (*(one.start() for one in titles[1:]), len(text))
    for title, end in zip(titles, ends, strict=False):
        body = re.split(r"\n|\. ", text[title.end() : end])[0]
        names = [name.strip(" .-") for name in re.split(r"[,;](?![^()]{0,60}\))", body)]
        slots = _SLOTS.search(title["note"])
        uses = int(title["daily"] or (slots[1] if slots else title[0][0].isdigit()))
        yield [name for name in names if name], uses, not _EACH.search(title["note"])
    if not titles:  # a bare list, or a sentence that names a spell or two
        names = re.split(r"[,;:.\n]| (?:and|or|casts?|и|или) ", text)
        yield [name for name in names if _key(name) in _known()], 1, False


def _cast(known: _Known, difficulty: int, bonus: int, level: int, uses: int) -> Spell:
    does = known.does.format(dc=difficulty, hit=f"{bonus:+}")
    if not known.level:
        dice = 1 + sum(level >= step for step in _CANTRIP_STEPS)
        does, uses = does.replace(" 1d", f" {dice}d"), 0
    return Spell(known.name, read_action(Entry(known.name.en, does))._replace(uses=uses))


def read_spells(entry: Entry, challenge: int) -> Spellbook:
    """Shares a level's slots out among its spells. The rating stands in for figures not given."""
    text = "\n".join(map(values.plain, entry.text.split("\n")))
    said = _DIFFICULTY.search(text), _BONUS.search(text), _CASTER_LEVEL.search(text)
    difficulty = int(said[0][1]) if said[0] else 12 + challenge // 3
    bonus = int(said[1][1]) if said[1] else difficulty - 8
    level = int(said[2][1]) if said[2] else challenge
    book = Spellbook([], [])
    for names, uses, shared in _lists(text):
        found = [_known()[key] for key in dict.fromkeys(map(_key, names)) if key in _known()]
        book.others.extend(name for name in names if _key(name) not in _known())
        for index, known in enumerate(found):
            share = max(1, len(range(index, uses, len(found)))) if uses and shared else uses
            book.spells.append(_cast(known, difficulty, bonus, level, share))
    return book
