"""Damages the files of other tools, and checks that each is clearly refused or imported soundly."""

from __future__ import annotations

import json
from collections import Counter
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType
from unittest.mock import patch

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.importers import detection
from scripts.soak.common import said
from scripts.soak.fuzz_files import each, takes
from scripts.soak.mutations import (
    with_odd_bytes,
    with_odd_values,
    with_odd_words,
    with_oversized_value,
)

_SOURCE, _RESULT = Path("input.dat"), Path("input.toml")


@cache
def _samples() -> ModuleType:
    # Writing a workbook takes a temporary file, which must be in the case's own folder.
    with patch("tempfile.tempdir", str(Path.cwd())):
        return import_module("tests.importers.samples")


def sample_files() -> dict[str, object]:
    """Return one small file of every known format, by the format's name."""
    return {**_samples().MAPS, **_samples().BESTIARIES, "Text with powers": _samples().BOSS}


def as_bytes(sample: object) -> bytes:
    data: bytes = _samples().as_bytes(sample)
    return data


def damaged(rng: Random, sample: object) -> bytes:
    luck = rng.random()
    if isinstance(sample, bytes):  # a workbook, whose damage must get past the zip's checksums
        return as_bytes(_samples().with_one_member_changed(sample, rng, with_odd_bytes))
    if luck < 0.3:
        return (with_oversized_value if luck < 0.07 else with_odd_bytes)(rng, as_bytes(sample))
    if not isinstance(sample, str):
        return json.dumps(with_odd_values(rng, sample, for_json=True), indent=1).encode()
    if luck < 0.6:
        return with_odd_words(rng, sample, sample.split()).encode()
    between = rng.choice(",\n")
    return between.join(map(str, with_odd_values(rng, sample.split(between)))).encode()


def _takes_pasted(data: bytes) -> bool:
    try:
        imported = detection.convert_pasted(data.decode(errors="replace"))
    except InvalidError as error:
        said(error.text)
        return False
    for text in (imported.summary, *(remark.told(3) for remark in imported.remarks)):
        said(text)
    _RESULT.write_text(imported.toml, "utf-8")
    return True


def imports(seed: int, count: int) -> Counter[str]:
    files, accepted = sample_files(), Counter[str]()

    def is_taken(rng: Random) -> bool:
        name, pasted = rng.choice([*files]), rng.random() < 0.2
        _SOURCE.write_bytes(data := damaged(rng, files[name]))
        if pasted:
            taken = _takes_pasted(data)
        else:
            taken = takes("import", _SOURCE, "--out", _RESULT, "--force")
        assert not taken or takes("check", _RESULT), "the game refuses what was imported"
        accepted["taken as pasted" if pasted else f"taken as “{name}”"] += taken
        return taken

    return each(seed, count, is_taken) + accepted
