"""Shows the title screen. It imports no game, so that it is up before one is needed."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container

from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.storage import paths
from dungeons_tui.ui import keys
from dungeons_tui.ui.art import drawn
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.toolkit.lines import centre, clip, width_of
from dungeons_tui.ui.toolkit.menu import Menu, Row, Rows
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Pane, Panel

with on_first_use():
    from dungeons_tui.ui.screens.play import rulebook
    from dungeons_tui.ui.screens.settings import screen as settings
    from dungeons_tui.ui.screens.start import daily, hall_of_fame, load, party_builder, workshop
    from dungeons_tui.ui.toolkit import dialogs

ART = "title.toml"


def _latest_unfinished() -> Path | None:
    """Return the campaign played last that has not ended.

    A damaged one counts: opening it helps.
    """
    return next((path for path in paths.saves() if not paths.is_over(path)), None)


class Title(Page):
    app: BaseApp
    KEYS = (keys.CHOOSE, keys.MOVE)
    HEADING = _("Title screen")
    ABOUT = _("Start a new campaign or go back to one. Every action is saved as you play.")

    def body(self) -> ComposeResult:
        self._latest = _latest_unfinished()
        self.menu = Menu(self.rows, id="menu")
        yield Pane(self._logo, id="logo")
        with Container(id="hall"):
            yield Pane(self._scene, id="scene")
            yield self.menu
        yield Pane(self._about, id="about")

    def rows(self) -> Rows:
        def leads_to(page: Callable[[], Page], label: Text, about: Text) -> Row:
            """Make a row. Its page is named in a lambda, so as to be imported only if chosen."""
            return Row(label, label, lambda: self.open(page()), about=about)

        say, latest = self.app.say, self._latest
        name = [(clip(say(paths.title_of(latest)), 20).rstrip(), "quiet")] if latest else []
        none = None if latest else _("No campaign is under way.")
        return [
            Row(
                "continue", _("Continue"), self._resume, name, _("The campaign played last."), none
            ),
            *(
                Row(
                    game,
                    _("New game"),
                    partial(self._new_game, game),
                    [(say(info.name), "quiet")],
                    info.blurb,
                )
                for game, info in GAMES.items()
            ),
            leads_to(lambda: load.Load(), _("Load"), _("Open, rename, copy or delete a campaign.")),
            leads_to(
                lambda: load.Host(), _("Host"), _("Open a campaign to friends, who join with ssh.")
            ),
            leads_to(
                lambda: daily.daily_games(self.app),
                _("Daily game"),
                _("Today's ironman game, the same for everybody."),
            ),
            leads_to(self._rulebooks, _("Rulebook"), _("Every rule, race, class and item.")),
            leads_to(
                lambda: workshop.workshop(self),
                _("Workshop"),
                _("The adventure editor and the balance lab."),
            ),
            leads_to(
                lambda: hall_of_fame.HallOfFame(),
                _("Hall of fame"),
                _("Campaigns that have come to an end, records and feats."),
            ),
            leads_to(
                lambda: settings.Settings(), _("Settings"), _("Language, colours, signs and keys.")
            ),
            Row("quit", _("Quit"), self.action_quit, about=_("Until next time.")),
        ]

    def on_screen_resume(self) -> None:
        self._latest = _latest_unfinished()
        self.redraw()

    async def _new_game(self, game: str) -> None:
        await self.open(party_builder.Builder(load_game(game)))

    def _rulebooks(self) -> Page:
        async def read(game: str) -> None:
            await self.open(rulebook.Rulebook(load_game(game)))

        rows = [Row(game, info.name, partial(read, game)) for game, info in GAMES.items()]
        return dialogs.Pick(_("Rulebook"), rows)

    async def _resume(self) -> None:
        if self._latest:
            await load.open_campaign(self.app, self._latest)

    def _logo(self, width: int, height: int) -> Panel:
        logo = drawn(ART, "logo", height > 12 and width > 124, self.app.solid)
        motto = self.app.say(_("tabletop adventures in a terminal"))
        lines = [*logo, [], [("Dungeons", "title"), (f" · {motto}", "quiet")]]
        return Panel(
            [[]] * ((height - len(lines) + 1) // 2) + [centre(line, width) for line in lines]
        )

    def _scene(self, width: int, height: int) -> Panel:
        scene = drawn(ART, "scene", height > 20 and width > 66, self.app.solid)
        margin = (" " * max(0, width - width_of(scene[0]) - 4), "plain")
        return Panel([[], *([margin, *line] for line in scene)])

    def _about(self, width: int, _height: int) -> Panel:
        row = self.menu.current if self.menu else None
        about = self.app.say((row.refusal or row.about) if row else "")
        other = "English" if self.app.say.language == "ru" else "Русский"
        other = f"{self.app.say(keys.LANGUAGE.name)} {other}"
        return Panel([centre([(about, "plain")], width), centre([(other, "frame")], width)])
