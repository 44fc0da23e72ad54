"""Traits and actions as DmD powers. The expected values follow the table in docs/import.md."""

import json
import tomllib

import pytest

from dungeons_tui.content.files import DATA, read_toml
from dungeons_tui.games import homebrew
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.games.registry import load_game
from dungeons_tui.importers.detection import convert
from dungeons_tui.importers.monsters import convert as packing
from tests.importers.conftest import remarks, say
from tests.importers.samples import BITE, SPIT, hound

CLAW = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage."
BREATH = (
    "It breathes out in a 30-foot cone. Each creature there makes a DC 15 Dexterity saving throw, "
    "taking 21 (6d6) fire damage on a failed save, or half as much on a success."
)


def listed(entries):
    return [{"name": name, "desc": text} for name, text in entries.items()]


def monster(actions, traits=None, **more):
    return [hound(actions=listed(actions), special_abilities=listed(traits or {}), **more)]


def powers_of(result):
    return {one["name"]: one for one in result.figures["creatures"][0]["powers"]}


@pytest.mark.parametrize(
    ("name", "text", "fields"),
    [
        ("Spit", SPIT, {"range": 4, "to_hit": 3, "damage": {"acid": 2}}),
        ("Tail", CLAW.replace("5 ft", "15 ft"), {"range": 3, "to_hit": 5}),
        (
            "Breath (Recharge 5–6)",
            BREATH,
            {"shape": "cone", "range": 6, "to_hit": 7, "half": True, "recharge": 3},
        ),
        ("Breath (Recharge 6)", BREATH, {"recharge": 6, "damage": {"fire": 21}}),
        ("Breath (2/Day)", BREATH, {"uses": 2}),
        (
            "Дыхание (перезарядка 4–6)",
            "Выдыхает линию длиной 60 футов. Все в ней совершают спасбросок Ловкости Сл 12, "
            "получая урон холодом 14 (4к6) при провале или половину урона при успехе.",
            {"shape": "line", "range": 12, "to_hit": 4, "damage": {"cold": 14}, "recharge": 2},
        ),
        (
            "Bomb",
            "Range 60 ft., 10-foot radius, DC 13 for half: 4d6 fire",
            {"aim": "cell", "range": 12, "radius": 2, "half": True},
        ),
        (
            "Howl",
            "Each creature within 20 feet must succeed on a DC 13 saving throw or be frightened.",
            {"aim": "self", "radius": 4, "only": "enemies", "effect": "frightened", "recharge": 3},
        ),
        (
            "Sting",
            f"{CLAW} The target makes a DC 12 saving throw, taking 12 (5d4) poison damage on a "
            "failed save, or half as much on a successful one.",
            {"to_hit": 5, "damage": {"slashing": 7, "poison": 9}},
        ),
        ("Trip", f"{CLAW} It must succeed on a DC 12 save or be knocked prone.", {"prone": True}),
        ("Trip", f"{CLAW} It falls prone unless it makes a DC 12 save.", {"prone": True}),
        ("Хват", f"{CLAW} Цель падает, если провалит спасбросок Сл 11.", {"prone": True}),
        ("Numb", f"{CLAW} It must succeed on a DC 12 save or be paralyzed.", {"effect": "slowed"}),
        ("Mend (3/Day)", "The target regains 9 (2d8) hit points.", {"aim": "ally", "heal": 9}),
    ],
)
def test_an_action_becomes_a_power(imported, name, text, fields):
    result = imported(monster({"Bite": BITE, name: text}))
    [power] = powers_of(result).values()
    assert power.items() >= fields.items()
    assert result.entries.creature[0].fist == {"piercing": 9, "force": 3}


def test_damage_on_every_turn_is_an_effect(imported):
    text = f"{CLAW} The target takes 3 (1d6) fire damage at the start of each of its turns."
    entries = imported(monster({"Touch": text})).entries
    [power], [effect] = entries.ability, entries.effect
    assert (power.effect, power.rounds, effect.harm) == (effect.id, 2, {"fire": 3})


@pytest.mark.parametrize(
    ("actions", "routine"),
    [
        (
            {"Multiattack": "It makes three attacks: one with its bite and two with its claws."},
            ("attack", "bog-hound-5e-claw", "bog-hound-5e-claw"),
        ),
        ({"Multiattack": "It makes two melee attacks."}, ("attack",) * 2),
        (
            {
                "Multiattack": "It makes as many bites as it has heads.",
                "Heads": "It has three heads.",
            },
            ("attack",) * 3,
        ),
        (
            {"Multiattack": "It makes four gaze attacks and two bites.", "Gaze": "+5 to hit. Odd."},
            ("attack",) * 2,
        ),
        ({"Multiattack": "It makes 40 attacks."}, ("attack",) * 12),
        ({"Claw": "2x +5 to hit, 1d8+3 slashing"}, ("bog-hound-5e-claw",) * 2),
    ],
)
def test_several_attacks_are_a_routine(imported, actions, routine):
    entries = imported(monster({"Bite": BITE, "Claw": CLAW} | actions)).entries
    assert [one.routine for one in entries.ability if one.routine] == [routine]


def test_a_legendary_action_is_a_bonus_action(imported):
    legendary = listed({"Snap": "It makes a bite attack.", "Sniff": "It makes a Wisdom check."})
    result = imported(monster({"Bite": BITE}, legendary_actions=legendary))
    assert [(one.bonus, one.routine) for one in result.entries.ability] == [(True, ("attack",))]
    assert "GM's card: Bog Hound (Sniff)" in remarks(result)


def test_regeneration_and_flight_are_traits(imported):
    text = "It regains 10 hit points at the start of its turn, unless it took acid or fire damage."
    speed = {"walk": "30 ft.", "fly": "80 ft."}
    entries = imported(monster({"Bite": BITE}, {"Regeneration": text}, speed=speed)).entries
    [kind], (flight, healing) = entries.creature, entries.effect
    assert kind.traits == (flight.id, healing.id)
    assert (flight.flies, kind.speed, kind.speed + flight.speed) == (True, 6, 16)
    assert (healing.heal, healing.stopped_by) == (10, ("acid", "fire"))


@pytest.mark.parametrize(
    "text",
    [
        "It is a 9th-level spellcaster (spell save DC 14, +6 to hit with spell attacks).\n"
        "- Cantrips (at will): fire bolt, light\n- 3rd level (3 slots): fireball",
        "Заклинатель 9 уровня (Сл спасброска 14, +6 к попаданию).\n"
        "Заговоры (неограниченно): огненный снаряд, light\n3 уровень (3 ячейки): огненный шар",
        "It casts these (spell save DC 14). At will: Fire Bolt, light. 3/day each: Fireball",
    ],
)
def test_common_spells_are_cast_with_the_casters_own_numbers(imported, text):
    result = imported(monster({}, {"Spellcasting": text}, challenge_rating=6))
    bolt, ball = result.entries.ability
    assert (bolt.name.ru, bolt.to_hit, bolt.uses) == ("Огненный снаряд", 6, 0)
    assert (bolt.damage, ball.damage) == ({"fire": 11}, {"fire": 28})
    assert (ball.to_hit, ball.half, ball.radius, ball.uses) == (6, True, 4, 3)
    assert "left to the GM: Bog Hound (light)" in remarks(result)


def test_every_listed_spell_does_something(imported):
    names = [one["name"]["en"] for one in read_toml(DATA / "import" / "spells.toml")["spell"]]
    result = imported(monster({}, {"Spellcasting": f"DC 15. At will: {', '.join(names)}"}))
    assert [one.name.en for one in result.entries.ability] == names
    assert all(one.damage or one.heal or one.effect for one in result.entries.ability)


def test_what_is_not_converted_is_reported_and_stays_on_the_card(imported):
    traits = {"Charge": "After a run of 20 feet the target takes an extra 7 (2d6) damage."}
    actions = {"Bite": f"{BITE} A sleeper takes 4d6 more.", "Swallow": "It swallows: 6d6 acid."}
    result = imported(monster(actions, traits))
    [kind] = result.entries.creature
    assert {one.name.en: one.text.en for one in kind.feature} == traits | actions
    assert kind.powers == ()
    for figure in ("20 feet", "7 (2d6)", "Bite: 4d6", "Swallow: 6d6"):
        assert figure in remarks(result)


def test_a_remark_on_a_creatures_own_page_has_only_its_details(imported):
    result = imported(monster({"Bite": BITE, "Sniff": "It sniffs."}))
    told = [say(one.about("Bog Hound").text) for one in result.remarks]
    assert {"Only text on the GM's card: Sniff", "Thunder counts as force"} <= set(told)


def test_the_whole_bonus_to_hit_is_shown(imported):
    result = imported([hound()])
    book = homebrew.with_pack(load_game("dmd"), tomllib.loads(result.toml)).content.book
    assert json.loads(json.dumps(result.figures))["creatures"][0]["to_hit"] == 6
    assert "+6 to hit" in map(say, describe.kind_facts(book, book.kinds["bog-hound-5e"]))


def test_only_the_longest_texts_are_cut_to_fit_a_pack(file, monkeypatch):
    monkeypatch.setattr(packing, "_ROOM", 2000)
    result = convert(file(monster({"Bite": BITE}, {"Saga": "Long ago. " * 300})))
    texts = {one.name.en: one.text.en for one in result.entries.creature[0].feature}
    assert len(result.toml.encode()) <= 2000
    assert texts["Bite"] == BITE and texts["Saga"].endswith("…")
    assert "cut short" in remarks(result)
