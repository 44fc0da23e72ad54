import json
import re
from copy import deepcopy
from random import Random

import pytest

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.importers import limits
from tests.importers.conftest import say
from tests.importers.samples import (
    BESTIARIES,
    BOSS,
    MAPS,
    as_bytes,
    donjon,
    foundry,
    uvtt,
    watabou,
    with_one_member_changed,
    workbook,
    zipped,
)

SAMPLES = MAPS | BESTIARIES | {"boss": BOSS}
ODD = [None, True, "", "x", "\x1b[2J\ud800", "9" * 30, -1, 0, 2.5, 1e308, 10**9, float("nan")]
ODD += [[], {}, [[]], [None], {"x": {}}]


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("", "it is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "it is a picture"),
        (bytes(range(32)), "it is not text"),
        (b"PK\x03\x04", "a damaged workbook or archive"),
        ("Dear diary,\ntoday", "line 1: it is of no known format"),
        ('{"a": 1}', "line 1: this JSON is of no known format"),
        ('{"rects": []}', "like a Watabou map, but has no “doors”"),
        (watabou() | donjon(), "it could be any of Watabou, donjon"),
        ('{"rects": [\n1,\n2', "cut short at line 3"),
        ('{"rects": [\n1 2]}', "line 2: it is not valid JSON at column 3"),
        (
            '{"doors": [],\n"rects": [\n{"x": 0,\n"y": "up"}]}',
            "line 4: rects[0].y: expected a number",
        ),
        ('{"doors": [],\n"rects": [\n{"x": 0}]}', "line 3: rects[0].y: it is missing"),
        ({"doors": [], "rects": []}, "the map has no floor"),
        (donjon() | {"cells": [[4, 4], [4]]}, "cells[1]: this row has 1 cells, and the first 2"),
        ("[\n" * 65 + "]" * 65, "line 65: it is nested more than 64 levels deep"),
        pytest.param("[" * 100_000, "nested more than 64", id="very deep"),
        pytest.param("[\n" + "9" * 5000 + "]", "line 2: a number is too long", id="long number"),
        (uvtt(size=(257, 3)), "the map is 257×3 squares, and the limit is 256×256"),
        ({"doors": [], "rects": [{"x": 0, "y": 0, "w": 10**9, "h": 2}]}, "the limit is 256×256"),
        ({"doors": [], "rects": [{"x": 0, "y": 0, "w": 250, "h": 250}] * 17}, "draws more than"),
        ({"results": [{"name": "Newt", "url": "/newt"}]}, "no creature with a name and HP"),
        ("\nName,AC,CR\nNewt,3,1", "line 2: the header has no column “HP”"),
        ("name,hp\nNewt,3\nEft, the Lesser,4", "line 3: the row has 3 cells, and the header 2"),
        ('name,hp\nNewt,3\n"Eft,4\nToad,5', "line 3: a quotation mark is not closed"),
        (
            "name,HP,Hit Points\nNewt,3,3\nEft,4,5",
            "line 3: the columns “HP” and “Hit Points” disagree",
        ),
        ("name;hp\nNewt;1.200", "line 2: HP of “1.200” can be read in two ways"),
        (zipped(map="{}"), "it is a Dungeon Scrawl map, which cannot be imported; export"),
        (zipped(**{"content.xml": ""}), "it is an OpenDocument file"),
        (zipped(**{"xl/workbook.xml": " " * 2**25 + " "}), "larger than 32 MiB when unpacked"),
        (zipped(**{"xl/workbook.xml": "<"}), "a damaged workbook"),
        (workbook(Loot=[["Name", "Price"], ["Rope", "1"]]), "no sheet has creatures"),
        ("%PDF-1.7", "it is a PDF document"),
        ('<?xml version="1.0"?>\n<compendium>', "it is a Fight Club compendium"),
        ({"header": {}, "world": {}}, "it is a Dungeondraft project"),
        (foundry([]) | {"_stats": {"systemId": "pf2e"}}, "another game system"),
        ("\n```statblock\nname: Eft\nhp: a: b\n```", "line 4: it is not valid YAML"),
        ("```statblock\nname: &a [1]\nhp: *a\n```", "a value begins with “*”"),
        ("```statblock\nname: " + "[" * 99, "nested more than 64"),
        pytest.param(
            "name,hp\n" + "Newt,3\n" * 10_001, "line 10002: it has more than 10000", id="many"
        ),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(refusal, content, told):
    assert told in refusal(content)


def test_a_picture_counts_only_towards_the_larger_limit(imported, refusal, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 2**20)
    monkeypatch.setattr(limits, "FILE_BYTES", 3 * 2**20)
    assert imported(uvtt() | {"image": "A" * 2**21}).figures["portals_inside"] == 1
    assert "larger than 1 MiB, not counting" in refusal(uvtt() | {"lights": "A" * 2**21})
    assert "larger than 3 MiB" in refusal(uvtt() | {"image": "A" * 2**22})


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def with_odd_values(rng, sample):
    if isinstance(sample, bytes):
        return with_one_member_changed(sample, rng, with_odd_bytes)
    if isinstance(sample, str):
        cells = re.split("([,\n])", sample)
        cells[rng.randrange(len(cells))] = json.dumps(rng.choice(ODD)).strip('"')
        return "".join(cells)
    sample = deepcopy(sample)
    holder, key = rng.choice(list(places(sample)))
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice(ODD)
    return sample


def with_odd_bytes(rng, sample):
    data = as_bytes(sample)
    at = rng.randrange(len(data))
    patch = rng.choice(
        (b"", rng.randbytes(2), b'"', b"-", b"9999", b"\n", b",", data[at : at + 30])
    )
    return data[:at] + patch + data[at + rng.choice((0, 1, 9, len(data))) :]


@pytest.mark.parametrize("mutated", [with_odd_values, with_odd_bytes])
@pytest.mark.parametrize("name", SAMPLES)
def test_a_mutated_file_gives_a_sound_result_or_a_clear_refusal(imported, name, mutated):
    for seed in range(4):  # the soak tries thousands
        try:
            imported(mutated(Random(f"{name} {seed}"), SAMPLES[name]))
        except InvalidError as error:  # the game's own refusal of a result would begin otherwise
            assert say(error.text).startswith("Cannot import source.dat: "), seed
