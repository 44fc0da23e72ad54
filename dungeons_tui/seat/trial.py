"""Provides the seat at a trial, which can reach no file and no other campaign."""

from __future__ import annotations

from pathlib import Path

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.seat.files import Files
from dungeons_tui.seat.local import Session

NOT_IN_A_TRIAL = _("This is only a trial. Go back to the editor first.")


class _NoFiles(Files):
    @property
    def refusal(self) -> Text:
        return NOT_IN_A_TRIAL


class TrialSession(Session):
    files = _NoFiles()
    remote = True  # it may be a guest's

    @property
    def may_revise(self) -> bool:
        return False

    @property
    def table_files(self) -> Path:
        raise RefusedError(NOT_IN_A_TRIAL)

    def _check_may_revise(self) -> None:
        raise RefusedError(NOT_IN_A_TRIAL)
