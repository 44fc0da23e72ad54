import errno
import io
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from dungeons_tui.campaign import manage
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.cli import run
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import WriteError
from tests.campaign.helpers import create, files_in, play, read_without_opening, say, standing

MOMENTS = ("write", "close", "fsync", "rename")


def no_space(*_arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


class FullAtWrite(io.FileIO):
    def write(self, data):
        super().write(data[: len(data) // 2])
        no_space()


class FullAtClose(io.FileIO):
    def __exit__(self, *exception):
        self.close()
        no_space()


@contextmanager
def full_disk(moment, only=""):
    """Files in the saves folder whose names begin with `only` cannot be written."""
    real_open, real_replace = Path.open, Path.replace

    def is_full(path):
        return path.parent == paths.saves_folder() and path.name.startswith(only)

    def open_file(path, mode="r", *arguments, **settings):
        if mode in ("wb", "r+b") and is_full(path):
            return (FullAtWrite if moment == "write" else FullAtClose)(path, mode)
        return real_open(path, mode, *arguments, **settings)

    def replace(path, to):
        return no_space() if is_full(path) else real_replace(path, to)

    with pytest.MonkeyPatch.context() as patched:
        if moment == "fsync":
            patched.setattr(os, "fsync", no_space)
        elif moment == "rename":
            patched.setattr(Path, "replace", replace)
        else:
            patched.setattr(Path, "open", open_file)
        yield


@contextmanager
def told_of_a_full_disk():
    with pytest.raises(WriteError) as caught:
        yield
    assert "the disk is full" in say(caught.value.text)


@pytest.mark.parametrize("moment", ["write", "close"])
def test_an_action_that_cannot_be_journalled_does_not_happen(tale, tmp_path, moment):
    before = files_in(tale.path.parent)
    with Campaign.open(tale.path) as campaign:
        with full_disk(moment):
            with told_of_a_full_disk():
                play(campaign, "undo")
            assert (campaign.state, files_in(tale.path.parent)) == (tale.state, before)
            with campaign.copy(tmp_path / "elsewhere.toml") as copy:
                play(copy, "undo")
        assert play(campaign, "undo") == [copy.state]
    assert verify(tale.path).sound and verify(copy.path).sound


@pytest.mark.parametrize("moment", ["write", "close", "rename"])
def test_a_failed_backup_leaves_the_old_one_and_a_new_save(tale, moment):
    backup = paths.backup_of(tale.path).read_bytes()
    with full_disk(moment, "tale.toml.bak"), Campaign.open(tale.path) as campaign:
        play(campaign, "undo")
    assert paths.backup_of(tale.path).read_bytes() == backup
    assert read_without_opening(tale.path).header.entry == campaign.journal.last


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_failed_snapshot_leaves_the_old_save_and_loses_no_action(tale, tmp_path, moment):
    before = files_in(tale.path.parent)
    campaign = Campaign.open(tale.path)
    play(campaign, "undo")
    with full_disk(moment, "tale.toml.tmp"), told_of_a_full_disk():
        campaign.close()
    assert tale.path.read_bytes() == before["tale.toml"]
    assert files_in(tale.path.parent).keys() == before.keys()
    campaign.copy(tmp_path / "elsewhere.toml").close()
    for path in (tale.path, tmp_path / "elsewhere.toml"):
        with Campaign.open(path) as reopened:
            assert (reopened.state, standing(reopened)) == (campaign.state, standing(campaign))
            assert not reopened.notices  # it is not taken for an older copy


@pytest.mark.parametrize("only", ["", "tale.toml"], ids=["journal", "save"])
@pytest.mark.parametrize("moment", MOMENTS)
def test_a_campaign_that_could_not_be_made_can_be_made_later(moment, only):
    with full_disk(moment, only), told_of_a_full_disk():
        create()
    assert not paths.saves()
    create().close()
    assert verify(paths.save_path("tale")).sound


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_failed_rename_keeps_the_campaign_under_its_old_name(tale, moment):
    with full_disk(moment, "saga.toml"), told_of_a_full_disk():
        manage.rename(tale.path, paths.save_path("saga"))
    assert paths.saves() == [tale.path]
    assert standing(read_without_opening(tale.path)) == standing(tale)


def test_a_command_whose_snapshot_fails_says_that_the_action_stands(tale, capsys):
    with full_disk("rename"):
        assert run(["act", "tale", "undo"]) == 0
    error = capsys.readouterr().err
    assert "the disk is full" in error and "The journal holds every action" in error
    assert standing(read_without_opening(tale.path)) == standing(tale)[:-1]
