"""A campaign's files follow the campaign, and not the spelling of its path."""

import io
import os
import shutil
import stat
import threading
from hashlib import blake2b
from pathlib import Path

import pytest

from dungeons_tui.campaign import adventures, hall_of_fame, manage
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import atomic_write, identity, journal, paths, save
from dungeons_tui.storage.lock import LockedError
from dungeons_tui.storage.save import Options
from scripts.soak.common import dungeons
from tests.campaign.helpers import (
    OPENING,
    create,
    edit,
    notices,
    play,
    played,
    read_without_opening,
    standing,
)
from tests.campaign.test_manage import retire


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_link_shares_the_lock_and_the_journal(tale, tmp_path):
    (link := tmp_path / "link.toml").symlink_to(tale.path)
    with Campaign.open(link) as campaign:
        with pytest.raises(LockedError):
            Campaign.open(tale.path)
        play(campaign, "undo")
        assert campaign.key == tale.key
    assert standing(read_without_opening(tale.path)) == standing(tale)[:-1]
    assert link.is_symlink() and [*tmp_path.glob("link*")] == [link]
    assert verify(tale.path).sound


def test_deleting_or_renaming_a_link_leaves_the_campaign(tale):
    (link := paths.save_path("link")).symlink_to(tale.path)
    manage.rename(link, paths.save_path("other"))
    assert standing(read_without_opening(paths.save_path("other"))) == standing(tale)
    manage.delete(paths.save_path("other"))
    assert paths.saves() == [tale.path] and standing(read_without_opening(tale.path)) == standing(
        tale
    )


def test_a_save_with_no_suffix_shares_nothing_with_its_namesake(tale):
    shutil.copy(tale.path, bare := tale.path.with_suffix(""))
    with Campaign.open(bare) as one, Campaign.open(tale.path) as other:
        play(one, "narrate One")
        play(other, "narrate Other")
    assert standing(read_without_opening(bare)) == ["", "narrate One"]
    assert standing(read_without_opening(tale.path)) == [*standing(tale), "narrate Other"]


def test_a_path_without_its_suffix_finds_the_save(tale):
    assert paths.locate(str(tale.path.with_suffix(""))) == tale.path


@pytest.mark.parametrize("layout", ["no suffix", "link"])
def test_a_journal_is_found_where_format_1_left_it(tale, tmp_path, layout):
    path = tale.path.rename(tale.path.with_suffix("") if layout == "no suffix" else tmp_path / "x")
    if layout == "link":
        (path := tale.path).symlink_to(tmp_path / "x")
    assert standing(read_without_opening(path)) == standing(tale)
    with Campaign.open(path) as campaign:
        play(campaign, "undo")
    assert not tale.journal.path.exists() and verify(path).sound


@pytest.mark.parametrize("away", [1, 3, 12])
def test_history_goes_on_with_a_gap_after_a_trip_to_another_machine(tale, tmp_path, away):
    shutil.copy(tale.path, laptop := tmp_path / "tale.toml")
    with Campaign.open(laptop) as there:
        play(there, *[f"set Brog coins {20 + n}" for n in range(away)])
    shutil.copy(laptop, tale.path)
    for _before_and_after_the_next_action in range(2):
        status, chronicle, _errors = dungeons("log", tale.path)
        assert status == 0 and chronicle.index("Torch") < chronicle.index("has a gap here")
        with Campaign.open(tale.path) as back:
            assert back.state == there.state
            play(back, "narrate Home")
    assert standing(read_without_opening(tale.path)) == [*standing(tale), "", *["narrate Home"] * 2]
    assert verify(tale.path).sound


def test_a_save_from_another_machine_that_is_put_back_again_is_an_older_one(tale, tmp_path):
    shutil.copy(tale.path, laptop := tmp_path / "tale.toml")
    with Campaign.open(laptop) as there:
        play(there, "set Brog coins 20")
    shutil.copy(laptop, tale.path)
    with Campaign.open(tale.path) as back:
        play(back, "set Brog coins 30")
    shutil.copy(laptop, tale.path)
    with Campaign.open(tale.path) as again:
        assert (again.state, again.older_state) == (back.state, there.state) and again.older_save


def test_a_save_that_looks_like_the_start_is_not_replaced_by_a_journal_that_was_cut():
    with create() as campaign:
        coins = campaign.state.world[1].coins
        play(campaign, "set Brog coins 20")
        shorter = campaign.journal.path.read_bytes()
        play(campaign, f"set Brog coins {coins}")
    campaign.journal.path.write_bytes(shorter)
    with Campaign.open(campaign.path) as reopened:
        assert reopened.state.world[1].coins == coins and "has a gap" in notices(reopened)


@pytest.fixture(params=[1, 3], ids=["one session ago", "three sessions ago"])
def put_back(request):
    """The older state and the latest, with the older save in place."""
    older = played(actions=OPENING[:2])
    data = older.path.read_bytes()
    for action in OPENING[2:][: request.param]:
        with Campaign.open(older.path) as latest:
            play(latest, action)
    older.path.write_bytes(data)
    return older, latest


def test_an_older_save_that_is_put_back_is_told_and_either_state_can_be_had(put_back):
    older, latest = put_back
    with Campaign.open(older.path) as campaign:
        assert (campaign.state, campaign.older_save) == (latest.state, 3)
        assert "older copy" in notices(campaign) and "--at 3" in notices(campaign)
    assert not read_without_opening(older.path).notices
    assert dungeons("branch", older.path, "old", "--at", 3).status == 0
    assert read_without_opening(paths.save_path("old")).state == older.state


def test_going_on_from_the_older_save_keeps_the_later_play(put_back):
    older, latest = put_back
    with Campaign.open(older.path) as campaign:
        campaign.return_to_older_save()
    assert read_without_opening(older.path).state == older.state and verify(older.path).sound
    assert dungeons("branch", older.path, "late", "--at", latest.journal.last).status == 0
    assert read_without_opening(paths.save_path("late")).state == latest.state


def test_an_older_save_that_was_edited_is_the_one_that_is_wanted(put_back):
    edit(put_back[0].path, "hp = 8", "hp = 2")
    assert read_without_opening(put_back[0].path).state.world[1].hp == 2


def test_new_files_are_private_and_a_chosen_mode_is_kept(tale):
    files = (tale.path, tale.journal.path, paths.backup_of(tale.path))
    assert [*map(mode, files)] == [0o600] * 3
    for file in files:
        file.chmod(0o664)
    for chosen in (0o664, 0o640, 0o600):
        tale.path.chmod(chosen)
        assert dungeons("act", tale.path, "narrate Hello").status == 0
        assert [*map(mode, files)] == [chosen] * 3


def test_a_save_too_large_to_be_read_is_never_written(monkeypatch):
    monkeypatch.setattr(save, "MAX_SAVE_BYTES", 2000)
    with pytest.raises(atomic_write.WriteError):
        Campaign.create(paths.save_path("huge"), load_game("dmd"), Setup(), Options())
    assert not [*paths.data_folder().rglob("huge*")]


def test_the_journal_is_synced_soon_and_by_another_thread(monkeypatch):
    monkeypatch.setattr(journal, "SYNC_SECONDS", 0.01)
    with create() as campaign:
        synced, threads, inode = threading.Event(), [], campaign.journal.path.stat().st_ino

        def fsync(descriptor):
            if os.fstat(descriptor).st_ino == inode:
                threads.append(threading.current_thread())
                synced.set()

        monkeypatch.setattr(os, "fsync", fsync)
        play(campaign, "buy Brog torch")
        assert synced.wait(30) and threading.current_thread() not in threads


def test_a_folder_is_synced_after_a_rename(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    atomic_write.replace_file(tmp_path / "a", b"")
    assert synced[-2:] == [(tmp_path / "a").stat().st_ino, tmp_path.stat().st_ino]


def test_on_windows_a_rename_waits_for_a_reader(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 3, Path.replace

    def busy(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(atomic_write, "WINDOWS", True)
    monkeypatch.setattr(Path, "replace", busy)
    atomic_write.replace_file(tmp_path / "a", b"new")
    assert (tmp_path / "a").read_bytes() == b"new"


def test_a_name_can_change_its_case_where_both_are_one_file(tale, monkeypatch):
    os.link(tale.path, upper := paths.save_path("Tale"))
    unlink = Path.unlink

    def unlink_both(path, missing_ok=False):
        for name in (tale.path, upper) if path == tale.path else (path,):
            unlink(name, missing_ok)

    monkeypatch.setattr(Path, "unlink", unlink_both)
    manage.rename(tale.path, upper)
    assert paths.saves() == [upper] and standing(read_without_opening(upper)) == standing(tale)


def finished(name="tale"):
    with create(name) as campaign:
        retire(campaign)
    return campaign


def titles():
    return [row.campaign for row in hall_of_fame.read_entries()]


@pytest.mark.parametrize("how", ["branch", "copy", "cp"])
def test_undoing_the_ending_of_a_copy_leaves_the_original_in_the_hall(how, tmp_path):
    original, copy = finished(), tmp_path / "tale.toml"
    if how == "branch":
        assert dungeons("branch", original.path, copy).status == 0
    elif how == "copy":
        manage.copy(original.path, copy)
    else:
        for file in (original.path, original.journal.path):
            shutil.copy(file, tmp_path)
    assert dungeons("act", copy, "undo").status == 0
    assert titles() == ["tale"]


@pytest.mark.parametrize("released", [False, True])
def test_the_hall_of_fame_row_follows_a_rename(released):
    campaign = finished()
    if released:
        edit(paths.data_folder() / "hall-of-fame.toml", campaign.key, campaign.header.id)
    manage.rename(campaign.path, paths.save_path("saga"))
    assert titles() == ["saga"]
    assert dungeons("act", "saga", "undo").status == 0
    assert titles() == []


@pytest.fixture(params=["format 1", "format 2"])
def invites(request, tale):
    """A file in the table's folder of `story_pages`."""
    folder = identity.table_folder(tale)
    if request.param == "format 1":
        shutil.rmtree(paths.config_folder() / "campaigns")
        place = blake2b(os.fsencode(tale.path.resolve()), digest_size=4).hexdigest()
        folder = folder.with_name(f"{tale.header.id}-{place}")
    folder.mkdir(parents=True)
    (folder / "invites.toml").touch()
    return folder / "invites.toml"


def has(path, invites):
    with Campaign.open(path) as campaign:
        return identity.table_folder(campaign) == invites.parent


def test_invites_follow_a_rename_and_a_move_but_no_copy(tale, invites, tmp_path):
    manage.rename(tale.path, saga := paths.save_path("saga"))
    manage.copy(saga, paths.save_path("copy"))
    shutil.copy(saga, tale.path)
    assert [has(path, invites) for path in (tale.path, paths.save_path("copy"))] == [False, False]
    assert has(saga, invites)
    saga.rename(tmp_path / "moved.toml")
    assert not has(tale.path, invites) and has(tmp_path / "moved.toml", invites)


@pytest.mark.parametrize("copy", [shutil.copy, shutil.copy2, os.link])
def test_a_copy_takes_nothing_from_an_original_that_has_moved(tale, invites, tmp_path, copy):
    assert has(tale.path, invites)
    copy(tale.path, backup := paths.save_path("backup"))
    assert dungeons("act", tale.path, "undo").status == 0
    tale.path.rename(moved := tmp_path / "moved.toml")
    played(seed="2")  # and another campaign takes its name
    assert (has(backup, invites), has(moved, invites)) == (False, True)


def test_a_save_that_is_moved_alone_fetches_its_journal(tale, tmp_path):
    tale.path.rename(moved := tmp_path / "moved.toml")
    assert standing(read_without_opening(moved)) == standing(tale)
    assert dungeons("act", moved, "undo").status == 0
    assert not tale.journal.path.exists() and verify(moved).sound


def test_a_missing_save_is_restored_through_a_link(tale, tmp_path):
    (link := tmp_path / "link.toml").symlink_to(tale.path)
    tale.path.unlink()
    manage.restore(link)
    assert read_without_opening(tale.path).state == tale.state


def test_line_mode_records_its_seat(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    assert dungeons("new", "dmd", "d").status == dungeons("play", "d", "--plain").status == 0
    assert read_without_opening(paths.save_path("d")).header.seat == "party"


def test_invites_go_with_a_deleted_campaign(tale, invites):
    manage.delete(tale.path)
    assert not invites.parent.exists()


def test_a_new_campaign_inherits_no_invites_from_one_with_its_name_and_seed(tale, invites):
    tale.path.unlink()
    assert not has(played().path, invites)


def test_with_no_seat_the_log_is_what_the_players_know_and_show_uses_the_saves_seat():
    assert dungeons("new", "dmd", "d", "--hero", "Ann:fighter", "--hero", "Bo:mage").status == 0
    for action in ("note The miller lies", "whisper Ann A dog", "say Bo Good evening"):
        assert dungeons("act", "d", action).status == 0
    chronicle = dungeons("log", "d", "--format", "markdown").out
    assert "Good evening" in chronicle
    assert "miller lies" not in chronicle and "A dog" not in chronicle
    assert "miller lies" in dungeons("log", "d", "--seat", "gm").out
    shown = {seat: dungeons("show", "d", "--seat", seat).out for seat in ("gm", "party")}
    assert dungeons("show", "d").out == shown["gm"] != shown["party"]
    with Campaign.open(paths.save_path("d")) as campaign:
        campaign.remember_seat(campaign.seat("party"))
    assert dungeons("show", "d").out == shown["party"]
    assert "Only the GM" in dungeons("act", "d", "note Another").errors
    assert read_without_opening(paths.save_path("d")).undo_refusal(GM)


def test_an_adventure_too_large_to_be_read_is_never_written(tmp_path, monkeypatch):
    monkeypatch.setattr(adventures, "MAX_BYTES", 10)
    with pytest.raises(atomic_write.WriteError):
        adventures.write(tmp_path / "huge.toml", {"name": "More than ten bytes"})
    assert not (tmp_path / "huge.toml").exists()
