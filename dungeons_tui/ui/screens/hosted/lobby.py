"""Lets a newcomer make a hero and wait for the GM. It shows nothing of the game."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from dungeons_tui.engine.genders import bare_name
from dungeons_tui.engine.refusals import new_name_refusal
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.hosting.admin import SeatAdmin
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.hosting.invites import GM
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.ui import keys
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.screens.settings.screen import Settings
from dungeons_tui.ui.screens.start.hero_editor import Hero, HeroEditor
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.lines import prose
from dungeons_tui.ui.toolkit.menu import Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel


def _taken_names(table: HostedTable) -> list[str]:
    return list(table.campaign.game.seats.roster(table.campaign.state.world).values())


def some_hero(table: HostedTable, language: str) -> Hero:
    """Return a random hero to start from."""
    game, taken = table.campaign.game, _taken_names(table)
    specs = game.party.random_party(Random(), language, min(8, len(game.party.options().names)))
    heroes = [game.party.hero_parts(spec) for spec in specs]
    return next((hero for hero in heroes if not new_name_refusal(hero[0], taken)), heroes[0])


def hero_editor(table: HostedTable, hero: Hero, accept: Callable[[Hero], None]) -> HeroEditor:
    game = table.campaign.game
    traits = game.party.options().traits
    return HeroEditor(game, HeroEditor.HEADING, traits, hero, _taken_names(table), accept)


class Lobby(Browser):
    app: BaseApp
    KEYS = (keys.CHOOSE, keys.MOVE)
    HEADING = _("Join the party")
    ABOUT = _("Make a hero and ask to join. You take your seat as soon as the GM admits you.")

    def __init__(self, table: HostedTable, guest: Guest) -> None:
        super().__init__()
        self._table, self._guest, self._game = table, guest, table.campaign.game
        self._hero = some_hero(table, self.app.say.language)
        self.menu.title = join((table.campaign.title, self._game.name), " · ")

    def rows(self) -> Rows:
        waiting = _("The GM has been asked.") if self._guest.proposal else None
        return [
            Row("ask", _("Ask to join with this hero"), self._ask, refusal=waiting),
            Row("edit", _("Change the hero"), self._edit),
            Row("roll", _("Roll another hero"), self._roll),
            Row("settings", _("Settings"), lambda: self.open(Settings())),
            Row("quit", _("Leave the table"), self.action_quit),
        ]

    def _news(self) -> Text:
        if not self._guest.proposal:
            return self._guest.answer or self.ABOUT
        away = "" if self._table.at(GM) else _("The GM is not at the table yet.")
        return join((_("The GM has been asked."), away), " ")

    def explain(self, row: Row, width: int, height: int) -> Panel:
        name, *options = self._hero
        preview = self.app.previews(self._game).hero_preview(
            self.app, self._game, options, width, height
        )
        return Panel(
            [*prose(self.app.say(self._news()), width, "magic"), [], *preview], bare_name(name)
        )

    def _ask(self) -> None:
        SeatAdmin(self._table, self._guest).propose(self._game.party.hero_spec(self._hero))

    def _take(self, hero: Hero) -> None:
        self._hero = hero
        if self._guest.proposal:
            self._ask()
        self.menu.rewind()

    async def _edit(self) -> None:
        await self.open(hero_editor(self._table, self._hero, self._take))

    def _roll(self) -> None:
        self._take(some_hero(self._table, self.app.say.language))
        self.menu.point_at("roll")
