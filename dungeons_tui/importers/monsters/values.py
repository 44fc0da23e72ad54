"""Reads the simple values of a stat block: numbers, dice, speeds and resistances."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import Any

from dungeons_tui.games.dmd.model.enums import DAMAGE_TYPES, DamageType

THUNDER = "thunder"
# The Russian words are stems, since they are declined.
TYPES: dict[str, DamageType] = {
    **{key: key for key in DAMAGE_TYPES},
    **dict.fromkeys((THUNDER, "sonic", "звук", "гром", "силов"), "force"),
    **dict.fromkeys(("electricity", "electric", "электр", "молни"), "lightning"),
    **dict.fromkeys(("огон", "огн"), "fire"),
    **dict.fromkeys(("излуч", "свет"), "radiant"),
    "slash": "slashing",
    **dict.fromkeys(("pierce", "pierc"), "piercing"),
    **dict.fromkeys(("bludgeon", "bludg", "blunt"), "bludgeoning"),
    "рубящ": "slashing",
    "колющ": "piercing",
    "дробящ": "bludgeoning",
    "холод": "cold",
    "кислот": "acid",
    "некрот": "necrotic",
    "яд": "poison",
    "психич": "psychic",
}
# Notes shorten types to these, which say nothing unless they come right after the dice.
SHORT_TYPES = {
    **dict.fromkeys(("b", "дроб"), "bludgeoning"),
    **dict.fromkeys(("p", "кол"), "piercing"),
    **dict.fromkeys(("s", "руб"), "slashing"),
}
PHYSICAL = ("bludgeoning", "piercing", "slashing")
WALK = "walk"
MOVEMENTS = (WALK, "fly", "swim", "climb", "burrow")
FEET_A_SQUARE = 5
FEET_A_METRE = 1 / 0.3  # as translated books count it

TYPE = "|".join(word if word.isascii() else f"{word}[а-яё]{{0,9}}" for word in TYPES)
_TYPE_WORD = re.compile(rf"\b(?:{TYPE})\b")
_TERM = r"(?:\d{0,3}[dкд]\d{1,3}|\d{1,4})"
_DICE = rf"{_TERM}(?: ?[+-] ?{_TERM}){{0,5}}"
_NUMBER = re.compile(r"[+-]?\d{1,9}(?:[ ']\d{3}\b)?(?:[.,]\d{1,20})?(?:e[+-]?0?\d\b)?(?!\d)")
_MOVEMENT_WORDS = {
    **{way: way for way in MOVEMENTS},
    **dict.fromkeys(("flight", "лет", "лёт", "полет", "полёт"), "fly"),
    **dict.fromkeys(("плав", "вплавь"), "swim"),
    **dict.fromkeys(("лаз", "караб"), "climb"),
    **dict.fromkeys(("коп", "рыть", "роя"), "burrow"),
    **dict.fromkeys(("ход", "пешком"), WALK),
}
_WAY = "|".join(_MOVEMENT_WORDS)
_SPEED = re.compile(
    rf"(?:(?P<before>{_WAY})[a-zа-я]{{0,5}}(?: speed)?[\"':= ]{{0,5}})?"
    r"(?P<far>\d{1,4}(?:\.\d{1,9}|,5(?= ?[mм]))?) ?"
    r"(?P<unit>(?:m|м|met[er]{2}s?|метр[а-я]*|sq|squares?|кл|клет[а-я]*)\b)?"
    r"(?:ft|feet|'|фт|фут[а-я]*)?\.?"
    rf"(?: ?\(?(?P<after>{_WAY})[a-zа-я]{{0,5}}\b(?![\"':= ]{{0,5}}\d))?"
)
# Words that limit a resistance, as opposed to the name of a condition or a trait beside it.
_LIMITING = re.compile(
    r"\b(?:from|while|when|if|except|unless|that|by|in|with|against|only|but|non\w*|magic\w*"
    r"|silver\w*|adamant\w*|weapons?|attacks?|от|кроме|если|пока|когда|в|не\w*|маги\w+)\b|\("
)
_FILLER = re.compile(
    r"\b(?:and|damage|none|no|null|nan|n/a|na|и|нет|урон[а-я]?|энерги[а-я]+|пол[ея]м?)\b|[\W_]"
)
_ANOTHER_CLAUSE = re.compile(
    rf",? ?(?:and )?(?:{'|'.join(PHYSICAL)}|non|дробящ|колющ|рубящ)|, ?damage from"
)
# A spreadsheet takes 1/2, 1/4 and 1/8 for dates, with either the day or the month first.
_MONTHS = {"jan": 1, "feb": 2, "apr": 4, "aug": 8, "янв": 1, "фев": 2, "апр": 4, "авг": 8}
_DATE = re.compile(rf"\d+([-/]\w|\.\d+\.| ?(?:{'|'.join(_MONTHS)})|\.[^\W\d])")
_DATE_PART = re.compile(rf"\b\d{{1,2}}\b|{'|'.join(_MONTHS)}")
_SIGNS = str.maketrans("−–—⁄", "---/")
_LONGEST = 20_000


def any_of(words: Mapping[Any, str]) -> str:
    """Makes a pattern with a named group for each key."""
    return "|".join(f"(?P<{key}>{some})" for key, some in words.items())


def normalized(text: str) -> str:
    """Returns a text with plain digits, signs and spaces."""
    text = text[:_LONGEST]
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    return " ".join(text.split())


def plain(text: str) -> str:
    return normalized(text).lower()


def number(value: Any) -> float | None:
    """Returns a number itself, or the one that a text begins with."""
    if type(value) in (int, float):
        return float(value) if abs(value) < 1e9 else None
    found = _NUMBER.match(plain(value).lstrip("'")) if isinstance(value, str) else None
    return float(re.sub("[ ']", "", found[0]).replace(",", ".")) if found else None


@lru_cache(maxsize=1024)
def average(dice: str, least: int = 0) -> int:
    """Returns the average of a roll, rounded down as stat blocks do."""
    total = 0.0
    for sign, count, sides in re.findall(r"([+-]?)(\d*)(?:[dкд](\d+))?", dice.replace(" ", "")):
        worth = int(count or 1) * (int(sides) + 1) / 2 if sides else int(count or 0)
        total += -worth if sign == "-" else worth
    return max(least, int(total))


def dice_average(value: Any) -> int | None:
    found = re.match(rf"(?=\d*[dкд]\d){_DICE}", plain(value)) if isinstance(value, str) else None
    return average(found[0]) if found else None


def fraction_in_date(value: Any) -> float | None:
    """Returns the challenge rating that a spreadsheet has turned into this date, if any."""
    if not (isinstance(value, str) and _DATE.match(value := plain(value))):
        return None
    parts = sorted(_MONTHS.get(one) or int(one) for one in _DATE_PART.findall(value)[:2])
    return 1 / parts[1] if parts in ([1, 2], [1, 4], [1, 8]) else None


def challenge(value: Any) -> float | None:
    if isinstance(value, str):
        value = plain(value)
        if part := re.match(r"1/[2-8](?![\d/])", value):
            return float(Fraction(part[0]))
        if _DATE.match(value):
            return None
    return number(value)


def speeds(text: str, feet_each: float = 1) -> dict[str, float]:
    """Returns the feet for each way of moving. A number that names no way is a walk."""
    found: dict[str, float] = {}
    if _NUMBER.fullmatch(text := plain(text)):
        return {WALK: max(0, number(text) or 0) * feet_each}
    for part in _SPEED.finditer(text):
        unit = part["unit"] or ""
        scale = (
            FEET_A_SQUARE if unit.startswith(("sq", "кл")) else FEET_A_METRE if unit else feet_each
        )
        way = _MOVEMENT_WORDS[part["before"] or part["after"] or WALK]
        found.setdefault(way, float(part["far"].replace(",", ".")) * scale)
    return found


def type_of(word: str) -> DamageType | None:
    word = word.lower().strip()
    if word.isascii():
        return TYPES.get(word)
    return next((kind for stem, kind in TYPES.items() if word.startswith(stem)), None)


def _clauses(entries: Iterable[str]) -> list[str]:
    """Rejoins “piercing, and slashing from…”, which old files split at every comma."""
    clauses: list[str] = []
    for clause in (part.strip() for entry in entries for part in plain(entry).split(";")):
        torn = clause.startswith(("and ", *PHYSICAL[1:])) and not _is_bare(clause)
        while torn and clauses and clauses[-1] in PHYSICAL and clauses[-1] not in clause:
            clause = f"{clauses.pop()}, {clause}"
        clauses.append(clause)
    return clauses


@lru_cache(maxsize=1024)
def _is_bare(clause: str) -> bool:
    return not _FILLER.sub("", _TYPE_WORD.sub("", clause))


def resistances(entries: Iterable[str]) -> tuple[list[str], list[str]]:
    """Returns the types that always hold, and the clauses that can only be a note."""
    always, conditional = [], []
    for clause in _clauses(entries):
        if _is_bare(clause):
            always += _TYPE_WORD.findall(clause)
            continue
        # In “acid, poisoned” and “cold, Stone Skin” the other words do not limit the type.
        items = [item.strip() for item in clause.split(",")]
        if not any(_LIMITING.search(item) for item in items if not _is_bare(item)):
            always += _TYPE_WORD.findall(" ".join(filter(_is_bare, items)))
            conditional += [item for item in items if not _is_bare(item)]
            continue
        # In “fire, piercing and slashing from nonmagical attacks” fire has no condition.
        words = list(re.finditer(r"\w+", clause))
        free = list(takewhile(lambda word: type_of(word[0]) not in (None, *PHYSICAL), words))
        rest = clause[free[-1].end() :] if free else ""
        if _ANOTHER_CLAUSE.match(rest):
            always += (word[0] for word in free)
            clause = rest.lstrip(", ")
        conditional.append(clause)
    return always, conditional
