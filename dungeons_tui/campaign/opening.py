"""Creates a campaign's files, and opens them again."""

from __future__ import annotations

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from attrs import evolve

from dungeons_tui.campaign import adventures, packs
from dungeons_tui.campaign.stored import StoredCampaign
from dungeons_tui.content.files import FileError, exists, file_stamp
from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.refusals import roster_refusal
from dungeons_tui.engine.text import _
from dungeons_tui.storage import identity, paths
from dungeons_tui.storage.atomic_write import set_aside, writing
from dungeons_tui.storage.journal import Journal, digest
from dungeons_tui.storage.recovery import open_journal, recover
from dungeons_tui.storage.save import (
    Header,
    Options,
    Save,
    read_save,
    save_parts,
    write_state,
)

if TYPE_CHECKING:
    from filelock import BaseFileLock

S = TypeVar("S", bound=StoredCampaign)


def create_campaign(
    cls: type[S], path: Path, game: AnyGame, setup: Setup, options: Options, seed: str | None
) -> S:
    """Begin a game, and write its first journal entry and save."""
    game = adventures.game_for_setup(packs.read_all(game, setup.packs), setup.adventure)
    seed = secrets.token_hex(16) if seed is None else seed
    play = game.begin(setup, RealDice((), seed) if options.real_dice else Dice(seed))
    if refusal := roster_refusal({}, game.seats.roster(play.world)):
        raise InvalidError(refusal)
    # Made from the seed, so that the same seed and actions give the same bytes.
    data = write_state(game, play.state())
    header = Header(new_id(f"{seed} {digest(seed, data)}"), game.id, seed, 0, options)
    save_parts(path, game, header, data)  # one that is too large is refused before any file
    with claiming(path) as lock:
        journal = Journal(paths.journal_of(path), header.id, fresh=True)
        campaign = cls(path, Save(header, game, play.state()), journal, lock)
        campaign.start_base(play.events)
    campaign.key = identity.new_key(path, header.id)
    campaign.notices += packs.override_notice(game)
    return campaign


def open_campaign(cls: type[S], path: Path, *, to_write: bool) -> S:
    """Read a save and bring it up to its journal. Only a writer takes the lock."""
    stamp = file_stamp(path)
    save = read_save(path)  # before the lock, so that a bad name leaves no file behind
    lock = _lock(path) if to_write else None
    try:
        save = read_save(path) if lock and file_stamp(path) != stamp else save
        journal = open_journal(path, save.header)
        if lock:
            _put_in_place(journal, path)
        found = recover(path, save, journal)
    except FileError:
        if lock:
            lock.release()
        raise
    campaign = cls(path, evolve(save, state=found.state), journal, lock)
    campaign.needs_base, campaign.has_gap = found.needs_base, found.gap
    campaign.older_save, campaign.older_state = found.older_save, save.state
    campaign.notices += [found.notice] if found.notice else []
    if lock:
        copied = save.header.options.ironman and identity.is_new_copy(path, save.header.id)
        if copied and not campaign.over:
            campaign.give_other_dice()
        campaign.follow_to(path)
    return campaign


def name_taken(path: Path) -> InvalidError:
    return InvalidError(_("{path} exists already. Choose another name.", path=str(path)))


def new_id(made_of: str) -> str:
    return blake2b(made_of.encode(errors="replace"), digest_size=8).hexdigest()


def _lock(path: Path) -> BaseFileLock:
    from dungeons_tui.storage.lock import take_lock  # slow to import, and readers need none

    return take_lock(path)


@contextmanager
def claiming(path: Path) -> Iterator[BaseFileLock]:
    """Take the lock of a save that must not exist yet. It is kept unless the block fails."""
    if exists(path):
        raise name_taken(path)
    lock = _lock(path)
    try:
        if exists(path):
            raise name_taken(path)
        if exists(paths.backup_of(path)):  # it may be all that is left of another campaign
            set_aside(paths.backup_of(path), "old")
        yield lock
    except BaseException:
        lock.release()
        raise


def _put_in_place(journal: Journal, save: Path) -> None:
    """Move a journal to its save's side, and let nobody read it who may not read the save."""
    if journal.path != (place := paths.journal_of(save)):
        with writing(place):
            shutil.move(journal.path, place)
        journal.path = place
    with suppress(OSError):
        if (mode := place.stat().st_mode) & (forbidden := 0o077 & ~save.stat().st_mode):
            place.chmod(mode & ~forbidden)
