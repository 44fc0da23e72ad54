"""A pack is read for a table without holding its event loop."""

import threading

import pytest
import tomli

from dungeons_tui.campaign import background, packs
from dungeons_tui.content.faults import InvalidFileError
from dungeons_tui.content.files import DamagedError, FileError
from dungeons_tui.games.registry import load_game
from tests.content.packs.helpers import YETI, written

DMD = load_game("dmd")


async def test_it_is_parsed_in_a_process_and_checked_in_a_thread(monkeypatch, tmp_path):
    threads, with_pack = [], packs.with_pack

    def noting(game, pack):
        threads.append(threading.current_thread())
        return with_pack(game, pack)

    monkeypatch.setattr(packs, "with_pack", noting)
    parsed_here, loads = [], tomli.loads
    monkeypatch.setattr(tomli, "loads", lambda text: parsed_here.append(text) or loads(text))
    game = await background.read_pack(DMD, written(tmp_path, "dmd", YETI))
    assert game.content.book.kinds["yeti"].hp == 30
    assert not any("yeti" in text for text in parsed_here)
    assert threads and threading.main_thread() not in threads


@pytest.mark.parametrize(
    ("body", "error"), [("creature = [", DamagedError), ("creature = [{}]", InvalidFileError)]
)
async def test_a_bad_one_is_refused_as_it_is_on_the_command_line(tmp_path, body, error):
    path = written(tmp_path, "dmd", body)
    with pytest.raises(error) as directly:
        packs.read(DMD, path)
    with pytest.raises(error) as caught:
        await background.read_pack(DMD, path)
    assert caught.value.text == directly.value.text


async def test_a_missing_one_is_named(tmp_path):
    with pytest.raises(FileError) as caught:
        await background.read_pack(DMD, tmp_path / "gone.toml")
    assert "gone.toml" in caught.value.text.values["path"]
