"""A creature ends its turn with this action."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.model.world import Creature, Play
from dungeons_tui.games.dmd.rules.actions import Act


@frozen
class EndTurn(Act):
    verb = Localized("end", "конец")
    title = _("End the turn")

    def do(self, play: Play, one: Creature) -> None:
        turns.pass_turn(play)
