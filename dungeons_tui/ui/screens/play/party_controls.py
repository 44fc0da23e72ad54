"""Provides the controls for a game that runs itself, with a party shared among players."""

from __future__ import annotations

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.reports import Member
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.play.controls import Controls, V
from dungeons_tui.ui.screens.play.gm_overrides import TITLE, GmOverrides
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows


def hero_heading(name: Text, heroes: int) -> Heading:
    """Head a character's rows. Its arrows lead to the other characters."""
    return Heading(name, "◂ ▸", ("shift+tab", "tab")) if heroes > 1 else Heading(name)


class PartyControls(Controls[V]):
    """Keeps each player on their own characters, and gives the GM a key for overrides."""

    def __init__(self, game_view: V, overrides: GmOverrides) -> None:
        super().__init__(game_view)
        self._overrides = overrides

    @property
    def own(self) -> list[Member]:
        """Return a player's characters, the living first. Other seats have none of their own."""
        game, view = self.session.game, self.session.view
        if view.seat.role != "player":
            return []
        held = (one for one in self.page.members if game.seats.speaks_for(view, (one.id,)))
        return sorted(held, key=lambda one: not one.hp)

    def select_own(self) -> None:
        own = self.own
        if own and (self.page.member not in own or (own[0].hp and not self.page.member.hp)):
            self.session.selected = own[0].id

    def avoid_risky_row(self, *perilous: type[Action]) -> None:
        """Move the cursor off a risky row, where it must not land unasked while a player waits."""
        row = self.menu.current
        action = row.subject.action if row and isinstance(row.subject, Offer) else None
        if self.own and action and (action.optional or isinstance(action, perilous)):
            rolls = (row for row in self.menu.choices if isinstance(row.subject, Offer))
            due = next((row for row in rolls if row.subject.action.rolls), None)
            self.menu.point_at(due and due.key)

    def answers(self) -> Rows:
        game, now, view = self.session.game, self.session.now, self.session.view
        if not view.questions or any(offer.refusal is None for offer in now.offers):
            return super().answers()
        asked = (
            game.seats.name_of(view, who) if who else _("the Leader")
            for who in game.seats.asked(view)
        )
        label = _("Waiting for an answer: {names}", names=join(asked))
        return [Row("waiting", label, about=_("That is for another player."))]

    def key_enabled(self, key: keys.Key) -> bool | None:
        if key is keys.OVERRIDE:
            return bool(self.session.game.any_time(self.session.view))
        return super().key_enabled(key)

    def menu_extras(self) -> list[Row]:
        row = Row(keys.OVERRIDE, TITLE, self.action_override)
        return [row] if self.key_enabled(keys.OVERRIDE) else []

    def palette_rows(self) -> list[Row]:
        overrides = self._overrides.rows() if self.key_enabled(keys.OVERRIDE) else []
        return [*super().palette_rows(), *overrides]

    async def action_override(self) -> None:
        if self.key_enabled(keys.OVERRIDE):
            await self._overrides.open_menu()
