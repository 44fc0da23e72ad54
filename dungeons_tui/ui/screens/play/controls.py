"""Defines the base of a game's controls: its keys, and its list of choices."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import ClassVar, Generic, TypeVar

from dungeons_tui.engine.grammar import AnyView
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.play import DieWanted
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text, _
from dungeons_tui.ui import keys
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.screens.play.game_view import GameView
from dungeons_tui.ui.screens.play.keys import FIRST_KEYS, LAST_KEYS, play_keys
from dungeons_tui.ui.screens.play.offer_rows import odds_caption
from dungeons_tui.ui.toolkit.dialogs import QuickPick
from dungeons_tui.ui.toolkit.menu import Row, Rows

with on_first_use():
    from dungeons_tui.ui.screens.play import full_log, sheet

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
        self._last_spell: Action | None = None  # or use of an item, by this seat
        self._party_then: set[int] = set()  # the characters whom it may name

    @property
    def view(self) -> AnyView:
        return self.session.view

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

    def palette_rows(self) -> list[Row]:
        """Return what the palette finds besides the offers and the game menu."""
        return [row for row in self.menu.choices if row.choose and row.subject is None]

    def pings(self) -> list[Row]:
        """Return the ways to point at the map, for others to see."""
        return []

    # Spells and items.

    def is_spell(self, action: Action) -> bool:
        """Tell whether an action is a spell or the use of an item, which a key can repeat."""
        return False

    def spell_rows(self) -> Rows:
        """Return the rows of the picker of spells and items."""
        return ()

    def repeated(self) -> Action | None:
        """Return the action that the key for repeating would take, unless somebody has gone."""
        return self._last_spell if self._party_then <= self._party() else None

    def _party(self) -> set[int]:
        return {one.id for one in self.page.members}

    async def action_spells(self) -> None:
        if rows := () if self.session.view.questions else self.spell_rows():
            subjects = (row.subject for row in rows if isinstance(row, Row))
            caption = odds_caption(one for one in subjects if isinstance(one, Offer))
            picker = QuickPick(keys.SPELLS.help, rows, caption)
            picker.menu.sync()
            picker.menu.point_under(self.page.member.name)
            await self.page.open(picker)
        else:
            self.page.flash(_("There is no spell or item to use now."))

    async def action_repeat(self) -> None:
        if action := self.repeated():
            await self.do(action)
        else:
            self.page.flash(_("There is no spell or item to repeat."))

    # Following the game.

    def reasons_to_stop(self, action: Action) -> dict[Hashable, Text]:
        """Return what a player may have overlooked before an action. Each is asked about once."""
        return {}

    def on_acted(self, action: Action) -> None:
        """React to this seat's own action, before anything is drawn."""
        if self.is_spell(action):
            self._last_spell, self._party_then = action, self._party()

    def on_selected(self) -> None:
        """React to the player's choosing another character."""

    def on_row_clicked(self) -> None:
        """Give the keys to the list, if they can be elsewhere."""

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
        now = self.session.now
        if key is keys.REPEAT:
            return (action := self.repeated()) is not None and now.offer(action).refusal is None
        if key is keys.SPELLS:
            return any(self.is_spell(one.action) and one.refusal is None for one in now.offers)
        return None

    def footer_keys(self) -> Sequence[keys.Key]:
        return self.KEYS

    async def picture_clicked(self, column: int, line: int) -> None:
        """React to a click at this place inside the picture's frame."""

    def member_clicked(self, who: int) -> None:
        self.session.selected = who

    async def do(self, action: Action) -> None:
        await self.page.take(self.session.now.offer(action))

    def may_whisper(self) -> bool:
        return self.session.hosted and self.session.view.seat.role != "watch"

    async def action_whisper(self) -> None:
        if self.may_whisper():
            from dungeons_tui.ui.screens.play.hosting_keys import whisper  # only when hosted

            await whisper(self.page, self.session)

    async def action_sheet(self) -> None:
        await self.page.open(sheet.Sheet(self.session, self.game_view.sheet))

    async def action_log(self) -> None:
        await self.page.open(full_log.FullLog(self.session))
