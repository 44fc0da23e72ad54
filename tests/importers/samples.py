"""Small files of every format, written for these tests."""

import csv
import io
import json
import zipfile

import openpyxl


def xy(x, y):
    return {"x": x, "y": y}


def watabou():
    """A hall, a locked vault east of it and a secret closet to the north."""
    cells = [(0, 0, 3), (4, 0, 5), (2, -2, 6), (7, 0, 8)]
    rooms = [(1, -1, 3, 3), (5, -1, 2, 3), (2, -3, 1, 1), *((x, y, 1, 1) for x, y, _ in cells)]
    return {
        "title": "Salt Cellar",
        "story": "It drips.",
        "rects": [dict(zip("xywh", room, strict=True)) for room in rooms],
        "doors": [{**xy(x, y), "dir": xy(1, 0), "type": kind} for x, y, kind in cells],
        "notes": [
            {"text": "A key.", "ref": "2", "pos": xy(2.5, -2.5)},
            {"text": "Barrels.", "ref": "1", "pos": xy(5.5, 0.5)},
        ],
        "columns": [xy(2, 0.5)],
        "water": [xy(1, 1), xy(-4, 9)],
    }


BITS = {
    "room": 2, "corridor": 4, "room_id": 0xFFC0, "arch": 1 << 16, "door": 1 << 17,
    "locked": 1 << 18, "trapped": 1 << 19, "secret": 1 << 20, "portcullis": 1 << 21,
    "stair_down": 1 << 22, "stair_up": 1 << 23, "label": 0xFF000000,
}  # fmt: skip


def donjon():
    """Padded by one cell, which the doors' places leave out and the corridor's mark does not."""
    signs = {" ": 0, "#": 16, "r": 2 | 1 << 6, "1": 2 | 1 << 6 | 0xB1 << 24, ".": 4}
    kinds = {"<": "stair_up", "T": "trapped", "S": "secret", "A": "arch"}
    signs |= {sign: 4 | BITS[kind] for sign, kind in kinds.items()}
    drawing = ["         ", " #####   ", " #r1rT.< ", " #S#A#   ", "  ...    ", "         "]
    door = {"row": 1, "col": 4, "type": "trapped", "desc": "Trapped and Locked", "trap": "A dart"}
    detail = {"room_features": "Mould", "monster": ["2 x Newt", "--", "Treasure: 3 cp"]}
    return {
        "cell_bit": BITS,
        "cells": [[signs[sign] for sign in row] for row in drawing],
        "rooms": [None, {"id": 1, "doors": {"east": [door]}, "contents": {"detail": detail}}],
        "corridor_features": {"a": {"detail": "A draught", "marks": [{"row": 4, "col": 3}]}},
        "details": {"walls": "Brick", "special": None},
        "settings": {"name": "Newt Hole", "bleed": 1},
    }


def portal(one, other):
    middle = xy((one[0] + other[0]) / 2, (one[1] + other[1]) / 2)
    return {"position": middle, "bounds": [xy(*one), xy(*other)], "rotation": 0, "closed": True}


def uvtt(walls=None, portals=None, size=(4, 2), origin=(10, 20), objects=()):
    """By default two rooms with a door between them, cropped from a larger canvas."""
    if walls is None:
        ring = [(12, 21), (12, 20), (10, 20), (10, 22), (14, 22), (14, 20), (12, 20)]
        walls, portals = [ring, [(0, 0), (5, 5)]], [((12, 21), (12, 22)), ((1, 1), (1, 2))]
    return {
        "format": 0.3,
        "resolution": {"map_origin": xy(*origin), "map_size": xy(*size), "pixels_per_grid": 70},
        "line_of_sight": [[xy(*point) for point in line] for line in walls],
        "objects_line_of_sight": [[xy(*point) for point in line] for line in objects],
        "portals": [portal(*ends) for ends in portals or ()],
        "image": "",
    }


BITE = (
    "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. "
    "Hit: 9 (2d4 + 4) piercing damage plus 3 (1d6) thunder damage."
)
SPIT = "Ranged Weapon Attack: +3 to hit, range 20/60 ft. Hit: 2 (1d4) acid damage."
MUNDANE = "bludgeoning, piercing, and slashing from nonmagical attacks"
SCORES = {"strength": 22, "dexterity": 13, "intelligence": 4, "charisma": 7}
ACTIONS = [
    {"name": "Multiattack", "desc": "It bites twice."},
    {"name": "Spit", "desc": SPIT},
    {"name": "Bite", "desc": BITE},
]


def hound(**changes):
    """As 5e-bits has it today. The other versions below describe the same creature."""
    return {
        "name": "Bog Hound",
        "size": "Large",
        "type": "beast",
        "armor_class": [{"type": "natural", "value": 14}, {"type": "spell", "value": 17}],
        "hit_points": 30,
        "speed": {"walk": "40 ft.", "swim": "20 ft.", "hover": False},
        **SCORES,
        "damage_resistances": ["cold", MUNDANE],
        "damage_immunities": ["poison"],
        "damage_vulnerabilities": ["fire"],
        "challenge_rating": 2,
        "actions": ACTIONS,
    } | changes


def _version_1():
    return hound(
        armor_class=14,
        speed={"walk": "40", "swim": 20, "notes": "10 ft. on ice"},
        damage_resistances=f"cold; {MUNDANE}",
        damage_immunities="poison",
        damage_vulnerabilities="fire",
        challenge_rating="2",
    )


def _version_1_file():
    fields = _version_1()
    fields |= {f"{key}_json": json.dumps(fields.pop(key)) for key in ("speed", "actions")}
    return [{"model": "api.monster", "pk": "bog-hound", "fields": fields}]


_WRONG = [{"damage_die_count": 1, "damage_die_type": "D6", "damage_type": {"key": "cold"}}]
_ACTIONS_2 = [
    {"name": "A Lunge", "desc": BITE.replace("9 (", "50 ("), "action_type": "LEGENDARY_ACTION"},
    {"name": "A Tail", "desc": BITE.replace("9 (", "40 ("), "order_in_statblock": 2},
    {"name": "Bite", "desc": BITE, "attacks": _WRONG, "order_in_statblock": 1},
]
_COMMON_2 = {"name": "Bog Hound", "armor_class": 14, "hit_points": 30}
_AFFINITIES_2 = {
    "damage_resistances": [{"key": "cold"}, {"key": "piercing"}],
    "damage_resistances_display": f"cold; {MUNDANE}",
    "damage_immunities": [{"key": "poison", "name": "Poison"}],
    "damage_vulnerabilities": ["fire"],
}


def _version_2():
    return _COMMON_2 | {
        "ability_scores": SCORES,
        "speed": {"walk": 40, "unit": "feet"},
        "challenge_rating_decimal": "2.000",
        "resistances_and_immunities": _AFFINITIES_2,
        "actions": _ACTIONS_2,
    }


def _version_2_file():
    scores = {f"ability_score_{key}": score for key, score in SCORES.items()}
    fields = _COMMON_2 | _AFFINITIES_2 | scores | {"walk": 40.0, "challenge_rating_decimal": "2.0"}
    return [
        {"model": "api_v2.creature", "pk": "bog", "fields": fields},
        *({"model": "api_v2.creatureaction", "fields": a | {"parent": "bog"}} for a in _ACTIONS_2),
    ]


SHEET = (
    "Name,Armor Class,Hit Points,Speed,STR,str_mod,DEX,INT,CHA,CR,"
    "Resistances,Immunities,Vulnerabilities,Actions\n"
    f'Bog Hound,14 (hide),30 (4d10+8),"40 ft., swim 20 ft.",22 (+6),6,13,4,7,2,"cold, {MUNDANE}",'
    f'poison,fire,"Spit. {SPIT}\nBite. {BITE}"\n'
)
FIVE_E_TOOLS = {
    "name": "Bog Hound",
    "source": "Fen",
    "size": ["L"],
    "type": {"type": "beast", "tags": ["hound"]},
    "ac": [{"ac": 14, "from": ["{@item hide|phb}"]}, 17],
    "hp": {"average": 30, "formula": "4d10 + 8"},
    "speed": {"walk": {"number": 40, "condition": "(10 ft. on ice)"}, "swim": 20, "canHover": True},
    **{key[:3]: score for key, score in SCORES.items()},
    "resist": [
        "cold",
        {"resist": ["bludgeoning", "piercing", "and slashing"], "note": "from nonmagical attacks"},
    ],
    "immune": ["poison"],
    "vulnerable": ["fire"],
    "cr": {"cr": "2", "lair": "3"},
    "action": [
        {"name": "Multiattack", "entries": ["It bites twice."]},
        {
            "name": "Bite",
            "entries": [
                "{@atkr m} {@hit 6}, reach 5 ft. {@h}9 ({@damage 2d4 + 4}) Piercing damage plus "
                "{@damage 1d6} {@variantrule Thunder [Type]|XPHB|Thunder} damage."
            ],
        },
    ],
}


def foundry(items, key="system", **attributes):
    """Strength gives +6 and the challenge rating +2, so the bite takes 2 off each of its rolls."""
    physical = ["bludgeoning", "piercing", "slashing"]
    system = {
        "abilities": {name[:3]: {"value": score} for name, score in SCORES.items()},
        "attributes": {
            "ac": {"calc": "natural", "flat": 14},
            "hp": {"value": 3, "max": 30},
            "movement": {"walk": 40, "swim": 20, "fly": None, "units": "ft"},
        }
        | attributes,
        "details": {"cr": 2, "type": {"value": "beast"}},
        "traits": {
            "size": "lg",
            "dr": {"value": ["cold", *physical], "bypasses": ["mgc"]},
            "di": {"value": ["poison"], "custom": ""},
            "dv": {"value": ["fire"]},
        },
    }
    items = [{"name": name, "type": kind, key: item} for name, kind, item in items]
    return {"name": "Bog Hound", "type": "npc", key: system, "items": items}


_OLD_BITE = {
    "description": {"value": "<p>Teeth of bog oak.</p>"},
    "activation": {"type": "action"},
    "actionType": "mwak",
    "attackBonus": "-2",
    "damage": {"parts": [["2d4 + @mod - 2", "piercing"], ["1d6[loud]", "thunder"]]},
}
_NEW_BITE = {
    "description": {"value": "<p>[[/attack extended]]. [[/damage average extended]].</p>"},
    "damage": {"base": {"number": 2, "denomination": 4, "bonus": "-2", "types": ["piercing"]}},
    "activities": {
        "one": {
            "type": "attack",
            "activation": {"type": "action"},
            "attack": {"bonus": "6", "flat": True, "type": {"value": "melee"}},
            "damage": {"parts": [{"number": 1, "denomination": 6, "types": ["thunder"]}]},
        }
    },
}
INITIATIVE = {
    "Name": "Bog Hound",
    "HP": {"Value": 30, "Notes": "(4d10+8)"},
    "AC": {"Value": 14, "Notes": ""},
    "Speed": ["walk 40 ft.", "swim 20 ft."],
    "Abilities": {key[:3].capitalize(): score for key, score in SCORES.items()},
    "DamageResistances": ["cold", MUNDANE],
    "DamageImmunities": ["poison"],
    "DamageVulnerabilities": ["fire"],
    "Challenge": "2",
    "Actions": [{"Name": one["name"], "Content": one["desc"]} for one in ACTIONS],
}
_YAML = f"""name: Bog Hound
"ac": !!int "14"
hp: 30
speed: 40 ft., swim 20 ft.
stats: [22, 13, 15, 4, 9, 7]
damage_resistances: cold; {MUNDANE}
damage_immunities: "[[Poison|poison]]"
damage_vulnerabilities: fire
cr: 2
actions:
  - name: Bite
    desc: "{BITE.replace("Hit:", "*Hit:*")}"
"""
HOMEBREWERY = f"""# The Fen
Its hounds have an AC of their own.

{{{{monster,frame,wide
## Bog Hound
*Large beast, unaligned*
___
**Armor Class** :: 14 (hide)
**Hit Points**  :: 30 (4d10 + 8)
**Speed**       :: 40 ft., swim 20 ft.
___
|  STR  |  DEX  |  CON  |  INT  |  WIS  |  CHA  |
|:-----:|:-----:|:-----:|:-----:|:-----:|:-----:|
|22 (+6)|13 (+1)|15 (+2)|4 (-3)|9 (-1)|7 (-2)|
___
**Damage Vulnerabilities** :: fire
**Damage Resistances** :: cold; {MUNDANE}
**Damage Immunities** :: poison
**Condition Immunities** :: charmed
**Challenge** :: 2 (450 XP)
___
***Wet Coat.*** It smells.
:
### Actions
***Multiattack.*** It bites twice.
\\column
***Spit.*** {SPIT}
:
***Bite.*** {BITE.replace("Hit:", "*Hit:*")}
}}}}

Trap. Melee Weapon Attack: +1 to hit. Hit: 99 fire damage.
"""
_FRAMED = HOMEBREWERY[HOMEBREWERY.index("## Bog") : HOMEBREWERY.index("}}")]
_OLD_HOMEBREWERY = "___\n" + "".join(
    f"> {'- ' * ('::' in line)}{line.replace(':: ', '')}\n" for line in _FRAMED.splitlines()
)
PRINTED = """BOG HOUND
Large Beast, Unaligned
AC 14 Initiative +1 (11)
HP 30 (4d10 + 8)
Speed 40 ft., Swim 20 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 22 +6 +6 Dex 13 +1 +1 Con 15 +2 +2
Int 4 −3 −3 Wis 9 −1 −1 Cha 7 −2 −2
Vulnerabilities Fire
Resistances Cold; Bludgeoning, Piercing, and
slashing from nonmagical attacks
Immunities Poison; Charmed
CR 2 (XP 450; PB +2)
Actions
Multiattack. The hound makes two Bite
attacks.
Bite. Melee Attack Roll: +6, reach 5 ft.
Hit: 9 (2d4 + 4) Piercing damage plus 3
(1d6) Thunder damage.
""".replace("BOG HOUND", "Bog Hound")
_ROWS = list(csv.reader(io.StringIO(SHEET)))


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(file)
    return file.getvalue()


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_one_member_changed(data, rng, change):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = rng.choice([name for name in members if name.startswith("xl/")])
    return zipped(**members | {name: change(rng, members[name])})


BESTIARIES = {
    "5e-bits": [hound()],
    "5e-bits, one creature": hound(),
    "5e-bits 2016": [_version_1() | {"speed": "40 ft., swim 20 ft."}, {"license": "Open"}],
    "5e-bits 2019": [
        hound(armor_class=14, damage_resistances=["cold", *MUNDANE.split(", ")]),
    ],
    "Open5e 1": {"count": 1, "next": None, "results": [_version_1()]},
    "Open5e 1 file": _version_1_file(),
    "Open5e 2": _version_2(),
    "Open5e 2 set": {"creatures": [_version_2()]},
    "Open5e 2 page": {"results": [_version_2()]},
    "Open5e 2 file": _version_2_file(),
    "CSV": SHEET,
    "JSON with a sheet's headers": {"monsters": [dict(zip(*_ROWS, strict=True))]},
    "xlsx": workbook(Notes=[["Mine"]], Beasts=[["The Fen"], [], *_ROWS]),
    "5etools": {"_meta": {}, "monster": [FIVE_E_TOOLS]},
    "5etools, one creature": FIVE_E_TOOLS,
    "Foundry 1": foundry([("Bite", "weapon", _OLD_BITE)], "data"),
    "Foundry 4": foundry([("Bite", "weapon", _NEW_BITE)]),
    "Improved Initiative": INITIATIVE,
    "Improved Initiative export": {"ImprovedInitiative.Creatures.a1": json.dumps(INITIATIVE)},
    "Obsidian": f"# Notes\n\n```statblock\n{_YAML}```\n",
    "Obsidian front matter": f"---\nstatblock: true\n{_YAML}---\nNotes\n",
    "Markdown of Homebrewery 3": HOMEBREWERY,
    "Markdown of the old Homebrewery": _OLD_HOMEBREWERY,
    "Text": PRINTED,
}
BOSS = f"""{PRINTED}
Breath (Recharge 5–6). A 30-foot cone, DC 15 for half: 21 (6d6) fire damage.
Sting (2/Day). Melee Weapon Attack: +5 to hit, reach 10 ft., 3 (1d6) poison damage on each turn.
Regeneration. It regains 10 hit points each turn, unless it took fire damage.
Spellcasting. Spell save DC 14, +6 to hit. At will: fire bolt, light. 2/day each: fireball, heal
"""
MAPS = {"Watabou": watabou(), "donjon": donjon(), "Universal VTT": uvtt()}


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content, indent=1)).encode()
