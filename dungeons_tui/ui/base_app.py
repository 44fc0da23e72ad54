"""Holds what the host's app and a guest's have in common, and all that screens know of either."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from attrs import evolve
from textual.driver import Driver
from textual.message import Message

from dungeons_tui.content.files import FileError
from dungeons_tui.engine.errors import DungeonsError, RefusedError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.profile.settings import Settings
from dungeons_tui.ui import keys
from dungeons_tui.ui.art import drawn
from dungeons_tui.ui.crash_safe_app import CrashSafeApp
from dungeons_tui.ui.toolkit.keymap import Keymap
from dungeons_tui.ui.toolkit.lines import Line

if TYPE_CHECKING:
    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.engine.game import AnyGame
    from dungeons_tui.engine.state import Seat
    from dungeons_tui.seat.local import Session
    from dungeons_tui.ui.key_conflicts import MovableKeys
    from dungeons_tui.ui.screens.previews import Previews


class HostPowers(Protocol):
    """Defines what only the person at the machine's own terminal may ask of the app."""

    async def start_session(
        self, campaign: Campaign, seat: Seat | None, *, reopened: bool
    ) -> None: ...

    async def host(self, campaign: Campaign) -> None: ...


class BaseApp(CrashSafeApp, inherit_bindings=False):
    """Holds one person's settings, hints and session. It touches no file and opens no campaign, so
    a power that is added to the host's app does not reach a guest."""

    TITLE = "Dungeons"
    CSS_PATH = "dungeons.tcss"

    class TableChanged(Message):
        """Somebody else has acted, spoken, come or gone."""

    def __init__(self, settings: Settings, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class)
        self._use_settings(settings)
        self._hints_given: set[str] | None = None  # read when the first is wanted
        self._change_noticed = False

    # Each kind of app does these in its own way.

    async def begin(self) -> None:
        """Open the first page."""
        raise NotImplementedError

    async def show_play_screen(self, session: Session) -> None:
        raise NotImplementedError

    def previews(self, game: AnyGame) -> Previews:
        raise NotImplementedError

    def emblem(self) -> list[Line]:
        return drawn("title.toml", "scene", False, self.solid)

    def movable_keys(self) -> MovableKeys:
        raise NotImplementedError

    async def leave_table(self) -> None:
        raise NotImplementedError

    def save_settings(self, changes: dict[str, Any]) -> None:
        raise NotImplementedError

    def hints_given_before(self) -> set[str]:
        raise NotImplementedError

    # The host's app grants more than these do.

    def as_host(self) -> HostPowers:
        raise RefusedError(_("The host keeps the campaign."))

    def explain(self, error: DungeonsError) -> Text:
        if isinstance(error, FileError):  # its text names the host's files
            return _("The host could not save that, so it was not done.")
        return error.text

    async def copy(self, text: str) -> Text:
        """Send text to the terminal's clipboard, and return what to tell the person."""
        self.copy_to_clipboard(text)
        return _("Copied, if the terminal allows. Or select it with Shift (Mac: Fn) held.")

    def save_when_idle(self) -> None:
        """Save the changed campaign once play pauses. At a hosted table, the table saves it."""

    # The rest is the same for everybody.

    async def on_mount(self) -> None:
        await self.begin()

    def _use_settings(self, settings: Settings) -> None:
        self.settings = settings
        keymap = self.movable_keys().checked_keymap(settings.keys) if settings.keys else Keymap()
        self.set_preferences(settings.spoken, settings.theme, keymap, ascii=settings.ascii)
        app = weakref.ref(self)  # caches keep translators, and must not keep a seat that has left
        self.say = self.say.knowing(
            lambda: one.session.genders() if (one := app()) and one.session else {}
        )

    def change_settings(self, **changes: Any) -> None:
        self._use_settings(evolve(self.settings, **changes))
        for page in self.pages:
            page.redraw(everything=True)
        if changes.get("hints"):
            self._hints_given = set()
        self.save_settings(changes)

    def switch_language(self, language: str) -> None:
        self.change_settings(language=language)

    def hint_for(self, session: Session) -> Text:
        if not self.settings.hints:
            return ""
        from dungeons_tui.profile import hints

        if self._hints_given is None:
            self._hints_given = self.hints_given_before()
        events = next((turn.events for turn in session.history()), ())
        return hints.next_hint(session.game.id, session.view, events, self._hints_given) or ""

    async def remind(self, session: Session) -> None:
        """Open "Previously…" for a seat that comes back after a break."""
        if session.is_coming_back:
            from dungeons_tui.ui.screens.play.previously import Previously

            await self.push_screen(Previously(session))

    def presence(self) -> Text:
        return self.session.presence(keys.SEATS.name) if self.session else ""

    def refusal_context(self) -> object:
        return self.session.refusal_context() if self.session else None

    async def in_thread(self, work: Callable[[], object]) -> None:
        from dungeons_tui.campaign.background import in_thread

        await in_thread(work)

    def notify_change(self) -> None:
        """Take word of a change from another seat's task.

        Changes that come together are drawn once.
        """
        if not self._change_noticed:
            self._change_noticed = self.post_message(self.TableChanged())

    async def on_base_app_table_changed(self) -> None:
        self._change_noticed = False
        await self.catch_up()

    async def catch_up(self) -> None:
        if self.session and self.session.catch_up() and self.session.by_others:
            self.bell()
        for page in self.pages:  # those below show through a dialog
            page.drop_outdated_messages()
            page.redraw()
