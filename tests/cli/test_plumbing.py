"""What the command does with files, pipes and the system's settings."""

import codecs
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import click
import pytest

from dungeons_tui.cli import run
from dungeons_tui.content.language import system_language
from dungeons_tui.storage.paths import journal_of

SIM = ("sim", "expedition", "--runs", 1, "--jobs", 1, "--seed", 1, "--csv")
IMPORT = ("import", "beasts.csv", "-o")


@pytest.fixture(params=[SIM, IMPORT], ids=["sim", "import"])
def write(request, dungeons, tmp_path):
    (tmp_path / "beasts.csv").write_text("Name,HP\nRat,3\n")
    return lambda *words: dungeons(*request.param, *words)


def test_only_force_replaces_a_file(write, tmp_path):
    (mine := tmp_path / "mine").write_text("mine")
    refused = write(mine)
    assert (refused.status, mine.read_text()) == (2, "mine")
    assert "--force" in refused.err
    assert write(mine, "--force").status == 0
    assert mine.read_bytes() != b"mine"


def test_not_even_force_replaces_a_campaigns_file(write, tale, tmp_path):
    (link := tmp_path / "link.csv").symlink_to(tale)
    (copy := tmp_path / "copy.bak").write_text(tale.read_text("utf-8"), "utf-16")
    (old := tmp_path / "old").write_bytes(journal_of(tale).read_bytes())
    for path in (tale, journal_of(tale), link, copy, old):
        before, refused = path.read_bytes(), write(path, "--force")
        assert (refused.status, path.read_bytes()) == (2, before)
        assert "belongs to a campaign" in refused.err


def test_a_csv_begins_with_the_mark_that_excel_needs(dungeons, tmp_path):
    dungeons.out(*SIM, "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"party,bot,")


def piped(*arguments, typed=""):
    """Python on Windows gives a pipe this encoding."""
    return subprocess.run(
        [sys.executable, "-m", "dungeons_tui", *arguments],
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        input=typed.encode(),
        capture_output=True,
        check=False,
    )


def test_pipes_carry_russian_and_the_minus_sign(tale):
    played = piped("play", "tale", "--plain", "--seat", "gm", typed="описать Ёж −1\n")
    assert "Ёж −1" in played.stdout.decode()
    assert "ёж" in piped("roll", "ёж").stderr.decode()


def test_windows_does_not_expand_what_was_typed(monkeypatch, capsys):
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setenv("SECRET", "expanded")
    monkeypatch.setattr(sys, "argv", ["dungeons", "roll", "2", "*", "3 # $SECRET", "--json"])
    assert run() == 0
    assert json.loads(capsys.readouterr().out)["expression"] == "2 * 3 # $SECRET"


@pytest.mark.parametrize(
    ("wishes", "locale", "language"),
    [
        ("uk:ru", "uk_UA.UTF-8", "ru"),
        ("uk_UA:en_GB:ru", "ru_RU.UTF-8", "en"),
        (":ru_RU", "en_US.UTF-8", "ru"),
        ("uk", "ru_RU.UTF-8", "ru"),
        ("rue", "de_DE.UTF-8", "en"),
        ("", "Russian_Russia.1251", "ru"),
    ],
)
def test_the_whole_list_of_languages_is_followed(monkeypatch, wishes, locale, language):
    monkeypatch.setenv("LANGUAGE", wishes)
    monkeypatch.setenv("LC_ALL", locale)
    assert system_language.__wrapped__() == language
