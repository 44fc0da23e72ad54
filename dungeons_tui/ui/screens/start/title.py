"""The title screen. It imports no game, so that it is up before one is needed."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from importlib import import_module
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
from dungeons_tui.ui.toolkit.menu import Menu, Row, Rows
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
        def leads_to(page: str, label: Text, about: Text) -> Row:
            return Row(page, label, partial(self._open, page), about=about)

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
                    partial(self._open, "start.party_builder.Builder", game),
                    [(say(info.name), "quiet")],
                    info.blurb,
                )
                for game, info in GAMES.items()
            ),
            leads_to("start.load.Load", _("Load"), _("Open, rename, copy or delete a campaign.")),
            leads_to(
                "start.load.Host", _("Host"), _("Open a campaign to friends, who join with ssh.")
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
                "start.hall_of_fame.HallOfFame",
                _("Hall of fame"),
                _("Campaigns that have come to an end."),
            ),
            leads_to(
                "settings.screen.Settings", _("Settings"), _("Language, colours, signs and keys.")
            ),
            Row("quit", _("Quit"), self.action_quit, about=_("Until next time.")),
        ]

    def on_screen_resume(self) -> None:
        self._latest = _latest_unfinished()
        self.redraw()

    async def _open(self, page: str, *games: str) -> None:
        module, name = page.rsplit(".", 1)
        screen = getattr(import_module(f"dungeons_tui.ui.screens.{module}"), name)
        await self.open(screen(*map(load_game, games)))

    async def _open_workshop(self) -> None:
        from dungeons_tui.ui.toolkit.dialogs import Pick

        editor = _("Draw maps and write adventures for DmD.")
        lab = _("Let bots play thousands of games, and compare parties in charts.")
        rows = [Row("editor", _("Adventure editor"), self._open_editor, about=editor)]
        for game, info in GAMES.items():
            named = [(self.app.say(info.name), "quiet")]
            rows.append(Row(game, _("Balance lab"), partial(self._open_lab, game), named, lab))
        await self.open(Pick(_("Workshop"), rows))

    async def _open_lab(self, game: str) -> None:
        from dungeons_tui.ui.screens.lab.setup import LabSetup

        await self.open(LabSetup(load_game(game)))

    async def _open_editor(self) -> None:
        from dungeons_tui.ui.editor.adventure_list import AdventureList

        await self.open(AdventureList(load_game("dmd")))

    async def _pick_rulebook(self) -> None:
        from dungeons_tui.ui.toolkit.dialogs import Pick

        rows = [
            Row(g, info.name, partial(self._open, "rulebook.Rulebook", g))
            for g, info in GAMES.items()
        ]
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
