"""A file with far too many entries, or faults, is refused without reading them all."""

import pytest

from dungeons_tui.campaign import adventures
from dungeons_tui.content import codec, overlay
from dungeons_tui.content.faults import InvalidContentError, InvalidFileError, suggestion
from dungeons_tui.content.files import DamagedError, read_toml
from dungeons_tui.content.language import translator
from dungeons_tui.games import homebrew
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage.save import read_state

say = translator("en")


@pytest.fixture
def looked_at(monkeypatch):
    """The tables that have been laid over a record."""
    seen, record = [], overlay.Overlay.record

    def counting(self, cls, old, new, place=()):
        seen.append(place)
        return record(self, cls, old, new, place)

    monkeypatch.setattr(overlay.Overlay, "record", counting)
    return seen


def refusal(game, **tables):
    with pytest.raises(InvalidContentError) as caught:
        homebrew.with_pack(load_game(game), {"format": 1, "game": game, "name": "Big", **tables})
    return [say(problem) for problem in caught.value.problems]


@pytest.mark.parametrize(
    ("game", "table"), [("dmd", "creature"), ("delve", "monster"), ("expedition", "ware")]
)
def test_a_list_that_is_too_long_is_refused_before_its_entries_are_read(looked_at, game, table):
    told = refusal(game, **{table: [{}] * 20_001})
    assert told == [f"{table}: it has 20001 items, and the limit is 20000"]
    assert not looked_at


def test_entries_spread_over_many_lists_are_counted_together(looked_at):
    told = refusal("dmd", calling=[{"level": [{}] * 13_000}] * 20)
    assert told == ["it has more than 250000 entries in all"]
    assert not looked_at


@pytest.mark.parametrize(
    "tables",
    [
        {"creature": [{}] * 5000},
        {f"stray{n}": 1 for n in range(5000)},
        {"item": [{"id": f"i{n}", "name": "I", "power": "none"} for n in range(300)]},
    ],
)
def test_checking_stops_after_a_hundred_problems(looked_at, tables):
    told = refusal("dmd", **tables)
    assert len(told) == 101
    assert told[-1].startswith("checking stopped here")
    assert len(looked_at) < 400


def test_an_adventure_is_counted_first(looked_at, monkeypatch, tmp_path):
    table = {"format": 1, "name": "Big", "location": [{}] * 100_001}
    monkeypatch.setattr(adventures, "read_authored_toml", lambda _path: table)
    with pytest.raises(InvalidFileError) as caught:
        adventures.read(load_game("dmd"), tmp_path / "big.toml")
    assert "location: it has 100001 items" in say(caught.value.text)
    assert not looked_at


@pytest.mark.parametrize(("count", "problems"), [(100_001, 2), (5000, 101)])
def test_a_saves_state_is_counted_and_its_problems_are_bounded(monkeypatch, count, problems):
    seen, exactly = [], codec._exactly
    monkeypatch.setattr(codec, "_exactly", lambda *given: seen.append(1) or exactly(*given))
    with pytest.raises(InvalidContentError) as caught:
        read_state(load_game("delve"), {"scenes": [{}] * count})
    assert len(caught.value.problems) == problems  # one is that the world is missing
    assert len(seen) < 200


def test_millions_of_entries_are_refused_before_the_file_is_parsed(monkeypatch, tmp_path):
    (path := tmp_path / "big.toml").write_text(f"creature = [{'{},' * 2_000_000}]")
    monkeypatch.setattr("tomli.loads", None)
    with pytest.raises(DamagedError) as caught:
        read_toml(path)
    assert "entries in all" in say(caught.value.text)


def test_a_slip_is_recognised_among_thousands_of_ids():
    known = ["goblin", *(f"{letter}-{n}" for letter in "agz" for n in range(2000))]
    assert say(suggestion("gobiln", known)) == "Did you mean “goblin”?"
