"""Stat blocks as GMs keep them: jotted down, copied out of a PDF, or mangled by a spreadsheet."""

import json

import pytest

from dungeons_tui.importers.detection import convert_pasted
from tests.importers.conftest import remarks

EFT = "Eft\nAC 13\nHP 9\n"


def only(text):
    [creature] = convert_pasted(text).figures["creatures"]
    return creature


def powers(text):
    return {one["name"]: one for one in only(text)["powers"]}


@pytest.mark.parametrize(
    "text",
    [
        "Eft - AC 13, 9 hp, spd 30. Jab +4 to hit, 1d6+2 piercing",
        "Eft: ac 13, hp 9, jab +4 (1d6+2 p)",
        "Eft (AC 13, HP 9): 2 spear attacks +4, 1d6+2 piercing",
        "**Eft** — 13 AC, 9 HP — spear x2 +4 (1d6+2 P)",
        "Eft AC 13 HP 9 Multiattack (2 spear). Spear +4 1d6+2 piercing.",
        "Тритон: КД 13, ХП 9, скорость 30, укус +4 (1к6+2 кол.), хвост +1 (1к4 дроб.)",
        f"{EFT}Шип. Бросок рукопашной или дальнобойной атаки: +4. Попадание: 5 колющего урона.",
        f"{EFT}Actions\nJab. Melee Attack: +4 to hit. Hit: 5 (1d6 + 2) pierc-\ning dam-\nage.",
        f"{EFT}Jab. +4 to hit. Hit: `dice:1d6+2|noform|avg|text(5)` (`1d6 + 2`) piercing damage.",
    ],
)
def test_a_jotted_attack_is_read(text):
    eft = only(text)
    assert (eft["hp"], eft["defence"], eft["to_hit"]) == (9, 12, 4)
    assert eft["damage"] == {"piercing": 5}
    assert "not used" not in remarks(convert_pasted(text))
    assert "Only text" not in remarks(convert_pasted(text))


def test_dice_with_a_type_are_an_attack_and_other_dice_are_not():
    assert only("Eft: AC 13, HP 9, bite 1d6+2 piercing")["damage"] == {"piercing": 5}
    assert only(f"{EFT}Loot: 3d6 gold")["damage"] == {}


@pytest.mark.parametrize("bullet", ["", "- ", "• "])
def test_lines_of_a_list_need_no_full_stops(bullet):
    attacks = (
        "Club x2: +7, 2d8+5 bludgeoning",
        "Rock (range 30/60): +7, 3d6+5 bludgeoning",
        "Dart: +3, 1d4 piercing, 20/60",
        "Howl (1/day): everyone within 10 ft makes a DC 15 Wis save or is frightened",
    )
    text = f"{EFT}Attacks:\n{''.join(f'{bullet}{one}{chr(10)}' for one in attacks)}Immune: poison"
    made = powers(text)
    assert (made["Rock"]["range"], made["Rock"]["damage"]) == (6, {"bludgeoning": 15})
    assert made["Dart"]["range"] == 4
    assert (made["Howl"]["uses"], made["Howl"]["radius"], made["Howl"]["to_hit"]) == (1, 2, 7)
    assert made["Multiattack"]["routine"] == ["attack", "attack"]
    assert only(text)["affinities"] == {"poison": "immune"}


def test_a_wrapped_measure_keeps_its_hyphen():
    text = f"{EFT}Actions\nPuff. In a 15-foot-\nradius, a DC 12 save or 7 fire damage."
    assert powers(text)["Puff"]["radius"] == 3


def test_an_english_name_beside_a_russian_one_goes_to_the_description():
    [kind] = convert_pasted("Тритон [Eft]\nКласс Доспеха 13\nХиты 9").entries.creature
    assert (kind.name.en, kind.about.en) == ("Тритон", "Eft")


def test_half_a_stat_block_is_reported():
    told = remarks(convert_pasted(f"{EFT}\nOld Tom\nHP 4\nHe sells eels."))
    assert "HP with no AC: line 6" in told


def test_hp_may_have_thousands_and_a_formula_is_reported():
    assert only("Eft\nAC 13\nHP 1,050 (100d10 + 500)")["hp"] == 1050
    summoned = convert_pasted("Eft\nAC 13\nHP 20 + five times its level")
    assert "What HP depend on: Eft (20 + five times its level)" in remarks(summoned)


@pytest.mark.parametrize(
    ("date", "level"),
    [("2024-01-08 00:00:00", 0), ("4-Jan", 1), ("01.фев", 2), ("01.02.2025", 2), ("3-Mar", 5)],
)
def test_a_rating_that_became_a_date(date, level):
    assert only(f"Name;HP;CR\nEft;60;{date}")["level"] == level  # 60 HP alone would be level 5


def test_short_headers_of_a_second_attack():
    text = "Name,HP,Atk Bonus,Dmg,Attack 2,Atk 2 Bonus,Dmg 2\nEft,9,4,1d4 P,Sling,3,1d4+2 B"
    sling = powers(text)["Sling"]
    assert (sling["to_hit"], sling["damage"]) == (3, {"bludgeoning": 4})


def blow(name, damage, key):
    return {"name": name, key: f"Melee Attack: +4 to hit. Hit: {damage} fire damage."}


def test_a_5etools_copy_changes_its_originals_actions():
    def copy(name, of, *changes):
        return {"name": name, "_copy": {"name": of, "_mod": {"action": changes}}}

    bite, claw, tail, horn = (
        blow(name, n, "entries") for n, name in enumerate(("Bite", "Claw", "Tail", "Horn"), 1)
    )
    monsters = [
        {"name": "Eft", "hp": {"average": 9}, "action": [bite, claw]},
        copy(
            "Newt",
            "Eft",
            {"mode": "removeArr", "names": "Bite"},
            {"mode": "appendArr", "items": tail},
        ),
        copy("Olm", "Newt", {"mode": "replaceArr", "replace": "Claw", "items": [horn]}),
    ]
    result = convert_pasted(json.dumps({"monster": monsters}))
    own = [[one.name.en for one in kind.feature] for kind in result.entries.creature]
    assert own == [["Bite", "Claw"], ["Claw", "Tail"], ["Horn", "Tail"]]
    assert "copy" not in remarks(result)


def test_an_obsidian_note_extends_its_own_creatures_and_may_hold_another_games():
    blocks = (
        {"name": "Eft", "hp": 9, "ac": 13, "actions": [blow("Bite", 1, "desc")]},
        {"name": "Olm", "extends": "Eft", "hp": 20}
        | {"actions-": [{"name": "Bite"}], "actions+": [blow("Horn", 4, "desc")]},
        {"monster": "Eft"},
        {"name": "Leshy", "layout": "Basic Pathfinder 2e Layout", "hp": 5},
    )
    result = convert_pasted("".join(f"```statblock\n{json.dumps(one)}\n```\n" for one in blocks))
    made = [(one["hp"], one["defence"], one["damage"]) for one in result.figures["creatures"]]
    assert made == [(9, 12, {"fire": 1}), (20, 12, {"fire": 4})]
    assert "another game system: line 11" in remarks(result)
