import json

import pytest

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.importers.detection import convert_pasted
from tests.importers.conftest import remarks, say
from tests.importers.samples import (
    BESTIARIES,
    FIVE_E_TOOLS,
    HOMEBREWERY,
    PRINTED,
    foundry,
    watabou,
    workbook,
)

RUSSIAN = """Тритон-вожак
Средний гуманоид, нейтральный
Класс Доспеха 13 (чешуя)
Хиты 9 (2к8)
Скорость 25 футов, плавая 40 футов
СИЛ
14 (+2)
ЛОВ
12 (+1)
ТЕЛ
10 (+0)
ИНТ
8 (−1)
МДР
10 (+0)
ХАР
6 (−2)
Иммунитет к урону яд
Опасность 1/2 (100 опыта)
ДЕЙСТВИЯ
Острога. Рукопашная атака оружием: +4 к попаданию. Попадание: Колющий урон 5 (1к6 + 2).
"""


def figures(imported):
    keys = ("name", "hp", "defence", "speed", "damage")
    return [tuple(one[key] for key in keys) for one in imported.figures["creatures"]]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (RUSSIAN, "Тритон-вожак"),
        (RUSSIAN.replace("\n", "\r\n\r\n"), "Тритон-вожак"),
        ("Eft: AC 13, HP 9, Speed 25 ft., Spear +4 (1d6+2 piercing)", "Eft"),
        (
            "### Eft\n- **HP:** 9\n- **AC:** 13\n- **Speed:** 25\n- **Spear:** +4, 1d6+2 piercing",
            "Eft",
        ),
        (
            "# Efts\n`Eft, XP: 5, HP: 9(2d8), AC: 13, Speed 25, [9,9,9,9,9,9], Jab +4 5 pierce`",
            "Eft",
        ),
        ("Eft (13AC, 9HP, Speed 25, +4 to hit, 1d6+2 piercing)", "Eft"),
        (
            "---\nsum: AC 1, HP 1\n---\n# Eft\nTiny | CR 1\nAC 13, HP 9\nSpeed 25\n+4 5 pierce",
            "Eft",
        ),
        ("Name: Eft\nHP: 9\nAC: 13\nSpeed: 25\nJab: +4 (1d6+2 piercing)", "Eft"),
        ("**Eft**\nAC 13 | HP 9 | Speed 25\nAttack: Spear +4 to hit, 1d6+2 piercing", "Eft"),
    ],
)
def test_a_pasted_stat_block(text, name):
    pasted = convert_pasted(text)
    assert figures(pasted) == [(name, 9, 12, 5, {"piercing": 5})]
    assert pasted.name == name


@pytest.mark.parametrize(
    ("text", "told"),
    [("A newt.", "no known format"), (json.dumps(watabou()), "a map"), ("x" * 50_001, "longer")],
    ids=["prose", "map", "long"],
)
def test_a_paste_that_is_no_stat_block_is_refused(text, told):
    with pytest.raises(InvalidError) as caught:
        convert_pasted(text)
    assert told in say(caught.value.text)


def test_a_name_with_a_note_stays_with_its_attack():
    text = f"{PRINTED}Web (Recharge 6). Ranged Weapon Attack: +5 to hit, range 30 ft. Hit: 2 acid."
    web = convert_pasted(text).entries.ability[0]
    assert (web.name.en, web.recharge, web.range) == ("Web", 6, 6)


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{json.dumps(FIVE_E_TOOLS)}\n```\n",
        BESTIARIES["Obsidian"].replace(" ", "\u00a0"),
    ],
    ids=["fenced", "no-break spaces"],
)
def test_a_stat_block_copied_from_a_page(text):
    assert figures(convert_pasted(text)) == [("Bog Hound", 30, 13, 8, {"piercing": 9, "force": 3})]


def test_a_text_may_hold_several_stat_blocks(imported):
    first, second, third = imported(f"{HOMEBREWERY}\n{RUSSIAN}\n{PRINTED}").entries.creature
    assert (first.name.en, second.name.en, third.id) == (
        "Bog Hound",
        "Тритон-вожак",
        "bog-hound-5e-2",
    )
    assert second.stats == {"str": 14, "dex": 12, "int": 8, "cha": 6}
    assert (second.affinities, second.level) == ({"poison": "immune"}, 2)


def test_a_5etools_copy_takes_what_it_lacks_from_its_original(imported):
    original = {"name": "Bog Hound", "source": "Fen"}
    pup = {"name": "Pup", "hp": {"average": 4}, "_copy": original | {"_mod": {"*": {}}}}
    stray = {"name": "Stray", "_copy": {"name": "Wolf", "source": "Elsewhere"}}
    result = imported({"monster": [pup, stray, FIVE_E_TOOLS]})
    assert figures(result)[0] == ("Pup", 4, 13, 8, {"piercing": 9, "force": 3})
    assert "original's traits: Pup" in remarks(result)
    assert "not in the file: Stray" in remarks(result)


@pytest.mark.parametrize(
    ("worn", "ac"),
    [({}, 11), ({"light": 12}, 13), ({"heavy": 16, "shield": 2}, 18)],
)
def test_foundry_works_ac_out_from_armour_and_dexterity(imported, worn, ac):
    items = [
        (kind, "equipment", {"equipped": True, "type": {"value": kind}, "armor": {"value": value}})
        for kind, value in worn.items()
    ]
    [kind] = imported(foundry(items, ac={"calc": "default", "flat": None})).entries.creature
    assert kind.defence == ac - 1


def test_a_foundry_compendium_has_an_actor_on_each_line(imported):
    assert len(figures(imported(f"{json.dumps(foundry([]))}\n" * 3))) == 3


def test_every_sheet_of_a_workbook_is_read(imported):
    sheets = {name: [["Name", "HP"], [name, "3"]] for name in ("Eft", "Newt")}
    result = imported(workbook(**sheets, Loot=[["Rope"]]))
    assert [one[0] for one in figures(result)] == ["Eft", "Newt"]
    assert "“HP”: Loot" in remarks(result)


@pytest.mark.parametrize("cells", ["+3,+0,-1,+1", "3,0,-1,1"])
def test_modifiers_become_scores(imported, cells):
    result = imported(f"name,hp,str,dex,int,cha\nEft,3,{cells}")
    assert result.entries.creature[0].stats == {"str": 16, "dex": 10, "int": 8, "cha": 12}
    assert "from modifiers: Eft" in remarks(result)
