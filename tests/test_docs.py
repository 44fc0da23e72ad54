"""The manual is checked against the product."""

import json
import re
import shlex
from collections import Counter

import pytest

from dungeons_tui.cli import dungeons, run
from dungeons_tui.cli.common import Console
from dungeons_tui.hosting.server_protocol import LOOPBACK
from dungeons_tui.storage import paths
from scripts.screens import ROOT, anchor, rulebook_pages
from scripts.terminal import Terminal
from tests.cli.test_terminal import DUNGEONS
from tests.importers.samples import uvtt

PAGES = [ROOT / "README.md", ROOT / "screens.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
CALL = re.compile(r"^(?:\$ )?(?:\w+=\S+ )*dungeons(?= |$)|bin/dungeons(?= |$)")
LIKE_A_CALL = re.compile(rf"\bdungeons +(-|({'|'.join(dungeons.commands)})\b)")


def read(path):
    return path.read_text(encoding="utf-8")


def prose(page):
    return BLOCK.sub("", read(page))


def examples(text):
    """Each command in a code block, as its arguments and the output that is shown."""
    for kind, block in BLOCK.findall(text):
        lines = [line.strip() for line in block.replace("\\\n", "").splitlines()]
        for at, line in enumerate(lines, 1):
            if call := CALL.search(line):
                shown = "\n".join(["", *lines[at:]]).split("\n$ ")[0] if kind == "console" else ""
                yield shlex.split(line[call.end() :], comments=True), shown.strip()
            elif kind != "console" or line.startswith("$"):
                assert not LIKE_A_CALL.search(line), f"this would be neither run nor parsed: {line}"


def parsed(words):
    """The command's name and its values, by the real parser."""
    at = next((at for at, word in enumerate(words) if word in dungeons.commands), len(words))
    top = dungeons.make_context("dungeons", [*words[:at]], obj=Console())
    assert not top.args and not top._protected_args, f"no such command: {words}"
    if at == len(words):
        return "", {}
    return words[at], dungeons.commands[words[at]].make_context("", words[at + 1 :], top).params


def start_and_stop(words, sign, keys):
    with Terminal([DUNGEONS, *words], {}) as terminal:
        terminal.wait_for(sign)
        terminal.send(keys)
        assert terminal.wait_for_exit() == 0


def carry_out(words, shown, capsys):
    name, values = parsed(words)
    if values.get("bind") not in (None, LOOPBACK):
        return  # tests listen on loopback only, so parsing is all
    save = values.get("save") or values.get("campaign")
    if save and name != "new" and not paths.locate(save).exists():
        assert run(["new", values.get("game", "dmd"), save]) == 0
    capsys.readouterr()
    if name in ("", "play", "host"):
        assert not shown, "what a running program shows cannot be compared"
        words = [*words, "--port", "0"] if name == "host" else words
        if values.get("headless") or values.get("as_json"):
            start_and_stop(words, "SHA256", "\x03")
        elif values.get("plain"):
            start_and_stop(words, ">", "/quit\r")
        else:
            start_and_stop(words, "ssh -p" if name == "host" else "╭", "ctrl+q")
        return
    briefly = ["--runs", "1", "--jobs", "1"] if name == "sim" and not shown else []
    assert run([*words, *briefly]) == 0, capsys.readouterr().err
    printed = "\n".join(line.strip() for line in capsys.readouterr().out.strip().splitlines())
    pattern = ".*".join(map(re.escape, shown.split("…")))
    assert not shown or re.fullmatch(pattern, printed, re.DOTALL), printed


@pytest.mark.parametrize("page", [p for p in PAGES if "```" in read(p)], ids=lambda p: p.name)
def test_the_commands_run_and_print_what_is_shown(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"crypt.dd2vtt": json.dumps(uvtt()), "monsters.csv": "Name,HP\nYeti,30\n"}
    for _kind, block in BLOCK.findall(read(page)):
        if named := re.match(r"# (\w+\.toml)\n", block):
            files[named[1]] = block
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    for words, shown in examples(read(page)):
        carry_out(words, shown, capsys)


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("$ dungeons roll 2d6 --seed 1\nSomething else", "2d6"),
        ("$ dungeons rules chess", "chess"),
        ("$ dungeons fly", "no such command"),
        ("$ dungeons host a --bind 0.0.0.0 --prot 1", "--prot"),
        ("$ echo 1 | dungeons play a --plain", "neither run nor parsed"),
    ],
)
def test_a_wrong_example_would_be_noticed(lines, fault, capsys):
    with pytest.raises(Exception, match=fault):
        for words, shown in examples(f"```console\n{lines}\n```"):
            carry_out(words, shown, capsys)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_flags_and_make_targets_that_are_named_exist(page):
    for name, rest in re.findall(r"`dungeons (\w+)([^`]*)`", prose(page)):
        flags = {flag for one in dungeons.commands[name].params for flag in one.opts}
        assert set(re.findall(r"--[\w-]+", rest)) <= {*flags, "--help"}
    targets = re.findall(r"^([\w-]+):", read(ROOT / "Makefile"), re.MULTILINE)
    blocks = "".join(block for _kind, block in BLOCK.findall(read(page)))
    named = re.findall(r"`make ([a-z-]+)", prose(page)) + re.findall(r"(?m)^make ([a-z-]+)", blocks)
    assert set(named) <= set(targets)


def anchors(page):
    titles = Counter(map(anchor, re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)))
    return {*titles, *(f"{title}-{n}" for title in titles for n in range(1, titles[title]))}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\(([^)]+)\)", prose(page)):
        path, _sign, place = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not place or place in anchors(target), link


def test_the_readme_links_to_every_page():
    readme = read(PAGES[0])
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in readme] == []


def test_the_rulebook_pages_are_current():
    for path, text in rulebook_pages().items():
        assert read(path) == text, "make screens"
