import tomllib
from functools import cache

import pytest

from dungeons_tui.content.language import translator
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.games import homebrew
from dungeons_tui.games.registry import load_game
from dungeons_tui.importers.detection import convert
from tests.cli.conftest import dungeons  # noqa: F401
from tests.importers.samples import as_bytes

say = translator("en")


def remarks(imported):
    return "\n".join(say(one.told(99)) for one in imported.remarks)


@cache  # most mutations of a file import to the same text
def assert_accepted(toml, *, is_adventure):
    table, game = tomllib.loads(toml), load_game("dmd")
    game.with_adventure(table) if is_adventure else homebrew.with_pack(game, table)


@pytest.fixture
def file(tmp_path):
    def write(content, name="source.dat"):
        (tmp_path / name).write_bytes(as_bytes(content))
        return tmp_path / name

    return write


@pytest.fixture
def imported(file):
    """Whatever is imported must also be accepted by the game."""

    def read(content):
        result = convert(file(content))
        assert_accepted(result.toml, is_adventure=bool(result.locations))
        return result

    return read


@pytest.fixture
def refusal(file):
    def read(content):
        with pytest.raises(InvalidError) as caught:
            convert(file(content))
        return say(caught.value.text)

    return read
