"""Writes a campaign in another place, as a copy or as the same campaign."""

from __future__ import annotations

from pathlib import Path
from typing import TypeVar

from attrs import evolve

from dungeons_tui.campaign.opening import claiming, new_id
from dungeons_tui.campaign.stored import StoredCampaign
from dungeons_tui.storage import identity, paths
from dungeons_tui.storage.save import (
    Header,
    Save,
)

S = TypeVar("S", bound=StoredCampaign)


def copy_campaign(campaign: S, path: Path, last: int, ironman: bool | None) -> S:
    """Make a campaign of its own with this one's history, open for writing.

    It has the journal up to `last`, or all of it. A copy of an ironman campaign has other dice.
    """
    options = campaign.header.options
    header = evolve(
        campaign.header,
        id=new_id(f"{campaign.header.id} {path.name}"),
        options=options if ironman is None else evolve(options, ironman=ironman),
    )
    copy = _write_at(campaign, path, header, last or campaign.journal.last)
    copy.key = identity.new_key(path, header.id)
    if options.ironman:
        copy.give_other_dice()
    return copy


def move_campaign(campaign: S, path: Path) -> S:
    """Move a campaign to another place, open for writing. The old files stay."""
    moved = _write_at(campaign, path, campaign.header, campaign.journal.last)
    campaign.follow_to(path)
    moved.key = campaign.key
    identity.record(campaign.key, path)
    return moved


def _write_at(campaign: S, path: Path, header: Header, last: int) -> S:
    with claiming(path) as lock:
        journal = campaign.journal.copy_to(paths.journal_of(path), header.id, last)
        copy = type(campaign)(path, Save(header, campaign.game, campaign.state), journal, lock)
        entry, copy.has_gap = journal.get(journal.last), campaign.has_gap
        if campaign.needs_base or entry is None or entry.digest != campaign.digest:
            copy.start_base()
        else:
            copy.write_snapshot()
    return copy
