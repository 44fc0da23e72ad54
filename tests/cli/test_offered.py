"""What is offered to programs may grow, and never shrinks. offered.toml is what was released."""

import json
import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

import attrs
import click
import pytest

from dungeons_tui.campaign.campaign import REDO, UNDO, UNDO_AFRESH
from dungeons_tui.cli import dungeons as top
from dungeons_tui.engine.grammar import arguments
from dungeons_tui.games.registry import GAMES, load_game
from scripts.screens import ROOT
from tests.importers import samples

PROMISED = tomllib.loads(Path(__file__).with_name("offered.toml").read_text(encoding="utf-8"))
COMMAND_LINE, ACTION_TEXT, JSON = (
    (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")
    for name in ("command-line", "action-text", "json")
)
KEYED_BY_NAMES = ("outcomes", "counters", "invites", "damage", "affinities")
TO_A_FIGHT = {  # a bar is followed by real dice; the last action is printed as JSON
    "expedition": (
        "Ann:orc:warrior",
        *("set Ann coins 50", "buy Ann pet Rex", "depart undead", "path Ann|6", "onward|6"),
        *("onward|6", "onward", "attack Ann|1 1"),
    ),
    "delve": ("Ann:warrior", "descend", "stock 0 1 keeper", "go north|3", "keep"),
    "dmd": ("Ann:fighter", "dismiss", "add goblin", "check Ann str 10", "battle"),
}


def missing(part, found):
    gaps = {key: {*words.split()} - {*found.get(key, ())} for key, words in PROMISED[part].items()}
    return {key: words for key, words in gaps.items() if words}


def section(page, title):
    return re.split(r"\n##+ ", page.split(f"# {title}\n")[1])[0]


def flags(command):
    return [flag for one in command.params if isinstance(one, click.Option) for flag in one.opts]


def command_words():
    """The flags, a flag's choices, and how many other words a command takes."""
    found = {}
    for name, command in {"dungeons": top, **top.commands}.items():
        others = [one for one in command.params if isinstance(one, click.Argument)]
        counts = range(sum(one.required for one in others), len(others) + 1)
        choices = [
            f"{one.opts[0]}={choice}"
            for one in command.params
            for choice in getattr(one.type, "choices", ())
        ]
        found[name] = [*map(str, counts), *flags(command), *choices]
    return found


def verb_words(game):
    """The Russian verb, and how many words may follow."""
    found = {}
    for action in load_game(game).verbs:
        slots = arguments(action).values()
        counts = range(sum(one.default is attrs.NOTHING for one in slots), len(slots) + 1)
        found[action.verb.en] = [action.verb.ru, *map(str, counts)]
    return found


def ids(game):
    found = defaultdict(list)
    for article in load_game(game).rulebook():
        found[article.kind].append(article.id)
    return found


def json_keys(dungeons, tmp_path):
    found = defaultdict(set)

    def note(place, data):
        for one in data if isinstance(data, list) else [data]:
            for key, value in one.items() if isinstance(one, dict) else ():
                found[place].add(key)
                if key not in KEYED_BY_NAMES:
                    note(f"{place}.{key}", value)

    for game, (hero, *moves) in TO_A_FIGHT.items():
        dungeons.out("new", game, game, "--seed", 1, "--hero", hero)
        for move in moves:
            text, _bar, faces = move.partition("|")
            note("act", dungeons.json("act", game, text, *(["--dice", faces] if faces else [])))
        note(f"show {game}", dungeons.json("show", game))
    dungeons.out("new", "expedition", "real", "--real-dice", "--hero", "Ann:orc:warrior")
    dungeons.out("act", "real", "depart undead")
    note("act", dungeons.json("act", "real", "path Ann"))
    note("check", dungeons.json("check", "real"))
    note("sim", dungeons.json("sim", "expedition", "--runs", 1, "--jobs", 1, "--party", 1))
    note("rules", dungeons.json("rules", "expedition"))
    note("roll", dungeons.json("roll", "d6"))
    for source in (samples.watabou(), samples.uvtt(), [samples.hound()]):
        (tmp_path / "in.json").write_text(json.dumps(source))
        note("import", dungeons.json("import", "in.json", "-o", "out.toml", "--force"))
    host = [sys.executable, "-m", "dungeons_tui", "host", "real", "--json", "--port", "0"]
    with subprocess.Popen(host, stdout=subprocess.PIPE) as process:
        line = process.stdout.readline()
        process.terminate()
    note("host", json.loads(line))
    return found


def test_no_command_or_flag_is_taken_away():
    assert missing("commands", command_words()) == {}


@pytest.mark.parametrize("game", GAMES)
def test_no_verb_or_id_is_taken_away(game):
    assert missing(f"{game}-verbs", verb_words(game)) == {}
    assert missing(f"{game}-ids", ids(game)) == {}


def test_no_json_key_is_taken_away_and_each_is_documented(dungeons, tmp_path):
    found = json_keys(dungeons, tmp_path)
    assert missing("json", found) == {}
    assert set().union(*found.values()) - set(re.findall(r"`(\w+)`", JSON)) == set()


def test_the_page_lists_exactly_the_commands_and_their_flags():
    told, commands = defaultdict(set), section(COMMAND_LINE, "Commands")
    for name, rest in re.findall(r"^\| `(\w+) ([^`]*)`", commands, re.MULTILINE):
        told[name] |= set(re.findall(r"(?<!\w)--?[\w-]+", rest))
    assert told == {name: set(flags(command)) for name, command in top.commands.items()}
    assert [flag for flag in flags(top) if flag not in COMMAND_LINE.split("\n## ")[0]] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_page_lists_exactly_the_verbs_in_both_languages(game):
    table = section(ACTION_TEXT, GAMES[game].name.en)
    told = re.findall(r"\| `([a-z-]+)[^`]*` \| ([а-яё-]+) \|", table)
    assert sorted(told) == sorted((one.verb.en, one.verb.ru) for one in load_game(game).verbs)


def test_the_words_for_undo_and_redo_are_those_offered():
    assert {word.en: word.ru for word in (UNDO, UNDO_AFRESH, REDO)} == PROMISED["undoing"]
