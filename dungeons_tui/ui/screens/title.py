"""The title screen. It imports no game, so that it is up before one is needed."""

from __future__ import annotations

from functools import partial
from importlib import import_module
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container

from dungeons_tui.campaign import home
from dungeons_tui.engine.text import Text, _
from dungeons_tui.ui import keys
from dungeons_tui.ui.ink import centre, width_of
from dungeons_tui.ui.screens.page import Page
from dungeons_tui.ui.sprites import drawn
from dungeons_tui.ui.widgets.menu import Menu, Row, Rows
from dungeons_tui.ui.widgets.pane import Pane, Panel

ART = "title.toml"


class Title(Page):
    KEYS = (keys.CHOOSE, keys.MOVE)
    HEADING = _("Title screen")
    ABOUT = _("Start a new campaign or go back to one. Every action is saved as you play.")

    def body(self) -> ComposeResult:
        self.menu = Menu(self._rows, id="menu")
        yield Pane(self._logo, id="logo")
        with Container(id="hall"):
            yield Pane(self._scene, id="scene")
            yield self.menu
        yield Pane(self._about, id="about")

    def _rows(self) -> Rows:
        def leads_to(module: str, page: str, label: Text, about: Text) -> Row:
            def opened() -> Page:
                made: Page = getattr(import_module(f"{__package__}.{module}"), page)()
                return made

            return Row(module, label, lambda: self.open(opened()), about=about)

        saves = home.saves()
        none = None if saves else _("There are no campaigns yet.")
        latest = [(self.app.say(home.title_of(saves[0]))[:22], "quiet")] if saves else []
        resume = partial(self._resume, *saves[:1])
        return [
            Row("continue", _("Continue"), resume, latest, _("The campaign played last."), none),
            leads_to(
                "builder",
                "Builder",
                _("New game"),
                _("Expedition: a party, one die and a dungeon."),
            ),
            leads_to("load", "Load", _("Load"), _("Open, rename, copy or delete a campaign.")),
            leads_to("rulebook", "Rulebook", _("Rulebook"), _("Every rule, race, class and item.")),
            leads_to(
                "fame", "HallOfFame", _("Hall of fame"), _("Campaigns that have come to an end.")
            ),
            leads_to("settings", "Settings", _("Settings"), _("Language, colours and signs.")),
            Row("quit", _("Quit"), self.action_quit, about=_("Until next time.")),
        ]

    async def _resume(self, path: Path) -> None:
        from dungeons_tui.ui.screens.load import open_campaign

        await open_campaign(self, path)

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
        other = "F2 English" if self.app.say.language == "ru" else "F2 Русский"
        return Panel([centre([(about, "plain")], width), centre([(other, "frame")], width)])
