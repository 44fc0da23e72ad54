"""Whole games as lines of text."""

import io
import re
import subprocess
import sys
from random import Random

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.cli import run
from dungeons_tui.content.language import translator
from dungeons_tui.engine import grammar
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.seat.local import Session
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from dungeons_tui.textmode.interpreter import Interpreter

SMALL = {"expedition": (), "delve": ("Ann:hunter",), "dmd": ()}
FIELD = """
format = 1
name = "Field"
[[location]]
id = "field"
name = "Field"
map = "...... ...... ...... .....# ...... ......"
entrance = [1, 4]
creature = [{ kind = "goblin", at = [3, 1], side = "allies" }, { kind = "imp", at = [0, 0], name = "Zyx", hidden = true }]
"""  # noqa: E501


class Reader:
    """Somebody who knows the game only by the lines that it prints."""

    def __init__(self, campaign, seat=PARTY, language="en"):
        self.lines = []
        self.interpreter = Interpreter(
            Session(campaign, seat), translator(language), self.lines.append, set()
        )
        self.interpreter.open()
        self.latest = list(self.lines)

    def type(self, line):
        before = len(self.lines)
        self.interpreter.take(line)
        self.latest = self.lines[before:]
        return "\n".join(self.latest)

    def number_of(self, text):
        found = (re.fullmatch(r"(\d+)\. .* \[(.*)\]", line) for line in self.latest)
        return next((match[1] for match in found if match and match[2] == text), None)


def new(game, *heroes, adventure="", **options):
    setup = Setup(heroes, adventure=adventure)
    return Campaign.create(
        paths.save_path("plain"), load_game(game), setup, Options(**options), "1"
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_by_numbers_and_words(game):
    with new(game, *SMALL[game]) as campaign:
        reader, rng, by_number = Reader(campaign), Random(1), 0
        while not campaign.over:
            view, last = campaign.view(PARTY), campaign.journal.last
            text = grammar.write(campaign.game.bot("plain")(campaign.game, view, rng), view)
            by_number += bool(reader.number_of(text))
            if "“yes”" in reader.type(reader.number_of(text) or text):
                reader.type("yes")
            assert campaign.journal.last == last + 1, reader.latest
    assert by_number >= 10
    assert "Score:" in " ".join(reader.latest)
    assert not re.search("[\x00-\x1f\u2500-\u259f]", "".join(reader.lines))
    assert verify(campaign.path).sound


@pytest.mark.parametrize("game", GAMES)
def test_any_number_and_any_order_in_russian(game):
    with new(game) as campaign:
        reader, rng = Reader(campaign, language="ru"), Random(2)
        commands = [f"/{name.ru} 1" for name, *_rest in reader.interpreter.commands()[:-1]]
        for _line in range(150):
            assert reader.type(rng.choice([*commands, "", "0", "да", "x" * 600, *"123456789" * 3]))
        assert campaign.journal.last > 10


def test_a_long_list_is_folded_and_every_choice_is_still_within_reach():
    with new("expedition") as campaign:
        reader = Reader(campaign)
        assert len(reader.latest) < 30
        [folder] = [line for line in reader.latest if re.match(r"\d+\. Buy: \d+ choices", line)]
        reader.type(folder.split(".")[0])
        reader.type("1")
        assert "buys" in reader.type("1")


def test_a_map_in_words_has_only_what_the_seat_sees(tmp_path):
    (file := tmp_path / "field.toml").write_text(FIELD)
    with new("dmd", "Ann:fighter", adventure=str(file)) as campaign:
        told = Reader(campaign).type("look")
        assert "Goblin 1, 3 north, 2 east (3,1): Allies" in told
        assert "the edge of the map, 2 south" in told
        assert "Zyx" not in told
        assert "Zyx, 4 north, 1 west" in Reader(campaign, GM).type("look")


def test_delve_tells_the_way_home():
    with new("delve", "Ann:warrior") as campaign:
        reader = Reader(campaign)
        reader.type("descend")
        assert "The entrance, right here" in reader.type("look")


def test_a_real_die_is_typed_as_its_face():
    with new("expedition", "Ann:orc:warrior", real_dice=True) as campaign:
        reader = Reader(campaign)
        reader.type("depart undead")
        assert "Roll a d6" in reader.type("path Ann")
        assert "[5]" in reader.type("5")


def test_the_end_of_a_campaign_is_asked_twice():
    with new("dmd") as campaign:
        reader = Reader(campaign)
        reader.type("1")
        reader.type("retire")
        reader.type("no")
        assert not campaign.over
        reader.type("retire")
        reader.type("yes")
        assert campaign.over


def test_a_hint_is_given_once_across_runs_and_can_be_turned_off(monkeypatch, capsys):
    def play(name):
        run(["new", "delve", name])
        monkeypatch.setattr(sys, "stdin", io.StringIO(""))
        assert run(["play", name, "--plain"]) == 0
        return capsys.readouterr().out.count("Hint:")

    assert (play("first"), play("second")) == (1, 0)
    (paths.config_folder() / "hints.toml").unlink()
    (paths.config_folder() / "settings.toml").write_text("hints = false")
    assert play("third") == 0


def test_through_a_pipe():
    run(["new", "expedition", "piped", "--seed", "1", "--hero", "Ann:orc:warrior"])
    command = [sys.executable, "-m", "dungeons_tui", "--lang", "en", "play", "piped", "--plain"]
    typed = b"\xff\xfe\x1b[2J\r\n" + b"x" * 10**5 + b"\nbuy Ann map\r\nquit\nsell Ann map\n"
    done = subprocess.run(command, input=typed, capture_output=True, check=True)
    assert b"Ann buys" in done.stdout
    assert (b"\x1b" in done.stdout, b"sells" in done.stdout, done.stderr) == (False, False, b"")


def test_the_next_run_is_played_from_the_same_input(monkeypatch, capsys):
    run(["new", "delve", "tale", "--hero", "Ann:warrior"])
    assert [run(["act", "tale", text]) for text in ("descend", "set Ann hp 0")] == [0, 0]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"/again\ndescend\n")))
    assert run(["play", "tale", "--plain"]) == 0
    assert "Down into the dungeon." in capsys.readouterr().out.partition("tale 2. Delve")[2]
