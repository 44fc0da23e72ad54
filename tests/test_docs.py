"""The manual is checked against the product."""

import re
import shlex

import pytest

from dungeons_tui.cli import run
from dungeons_tui.games import GAMES, load_game
from scripts.gallery import SHOTS
from scripts.screens import ROOT, rulebook_pages

PAGES = [ROOT / "README.md", ROOT / "screens.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```console" in read(p)], ids=lambda p: p.name
)
def test_the_examples_run_and_print_what_they_show(page, capsys):
    for block in re.findall(r"```console\n(.*?)```", read(page), re.DOTALL):
        for command, shown in re.findall(r"\$ dungeons (.*)\n((?:[^$].*\n)*)", block):
            assert run(shlex.split(command)) == 0
            assert capsys.readouterr().out.endswith(shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_rulebook_pages_are_current():
    for path, text in rulebook_pages().items():
        assert read(path) == text, "make screens"


def test_screens_md_has_every_picture():
    assert all(f"/{shot.name}.svg" in read(ROOT / "screens.md") for shot in SHOTS)


@pytest.mark.parametrize("game", GAMES)
def test_every_verb_is_documented_in_both_languages(game):
    section = read(ROOT / "docs/command-line.md").split(f"### {GAMES[game].en}")[1]
    rows = section.split("\n#")[0].splitlines()
    for verb in (action.verb for action in load_game(game).verbs):
        assert any(f"| `{verb.en}" in row and f"| {verb.ru} |" in row for row in rows), verb
