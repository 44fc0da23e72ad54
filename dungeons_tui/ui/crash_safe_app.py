"""Makes an app keep a crash to itself, for its caller to report, and take any bytes as keys.

This overrides private parts of Textual. tests/campaign/test_crash_reports.py fails if an upgrade
undoes it.
"""

from __future__ import annotations

import codecs
import sys
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from rich.console import RenderableType
from textual.driver import Driver

from dungeons_tui.ui.key_parser import KeyParser
from dungeons_tui.ui.painting_app import PaintingApp

if TYPE_CHECKING:
    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.seat.local import Session


class Crash(NamedTuple):
    error: BaseException
    campaign: Campaign | None
    screens: str


class CrashSafeApp(PaintingApp, inherit_bindings=False):
    crash: Crash | None = None
    session: Session | None = None

    def get_driver_class(self) -> type[Driver]:
        driver = super().get_driver_class()
        # Textual dies of a byte that is not UTF-8, such as a letter typed in a KOI8-R terminal.
        module = vars(sys.modules[driver.__module__])
        if "getincrementaldecoder" in module:
            module["getincrementaldecoder"] = _lenient_decoder
        for reader in (module, vars(module["win32"]) if "win32" in module else {}):
            if "XTermParser" in reader:
                reader["XTermParser"] = KeyParser
        return driver

    def _build_driver(
        self, headless: bool, inline: bool, mouse: bool, size: tuple[int, int] | None
    ) -> Driver:
        driver = super()._build_driver(headless, inline, mouse, size)
        # Textual draws on stderr, so `2>log` would leave the terminal blank.
        if "_file" in vars(driver):
            vars(driver)["_file"] = sys.__stdout__
        return driver

    def note_crash(self, error: BaseException) -> None:
        """Keep the first crash, which is the cause of any others."""
        if self.crash is None:
            screens = " > ".join(type(screen).__name__ for screen in self.screen_stack[1:])
            campaign = self.session.release_campaign() if self.session else None
            cause = getattr(error, "error", None)  # a failed worker's
            self.crash = Crash(
                cause if isinstance(cause, Exception) else error,
                campaign,
                f"{screens} at {self.size.width}x{self.size.height}",
            )

    def _handle_exception(self, error: Exception) -> None:
        self.note_crash(error)
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()

    def panic(self, *renderables: RenderableType) -> None:
        """End the app after a crash in the thread that reads keys."""
        if self.crash is None:
            told = (self.console.render(one, self.console.options) for one in renderables)
            self.note_crash(RuntimeError("".join(part.text for one in told for part in one)))
        self._close_messages_no_wait()


def _lenient_decoder(encoding: str) -> partial[codecs.IncrementalDecoder]:
    return partial(codecs.getincrementaldecoder(encoding), "replace")
