"""Reads stat blocks laid out as in a book: Homebrewery's Markdown, old or new, or plain text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.model.enums import STATS, Stat
from dungeons_tui.importers import limits
from dungeons_tui.importers.monsters import values
from dungeons_tui.importers.monsters.entries import split_entries
from dungeons_tui.importers.monsters.markup import readable
from dungeons_tui.importers.monsters.statblock import Section, StatBlock
from dungeons_tui.importers.monsters.values import any_of
from dungeons_tui.importers.report import Report

_NUMBERED = {
    "ac": "armou?r class|ac|класс доспеха|класс брони|класс защиты|кд|кб|кз",
    "hp": "hit points|hp|хиты|хп|пз|оз|очки здоровья",
    "challenge": "challenge(?: rating)?|cr|(?:уровень |показатель )?опасност[ьи]|по|ко",
}
_WORDED = {
    "speed": "speed|spd|скорость",
    "vulnerable": "(?:damage )?vulnerab(?:ility|ilities|le(?=:))|уязвимост[ьи](?: к урону)?",
    "resistant": "(?:damage )?resist(?:ances?|(?:s|ant)?(?=:))"
    "|(?:сопротивлени[ея]|устойчивость)(?: к)?(?: урону)?",
    "other": "condition immunit(?:y|ies)|(?:иммунитеты?|невосприимчивость) к состояни\\w+"
    "|saving throws|saves|skills|senses|initiative|proficiency(?: bonus)?|gear|habitat|treasure|xp"
    "|спасброски|навыки|чувства|инициатива|бонус мастерства|снаряжение|источник",
    "immune": "(?:damage )?immun(?:ity|ities|e(?=:))"
    "|(?:иммунитеты?|невосприимчивость)(?: к урону)?",
    "languages": "languages?|языки?",
}
_FIELD = re.compile(
    rf"(?:(?:{any_of(_NUMBERED)})[ :.=|]*(?=[\d½¼⅛—–-])|(?:{any_of(_WORDED)})(?:[ :=|]+|$))", re.I
)
# Notes often have several fields on one line: “Wolf: AC 13, HP 11, Speed 40. Bite +4…”.
_INLINE_FIELD = re.compile(
    r"[ ,;|·•]+\(?(?=(?:Armou?r Class|AC|Hit Points|HP|Speed|Spd|CR|XP|Challenge|Initiative|КД"
    r"|Хиты|ХП|Скорость|Опасность|Инициатива)[ :]{1,3}[+\d])",
    re.I,
)
_AFTER_FIELDS = re.compile(
    r"[.,;|]? (?=Multiattack|Мультиатака)"
    r"|(?:\)?[.,;|:]|\)| [-–—]) (?=\[\d|(?:STR|Str|СИЛ)\W{1,3}\d|\+\d+ to hit"
    r"|(?:\dx? )?[^\W\d][^\d.,;|(]{2,30}(?:\. [^\d.]{5,40}| x\d:?)?[ (](?:\+\d|\d{1,2}[dк]\d))"
)
_NUMBER_FIRST = re.compile(r"\b(\d{1,4}) ?(AC|HP|КД|ХП)\b(?![ :]{1,3}\d)", re.I)
_MAIN_FIELD = re.compile(r"\b(?:AC|HP|CR|Armou?r Class|Hit Points|КД|Хиты|ХП)\b", re.I)
_DICE = re.compile(r"\d[dк]\d")
_SIX_SCORES = re.compile(r"\[((?:\d{1,2}, ?){5}\d{1,2})\],?")
_FRONT_MATTER = re.compile(r"\s*---\n(?=\w+:).*?\n---\n", re.DOTALL)
_SECTIONS: dict[Section, str] = {
    "trait": "traits|features|special (?:traits|abilities)|особенности|умения|черты",
    "action": "actions?|attacks?|действия|атаки",
    "bonus": "bonus actions?|бонусные действия",
    "reaction": "reactions?|реакции",
    "legendary": "(?:legendary|mythic|lair|villain) actions?|(?:легендарные|мифические) действия"
    "|действия логова",
}
_SECTION = re.compile(rf"(?:{any_of(_SECTIONS)})(?:$|: ?)", re.I)
_ABILITIES = {
    "str": "str(?:ength)?|сила?",
    "dex": "dex(?:terity)?|лов(?:кость)?|лвк",
    "con": "con(?:stitution)?|тел(?:осложение)?|вын",
    "int": "int(?:elligence)?|инт(?:еллект)?",
    "wis": "wis(?:dom)?|мдр|муд(?:рость)?",
    "cha": "cha(?:risma)?|хар(?:изма)?",
}
_SCORE_WORD = re.compile(
    rf"\b(?:{any_of(_ABILITIES)})(?![^\W\d])|(?P<bracket>\([^()]{{0,8}}\))"
    r"|(?P<number>[+-]?\d{1,2})|\b(?:mod|save|ability|score|мод|спас)\b",
    re.I,
)
_SIZE = re.compile(
    r"(?:tiny|small|medium|large|huge|gargantuan|крошечн|маленьк|небольш|средн|больш|крупн|огромн"
    r"|громадн|исполинск)",
    re.I,
)
_NAME_LABEL = re.compile(r"^(?:name|имя|название): ?|^\d{1,3}[.)] ", re.I)
_WITH_ORIGINAL = re.compile(r"([А-ЯЁ][^\[]{0,80}) \[([A-Za-z][^\]]{0,80})\]")  # as on Russian sites
_LAYOUT = re.compile(r"\{\{[\w,:#=%.-]*|\}\}|\\(?:page|column)\w*|^[ :_-]+$")
_MARGIN = re.compile(r"[> \t]*(?P<bullet>[-+*•] +)?(?P<heading>#{1,6} *)?")
_MARKDOWN = re.compile(r"(?m)^[> ]*(?:#{1,6} |\{\{)|\*\*")
_FIELDS_APART = 8  # lines that may stand between a block's AC and its HP
_LONGEST_BLOCK = 600  # lines
_LONGEST_LINE = 20_000


class _Line(NamedTuple):
    number: int
    source: str  # with its emphasis, which tells where an entry begins
    text: str
    heading: int  # its level
    quoted: bool
    bulleted: bool
    depth: int  # of Homebrewery's {{ }}
    field: str


def _pieces(source: str) -> list[str]:
    """Gives each of several fields on one line a line of its own."""
    if not _MAIN_FIELD.search(re.sub(r"[\d_]", " ", source)):
        return [source]
    text = _NUMBER_FIRST.sub(r" \2 \1", readable(source).replace("\n", " "))
    pieces = _INLINE_FIELD.split(text)
    fields = [one for one in pieces if _FIELD.match(one)]
    if len(fields) < (1 if " | " in text else 2) or len(pieces[0]) > 80:
        return [source]
    last, *rest = _AFTER_FIELDS.split(pieces[-1], maxsplit=1)
    if rest and (scores := _SIX_SCORES.match(rest[0])):
        rest = [f"{' '.join(_ABILITIES)} {scores[1]}", rest[0][scores.end() :]]
    elif rest and (attack := _AFTER_FIELDS.search(rest[0])):
        scored, more = rest[0][: attack.start()], rest[0][attack.end() :]
        rest = [scored, more] if _is_of_scores(scored) else rest
    return [*pieces[:-1], last, *rest]


def _lines(text: str) -> Iterator[_Line]:
    depth = 0
    for number, row in enumerate(text.split("\n"), 1):
        row = row[:_LONGEST_LINE]
        margin = _MARGIN.match(row)
        heading = (margin["heading"] or "").count("#") if margin else 0
        quoted, bulleted = row.lstrip().startswith(">"), bool(margin and margin["bullet"])
        depth = max(0, depth + row.count("{{") - row.count("}}"))
        for source in _pieces(_LAYOUT.sub("", row[margin.end() if margin else 0 :])):
            said = readable(source).replace("\n", " ").strip("| ")
            field = None if heading else _FIELD.match(said)
            kind = (field and field.lastgroup) or ""
            yield _Line(number, source, said, heading, quoted, bulleted, depth, kind)


def _first_fields(lines: Sequence[_Line]) -> Iterator[int]:
    """Yields where each block's fields begin: at an AC and HP that are near each other."""
    marks = [at for at, line in enumerate(lines) if line.field in ("ac", "hp")]
    used = -1
    for one, other in pairwise(marks):
        if one > used and lines[one].field != lines[other].field and other - one <= _FIELDS_APART:
            used = other
            yield one


def _title(lines: Sequence[_Line], fields: int, least: int) -> int:
    """Finds the line with the name, which may have the size and type below it."""
    above = [at for at in range(max(least, fields - 12), fields) if lines[at].text]
    above = [at for at in above if not lines[at].field][-3:]
    if above and lines[above[-1]].number == lines[fields].number:
        return above[-1]
    if headings := [at for at in above if lines[at].heading and not _SECTION.match(lines[at].text)]:
        return headings[-1]
    if len(above) > 1:
        last, name = lines[above[-1]], lines[above[-2]].text
        described = _SIZE.match(last.text) or re.match(r"[*_][^*_]", last.source)
        if described and not name.endswith(".") and len(name) <= 80:
            return above[-2]
    return above[-1] if above else fields


def _own_lines(lines: Sequence[_Line]) -> Iterator[_Line]:
    """Yields lines up to the end of the block's frame, or a heading that is not one of its own."""
    title = lines[0]
    for line in lines[1:_LONGEST_BLOCK]:
        foreign = line.heading and not _SECTION.match(line.text)
        unframed = title.quoted and line.text and not line.quoted
        if unframed or (foreign and line.heading <= (title.heading or 6)):
            return
        yield line
        if line.depth < title.depth:
            return


def _is_of_scores(text: str) -> bool:
    return len(text) < 200 and not re.search(r"\w", _SCORE_WORD.sub("", values.normalized(text)))


def _scores(text: str) -> dict[Stat, str]:
    """Pairs abilities with numbers, whether each has its own or a row of them comes first."""
    waiting: list[str] = []
    found: dict[str, str] = {}
    for word in _SCORE_WORD.finditer(values.normalized(text)):
        if word.lastgroup in _ABILITIES:
            waiting.append(word.lastgroup)
        elif word["number"] and waiting:
            is_modifier = word[0][0] in "+-" and any(one.isdigit() for one in found.values())
            if not is_modifier:
                found.setdefault(waiting.pop(0), word[0])
    return {stat: found[stat] for stat in STATS if stat in found}


def _is_late_field(line: _Line, label: str) -> bool:
    """Tell whether a line among the actions is a field.

    Notes may give a number or a labelled list below the attacks, where prose is expected.
    """
    return line.field in _NUMBERED or (line.field != "other" and ":" in label)


def _is_wrapped(field: str, line: _Line) -> bool:
    """Tells whether a line goes on with the field above it. An attack never does."""
    goes_on = line.text[0].islower() or field[-1:] in ",;"
    return goes_on and (field.count("(") > field.count(")") or not _DICE.search(line.text))


def _block(lines: Sequence[_Line]) -> StatBlock:
    title = lines[0]
    fields: dict[str, str] = {}
    scores, about, last = "", "", ""
    sections: list[tuple[Section, list[str]]] = [("trait", [])]
    for line in (title, *_own_lines(lines)) if title.field else _own_lines(lines):
        in_head = len(sections) == 1 and not sections[0][1]
        heading, label = _SECTION.match(line.text), _FIELD.match(line.text)
        is_late = label and line.field not in fields and _is_late_field(line, label[0])
        if heading:
            section = next(one for one in _SECTIONS if heading[one])
            sections.append((section, [line.text[heading.end() :]]))
        elif label and line.field and (in_head or is_late):
            fields.setdefault(last := line.field, line.text[label.end() :])
        elif not in_head:
            sections[-1][1].append(f"- {line.source}" if line.bulleted else line.source)
        elif _is_of_scores(line.text):
            scores, last = f"{scores} {line.text}", ""
        elif not fields:
            about = about or line.text
        elif last and _is_wrapped(fields[last], line):
            fields[last] += f" {line.text}"
        else:
            sections[0][1].append(line.source)
    name = "" if title.field else _NAME_LABEL.sub("", title.text).strip(" :,.(-–—")
    if translated := _WITH_ORIGINAL.fullmatch(name):
        name, about = translated[1], ". ".join(filter(None, (translated[2], about)))
    return StatBlock(
        _("line {line}", line=title.number),
        name,
        hp=fields.get("hp"),
        ac=fields.get("ac"),
        scores=_scores(scores),
        speeds=values.speeds(fields.get("speed", "")),
        challenge=fields.get("challenge"),
        entries=[
            one for section, some in sections for one in split_entries("\n".join(some), section)
        ],
        affinities={key: [fields.get(key, "")] for key in ("vulnerable", "resistant", "immune")},
        languages=fields.get("languages", ""),
        about=about,
    )


def is_markdown(text: str) -> bool:
    return bool(_MARKDOWN.search(text))


def _report_halves(lines: Sequence[_Line], firsts: Sequence[int], report: Report) -> None:
    """Reports each AC or HP that is in no block, since it may be a creature that was missed."""
    marks = [at for at, line in enumerate(lines) if line.field in ("ac", "hp")]
    begins = set(firsts)
    for before, at in pairwise([-1, *marks]):
        if at not in begins and before not in begins:
            where = _("line {line}", line=lines[at].number)
            report.add("skipped", _("AC with no HP beside it, or HP with no AC"), where)


def read(text: str, report: Report) -> list[StatBlock]:
    """Returns every stat block in a text, and none if it has no AC beside HP."""
    if front := _FRONT_MATTER.match(text):  # it may sum up the block below it
        text = "\n" * front[0].count("\n") + text[front.end() :]
    lines = list(_lines(text))
    starts, least = [], 0
    if firsts := list(islice(_first_fields(lines), limits.CREATURES + 1)):
        _report_halves(lines, firsts, report)
    for fields in firsts:
        starts.append(_title(lines, fields, least))
        least = fields + 2
    ends = (*starts[1:], len(lines))
    return [_block(lines[start:end]) for start, end in zip(starts, ends, strict=False)]
