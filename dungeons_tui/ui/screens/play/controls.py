"""The base of a game's controls: its keys, and its list of choices."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import ClassVar, Generic, TypeVar

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.play import DieWanted
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text, _
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.play.game_view import GameView
from dungeons_tui.ui.screens.play.keys import FIRST_KEYS, LAST_KEYS, play_keys
from dungeons_tui.ui.screens.play.log_and_sheet import FullLog, Sheet
from dungeons_tui.ui.screens.play.offer_rows import odds_caption
from dungeons_tui.ui.toolkit.menu import Row, Rows

V = TypeVar("V", bound=GameView)


class Controls(Generic[V]):
    """Turns keys and choices into actions. A game overrides the methods it needs.

    A key runs the method `action_NAME` here if there is one, and otherwise the screen's.
    """

    KEYS: ClassVar[tuple[keys.Key, ...]] = play_keys(*FIRST_KEYS, *LAST_KEYS)
    HEADING: ClassVar[Text] = _("The table")
    ABOUT: ClassVar[Text] = ""  # the first paragraph of the screen's help

    def __init__(self, game_view: V) -> None:
        self.game_view = game_view
        self.page, self.menu = game_view.page, game_view.menu
        self.app, self.session = game_view.app, game_view.session

    # The list.

    def row(self, offer: Offer, label: Text = "") -> Row:
        return self.page.row(offer, label)

    def choices(self) -> Rows:
        return [self.row(offer, offer.title) for offer in self.session.now.offers]

    def answers(self) -> Rows:
        """Return the rows that take the place of the choices while a question is open."""
        questions = self.session.view.questions
        rows = [self.row(offer) for offer in self.session.now.offers] if questions else []
        if questions and isinstance(questions[0], DieWanted):
            # The cursor rests here, so that a stray Enter cannot type a die.
            about = _("Type the face, or choose it below.")
            rows.insert(0, Row("die", _("What does the die show?"), about=about))
        return rows

    def showing(self) -> Hashable:
        """Return all that the list depends on, besides the game."""
        return self.page.member.id

    def caption(self) -> Text:
        """Return the heading of the list's right column."""
        offers = (row.subject for row in self.menu.choices if isinstance(row.subject, Offer))
        return odds_caption(offers)

    def ways_on(self) -> list[Row]:
        """Return the rows that come first after an ending, if the campaign can go on."""
        return []

    def menu_extras(self) -> list[Row]:
        """Return the rows for the game's own screens, in the game menu and the palette."""
        return []

    def pings(self) -> list[Row]:
        """Return the ways to point at the map, for others to see."""
        return []

    # Following the game.

    def on_change(self) -> None:
        """React to any change of the game, a question too."""

    def on_new_turn(self, anew: bool, resting: object) -> None:
        """Put the selection and the cursor, last on the row `resting`, where they are needed."""
        self.menu.sync()
        if anew or not self.menu.point_at(resting):
            self.menu.rewind()

    def prepare(self) -> None:
        """Adjust the list's title and state before each redraw."""

    # Keys.

    def key_enabled(self, key: keys.Key) -> bool | None:
        """Tell whether the footer should offer a key now. None leaves that to the screen."""
        return None

    def footer_keys(self) -> Sequence[keys.Key]:
        return self.KEYS

    async def picture_clicked(self, column: int, line: int) -> None:
        """React to a click at this place inside the picture's frame."""

    def member_clicked(self, who: int) -> None:
        self.session.selected = who

    async def do(self, action: Action) -> None:
        await self.page.take(self.session.now.offer(action))

    async def action_sheet(self) -> None:
        await self.page.open(Sheet(self.session, self.game_view.sheet))

    async def action_log(self) -> None:
        await self.page.open(FullLog(self.session))
