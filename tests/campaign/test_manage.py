import os

import pytest

from dungeons_tui.campaign import hall_of_fame, manage
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.content.files import FileError
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.state import GM
from dungeons_tui.storage import paths as storage_paths
from dungeons_tui.storage.lock import LockedError
from tests.campaign.helpers import (
    HEROES,
    create,
    edit,
    files_in,
    notices,
    play,
    played,
    read_without_opening,
    standing,
)

NAMES = [
    *("AC/DC", "back\\slash", "../up", "..", ".hidden", "end.", "v1.2", "a.toml", "a.journal"),
    *('"Quoted" o\'clock', "[b]old", "100%", "%2F", "a: b?*", "CON", "nul.txt"),
    *("Поход на север", "Éowyn", "龍の洞窟", "𠮷" * storage_paths.MAX_NAME),
]


@pytest.mark.parametrize("name", NAMES)
def test_any_name_is_one_portable_file_and_is_shown_as_typed(name):
    campaign = played(name, ["buy Brog torch"])
    assert storage_paths.saves() == [campaign.path]
    assert not set(campaign.path.name) & set('/\\:*?"<>|')
    assert campaign.path.name.partition(".")[0].lower() not in ("", "con", "nul")
    assert read_without_opening(storage_paths.locate(name)).title == name


def test_different_names_never_share_a_file():
    paths = [storage_paths.save_path(name) for name in (*NAMES, "a", "/")]
    files = [
        file
        for path in paths
        for file in (path, storage_paths.journal_of(path), storage_paths.lock_of(path))
    ]
    assert len(set(files)) == len(files)


@pytest.mark.parametrize("name", ["", " \t", "\x1b", "x" * (storage_paths.MAX_NAME + 1)])
def test_an_empty_or_long_name_is_refused(name):
    with pytest.raises(InvalidError):
        storage_paths.save_path(name)


def test_saves_are_listed_the_last_played_first():
    old, new = played("old"), played("new")
    for path, time in ((old.path, 1), (old.journal.path, 3), (new.path, 2), (new.journal.path, 2)):
        os.utime(path, (time, time))
    assert storage_paths.saves() == [old.path, new.path]


def test_a_copy_has_the_whole_history_and_goes_its_own_way(tale):
    with Campaign.open(tale.path) as campaign:
        play(campaign, "undo")  # so far only in the journal
        manage.copy(tale.path, storage_paths.save_path("saga"))
    with Campaign.open(storage_paths.save_path("saga")) as copy:
        assert play(copy, "redo") == [tale.state]
        assert standing(copy) == standing(tale)
    assert read_without_opening(tale.path).state == campaign.state
    assert verify(copy.path).sound


def test_a_copy_of_a_save_with_no_journal_is_sound(tale):
    tale.journal.path.unlink()
    manage.copy(tale.path, storage_paths.save_path("saga"))
    assert read_without_opening(storage_paths.save_path("saga")).state == tale.state
    assert verify(storage_paths.save_path("saga")).sound


def test_rename_moves_the_campaign_and_leaves_nothing_behind(tale):
    manage.rename(tale.path, storage_paths.save_path("saga"))
    assert not list(tale.path.parent.glob("tale*"))
    assert standing(read_without_opening(storage_paths.save_path("saga"))) == standing(tale)


@pytest.mark.parametrize("move", [manage.copy, manage.rename])
@pytest.mark.parametrize("name", ["tale", "other"])
def test_nothing_is_moved_over_another_campaign(tale, move, name):
    played("other", seed="2")
    before = files_in(tale.path.parent)
    with pytest.raises(InvalidError):
        move(tale.path, storage_paths.save_path(name))
    assert files_in(tale.path.parent) == before


def test_delete_removes_only_that_campaign_even_if_it_is_damaged():
    played("tale 2")
    others = files_in(storage_paths.saves_folder())
    path = played().path
    path.write_bytes(b"\xff")
    manage.delete(path)
    assert files_in(storage_paths.saves_folder()) == others


def test_an_open_campaign_cannot_be_deleted_or_renamed(tale):
    before = files_in(tale.path.parent)
    with Campaign.open(tale.path):
        with pytest.raises(LockedError):
            manage.delete(tale.path)
        with pytest.raises(LockedError):
            manage.rename(tale.path, storage_paths.save_path("saga"))
    assert files_in(tale.path.parent) == before


def test_restore_loses_no_action_and_keeps_each_damaged_file(tale):
    for damage in (b"first", b"second"):
        tale.path.write_bytes(damage)
        assert manage.can_restore(tale.path)
        manage.restore(tale.path)
        assert read_without_opening(tale.path).state == tale.state
    assert {b"first", b"second"} <= set(files_in(tale.path.parent).values())


def test_restore_leaves_a_sound_or_newer_save_alone(tale):
    with pytest.raises(RefusedError):
        manage.restore(tale.path)
    edit(tale.path, "format = 2", "format = 99")
    before = files_in(tale.path.parent)
    with pytest.raises(FileError):
        manage.restore(tale.path)
    assert files_in(tale.path.parent) == before


def test_a_damaged_backup_is_not_put_in_place(tale):
    tale.path.write_bytes(b"first")
    storage_paths.backup_of(tale.path).write_bytes(b"second")
    assert not manage.can_restore(tale.path)
    with pytest.raises(FileError):
        manage.restore(tale.path)
    assert tale.path.read_bytes() == b"first"


def test_a_new_campaign_keeps_what_is_left_of_a_deleted_one_with_its_name(tale):
    tale.path.unlink()
    remains = set(files_in(tale.path.parent).values())
    played(seed="2")
    assert remains <= set(files_in(tale.path.parent).values())


def retire(campaign):
    play(campaign, "depart undead")
    campaign.command("path Brog", GM, [6])
    play(campaign, "home", "retire")


def test_an_ending_enters_the_hall_of_fame_and_undo_takes_it_down():
    with create() as campaign:
        retire(campaign)
        [entry] = hall_of_fame.read_entries()
        assert (entry.campaign, entry.ending, entry.score) == ("tale", "retired", 6)
        assert [hero.en for hero in entry.heroes] == ["Brog, Orc Warrior", "Мира, Elf Mage"]
    with Campaign.open(campaign.path) as campaign:
        play(campaign, "undo")
        assert hall_of_fame.read_entries() == []
        play(campaign, "redo")
    manage.delete(campaign.path)
    assert [entry.campaign for entry in hall_of_fame.read_entries()] == ["tale"]


def test_the_hall_puts_the_best_first_and_undo_spares_the_others():
    with create("alone", heroes=HEROES[:1]) as alone, create("pair") as pair:
        retire(alone)
        retire(pair)
    with create("undone", seed="2") as undone:
        retire(undone)
        play(undone, "undo")
    assert [entry.campaign for entry in hall_of_fame.read_entries()] == ["pair", "alone"]


def test_a_damaged_hall_of_fame_is_left_alone_and_does_not_stop_the_game():
    hall = storage_paths.data_folder() / "hall-of-fame.toml"
    with create() as campaign:
        hall.write_bytes(b"plaque = 3")
        retire(campaign)
    assert campaign.over and "hall-of-fame.toml is damaged" in notices(campaign)
    assert hall.read_bytes() == b"plaque = 3"
