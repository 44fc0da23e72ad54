"""Draws DmD: the grid or the side view, and the order of turns."""

from __future__ import annotations

from collections.abc import Callable

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.state import GM
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.gm.rulings import Reply
from dungeons_tui.games.dmd.map.grid import has_grid
from dungeons_tui.games.dmd.model.adventure import NOWHERE
from dungeons_tui.games.dmd.model.world import View
from dungeons_tui.games.dmd.story.scenes import Choose
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.dmd import creature_info
from dungeons_tui.ui.games.dmd import keys as own
from dungeons_tui.ui.games.dmd.cues import DmdCues
from dungeons_tui.ui.games.dmd.focus import Focus
from dungeons_tui.ui.games.dmd.map import tokens
from dungeons_tui.ui.games.dmd.map.picture import LocationPicture
from dungeons_tui.ui.games.dmd.map.top_view import TopView
from dungeons_tui.ui.games.dmd.tracker import TurnTracker
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.game_view import GameView
from dungeons_tui.ui.toolkit.lines import Line, cell_len, heading, prose
from dungeons_tui.ui.toolkit.menu import Menu
from dungeons_tui.ui.toolkit.pane import Panel

_BESIDE_AN_OPTION = 10  # columns: the frame, the mark of the cursor and the chance
LEGEND = _(
    "On the map: »» exit, ! items, † fallen, * under an effect; ◆ the path, ×× a power's area. "
    "Grey is out of sight. {smaller} and {larger} zoom.",
    smaller=keys.ZOOM_OUT.name,
    larger=keys.ZOOM_IN.name,
)


class DmdView(GameView):
    view: View
    shown: View
    CUES = DmdCues()
    FRAMED = True

    def __init__(self, page: CampaignPage, menu: Menu) -> None:
        super().__init__(page, menu)
        self.focus = Focus(page, menu)
        self.for_the_gm = False  # whether the detail has the GM's numbers and notes
        self._location_picture = LocationPicture(self.focus, self.playback)

    @property
    def reading(self) -> bool:
        """Tell whether story fills the screen, which waits until its events are played out."""
        return self.focus.story_pages is not None and self.playback.frame is None

    def banner(self) -> tuple[Text, Text]:
        role = _("GM") if self.view.seat == GM else ""
        right = join((_("Ironman") if self.session.ironman else "", role), " · ")
        # A campaign is usually named after its first adventure, which would mislead in the next.
        later = self.view.world.adventure or len(self.view.world.adventures) > 1
        title = self.view.content.adventure.name if later else self.session.title
        return join((title, self.view.phase.title), " · "), right

    def tracker(self) -> TurnTracker:
        return TurnTracker(
            lambda: self.shown,
            lambda: self.shown.world.fight.turn or self.focus.acting,
            self.focus.under_the_cursor,
        )

    @property
    def top_view(self) -> TopView:
        return self._location_picture.top_view

    def fit_picture(self, width: int, height: int) -> None:
        self._location_picture.fit(width, height)

    def scroll_picture(self, step: int) -> None:
        self.top_view.pan(0, step)

    def picture(self, width: int, height: int) -> Panel:
        return self._location_picture.draw(width, height)

    def sheet(self, width: int, height: int) -> list[Line]:
        return creature_info.sheet(
            self.app, self.view, self.view.world[self.page.member.id], width, height
        )

    def hero_heading(self, width: int) -> Line:
        return heading(self.app.say(self.page.member.name), width)

    def hero_lines(self, width: int) -> list[Line]:
        app, view, one = self.app, self.view, self.view.world[self.page.member.id]
        parts = (creature_info.stats, creature_info.belongings, creature_info.powers)
        return [line for part in parts for line in part(app, view, one, width)]

    def _about_the_cell(self) -> Text:
        cell = self.focus.cursor
        return join(tokens.described(self.view, self.focus.place, cell)) if cell else ""

    def _clipped_option(self) -> Text:
        """Return the highlighted option of a scene, if the list may have no room for all of it."""
        row = self.menu.current
        if row is None or not isinstance(row.key, Choose) or not self.view.questions:
            return ""
        room = self.menu.content_size.width - _BESIDE_AN_OPTION
        return row.label if cell_len(self.app.say(row.label)) > room else ""

    def hint(self, fits: Callable[[Text], bool]) -> Text:
        if (option := self._clipped_option()) and (row := self.menu.current):
            both = join((option, row.refusal or row.about), " · ")
            return both if fits(both) else option
        if not self.focus.on_map:
            return ""
        if self.focus.cursor is None and not self.focus.can_play(self.focus.actor):
            return _(
                "The arrows and {target} point at things, and {list} opens the list.",
                target=own.TARGET.name,
                list=own.SWITCH.name,
            )
        if self.focus.cursor is None:
            return _(
                "The arrows walk. {cursor} points at things, {list} opens the list, "
                "{key} explores.",
                cursor=own.CURSOR.name,
                list=own.SWITCH.name,
                key=own.EXPLORE.name,
            )
        one, row = self.focus.under_the_cursor(), self.menu.current
        if row and isinstance(row.key, Reply):
            return ""  # the row tells the request in full
        offered = row.refusal or row.about if row and isinstance(row.subject, Offer) else ""
        whats = list(creature_info.summaries(self.view, one)) if one else [self._about_the_cell()]
        # What the row does stays whole, and what is pointed at gives way.
        hints = (join((what, offered), " · ") for what in whats)
        return next(filter(fits, hints), offered or whats[-1])

    def extra_lines(self, width: int) -> list[Line]:
        say, view, place = self.app.say, self.view, self.focus.place
        if option := self._clipped_option():
            return prose(say(option), width, "gold")
        if one := self.focus.under_the_cursor():
            lines = prose(say(creature_info.one_line_summary(view, one)), width, "gold")
            if self.for_the_gm:
                return lines + creature_info.stats(self.app, view, one, width)
            return lines + prose(say(one.about), width, "quiet")
        if self.for_the_gm:
            lines = prose(say(self._about_the_cell()), width, "gold")
            for note in (one for one in tokens.notes_of(view, place) if one.at == NOWHERE):
                lines += prose("§ " + say(note.text), width, "magic", 2)
            return lines
        if not has_grid(view, place):
            return []  # a side view has its description under its picture
        here = view.content.location(place)
        about = self._about_the_cell() or join((here.name, here.about), ": ")
        return prose(say(about), width, "gold") + prose(say(LEGEND), width, "quiet")

    def topic(self) -> str:
        return "battle" if self.view.world.fighting else "overview"

    def css_classes(self) -> dict[str, bool]:
        return {"-reading": self.reading, "-battle": self.shown.world.fighting}
