"""Cuts running text into a creature's named traits and actions."""

from __future__ import annotations

import re
from collections.abc import Iterator

from dungeons_tui.importers.monsters.markup import readable
from dungeons_tui.importers.monsters.statblock import Entry, Section

_NOTE = r"(?: ?\([^()]{1,60}\))?"
_ENGLISH = (
    r"[A-Z][\w'’/-]{1,24}(?: (?:[A-Z+][\w'’/-]{0,24}|of|the|and|or|in|to|with|from|an?)){0,5}"
)
_ANY = r"[A-ZА-ЯЁ][\w'’-]{1,24}(?: (?!\d*[dк]\d)[\w'’+-]{1,24}){0,3}"
_ATTACK = r"(?:Melee|Ranged|Рукопашн|Дальноб|Бросок)"
_NOT_A_NAME = (
    r"(?!(?:Hit|Miss|Failure|Success|Trigger|Response|Cantrips?|At [Ww]ill|DC|Melee|Ranged"
    r"|Damage|Попадание|Промах|Провал|Успех|Заговоры|Неограниченно|Бросок|Спасбросок"
    r"|melee|ranged|[Рр]укопашн(?:ая|ой)|[Дд]альнобойн(?:ая|ой))\b|\w+ Saving Throw)"
)
_BOLD = re.compile(r"(?:[*_]{2,3}|(?:<(?:p|em|i)>){0,2}<(?:strong|b)>)(?=\w)")
_HEAD = re.compile(rf"{_NOT_A_NAME}(?P<name>(?:{_ENGLISH}|{_ANY}){_NOTE})(?:[.:](?: |$)| [-–—] )")
_BOLD_HEAD = re.compile(rf"{_NOT_A_NAME}(?P<name>[^.:()]{{1,60}}{_NOTE}) ?[.:] ?")
_SHORT_HEAD = re.compile(
    rf"{_NOT_A_NAME}(?P<name>[^\W\d][^\d.:(+]{{1,40}}?(?: [xх×]\d)?),? (?=\(?[+-]\d|\(?\d)"
)
# Where another entry begins in the middle of a line.
_NEXT = re.compile(
    rf"(?<=[.!)]) ?(?={_NOT_A_NAME}(?:{_ENGLISH}{_NOTE}\. [A-Z]|{_ANY}{_NOTE}[.:] {_ATTACK}"
    rf"|{_ANY} \((?:[Пп]ерезар|\d/)|Мультиатака))"
    rf"|(?<=\. )(?={_ATTACK}[\w ]{{1,30}}: ?[+-]\d)(?<![A-Za-zа-я)]\. )"
    rf"|(?:[;,.|]| or| или) (?={_NOT_A_NAME}(?:\dx? )?(?!plus|and|плюс)[^\W\d]{{3,24}}"
    r"(?: [^\W\d]{2,24})?:? \(?\+\d{1,2}(?![\ddк]))"
)
# A line of notes that needs no full stop before it, as in “Rock (range 60): +7, 3d6”.
_NOTED = re.compile(r"\(?\+\d{1,2}[,;: ]|(?<=: ).{0,200}?(?:\b(?:DC|С[Лл]) ?\d|\d[dк]\d)")
_BULLET = re.compile(r" *[-•] +(?=[*_]*[A-ZА-ЯЁ])")
_HYPHENATED = re.compile(r"(?<![\w-])[^\W\d]{2,30}-$")
_ENDED = (".", "!", "?", ")", "”", '"')


def _head(line: str, bold: bool, may_begin: bool) -> re.Match[str] | None:
    if bold:
        return _BOLD_HEAD.match(line) or _SHORT_HEAD.match(line)
    head = _HEAD.match(line)
    if head and (
        may_begin or re.match(_ATTACK, line[head.end() :]) or _NOTED.match(line, head.end())
    ):
        return head
    short = _SHORT_HEAD.match(line)
    is_attack = short and re.match(r"\(?(?:\+\d|\d{1,2}[dк]\d)", line[short.end() :])
    return short if short and is_attack and len(short["name"].split()) <= 3 else None


def _continue(body: list[str], line: str, ended: bool) -> None:
    """Join a line to the entry before it.

    A wrapped line goes on with a space, or in mid-word. A list of spells keeps its lines.
    """
    if body and body[-1].endswith("-") and body[-1][-2:-1].isalnum() and line[:1].islower():
        if _HYPHENATED.search(body[-1][-40:]):  # and not “20-foot-”, whose hyphen is its own
            body[-1] = body[-1][:-1]
        body.append(line)
    else:
        body.append(("\n" if ended or ":" in line[:32] else " ") + line)


def split_entries(text: str, section: Section) -> Iterator[Entry]:
    """Yields each named paragraph. A line that names nothing goes on with the one before it."""
    name, body, fresh = "", list[str](), True
    for raw in text.replace("</p>", "\n").split("\n"):
        bold = bool(_BOLD.match(raw.lstrip(" -•")))
        fresh = fresh or bool(_BULLET.match(raw))
        for line in readable(raw).split("\n"):
            line = line.lstrip("-• ")
            pieces = [line] if bold else _NEXT.split(line)
            for index, piece in enumerate(pieces if line else ()):
                ended = fresh or index > 0 or not body or body[-1].endswith(_ENDED)
                head = _head(piece, bold, ended)
                again = re.match(_ATTACK, piece) and re.search(r"\d", "".join(body[:1]))
                if head or index > 0 or (again and ended):
                    if body:
                        yield Entry(name, "".join(body).strip(), section)
                    name, body = head["name"].strip() if head else "", []
                    piece = piece[head.end() :] if head else piece
                _continue(body, piece, ended)
            fresh = not line
    if body:
        yield Entry(name, "".join(body).strip(), section)
