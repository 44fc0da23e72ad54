"""`make bench` and `make balance` rewrite one part of a page, and leave the rest alone."""

import re
import sys

import pytest

from scripts import balance
from scripts.bench import __main__ as bench
from scripts.bench.figures import Figure, as_table, ratio
from scripts.tables import write_part

PAGE = "Before\n\n<!-- {0} -->\nold\n<!-- /{0} -->\n\n<!-- other -->\nkept\n<!-- /other -->\n"


def run(script, monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["script", *map(str, arguments)])
    script.main()


@pytest.mark.parametrize("script", [balance, bench])
def test_each_part_has_one_place_in_its_page(script):
    page = script.PAGE.read_text(encoding="utf-8")
    assert sorted(re.findall(r"<!-- (\w+) -->", page)) == sorted(script.PARTS)
    assert sorted(re.findall(r"<!-- /(\w+) -->", page)) == sorted(script.PARTS)


def test_a_part_is_replaced_and_its_text_is_taken_literally(tmp_path):
    (page := tmp_path / "page.md").write_text(PAGE.format("bot"))
    write_part(page, "bot", r"\1")
    assert page.read_text() == PAGE.format("bot").replace("old", "\n\\1\n")


def test_figures_of_one_measure_share_a_row_and_a_miss_is_bold():
    figures = [
        Figure("A key", ratio(0.004, 0.004, 2), "2×", "small"),
        Figure("A key", ratio(0.012, 0.004, 2), "2×", "large"),
    ]
    assert as_table(figures).splitlines() == [
        "| Measure | small | large | Target |",
        "|---|---|---|---|",
        "| A key | 1.00× (4.0 ms against 4.0 ms) | **3.00×** (12.0 ms against 4.0 ms) | 2× |",
    ]
    assert [figure.missed for figure in figures] == [False, True]


def test_the_benchmark_writes_a_missed_target_and_then_fails(tmp_path, monkeypatch):
    (page := tmp_path / "page.md").write_text(PAGE.format("bot"))
    slow = Figure("A key", ratio(3, 1, 2), "2×")
    monkeypatch.setitem(bench.PARTS, "bot", lambda _environment: [slow])
    with pytest.raises(SystemExit, match="missed in: bot"):
        run(bench, monkeypatch, "bot", "--page", page)
    text = page.read_text(encoding="utf-8")
    assert "**3.00×**" in text and "kept" in text and "old" not in text


def test_balance_measures_one_part_alone(tmp_path, monkeypatch):
    (page := tmp_path / "page.md").write_text(PAGE.format("expedition"))
    run(balance, monkeypatch, "expedition", "--runs", 1, "--page", page)
    text = page.read_text(encoding="utf-8")
    assert len(re.findall(r"\([01] of 1\)", text)) == 3
    assert "kept" in text and "old" not in text
