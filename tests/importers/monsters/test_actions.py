import pytest

from dungeons_tui.importers.monsters.actions import read_action
from dungeons_tui.importers.monsters.entries import split_entries
from dungeons_tui.importers.monsters.multiattack import blows
from dungeons_tui.importers.monsters.statblock import Entry
from dungeons_tui.importers.monsters.values import type_of


def read(text, name="Blow"):
    return read_action(Entry(name, text))


def said(parts):
    return " ".join(f"{amount} {type_of(word) or '?'}" for amount, word in parts)


@pytest.mark.parametrize(
    ("text", "to_hit", "damage"),
    [
        ("Melee Weapon Attack: +0 to hit. Hit: 1 piercing damage.", 0, "1 piercing"),
        ("Melee Attack Roll: +9, reach 15 ft. 12 (2d6 + 5) Cold damage.", 9, "12 cold"),
        ("Attack: −1 to hit, reach 5 ft. Hit: (1d4 − 1) acid damage.", -1, "1 acid"),
        ("+4 to hit. Hit: 2d6 + 2 fire damage plus 1d4 cold damage", 4, "9 fire 2 cold"),
        ("+4 to hit. Hit: 5 fire damage, plus 2 (1d4) fire damage if wet.", 4, "5 fire"),
        (
            "+4 to hit. Hit: 5 cold damage, or 6 (1d8 + 2) cold damage in two hands, plus 3 acid "
            "damage. It then takes 9 fire damage plus 9 fire damage.",
            4,
            "5 cold 3 acid",
        ),
        ("+4 to hit: 5 cold plus 3 acid, or 6 cold plus 3 acid in two hands", 4, "5 cold 3 acid"),
        ("+2 to hit, 5ft, 1d6 slashing + DEX save DC 14 or trips", 2, "3 slashing"),
        ("+2 to hit, 10ft, 2 acid.", 2, "2 acid"),
        ("+7 to hit, 8 (1d8+4) slashing damage + 7 (2d6) cold", 7, "8 slashing 7 cold"),
        ("+7 to hit, 4 (1d8) acid and 3 (1d6) fire, and 1 cold damage", 7, "4 acid 3 fire 1 cold"),
        ("+5 (1d10+3 pierce)", 5, "8 piercing"),
        ("+5, d8+3 bludgeoning, 1d6 radiant", 5, "7 bludgeoning 3 radiant"),
        ("to hit: +3, damage: 6", 3, "6 ?"),
        ("+3 to hit, 1d8 (4) magical slashing", 3, "4 slashing"),
        ("+3 to hit, 2d6 + 1d4 fire damage", 3, "7 fire 2 fire"),
        ("+3 to hit (+5 to hit at night), 1 target. Hit: 3 (1d6) gloom damage", 3, "3 ?"),
        (
            "+3 to hit. Hit: 4 fire damage and the target takes an extra 2 cold damage",
            3,
            "4 fire 2 cold",
        ),
        ("Рукопашная атака: +6 к попаданию. Попадание: 7 (2к6) урона холодом.", 6, "7 cold"),
        (
            "Бросок атаки в ближнем бою: +6. Попадание: 9 (1d10 + 4) Колющего урона.",
            6,
            "9 piercing",
        ),
        (
            "+8 к попаданию, досягаемость 3 м. Попадание: Рубящий урон 9 (2к4 + 4) плюс урон "
            "некротической энергией 7 (2к6) и урон огнём 1. Спасбросок Силы Сл 12.",
            8,
            "9 slashing 7 necrotic 1 fire",
        ),
        ("+4 к атаке, 1д6+2 дробящего + 1д4 яда", 4, "5 bludgeoning 2 poison"),
    ],
)
def test_a_blow_in_any_wording(text, to_hit, damage):
    action = read(text)
    assert (action.to_hit, said(action.damage)) == (to_hit, damage)


@pytest.mark.parametrize(
    "text",
    [
        "It gains a +2 bonus to AC for 1d4 rounds.",
        "If it takes 10 fire damage or more, roll a d6.",
        "It regains 10 (3d6) hit points.",
        "It calls 2d4 newts from 60 feet away.",
    ],
)
def test_other_figures_are_no_attack(text):
    action = read(text)
    assert (action.to_hit, action.damage) == (None, ())
    assert action.figures


@pytest.mark.parametrize(
    ("text", "area"),
    [
        (
            "It spews in a 30-foot cone. Each creature there makes a DC 13 Dexterity saving throw, "
            "taking 21 (6d6) acid damage on a failure, or half as much on a success.",
            ("cone", 30),
        ),
        (
            "Dexterity Saving Throw: DC 13, each creature in a 60-foot-long, 5-foot-wide Line. "
            "Failure: 21 (6d6) Acid damage. Success: Half damage.",
            ("line", 60),
        ),
        ("20 ft radius, 6d6 acid, DC 13 Dex for half", ("sphere", 20)),
        ("Every foe within 10 feet takes 6d6 acid damage (DC 13 halves).", ("around", 10)),
        (
            "Плюёт 30-футовым конусом. Все в нём совершают спасбросок Ловкости Сл 13, получая урон "
            "кислотой 21 (6к6) при провале или половину при успехе.",
            ("cone", 30),
        ),
    ],
)
def test_an_area_with_a_save(text, area):
    action = read(text, "Spew (Recharge 5–6)")
    assert (action.area, action.recharge, action.damage) == (area, 5, ())
    assert (action.save[:2], said(action.save.damage)) == ((13, True), "21 acid")


@pytest.mark.parametrize(
    "rider",
    [
        ", and it makes a DC 12 Constitution save, taking 7 (2d6) poison damage, or else half",
        " plus 2d6 poison (DC 12 Con for half)",
        ". Спасбросок Телосложения со Сл 12. При провале 7 (2к6) урона ядом, иначе половина.",
    ],
)
def test_venom_is_kept_apart_from_the_blow(rider):
    action = read(f"+4 to hit. Hit: 2 piercing damage{rider}")
    assert (said(action.damage), said(action.save.damage)) == ("2 piercing", "7 poison")


def test_reach_range_count_and_riders():
    thrown = read("Melee or Ranged Attack: +4 to hit, reach 10 ft. or range 20/60 ft. Hit: 2 acid")
    assert (thrown.reach, thrown.range, thrown.is_ranged) == (10, 20, False)
    assert read("+4 to hit, 80/320 ft, 1d6 piercing").is_ranged
    assert [read(text).times for text in ("2x 1d6", "3 claws 1d6", "1d6 cold x2")] == [2, 3, 2]
    grip = read(
        "+4 to hit. Hit: 2 cold damage, and it is grappled (escape DC 13). It takes 3 (1d6) acid "
        "damage at the start of each of its turns."
    )
    assert (grip.condition, said(grip.ongoing), grip.save) == ("restrained", "3 acid", None)
    assert [text for role, text in grip.figures if role == "other"] == ["escape DC 13"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Nip +4 (1d4 piercing); Tail Slap +2 (1d6)", ["Nip", "Tail Slap"]),
        ("Nip: +4 to hit, 1d4. Slap: +2 to hit, 1d6", ["Nip", "Slap"]),
        (
            "Multiattack. It nips twice. Nip. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 1 "
            "acid damage. Cloud of Gnats (1/Day). They bite.",
            ["Multiattack", "Nip", "Cloud of Gnats (1/Day)"],
        ),
        ("<p><em><strong>Nip.</strong></em> It nips.</p><p><b>Slap.</b> Ow.</p>", ["Nip", "Slap"]),
        (
            "Щипок. Рукопашная атака: +4. Урон 2. Удар хвостом. Рукопашная атака: +1.",
            ["Щипок", "Удар хвостом"],
        ),
    ],
)
def test_running_text_is_cut_into_entries(text, names):
    assert [one.name for one in split_entries(text, "action")] == names


@pytest.mark.parametrize(
    ("text", "routine"),
    [
        ("It makes three attacks: one with its horn and two with its claws.", "Horn Claw Claw"),
        ("It howls. It then makes two Claw attacks or three Horn attacks.", "Claw Claw"),
        ("It makes two melee attacks.", "any any"),
        ("It claws twice.", "Claw Claw"),
        ("Совершает три атаки: одну рогом и две когтями.", "Рог Коготь Коготь"),
    ],
)
def test_a_multiattack(text, routine):
    attacks = [read("+1 to hit, 1d4", name) for name in ("Horn", "Claw", "Рог", "Коготь")]
    found = blows(read(text), attacks, attacks)
    assert [one.entry.name if one else "any" for one in found] == routine.split()
