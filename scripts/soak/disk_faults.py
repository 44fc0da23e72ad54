"""Puts a campaign's files through disk faults. The kernel does the refusing, and not a mock."""

from __future__ import annotations

import ctypes
import os
import resource
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from random import Random

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.engine.state import GM
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import WriteError
from scripts.soak.common import (
    assert_intact,
    campaign_in_progress,
    dungeons,
    game_for,
    play_bot_moves,
    said,
)
from scripts.soak.sandbox import in_time

_ACT = "narrate Something happens."


def fail(seed: int, count: int) -> Counter[str]:
    rng = Random(seed)
    seen: Counter[str] = Counter()
    _obey_permissions()
    for number in range(count):
        fault = _FAULTS[number % len(_FAULTS)]
        with campaign_in_progress(
            str(number), game_for(seed + number), rng, rng.randint(1, 8)
        ) as campaign:
            campaign.save()
            campaign.command(_ACT, GM)
        with in_time(f"{fault.__name__}, for {campaign.path.name}"):
            fault(campaign, rng)
            # Whatever it was, play goes on afterwards.
            assert dungeons("act", campaign.path, _ACT).status == 0
            assert not Campaign.open(campaign.path, to_write=False).notices
        seen[fault.__name__.strip("_").replace("_", " ")] += 1
    return seen


def _obey_permissions() -> None:
    """Give up root's capabilities, so that file permissions apply to this process."""
    if os.geteuid() == 0:
        version_3_for_this_process = (ctypes.c_uint32 * 2)(0x20080522, 0)
        assert ctypes.CDLL(None).capset(version_3_for_this_process, (ctypes.c_uint32 * 6)()) == 0


def _full_disk(closed: Campaign, rng: Random) -> None:
    """Limit the size of files, so that a write stops part way."""
    size = rng.choice((closed.journal.path, closed.path)).stat().st_size + rng.randint(-300, 900)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    campaign = Campaign.open(closed.path)
    resource.setrlimit(resource.RLIMIT_FSIZE, (max(0, size), usual[1]))
    try:
        while _writes(campaign, lambda: campaign.command(f"{_ACT} {'x' * 300}", GM)):
            if rng.random() < 0.3:
                _writes(campaign, campaign.save)
        _writes(campaign, campaign.close)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert not [*closed.path.parent.glob("*.tmp")]
    assert_intact(campaign)


def _writes(campaign: Campaign, callback: Callable[[], object]) -> bool:
    state, last = campaign.state, campaign.journal.last
    try:
        callback()
    except WriteError as error:
        assert "Cannot write" in said(error.text)
        assert (campaign.state, campaign.journal.last) == (state, last), "it was done all the same"
        return False
    return True


def _read_only(closed: Campaign, rng: Random) -> None:
    folder = closed.path.parent
    locked = [folder, *folder.glob(f"{closed.path.stem}.*")]
    if rng.random() < 0.5:
        paths.lock_of(closed.path).unlink(missing_ok=True)
        locked = [path for path in locked if path.exists()]
    for path in locked:
        path.chmod(0o555)
    try:
        for command in (("act", closed.path, _ACT), ("new", closed.game.id, "other")):
            status, _out, errors = dungeons(*command)
            assert status == 2 and "permission is denied" in errors, errors
        assert dungeons("show", closed.path).status == 0
        assert_intact(closed)
    finally:
        for path in locked:
            path.chmod(0o755)


def _read_only_folder_in_play(closed: Campaign, _rng: Random) -> None:
    """Lock the folder, so that the journal can grow but no save can be put beside it."""
    campaign = Campaign.open(closed.path)
    closed.path.parent.chmod(0o555)
    try:
        campaign.command(_ACT, GM)
        assert not _writes(campaign, campaign.close)
    finally:
        closed.path.parent.chmod(0o755)
    assert_intact(campaign)


def _second_process(closed: Campaign, _rng: Random) -> None:
    with Campaign.open(closed.path) as campaign:
        command = [sys.executable, "-m", "dungeons_tui", "act", str(closed.path), _ACT]
        second = subprocess.run(command, capture_output=True, text=True)
        assert second.returncode == 2 and "is locked" in second.stderr, second.stderr
        campaign.command(_ACT, GM)
        assert_intact(campaign)  # a reader needs no lock


def _missing_journal(closed: Campaign, _rng: Random) -> None:
    closed.journal.path.unlink()
    with Campaign.open(closed.path) as campaign:
        assert campaign.state == closed.state
        assert "The journal is missing" in said(campaign.notices[0])


def _torn_journal(closed: Campaign, rng: Random) -> None:
    """Leave the files as a power cut would: an old save, and a journal with a broken end."""
    save, ends = closed.path.read_bytes(), {closed.journal.path.stat().st_size: closed.state}
    with Campaign.open(closed.path) as campaign:
        for _move in range(3):
            play_bot_moves(campaign, rng, 1)
            ends[campaign.journal.path.stat().st_size] = campaign.state
        if campaign.over:  # so the cut comes before the end, and play can go on
            ends.popitem()
    cut = rng.randint(min(ends), max(ends))
    garbage = rng.choice((b"", b"\0" * 512, b"\xff" + rng.randbytes(40)))
    closed.path.write_bytes(save)
    paths.backup_of(closed.path).unlink(missing_ok=True)  # it would tell of a later save
    closed.journal.path.write_bytes(closed.journal.path.read_bytes()[:cut] + garbage)
    # A line that lacks only its newline is whole.
    whole = max(end for end in ends if end <= cut + (not garbage))
    with Campaign.open(closed.path) as campaign:
        assert campaign.state == ends[whole], f"cut at {cut} of {[*ends]}"
    assert_intact(campaign)


def _journal_cut_anywhere(closed: Campaign, rng: Random) -> None:
    os.truncate(closed.journal.path, rng.randrange(closed.journal.path.stat().st_size - 1))
    with Campaign.open(closed.path) as campaign:
        assert campaign.state == closed.state and campaign.notices
    assert not verify(closed.path).sound


def _damaged_save(closed: Campaign, rng: Random) -> None:
    data = closed.path.read_bytes()
    at = rng.randrange(len(data) - 20)
    damaged = rng.choice((b"", data[:at], data[:at] + b"\0" * 9 + data[at:], rng.randbytes(99)))
    closed.path.write_bytes(damaged)
    status, _out, errors = dungeons("act", closed.path, _ACT)
    assert status == 2 and "dungeons restore" in errors, errors
    assert closed.path.read_bytes() == damaged
    assert dungeons("restore", closed.path).status == 0
    assert closed.path.with_suffix(".toml.damaged").read_bytes() == damaged
    assert_intact(closed)


def _through_links(closed: Campaign, rng: Random) -> None:
    """Play on through a link to the save, a link to that link, and a linked folder."""
    folder, stem = closed.path.parent, closed.path.stem
    (link := folder / f"{stem} link.toml").symlink_to(closed.path.name)
    (bare := folder.parent / f"{stem} bare").symlink_to(link)
    (beside := folder.parent / f"{stem} folder").symlink_to(folder)
    names = [closed.path, link, bare, beside / closed.path.name]
    for name in rng.sample(names, len(names)):
        with Campaign.open(name) as campaign:
            assert campaign.key == closed.key and not campaign.notices
            assert "is locked" in dungeons("act", rng.choice(names), _ACT).errors
            campaign.command(_ACT, GM)
    assert campaign.journal.last == closed.journal.last + len(names)
    assert_intact(Campaign.open(closed.path, to_write=False))


def _played_elsewhere(closed: Campaign, rng: Random) -> None:
    """Take the save alone to another machine, play there, and bring it back."""
    (away := paths.data_folder() / closed.path.name).write_bytes(closed.path.read_bytes())
    with Campaign.open(away) as there:
        for _action in range(rng.randint(1, 12)):
            there.command(_ACT, GM)
    away.replace(closed.path)
    earlier = [*closed.history(GM)]
    with Campaign.open(closed.path) as campaign:
        campaign.command(_ACT, GM)
        assert [*campaign.history(GM)][-len(earlier) :] == earlier


def _older_save_put_back(closed: Campaign, rng: Random) -> None:
    older = closed.path.read_bytes()
    with Campaign.open(closed.path) as later:
        later.command(_ACT, GM)
    closed.path.write_bytes(older)
    with Campaign.open(closed.path) as campaign:
        assert campaign.older_save == closed.journal.last < campaign.journal.last
        if rng.random() < 0.5:
            campaign.return_to_older_save()
    assert_intact(campaign)


_FAULTS = (
    _through_links,
    _played_elsewhere,
    _older_save_put_back,
    _full_disk,
    _read_only,
    _read_only_folder_in_play,
    _second_process,
    _missing_journal,
    _torn_journal,
    _journal_cut_anywhere,
    _damaged_save,
)
