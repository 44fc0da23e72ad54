"""The prose of a stat block: numbers, dice, speeds, attacks and resistances."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import takewhile
from typing import Any, NamedTuple

from dungeons_tui.games.dmd.model.enums import DAMAGE_TYPES, DamageType

THUNDER = "thunder"
# The Russian words are stems, since they are declined.
TYPES: dict[str, DamageType] = {
    **{key: key for key in DAMAGE_TYPES},
    **dict.fromkeys((THUNDER, "sonic", "звук", "гром", "силов"), "force"),
    **dict.fromkeys(("electricity", "electric", "электр", "молни"), "lightning"),
    **dict.fromkeys(("огон", "огн"), "fire"),
    **dict.fromkeys(("излуч", "свет"), "radiant"),
    "рубящ": "slashing",
    "колющ": "piercing",
    "дробящ": "bludgeoning",
    "холод": "cold",
    "кислот": "acid",
    "некрот": "necrotic",
    "яд": "poison",
    "психич": "psychic",
}
PHYSICAL = ("bludgeoning", "piercing", "slashing")
WALK = "walk"
FEET_A_SQUARE = 5

_TYPE = "|".join(word if word.isascii() else f"{word}[а-яё]{{0,9}}" for word in TYPES)
_TYPE_WORD = re.compile(rf"\b(?:{_TYPE})\b")
_TERM = r"(?:\d{0,3}[dк]\d{1,3}|\d{1,4})"
_DICE = rf"{_TERM}(?: ?[+-] ?{_TERM}){{0,5}}"
_AMOUNT = rf"(?<![\w+])(?P<amount>{_DICE})(?:\)| ?\([^()]{{1,30}}\))?"
_DAMAGE = re.compile(rf"{_AMOUNT} ?(?:(?P<type>{_TYPE})(?: or \w+)? )?damage")
_MORE = re.compile(rf"(?:^ and|\bplus) {_DAMAGE.pattern}(?! if)")
_BARE_DAMAGE = re.compile(rf"{_AMOUNT}(?: ?\(?(?P<type>{_TYPE})\b)?")
_TO_HIT = re.compile(r"([+-] ?\d{1,2}) to hit|attack(?: roll)?:[ *_]{0,4}([+-] ?\d{1,2})")
_ATTACK = re.compile(r"(?=\b(?<!or )(?:melee|ranged)\b[a-z ]{0,25}attack(?: roll)?[*_]{0,2}[:.])")
_NUMBER = re.compile(r"[+-]?\d{1,9}(?:[ ']\d{3}\b)?(?:[.,]\d{1,20})?(?:e[+-]?0?\d\b)?(?!\d)")
_WAY = "walk|fly|swim|climb|burrow"
_SPEED = re.compile(
    rf"(?:(?P<before>{_WAY})[a-z]{{0,4}}[\"':= ]{{0,5}})?(?P<far>\d{{1,4}}(?:\.\d{{1,9}})?) ?"
    rf"(?P<unit>(?:m|м|met[er]{{2}}s?|sq|squares?|кл)\b)?(?:ft|feet|')?\.?"
    rf"(?: ?\(?(?P<after>{_WAY})[a-z]{{0,4}}\b(?![\"':= ]{{0,5}}\d))?"
)
_FILLER = re.compile(r"\b(?:and|damage|none|no|null|nan|n/a|na|и|нет|урон)\b|[\W_]")
_ANOTHER_CLAUSE = re.compile(rf",? ?(?:and )?(?:{'|'.join(PHYSICAL)}|non)|, ?damage from")
_SIGNS = str.maketrans("−–—⁄", "---/")
_LONGEST = 20_000


class Attack(NamedTuple):
    harm: list[tuple[int, str]]  # each an average, and its type as the source has it, or ""
    to_hit: int | None = None
    ranged: bool = False


def _plain(text: str) -> str:
    text = text[:_LONGEST]
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    return " ".join(text.lower().split())


def number(value: Any) -> float | None:
    """A number itself, or the one that a text begins with."""
    if type(value) in (int, float):
        return float(value) if abs(value) < 1e9 else None
    found = _NUMBER.match(_plain(value).lstrip("'")) if isinstance(value, str) else None
    return float(re.sub("[ ']", "", found[0]).replace(",", ".")) if found else None


def average(dice: str) -> int:
    """Rounded down, as stat blocks do."""
    total = 0.0
    for sign, count, sides in re.findall(r"([+-]?)(\d*)(?:[dк](\d+))?", dice.replace(" ", "")):
        worth = int(count or 1) * (int(sides) + 1) / 2 if sides else int(count or 0)
        total += -worth if sign == "-" else worth
    return max(0, int(total))


def dice_average(value: Any) -> int | None:
    found = re.match(rf"(?=\d*[dк]\d){_DICE}", _plain(value)) if isinstance(value, str) else None
    return average(found[0]) if found else None


def challenge(value: Any) -> float | None:
    if isinstance(value, str):
        value = _plain(value)
        if part := re.match(r"1/[2-8](?![\d/])", value):
            return float(Fraction(part[0]))
        if re.match(r"\d+([-/]\w|\.\d+\.|\.[^\W\d])", value):  # a spreadsheet made a date of it
            return None
    return number(value)


def speeds(text: str, feet_each: float = 1) -> dict[str, float]:
    """In feet. A number that names no way of moving is a walk."""
    found: dict[str, float] = {}
    if _NUMBER.fullmatch(_plain(text)):
        return {WALK: max(0, number(text) or 0) * feet_each}
    for part in _SPEED.finditer(_plain(text)):
        unit = part["unit"] or ""
        scale = FEET_A_SQUARE if unit.startswith(("sq", "кл")) else 1 / 0.3 if unit else feet_each
        found.setdefault(part["before"] or part["after"] or WALK, float(part["far"]) * scale)
    return found


def type_of(word: str) -> DamageType | None:
    word = word.lower().strip()
    stems = (kind for stem, kind in TYPES.items() if not stem.isascii() and word.startswith(stem))
    return TYPES.get(word) or next(stems, None)


def parse_damage(text: str) -> list[tuple[int, str]]:
    """Of a text that is only damage, such as “1d6+2 slashing + 1d4 fire”."""
    text, end = _plain(text), 0
    harm: list[tuple[int, str]] = []
    for part in _BARE_DAMAGE.finditer(re.sub(r"(?<=[^\d ] )\+|(?<=[^\d ])\+", " ", text)):
        if harm and not re.search(r"\+|plus|and|и", text[end : part.start()]):
            break
        harm.append((average(part["amount"]), part["type"] or ""))
        end = part.end()
    return harm


def attack_in(text: str) -> Attack | None:
    text = _plain(text)
    roll = _TO_HIT.search(text)
    first = _DAMAGE.search(text, roll.end() if roll else 0)
    if first is None:
        return None
    sentence = re.split(r"\.(?: |$)|, or \d[^,]*", text[first.end() :].partition(". ")[0])
    parts = [first, *(more for piece in sentence for more in _MORE.finditer(piece))]
    return Attack(
        [(average(part["amount"]), part["type"] or "") for part in parts],
        int((roll[1] or roll[2]).replace(" ", "")) if roll else None,
        "ranged" in text[:60] and "melee" not in text[:60],
    )


def attacks_in(text: str) -> Iterator[Attack]:
    """Of all of a creature's actions, run together."""
    return filter(None, map(attack_in, _ATTACK.split(_plain(text))))


def _clauses(entries: Iterable[str]) -> list[str]:
    """Old files were split at every comma, which tore “piercing, and slashing from…” apart."""
    clauses: list[str] = []
    for clause in (part.strip() for entry in entries for part in _plain(entry).split(";")):
        torn = clause.startswith(("and ", *PHYSICAL[1:])) and not _is_bare(clause)
        while torn and clauses and clauses[-1] in PHYSICAL and clauses[-1] not in clause:
            clause = f"{clauses.pop()}, {clause}"
        clauses.append(clause)
    return clauses


def _is_bare(clause: str) -> bool:
    return not _FILLER.sub("", _TYPE_WORD.sub("", clause))


def resistances(entries: Iterable[str]) -> tuple[list[str], list[str]]:
    """The types that always hold, and the clauses that have a condition."""
    always, conditional = [], []
    for clause in _clauses(entries):
        if _is_bare(clause):
            always += _TYPE_WORD.findall(clause)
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
