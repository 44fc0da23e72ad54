"""The title screen. It imports no game, so that it is up before one is needed."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container

from dungeons_tui.content.files import FileError, read_toml
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.storage import paths
from dungeons_tui.ui import keys
from dungeons_tui.ui.art import drawn
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.toolkit.lines import centre, clip, width_of
from dungeons_tui.ui.toolkit.menu import Callback, Menu, Row, Rows
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Pane, Panel

ART = "title.toml"


def _latest_unfinished() -> Path | None:
    """The campaign played last that has not ended. A damaged one counts: opening it helps."""
    for path in paths.saves():
        with suppress(FileError):
            if read_toml(path).get("over"):
                continue
        return path
    return None


class Title(Page):
    app: BaseApp
    KEYS = (keys.CHOOSE, keys.MOVE)
    HEADING = _("Title screen")
    ABOUT = _("Start a new campaign or go back to one. Every action is saved as you play.")

    def body(self) -> ComposeResult:
        self._latest = _latest_unfinished()
        self.menu = Menu(self._rows, id="menu")
        yield Pane(self._logo, id="logo")
        with Container(id="hall"):
            yield Pane(self._scene, id="scene")
            yield self.menu
        yield Pane(self._about, id="about")

    def _rows(self) -> Rows:
        def leads_to(open_page: Callback, label: Text, about: Text) -> Row:
            return Row(label, label, open_page, about=about)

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
            leads_to(
                self._open_campaigns, _("Load"), _("Open, rename, copy or delete a campaign.")
            ),
            leads_to(
                partial(self._open_campaigns, to_host=True),
                _("Host"),
                _("Open a campaign to friends, who join with ssh."),
            ),
            leads_to(
                self._pick_daily,
                _("Daily game"),
                _("Today's ironman game, the same for everybody."),
            ),
            Row(
                "rules",
                _("Rulebook"),
                self._pick_rulebook,
                about=_("Every rule, race, class and item."),
            ),
            Row(
                "workshop",
                _("Workshop"),
                self._open_workshop,
                about=_("The adventure editor and the balance lab."),
            ),
            leads_to(
                self._open_hall_of_fame,
                _("Hall of fame"),
                _("Campaigns that have come to an end, records and feats."),
            ),
            leads_to(self._open_settings, _("Settings"), _("Language, colours, signs and keys.")),
            Row("quit", _("Quit"), self.action_quit, about=_("Until next time.")),
        ]

    def on_screen_resume(self) -> None:
        self._latest = _latest_unfinished()
        self.redraw()

    async def _pick_daily(self) -> None:
        from dungeons_tui.ui.screens.start.daily import daily_games

        await self.open(daily_games(self.app))

    async def _open_workshop(self) -> None:
        from dungeons_tui.ui.screens.start.workshop import workshop

        await self.open(workshop(self))

    async def _new_game(self, game: str) -> None:
        from dungeons_tui.ui.screens.start.party_builder import Builder

        await self.open(Builder(load_game(game)))

    async def _open_campaigns(self, *, to_host: bool = False) -> None:
        from dungeons_tui.ui.screens.start.load import Host, Load

        await self.open(Host() if to_host else Load())

    async def _open_hall_of_fame(self) -> None:
        from dungeons_tui.ui.screens.start.hall_of_fame import HallOfFame

        await self.open(HallOfFame())

    async def _open_settings(self) -> None:
        from dungeons_tui.ui.screens.settings.screen import Settings

        await self.open(Settings())

    async def _pick_rulebook(self) -> None:
        from dungeons_tui.ui.screens.play.rulebook import Rulebook
        from dungeons_tui.ui.toolkit.dialogs import Pick

        async def read(game: str) -> None:
            await self.open(Rulebook(load_game(game)))

        rows = [Row(game, info.name, partial(read, game)) for game, info in GAMES.items()]
        await self.open(Pick(_("Rulebook"), rows))

    async def _resume(self) -> None:
        from dungeons_tui.ui.screens.start.load import open_campaign

        if self._latest:
            await open_campaign(self.app, self._latest)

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
