import re

import pytest

from dungeons_tui.importers.detection import convert
from dungeons_tui.importers.monsters import values
from tests.importers.conftest import remarks
from tests.importers.samples import BESTIARIES, hound


@pytest.fixture
def kinds(imported):
    return lambda content: imported(content).entries.creature


@pytest.mark.parametrize("version", BESTIARIES)
def test_every_version_gives_the_same_creature(imported, version):
    result = imported(BESTIARIES[version])
    [kind] = result.entries.creature
    assert version.startswith(result.format)
    assert (kind.name.en, kind.hp, kind.defence, kind.speed) == ("Bog Hound", 30, 13, 8)
    assert kind.stats == {"str": 20, "dex": 13, "int": 4, "cha": 7}
    assert kind.fist == {"piercing": 9, "force": 3}
    assert (kind.attack, kind.level) == (1, 4)  # Strength gives the other 5 of the +6 to hit
    assert kind.affinities == {"cold": "resistant", "poison": "immune", "fire": "vulnerable"}
    assert re.search("Resistance: bludgeoning, piercing, (and )?slashing from non", kind.about.en)
    assert "Strength is held to 1–20: Bog Hound" in remarks(result)


def test_repeated_names_are_all_kept_and_replace_nothing(file):
    goblins = [hound(name="Goblin", hit_points=hp) for hp in (5, 6, 7)]
    found = convert(file(goblins), {"goblin-5e-2"}).entries.creature
    assert [(one.id, one.hp) for one in found] == [
        ("goblin-5e", 5),
        ("goblin-5e-3", 6),
        ("goblin-5e-4", 7),
    ]


def test_one_that_only_swims_moves_by_a_trait(imported):
    entries = imported([hound(speed="swim 40 ft.")]).entries
    [kind], [trait] = entries.creature, entries.effect
    assert (kind.speed, kind.traits, trait.speed) == (0, (trait.id,), 8)


@pytest.mark.parametrize(
    "damage",
    [
        {"damage": [{"damage_type": {"name": "Cold"}, "damage_dice": "2d6+1"}]},
        {"damage": [{"damage_type": {"name": "Cold"}, "damage_dice": "2d6", "damage_bonus": 1}]},
        {"damage": [{"from": [{"damage_type": {"name": "Cold"}, "damage_dice": "8"}]}]},
        {"damage": [{"from": {"options": [{"damage_type": "cold", "damage_dice": "2d6+1"}]}}]},
    ],
)
def test_structured_damage_counts_where_there_is_no_text(kinds, damage):
    assert kinds([hound(actions=[{"name": "Lick", **damage}])])[0].fist == {"cold": 8}


@pytest.mark.parametrize(
    ("text", "always", "conditional"),
    [
        ("Cold, Fire, and Acid", ["cold", "fire", "acid"], []),
        ("acid cold slashing", ["acid", "cold", "slashing"], []),
        ("acid piercing slashing from arrows", ["acid"], ["piercing slashing from arrows"]),
        ("fire, cold from spells", [], ["fire, cold from spells"]),
        ("damage from spells; poison", ["poison"], ["damage from spells"]),
        ("—", [], []),
        ("acid,poisoned", ["acid"], ["poisoned"]),
        ("Thick Hide, cold, fire", ["cold", "fire"], ["thick hide"]),
        ("огонь, некротическая энергия", ["огонь", "некротическая"], []),
        ("яд, колющий от немагических атак", ["яд"], ["колющий от немагических атак"]),
    ],
)
def test_a_condition_never_becomes_a_resistance(text, always, conditional):
    assert values.resistances([text]) == (always, conditional)


@pytest.mark.parametrize(
    ("speed", "metres"),
    [
        ("30ft", 6),
        ("25", 5),
        ("15 ft.", 3),
        ("20, 50 fly", 4),
        ("30 ft. fly 60 ft.", 6),
        ("fly 60 ft. (hover), walk 10 ft.", 2),
        ("{'fly': 80, 'walk': 40}", 8),
        ("плавая 60 фт., 20 футов", 4),
        ("9 m", 6),  # a translated book's 30 feet
        ("7,5 м", 5),
        ("6", 6),  # squares
        ("", 6),
    ],
)
def test_speeds_in_a_sheet(kinds, speed, metres):
    assert kinds(f'Creature,HP,Movement\nNewt,3,"{speed}"')[0].speed == metres


@pytest.mark.parametrize(
    ("columns", "cells", "fist"),
    [
        ("to_hit,damage", "4,1d6+2", {"bludgeoning": 5}),
        ("Attack 1 damage,Damage Type", "2d4,Fire", {"fire": 5}),
        ("Damage", "1d6 + 2 slashing + 1d4 cold", {"slashing": 5, "cold": 2}),
        ("Damage", "7 (2d4+2) piercing", {"piercing": 7}),
        ("Attack", "Bite +4: 2d4+2 piercing", {"piercing": 7}),
        ("Урон", "1к6+2 рубящего", {"slashing": 5}),
        ("Damage", "7", {"bludgeoning": 7}),
        ("Damage,Damage Type", "2 hooves 1d6+1,bludgeoning", {"bludgeoning": 4}),
        ("Damage,Damage Type", "1d6+1 + 1d4 fire,piercing", {"piercing": 4, "fire": 2}),
        ("Actions", "\"[{'name': 'Nip', 'desc': '+2 to hit, 3 acid damage'}]\"", {"acid": 3}),
    ],
)
def test_damage_in_a_sheet(kinds, columns, cells, fist):
    assert kinds(f"name,hp,{columns}\nNewt,3,{cells}")[0].fist == fist


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251", "cp866"]
)
@pytest.mark.parametrize("separator", ",;\t|")
def test_a_sheet_however_it_was_saved(kinds, encoding, separator):
    rows = ['[My] "best, bestiary', "", ",,", ",Name,HP,AC", "1,Тритон болотный,3,12", ",,,", ""]
    text = "\r\n".join(rows).replace(",", separator)
    [kind] = kinds(text.encode(encoding))
    assert (kind.name.en, kind.hp, kind.defence) == ("Тритон болотный", 3, 11)


@pytest.mark.parametrize("hp", ["1200", "1\u202f200", "1200,0", "1.2E+03", "１２００", "'1200"])
def test_numbers_as_spreadsheets_write_them(kinds, hp):
    [kind] = kinds(f"name;hp;cr;speed\nNewt;{hp};½;3.0E+01")
    assert (kind.hp, kind.level, kind.speed) == (1200, 2, 6)


def test_a_western_sheet_is_not_taken_for_a_russian_one(kinds):
    assert kinds("name;hp\nFée d’été;3".encode("cp1252"))[0].name.en == "Fée d’été"


def test_what_a_sheet_lacks_is_reported(imported):
    result = imported("name,hp,armor,ac,wis\nNewt,2d8,hide,,9\n1,1,1,1\nEft,many\nTotal,9")
    [kind] = result.entries.creature
    assert (kind.hp, kind.defence, kind.stats["dex"]) == (9, 9, 10)
    for told in (
        "It has no name: line 3",
        "It has no HP: line 4 Eft",
        "A total or a repeated header: line 5",
        "no use for: armor; wis",
        "AC is not given as a number, so it is 10: Newt",
        "common fist: Newt",
    ):
        assert told in remarks(result)
