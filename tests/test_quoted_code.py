"""The code that the maintainers' pages quote is still in the source.

A quotation is a Python block whose first line names its file. A line of `...` leaves lines out.
"""

import re

import pytest

from scripts.translations import ROOT

QUOTING = ["docs/architecture.md", "examples/README.md"]
BLOCK = re.compile(r"^```python\n(.*?)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def bare(code):
    return "".join(f"\n{line.strip()}" for line in code.splitlines() if line.strip())


def is_quoted_from(source, quotation):
    runs = bare(quotation).split("\n...")
    return bool(re.search(".*?".join(map(re.escape, runs)) + "$", bare(source), re.DOTALL | re.M))


def test_a_changed_or_reordered_line_is_noticed():
    source = "def f():\n    a = 1\n    b = 2\n\n    c = 3\n"
    assert is_quoted_from(source, "a = 1\n...\nc = 3\n")
    for stale in ("a = 1\nc = 3", "c = 3\n...\na = 1", "a = 2", "b ="):
        assert not is_quoted_from(source, stale)


@pytest.mark.parametrize("page", QUOTING)
def test_every_quotation_is_in_the_file_that_it_names(page):
    blocks = BLOCK.findall((ROOT / page).read_text(encoding="utf-8"))
    assert blocks
    for heading, quotation in blocks:
        source = (ROOT / heading.removeprefix("# ")).read_text(encoding="utf-8")
        assert is_quoted_from(source, quotation), f"{heading} no longer has:\n{quotation}"


@pytest.mark.parametrize("page", [*QUOTING, "CONTRIBUTING.md"])
def test_every_link_leads_to_a_file(page):
    text = BLOCK.sub("", (ROOT / page).read_text(encoding="utf-8"))
    links = re.findall(r"\]\(([^)#:]+)[)#]", text)
    assert links
    assert [link for link in links if not (ROOT / page).parent.joinpath(link).exists()] == []
