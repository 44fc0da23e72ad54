from collections import Counter
from math import sqrt

import pytest

from dungeons_tui.cli import dungeons as group

RUNS = 400
SIGMAS = 3.5  # a sound simulation would miss by more about once in 2,000 seeds
WARRIOR = ("A:human:warrior",)
WARRIORS = tuple(f"{name}:human:warrior" for name in "ABCD")


def figures(dungeons, *flags):
    result = dungeons.json("sim", "expedition", *flags)
    return result["runs"], result["wins"], result["actions"]


@pytest.mark.parametrize(
    ("heroes", "flags", "exact"),
    [
        (WARRIOR, (), 0.616581),
        (WARRIOR, ("--epic",), 0.179729),
        (WARRIORS, (), 0.792385),
        (WARRIORS, ("--epic",), 0.226214),
        (("A:human:thief",), (), 0.361500),
        (("A:human:thief",), ("--epic",), 0.058632),
        (("A:halfling:thief",), (), 0.142),
        (("A:halfling:thief",), ("--epic",), 0),
    ],
)
def test_sim_agrees_with_the_exact_chance_of_a_first_victory(dungeons, heroes, flags, exact):
    party = (f"--hero={hero}" for hero in heroes)
    _runs, wins, _actions = figures(dungeons, *party, *flags, "--runs", RUNS, "--seed", 1)
    assert abs(wins / RUNS - exact) <= SIGMAS * sqrt(exact * (1 - exact) / RUNS)


def test_sim_depends_on_the_seed_and_not_on_the_processes(dungeons):
    flags = ("--hero", *WARRIOR, "--runs", 250)
    alone = figures(dungeons, *flags, "--seed", 1, "--jobs", 1)
    assert alone[0] == 250
    assert figures(dungeons, *flags, "--seed", 1, "--jobs", 3) == alone
    assert figures(dungeons, *flags, "--seed", 2, "--jobs", 1) != alone


def test_sim_names_the_seed_that_repeats_it_and_writes_no_file(dungeons, home):
    first = dungeons.json("sim", "expedition", "--runs", 5)
    assert first["seconds"] > 0
    text = dungeons.out("sim", "expedition", "--runs", 5, "--seed", first["seed"])
    assert f"Wins: {first['wins']} of 5" in text and f"{first['actions']} actions" in text
    assert not home.exists()


@pytest.mark.parametrize("bot", ["plain", "random"])
def test_a_whole_campaign_is_longer_and_harder_than_a_trip(dungeons, bot):
    flags = ("--runs", 12, "--seed", 1, "--bot", bot, "--house", "town-rest", "--hero", *WARRIOR)
    trip, whole = figures(dungeons, *flags), figures(dungeons, *flags, "--whole")
    assert whole[2] > trip[2]
    assert bot == "random" or whole[1] < trip[1]


def test_rules_lists_the_whole_game(dungeons):
    entries = dungeons.json("rules", "expedition")["entries"]
    kinds = Counter(entry["kind"] for entry in entries)
    assert (kinds["race"], kinds["class"], kinds["item"], kinds["faction"]) == (21, 6, 19, 6)
    assert all(entry["id"] and entry["name"] for entry in entries)
    assert all(("price" in entry) == (entry["kind"] == "item") for entry in entries)


@pytest.mark.parametrize("query", ["lantern", "LANT", "фонарь"])
def test_rules_finds_a_name_in_either_language(dungeons, query):
    first = dungeons.json("rules", "expedition", query)["entries"][0]
    assert (first["id"], first["price"]) == ("lantern", 5)
    assert dungeons.out("rules", "expedition", query).startswith("Lantern · 5 coins [lantern]")


def test_rules_says_when_nothing_matches(dungeons):
    assert "Nothing" in dungeons.out("rules", "expedition", "lantern", "spaceship")
    assert dungeons.json("rules", "expedition", "spaceship") == {"entries": []}


def test_roll_shows_its_dice_and_their_total(dungeons):
    roll = dungeons.json("roll", "4d6kh3", "-1", "--seed", 3)
    assert len(roll["dice"]) == 4
    assert roll["total"] == sum(roll["dice"]) - min(roll["dice"]) - 1
    assert dungeons.out("roll", "4d6kh3-1", "--seed", 3).endswith(f"= {roll['total']}\n")
    assert dungeons.out("roll", "20d100") != dungeons.out("roll", "20d100")


@pytest.mark.parametrize("name", group.commands)
def test_every_command_has_help(dungeons, name):
    assert f"\n  {name} " in dungeons.out("--help")
    assert group.commands[name].text.template[:30] in dungeons.out(name, "-h")
