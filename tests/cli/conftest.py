import json
from typing import NamedTuple

import pytest

from dungeons_tui.cli import run


class Result(NamedTuple):
    status: int
    out: str
    err: str


class CommandRunner:
    """The command, run in this process."""

    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *arguments):
        return Result(run([str(word) for word in arguments]), *self._capsys.readouterr())

    def out(self, *arguments):
        result = self(*arguments)
        assert (result.status, result.err) == (0, "")
        return result.out

    def json(self, *arguments):
        return json.loads(self.out(*arguments, "--json"))


@pytest.fixture
def dungeons(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return CommandRunner(capsys)


@pytest.fixture
def tale(dungeons, home):
    """The path of a new campaign named “tale”."""
    heroes = ("--hero", "Brog:orc:warrior", "--hero", "Mira:elf:mage")
    dungeons.out("new", "expedition", "tale", "--seed", 1, *heroes)
    return home / "saves" / "tale.toml"
