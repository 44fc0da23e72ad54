"""A trial is a game that is played like a campaign, and leaves nothing behind."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.play import Play
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import writing
from dungeons_tui.storage.journal import Journal
from dungeons_tui.storage.lock import take_lock
from dungeons_tui.storage.save import Header, Options, Save


class Trial(Campaign):
    """Plays with no save and no row in the hall. Its journal, for undo, is a temporary file."""

    def __init__(self, opening: Play[Any, Any], seed: str, title: str) -> None:
        self._title = title
        with writing(Path("trial")):
            self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        path = Path(self._folder.name) / f"trial{paths.SUFFIX}"
        header = Header("trial", opening.game.id, seed, 0, Options())
        journal = Journal(paths.journal_of(path), header.id, fresh=True)
        super().__init__(
            path, Save(header, opening.game, opening.state()), journal, take_lock(path)
        )
        self.start_base(opening.events)

    @property
    def title(self) -> str:
        return self._title

    def write_snapshot(self) -> None:
        pass

    def _update_fame(self, ending: str, *, reached: bool) -> None:
        pass

    def close(self) -> None:
        super().close()
        self._folder.cleanup()
