"""docs/homebrew.md is compared with the records and with what the checks allow."""

import re
import tomllib
from typing import Literal, get_args, get_origin

import attrs
import pytest

from dungeons_tui.content.overlay import fields_of, required_of
from dungeons_tui.content.packs import PackHeader
from dungeons_tui.content.records import Named
from dungeons_tui.engine.text import Localized
from dungeons_tui.games import homebrew
from dungeons_tui.games.delve.authoring import packs as delve
from dungeons_tui.games.delve.model.content import EffectKind
from dungeons_tui.games.expedition.authoring import packs as expedition
from dungeons_tui.games.expedition.model.content import Effects
from dungeons_tui.games.registry import GAMES, load_game
from scripts.screens import ROOT

PAGE = (ROOT / "docs/homebrew.md").read_text(encoding="utf-8")
CHANGED_ONLY = ("numbers", "price")  # no new entry can be made, so nothing is required


def section(title):
    return PAGE.split(f"\n## {title}\n")[1].split("\n## ")[0]


def coded(text):
    return set(re.findall(r"`([^`]+)`", text))


def rows(text, heading):
    """Of the tables with this heading: the cells of each row, by the words of its first."""
    found = {}
    for table in re.findall(rf"^\| {heading} \|.*\n\|-.*\n((?:\|.*\n)+)", text, re.MULTILINE):
        for line in table.splitlines():
            first, *cells = (cell.strip() for cell in line[1:-1].split("|"))
            found |= dict.fromkeys(coded(first) or [first], cells)
    return found


def inside(hint):
    """The hint, and whatever it is a list or a table of."""
    parts = () if get_origin(hint) is Literal else get_args(hint)
    return [hint, *(one for part in parts for one in inside(part))]


def records(cls, path=""):
    for name, hint in fields_of(cls).items():
        for inner in inside(hint):
            if attrs.has(inner) and inner not in (Localized, Named, Effects):
                yield path + name, inner
                yield from records(inner, f"{path}{name}.")


def choices(cls):
    hints = (one for hint in fields_of(cls).values() for one in inside(hint))
    return {word for one in hints if get_origin(one) is Literal for word in get_args(one)} - {""}


@pytest.mark.parametrize("game", GAMES)
def test_every_table_field_and_choice_is_there(game):
    own, content = section(GAMES[game].name.en), homebrew.schema_of(load_game(game)).content
    for more in sorted(ROOT.glob(f"docs/{game}-*.md")):
        own += more.read_text(encoding="utf-8").replace("```", "")
    tables = rows(section("Every game") + own, "Table")
    assert fields_of(content).keys() <= tables.keys()
    assert rows(own, "Table").keys() <= {*fields_of(content), *dict(records(content))}
    for path, cls in (("the top", PackHeader), *records(content)):
        [told] = tables["spell.effect" if path == "ware.effect" else path]
        assert fields_of(cls).keys() - coded(told) == set(), path
        required = set() if path in CHANGED_ONLY else set(required_of(cls))
        assert set(re.findall(r"\*\*`(\w+)`\*\*", told)) == required, path
        assert choices(cls) - coded(own) == set(), path


def test_expeditions_effects_are_listed_with_where_they_are_allowed():
    told = rows(section("Expedition"), "Key of `effects`")
    assert told.keys() == fields_of(Effects).keys()
    assert choices(Effects) <= coded(told["bonus"][0])
    for effect, (_does, where) in told.items():
        allowed = (source for source, keys in expedition.EFFECTS.items() if effect in keys)
        assert where == ", ".join(allowed).replace("born", "kin, class")


@pytest.mark.parametrize(("thing", "shapes"), [("ware", delve.WARES), ("effect", delve.EFFECTS)])
def test_delves_kinds_are_listed_with_their_fields(thing, shapes):
    told = rows(section("Delve"), f"Kind of {thing}")
    assert {kind: [coded(cell) for cell in cells[:2]] for kind, cells in told.items()} == {
        kind: [set(names.split()) for names in shape] for kind, shape in shapes.items()
    }


def test_delves_effects_are_listed_with_where_they_are_allowed():
    told = {kind: cells[-1] for kind, cells in rows(section("Delve"), "Kind of effect").items()}
    assert told == {
        **dict.fromkeys(get_args(EffectKind), ""),
        **dict.fromkeys(delve.SPELLS_ONLY, "spells"),
        **dict.fromkeys(delve.ITEMS_ONLY, "wares"),
    }


def test_the_first_example_is_a_pack():
    pack = tomllib.loads(PAGE.split("```toml\n")[1].split("```")[0])
    assert homebrew.with_pack(load_game("dmd"), pack).compendium.kinds["goblin"].hp == 9
