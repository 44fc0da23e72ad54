"""The cache of the code that attrs and cattrs generate."""

import os
import subprocess
import sys
from datetime import date

import pytest

from dungeons_tui import code_cache
from dungeons_tui.code_cache import CodeCache
from dungeons_tui.content import files


def value_of(cache, source):
    exec(cache.compile(source, "<test>", "exec"), names := {})
    return names["x"]


def test_kept_code_is_not_compiled_again_and_changed_code_is(tmp_path, monkeypatch):
    first = CodeCache(tmp_path / "kept")
    assert value_of(first, "x = 1") == 1
    first.save()
    second = CodeCache(tmp_path / "kept")
    assert value_of(second, "x = 2") == 2
    monkeypatch.setattr(code_cache, "compile", None, raising=False)
    assert value_of(second, "x = 1") == 1


def test_a_data_file_is_parsed_again_only_when_it_has_changed(tmp_path, monkeypatch):
    def start():
        monkeypatch.setattr(code_cache, "_installed", [cache := CodeCache(tmp_path / "kept")])
        tables = files.read_data(str(path))
        cache.save()
        return tables

    path = tmp_path / "data.toml"
    for text, value in (("1", 1), ("2026-01-02", date(2026, 1, 2)), ("[2]", [2])):
        path.write_text(f"x = {text}")
        assert start() == {"x": value}
    monkeypatch.setattr(files, "tomli", None)
    assert start() == {"x": [2]}
    files.read_data(str(path))["x"].clear()  # each reader has a copy of its own
    assert files.read_data(str(path)) == {"x": [2]}


def test_a_full_cache_keeps_only_what_was_used(tmp_path, monkeypatch):
    monkeypatch.setattr(code_cache, "_MOST_BYTES", 0)
    for source in ("x = 'old'", "x = 'new'"):
        value_of(cache := CodeCache(tmp_path / "kept"), source)
        cache.save()
    kept = (tmp_path / "kept").read_bytes()
    assert b"new" in kept and b"old" not in kept


@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: bytes(len(data))]
)
def test_a_damaged_file_is_made_again(tmp_path, damage):
    path = tmp_path / "kept"
    value_of(cache := CodeCache(path), "x = 1")
    cache.save()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    cache = CodeCache(path)
    assert value_of(cache, "x = 1") == 1
    cache.save()
    assert len(path.read_bytes()) == len(whole) and list(tmp_path.iterdir()) == [path]


def test_a_folder_that_cannot_be_written_does_no_harm(tmp_path):
    cache = CodeCache(tmp_path / "absent" / "kept")
    assert value_of(cache, "x = 1") == 1
    cache.save()
    assert not list(tmp_path.iterdir())


def test_a_second_start_finds_all_of_its_code(tmp_path):
    """This fails if a release of attrs or cattrs generates its code in another way."""
    script = f"""
from dungeons_tui import code_cache
code_cache.cache_from_source = lambda _source: {str(tmp_path / "kept")!r}
code_cache.install()
from dungeons_tui.games.registry import load_game
load_game("expedition")
"""
    kept = []
    for seed in ("1", "2"):
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONHASHSEED": seed}
        subprocess.run([sys.executable, "-c", script], env=environment, check=True)
        kept.append((tmp_path / "kept.generated").read_bytes())
    assert kept[0] == kept[1] and b"__hash__" in kept[0] and b"structure_" in kept[0]
