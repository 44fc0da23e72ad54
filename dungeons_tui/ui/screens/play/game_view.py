"""Defines the base of a game's view, which draws the game and takes no action."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import ClassVar

from dungeons_tui.engine.grammar import AnyView
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.playback.cues import Cues
from dungeons_tui.ui.screens.play.playback.playback import Playback
from dungeons_tui.ui.screens.play.tracker import PartyPane, Side, Tracker
from dungeons_tui.ui.toolkit.lines import Line, abridged, heading
from dungeons_tui.ui.toolkit.menu import Menu
from dungeons_tui.ui.toolkit.pane import Panel

_FEWEST_SPARE = 5  # lines under the list that are worth filling


class GameView:
    """Draws one game for the play and replay screens. A game overrides the methods it needs."""

    FRAMED: ClassVar[bool] = False  # whether the picture has a frame
    CUES: ClassVar[Cues] = Cues()

    def __init__(self, page: CampaignPage, menu: Menu) -> None:
        """Make the view.

        `menu` is the list beside the picture, whose highlighted row the picture may mark.
        """
        self.page, self.menu = page, menu
        self.app, self.session = page.app, page.session
        self.playback = Playback(page, self.CUES)
        self._about_hero: tuple[Hashable, list[Line]] = (None, [])

    @property
    def view(self) -> AnyView:
        return self.session.view

    @property
    def shown(self) -> AnyView:
        """Return the view for the picture, which lags behind while events are played out."""
        return self.playback.view or self.session.view

    def update(self) -> None:
        """Work out what is to be drawn, once after each change of the game or the language."""

    def banner(self) -> tuple[Text, Text]:
        """Return the left and right ends of the top line."""
        return self.session.title, ""

    def fit_picture(self, width: int, height: int) -> None:
        """Scroll the picture for the room that it has, before it is drawn."""

    def scroll_picture(self, step: int) -> None:
        """React to the mouse wheel over the picture."""

    def picture(self, width: int, height: int) -> Panel:
        return Panel([])

    def sides(self) -> list[Side]:
        """Return those whom the tracker lists."""
        return self.page.sides()

    def tracker(self) -> PartyPane:
        return Tracker(self.sides, lambda: self.page.member.id, lambda: self.playback.pose)

    def sheet(self, width: int, height: int) -> list[Line]:
        """Draw the selected character's sheet."""
        return []

    def hero_lines(self, width: int) -> list[Line]:
        """Tell the selected character's chances and goods, for the room that the list leaves."""
        return []

    def hero_heading(self, width: int) -> Line:
        say, title = self.app.say, join((self.page.member.name, _("Chances")), " · ")
        return heading(say(title), width, say(_("success")))

    def under_the_list(self, width: int, spare: int) -> list[Line]:
        """Fill a tall list's spare lines. They do not change while events are played out."""
        if spare < _FEWEST_SPARE or not self.page.has_class("-tall"):
            return []
        member = self.page.member
        showing = (self.session.now, member.id, width, self.app.say)
        if self._about_hero[0] != showing and not self.playback.frame:
            lines, title = self.hero_lines(width), self.hero_heading(width)
            self._about_hero = (showing, lines and [[], title, *lines])
        return abridged(self._about_hero[1], width, spare)

    def extra_lines(self, width: int) -> list[Line]:
        """Tell more about the situation, on a screen with room for it."""
        return []

    def hint(self, fits: Callable[[Text], bool]) -> Text:
        """Return what replaces the highlighted row's text while the keys are not in the list.

        `fits` tells whether there is room for the whole of a text.
        """
        return ""

    def topic(self) -> str:
        """Return the id of the rulebook's article on what is going on."""
        return ""

    def css_classes(self) -> dict[str, bool]:
        """Return the classes that the game's stylesheet tests, and whether each holds now."""
        return {}
