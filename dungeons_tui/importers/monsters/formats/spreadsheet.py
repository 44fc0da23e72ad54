"""A bestiary as CSV. There is no standard, so columns are known by their usual headers."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.model.enums import STATS
from dungeons_tui.importers import limits
from dungeons_tui.importers.decoding import at_line
from dungeons_tui.importers.json_document import clean
from dungeons_tui.importers.monsters import values as statblock
from dungeons_tui.importers.monsters.convert import StatBlock
from dungeons_tui.importers.monsters.formats.fivebits import AFFINITIES
from dungeons_tui.importers.monsters.values import WALK, Attack
from dungeons_tui.importers.report import Report

# Without spaces and signs. Those after a bar count only if none before it is there.
_HEADERS = {
    "name": "name имя название | monstername creaturename npcname | monster creature npc enemy "
    "монстр существо nom nombre nome",
    "hp": "hp hitpoints хиты оз пз хп | avghp averagehp hpavg hpaverage averagehitpoints hpnumber "
    "| maxhp hpmax health hitpoint hits life здоровье pv tp",
    "hit_dice": "hitdice hpdice | hitpointsroll hd костихитов",
    "ac": "ac armorclass armourclass кд кб классдоспеха классброни | acvalue armorclassvalue "
    "| armor armour броня ca rk",
    "defence": "defence defense защита",
    "str": "str strength сил сила | strscore strengthscore abilityscorestrength",
    "dex": "dex dexterity лов ловкость | dexscore dexterityscore abilityscoredexterity",
    "int": "int intelligence intel intellect инт интеллект | intscore intelligencescore "
    "abilityscoreintelligence",
    "cha": "cha charisma хар харизма | chascore charismascore abilityscorecharisma chr",
    "speed": "speed speeds скорость | movement move spd speedjson speedbase basespeed",
    WALK: "walk walkspeed speedwalk walking walkingspeed",
    **{way: f"{way} {way}speed speed{way}" for way in ("fly", "swim", "climb", "burrow")},
    "challenge": "challengerating challenge опасность | cr по",
    "damage": "damage dmg урон | attack1damage attackdamage damage1 damagedice avgdamage "
    "averagedamage | dpr",
    "damage_type": "damagetype dmgtype типурона | attack1damagetype attack1type",
    "to_hit": "tohit attackbonus бонусатаки | attack1tohit attack1bonus attackmod hitbonus "
    "atkbonus | hit atk",
    "actions": "actions действия | actionsjson action attacks attack attack1 атака",
    "vulnerable": "damagevulnerabilities | vulnerabilities vulnerability vulnerable уязвимости",
    "resistant": "damageresistances | resistances resistance resist resistant сопротивления",
    "immune": "damageimmunities | immunities immunity immune иммунитеты",
    "languages": "languages language языки",
    "size": "size размер",
    "type": "type тип | creaturetype monstertype",
}
_MEANINGS = {
    word: (meaning, rank)
    for meaning, ranks in _HEADERS.items()
    for rank, words in enumerate(ranks.split("|"))
    for word in words.split()
}
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 100
_LONGEST_CELL = 2**20
_MOST_SQUARES = 12  # a column of speeds that stays below this is not in feet
_TOTALS = ("total", "totals", "grand total", "sum", "average", "итого", "всего")
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}(?!\d)")
_UNIT = re.compile(r"[(\[].*|(?<=[ _,])(?:in )?(?:ft|feet|m|м|met[er]{2}s|squares)\.?$")


class _Row(NamedTuple):
    line: int
    cells: list[str]


def _rows(text: str, separator: str) -> Iterator[_Row]:
    csv.field_size_limit(_LONGEST_CELL)
    # A strict reader tells of a quote that is never closed, but also of a space after one that is.
    text = re.sub(rf'" +(?=[{separator}\n]|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield _Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise at_line(line, _("a quotation mark is not closed, or is out of place")) from error


def _columns(header: list[str]) -> dict[str, list[int]]:
    found: dict[str, list[tuple[int, int]]] = {}
    for index, title in enumerate(header):
        word = re.sub(r"[\W_]", "", _UNIT.sub("", title[:80].lower()))
        if word in _MEANINGS and not re.search(r"[(\[](mod|save|bonus)", title.lower()):
            meaning, rank = _MEANINGS[word]
            found.setdefault(meaning, []).append((rank, index))
    return {key: [at for rank, at in all_ if rank == min(all_)[0]] for key, all_ in found.items()}


def _header(text: str) -> tuple[str, _Row]:
    """The separator and the row that name the most columns. A title may stand above it."""
    best: tuple[tuple[bool, int], str, _Row] = ((False, 0), "", _Row(1, []))
    lines = islice((one for one in enumerate(io.StringIO(text), 1) if one[1].strip()), _TITLE_ROWS)
    for number, line in lines:
        for separator in _SEPARATORS:
            with suppress(InvalidError):  # a title need not be sound CSV
                for row in _rows(line[: 2**15], separator):
                    known = _columns(row.cells)
                    score = (
                        "name" in known and bool(known.keys() & {"hp", "hit_dice"}),
                        len(known),
                    )
                    if score > best[0]:
                        best = (score, separator, _Row(number, row.cells))
        if best[0][0]:
            return best[1:]
    if best[0][1] < 2:
        raise at_line(
            1,
            _(
                "it is of no known format: neither JSON, nor a sheet whose header has the columns "
                "“Name” and “HP”"
            ),
        )
    lacking = "HP" if "name" in _columns(best[2].cells) else "Name"
    raise at_line(best[2].line, _("the header has no column “{column}”", column=lacking))


def _values(row: _Row, header: _Row, columns: dict[str, list[int]]) -> dict[str, str]:
    if any(row.cells[len(header.cells) :]):
        cause = _(
            "the row has {found} cells, and the header {wanted}; put a text that holds the "
            "separator in quotation marks",
            found=len(row.cells),
            wanted=len(header.cells),
        )
        raise at_line(row.line, cause)
    values = {}
    for meaning, places in columns.items():
        given = {
            row.cells[at]: header.cells[at] for at in places if row.cells[at:] and row.cells[at]
        }
        if len({text if (n := statblock.number(text)) is None else n for text in given}) > 1:
            one, other, *_more = given.values()
            cause = _(
                "the columns “{one}” and “{other}” disagree; remove one", one=one, other=other
            )
            raise at_line(row.line, cause)
        values[meaning] = next(iter(given), "")
    if _GROUPED.match(values.get("hp", "")):
        cause = _(
            "HP of “{value}” can be read in two ways; write only digits", value=values["hp"][:20]
        )
        raise at_line(row.line, cause)
    return values


def _feet_each(title: str, speeds: list[str], report: Report) -> float:
    if re.search(r"(?<![^\W_])(m|м|met[er]{2}s)\b", title.lower()):
        return 1 / 0.3
    bare = [int(text) for text in speeds if re.fullmatch("[0-9]{1,4}", text)]
    small = bare and max(bare) <= _MOST_SQUARES and any(n % statblock.FEET_A_SQUARE for n in bare)
    if small and not re.search("ft|feet|sq", title.lower()):
        report.add("approximated", _("The speeds are too low for feet, and were read as squares"))
        return statblock.FEET_A_SQUARE
    return statblock.FEET_A_SQUARE if "sq" in title.lower() else 1


def _attacks(values: dict[str, str]) -> list[Attack]:
    actions, damage = values.get("actions", ""), values.get("damage", "")
    bonus = statblock.number(values.get("to_hit") or (actions if len(actions) < 4 else ""))
    found = list(statblock.attacks_in(actions))
    if harm := statblock.parse_damage(
        damage if damage or found or len(actions) < 4 else _dice(actions)
    ):
        typed = [(amount, kind or values.get("damage_type", "")) for amount, kind in harm]
        found = [statblock.attack_in(damage) or Attack(typed, found[0].to_hit if found else None)]
    return [one if bonus is None else one._replace(to_hit=int(bonus)) for one in found]


def _dice(text: str) -> str:
    """From the first dice on, in a text such as “Bite +4, 2d4+2 piercing”."""
    found = re.search(r"\b\d{1,3}[dк]\d", text)
    return text[found.start() :] if found else ""


def _block(line: int, values: dict[str, str], feet_each: float) -> StatBlock:
    speeds = statblock.speeds(values.get("speed", ""), feet_each)
    for way in (WALK, "fly", "swim", "climb", "burrow"):
        for named, feet in statblock.speeds(values.get(way, ""), feet_each).items():
            speeds[way if named == WALK else named] = feet
    defence = statblock.number(values.get("defence"))  # DmD's own, which is AC − 1 already
    about = f"{values.get('size', '')} {values.get('type', '')}"
    return StatBlock(
        _("line {line}", line=line),
        clean(values["name"]),
        hp=values.get("hp"),
        hit_dice=values.get("hit_dice"),
        ac=values.get("ac") or (None if defence is None else defence + 1),
        scores={stat: values.get(stat) for stat in STATS},
        speeds=speeds,
        challenge=values.get("challenge"),
        attacks=_attacks(values),
        multiattack="multiattack" in values.get("actions", "").lower(),
        affinities={key: [clean(values.get(key, ""))] for key in AFFINITIES},
        languages=values.get("languages", ""),
        about=clean(about).capitalize(),
    )


def read(text: str, report: Report) -> Iterator[StatBlock]:
    separator, header = _header(text)
    columns = _columns(header.cells)
    below = "\n" * header.line + "".join(text.split("\n", header.line)[header.line :])
    if below.count("\n") > limits.LIST:
        raise InvalidError(_("it has more than {most} lines", most=limits.LIST))
    rows = []
    for row in _rows(below, separator):
        values = _values(row, header, columns)
        if values["name"].lower().rstrip(":") in _TOTALS or row.cells == header.cells:
            report.add(
                "skipped", _("A total or a repeated header"), _("line {line}", line=row.line)
            )
        else:
            rows.append((row.line, values))
        if len(rows) > limits.CREATURES:
            break
    if not rows:
        raise at_line(header.line, _("there is nothing below the header"))
    used = {at for places in columns.values() for at in places}
    for at, title in enumerate(header.cells):
        if title and at not in used:
            report.add("skipped", _("Columns that DmD has no use for"), clean(title)[:40])
    pace = "speed" if "speed" in columns else WALK
    title = header.cells[columns[pace][0]] if pace in columns else ""
    feet_each = _feet_each(title, [values.get(pace, "") for _line, values in rows], report)
    return (_block(line, values, feet_each) for line, values in rows)
