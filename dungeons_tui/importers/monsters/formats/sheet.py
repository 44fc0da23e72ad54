"""Reads a bestiary laid out as a sheet. There is no standard, so columns go by their headers."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.model.enums import STATS
from dungeons_tui.importers import limits
from dungeons_tui.importers.json_document import clean
from dungeons_tui.importers.monsters import values
from dungeons_tui.importers.monsters.actions import read_action
from dungeons_tui.importers.monsters.entries import split_entries
from dungeons_tui.importers.monsters.formats.fields import named, size_and_type, whole
from dungeons_tui.importers.monsters.formats.fivebits import AFFINITIES
from dungeons_tui.importers.monsters.markup import readable
from dungeons_tui.importers.monsters.statblock import Entry, Section, StatBlock
from dungeons_tui.importers.monsters.values import MOVEMENTS, WALK
from dungeons_tui.importers.report import Report

TITLE_ROWS = 100  # that may stand above the header

_MORE_ATTACKS = "234"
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
    "range": "range дистанция дальность | attack1range | reach досягаемость",
    "attack": "attack attack1 атака | attackname attack1name weapon оружие",
    "attacks": "attacks атаки | numberofattacks noofattacks attacksperround multiattack числоатак",
    **{f"attack{n}": f"attack{n} атака{n} | attack{n}name" for n in _MORE_ATTACKS},
    **{f"damage{n}": f"attack{n}damage damage{n} урон{n}" for n in _MORE_ATTACKS},
    **{
        f"damage_type{n}": f"attack{n}damagetype attack{n}type damagetype{n}" for n in _MORE_ATTACKS
    },
    **{
        f"to_hit{n}": f"attack{n}tohit attack{n}bonus attackbonus{n} tohit{n}"
        for n in _MORE_ATTACKS
    },
    "action": "actions действия | actionsjson action",
    "trait": "traits specialabilities особенности умения | specialabilitiesjson features "
    "specialtraits способности | abilities special",
    "spells": "spells spellcasting заклинания",
    "bonus": "bonusactions bonusactionsjson бонусныедействия",
    "reaction": "reactions reactionsjson реакции",
    "legendary": "legendaryactions legendaryactionsjson легендарныедействия",
    "vulnerable": "damagevulnerabilities | vulnerabilities vulnerability vulnerable уязвимости",
    "resistant": "damageresistances | resistances resistance resist resistant сопротивления",
    "immune": "damageimmunities | immunities immunity immune иммунитеты",
    "languages": "languages language языки",
    "size": "size размер",
    "type": "type тип | creaturetype monstertype | meta",
}
_MEANINGS = {
    word: (meaning, rank)
    for meaning, ranks in _HEADERS.items()
    for rank, words in enumerate(ranks.split("|"))
    for word in words.split()
}
_SECTIONS: tuple[Section, ...] = ("trait", "action", "bonus", "reaction", "legendary")
# A dump of a database keeps a list of actions in one cell, as JSON or as Python prints it.
_QUOTED = r"""(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)')"""
_DUMPED = re.compile(rf"""["']name["']: ?{_QUOTED}, ?["']desc["']: ?{_QUOTED}""")
_BEST_MODIFIER = 10
_MOST_SQUARES = 12  # a column of speeds that stays below this is not in feet
_TOTALS = ("total", "totals", "grand total", "sum", "average", "итого", "всего")
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}(?!\d)")
_UNIT = re.compile(r"[(\[].*|(?<=[ _,])(?:in )?(?:ft|feet|m|м|met[er]{2}s|squares)\.?$")


class Row(NamedTuple):
    """Represents a row's cells, and how a message names it."""

    place: Text
    cells: list[str]

    def refusal(self, cause: Text) -> InvalidError:
        return InvalidError(join((self.place, cause), ": "))


def columns(header: list[str]) -> dict[str, list[int]]:
    """Returns the places of the columns that have each known meaning."""
    found: dict[str, list[tuple[int, int]]] = {}
    for index, title in enumerate(header):
        word = re.sub(r"[\W_]", "", _UNIT.sub("", title[:80].lower()))
        if word not in _MEANINGS:
            word = word.replace("atk", "attack").replace("dmg", "damage")
        if word in _MEANINGS and not re.search(r"[(\[](mod|save|bonus)", title.lower()):
            meaning, rank = _MEANINGS[word]
            found.setdefault(meaning, []).append((rank, index))
    return {key: [at for rank, at in all_ if rank == min(all_)[0]] for key, all_ in found.items()}


def is_usable(meanings: Collection[str]) -> bool:
    return "name" in meanings and ("hp" in meanings or "hit_dice" in meanings)


def _cells(row: Row, header: Row, known: dict[str, list[int]]) -> dict[str, str]:
    if any(row.cells[len(header.cells) :]):
        cause = _(
            "the row has {found} cells, and the header {wanted}; put a text that holds the "
            "separator in quotation marks",
            found=len(row.cells),
            wanted=len(header.cells),
        )
        raise row.refusal(cause)
    cells = {}
    for meaning, places in known.items():
        given = {
            row.cells[at]: header.cells[at] for at in places if row.cells[at:] and row.cells[at]
        }
        if len({text if (n := values.number(text)) is None else n for text in given}) > 1:
            one, other, *_more = given.values()
            cause = _(
                "the columns “{one}” and “{other}” disagree; remove one", one=one, other=other
            )
            raise row.refusal(cause)
        cells[meaning] = next(iter(given), "")
    if _GROUPED.match(cells.get("hp", "")):
        cause = _(
            "HP of “{value}” can be read in two ways; write only digits", value=cells["hp"][:20]
        )
        raise row.refusal(cause)
    return cells


def _feet_each(title: str, speeds: list[str], report: Report) -> float:
    if re.search(r"(?<![^\W_])(m|м|met[er]{2}s)\b", title.lower()):
        return values.FEET_A_METRE
    bare = [int(text) for text in speeds if re.fullmatch("[0-9]{1,4}", text)]
    small = bare and max(bare) <= _MOST_SQUARES and any(n % values.FEET_A_SQUARE for n in bare)
    if small and not re.search("ft|feet|sq", title.lower()):
        report.add("approximated", _("The speeds are too low for feet, and were read as squares"))
        return values.FEET_A_SQUARE
    return values.FEET_A_SQUARE if "sq" in title.lower() else 1


def _sign_modifiers(rows: list[dict[str, str]]) -> None:
    """Gives modifiers back the plus that a spreadsheet drops. No score is 0 or less."""
    given = [(row, stat, values.number(row.get(stat))) for row in rows for stat in STATS]
    numbers = [number for _row, _stat, number in given if number is not None]
    if numbers and min(numbers) <= 0 and max(numbers) <= _BEST_MODIFIER:
        for row, stat, number in given:
            row[stat] = "" if number is None else f"{number:+}"


def _prose(text: str, section: Section) -> Iterable[Entry]:
    if dumped := _DUMPED.findall(text) if text.startswith("[") else None:
        lines = ((a or b, (c or d).replace("\\n", "\n")) for a, b, c, d in dumped)
        return (Entry(named(name), readable(said), section) for name, said in lines)
    return split_entries(text, section) if re.search(r"\w", text) else ()


def _attack_columns(cells: dict[str, str], suffix: str) -> Iterator[Entry]:
    """Yields an attack whose name, bonus and damage have a column each, or share one."""
    said, damage = cells.get(f"attack{suffix}", ""), readable(cells.get(f"damage{suffix}", ""))
    bonus = values.number(cells.get(f"to_hit{suffix}") or (said if len(said) < 4 else ""))
    to_hit, kind = None if bonus is None else int(bonus), named(cells.get(f"damage_type{suffix}"))
    told = [*_prose(said, "action")] if len(said) >= 4 or bonus is None else []
    if re.search(r"\d", damage):
        if to_hit is None:
            prose = (*told, *_prose(cells.get("action", ""), "action"))
            to_hit = next((n for one in prose if (n := read_action(one).to_hit) is not None), None)
        far = max(
            values.speeds(cells.get(f"range{suffix}", "").partition("/")[0]).values(), default=0
        )
        span = f" {'Range' if far > 15 else 'Reach'} {far:.0f} ft." if far else ""
        name = told[0].name or told[0].text if told else ""
        yield Entry(name[:60], f"{damage}.{span}" if span else damage, "action", to_hit, kind)
        told = [one for one in told if read_action(one).damage]
    yield from (one._replace(to_hit=to_hit, damage_type=kind) for one in told)


def _entries(cells: dict[str, str]) -> Iterator[Entry]:
    attacks = cells.get("attacks", "")
    if re.fullmatch(r"\d", attacks):
        if whole(attacks) > 1:
            yield Entry("Multiattack", f"It makes {attacks} attacks.")
    elif cells.get("attack"):
        yield from _prose(attacks, "action")
    else:
        cells = cells | {"attack": attacks}
    for suffix in ("", *_MORE_ATTACKS):
        yield from _attack_columns(cells, suffix)
    bonus = values.number(cells.get("to_hit"))
    for section in _SECTIONS:
        for entry in _prose(cells.get(section, ""), section):
            usual = bonus is not None and section == "action"
            yield entry._replace(to_hit=int(bonus or 0)) if usual else entry
    if spells := readable(cells.get("spells", "")):
        yield Entry("Spellcasting", spells, "trait")


def _block(place: Text, cells: dict[str, str], feet_each: float) -> StatBlock:
    speeds = values.speeds(cells.get("speed", ""), feet_each)
    for way in MOVEMENTS:
        for said, feet in values.speeds(cells.get(way, ""), feet_each).items():
            speeds[way if said == WALK else said] = feet
    defence = values.number(cells.get("defence"))  # DmD's own, which is AC − 1 already
    return StatBlock(
        place,
        clean(cells["name"]),
        hp=cells.get("hp"),
        hit_dice=cells.get("hit_dice"),
        ac=cells.get("ac") or (None if defence is None else defence + 1),
        scores={stat: cells.get(stat) for stat in STATS},
        speeds=speeds,
        challenge=cells.get("challenge"),
        entries=[*_entries(cells)],
        affinities={key: [clean(cells.get(key, ""))] for key in AFFINITIES},
        languages=cells.get("languages", ""),
        about=size_and_type(cells.get("size"), cells.get("type")),
    )


def read(header: Row, below: Iterable[Row], report: Report) -> Iterator[StatBlock]:
    known = columns(header.cells)
    places, rows = [], []
    for row in below:
        cells = _cells(row, header, known)
        if cells["name"].lower().rstrip(":") in _TOTALS or row.cells == header.cells:
            report.add("skipped", _("A total or a repeated header"), row.place)
        elif "".join(row.cells).strip("-:"):  # not the rule under a Markdown table's header
            places.append(row.place)
            rows.append(cells)
        if len(rows) > limits.CREATURES:
            break
    if not rows:
        raise header.refusal(_("there is nothing below the header"))
    used = {at for some in known.values() for at in some}
    for at, title in enumerate(header.cells):
        if title and at not in used:
            report.add("skipped", _("Columns that DmD has no use for"), clean(title)[:40])
    pace = "speed" if "speed" in known else WALK
    title = header.cells[known[pace][0]] if pace in known else ""
    feet_each = _feet_each(title, [cells.get(pace, "") for cells in rows], report)
    _sign_modifiers(rows)
    return (_block(place, cells, feet_each) for place, cells in zip(places, rows, strict=True))
