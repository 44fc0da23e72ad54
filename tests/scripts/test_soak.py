"""A little of each part of `make soak`, by its own command."""

import subprocess
import sys
from pathlib import Path

import pytest

from scripts.soak.parts import PARTS

ROOT = Path(__file__).parents[2]
# Parts that import the same code share a process.
ON_SCREENS = ["keys", "editor", "web"]
GROUPS = [ON_SCREENS, [name for name in PARTS if name not in ON_SCREENS]]

# A fault in the rules, planted before the soak starts.
WITH_A_FAULT = """
from dungeons_tui.games.registry import GAMES, load_game
from scripts.soak.__main__ import main
for game in GAMES:
    type(load_game(game)).problems = lambda *_: 1 / 0
main()
"""
TRESPASSING = """
import socket, sys
from pathlib import Path
from scripts.soak.sandbox import confine
inside, outside = map(Path, sys.argv[1:])
confine(inside)
(inside / "new").write_text("")
deeds = (
    lambda: (outside / "new").write_text(""),
    lambda: (inside / "link" / "kept").unlink(),
    lambda: (outside / "kept").rename(inside / "taken"),
    lambda: (inside / ".." / "outside" / "folder").mkdir(),
    lambda: socket.socket().bind(("127.0.0.1", 0)),
)
for deed in deeds:
    try:
        deed()
    except PermissionError:
        print("refused")
"""


@pytest.fixture
def python(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    return lambda *arguments: subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True
    )


@pytest.mark.parametrize("parts", GROUPS, ids=" ".join)
def test_a_slice_finds_no_fault(python, parts):
    ended = python("-m", "scripts.soak", "--slice", "--jobs", "1", *parts)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    for part in map(PARTS.get, parts):
        assert f"{part.name}: {part.slice[0] * part.slice[1]:,} {part.unit} passed" in ended.stdout


def test_a_failure_names_its_seed_and_how_to_repeat_it(python):
    ended = python("-c", WITH_A_FAULT, "actions", "--seed", "9", "--count", "5")
    assert ended.returncode == 1
    assert "ZeroDivisionError" in ended.stdout
    assert 'make soak ARGS="actions --seed 9 --count 5"' in ended.stdout


def test_a_case_changes_nothing_outside_its_folder_and_opens_no_port(python, tmp_path):
    inside, outside = tmp_path / "inside", tmp_path / "outside"
    inside.mkdir()
    outside.mkdir()
    (outside / "kept").write_text("")
    (inside / "link").symlink_to(outside)
    assert python("-c", TRESPASSING, inside, outside).stdout.split() == ["refused"] * 5
    assert [path.name for path in outside.iterdir()] == ["kept"]
