"""The GM's verbs take several creatures at once, through these base classes."""

from __future__ import annotations

from attrs import field, frozen

from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.grammar import arg, more_targets
from dungeons_tui.engine.text import Text, join
from dungeons_tui.games.dmd.model.world import Creature, Play, PlayOrView, View
from dungeons_tui.games.dmd.text import arguments


@frozen
class OnSeveral(GmAction):
    """This does one thing to each of its targets, and passes over those that it does not fit."""

    who: int = arg(arguments.TARGETS)
    more: tuple[int, ...] = field(
        default=(), kw_only=True, metadata=more_targets(arguments.TARGETS)
    )

    @property
    def targets(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((self.who, *self.more)))

    def forbids(self, now: PlayOrView, one: Creature) -> Text | None:
        """Says why it cannot be done to this creature."""
        return None

    def change(self, play: Play, one: Creature) -> None:
        raise NotImplementedError

    def fitting(self, now: PlayOrView) -> list[int]:
        return [who for who in self.targets if self.forbids(now, now.world[who]) is None]

    def label(self, view: View) -> Text:
        return join((self.title, join(map(view.world.label, self.targets))), ": ")

    def refusal(self, view: View) -> Text | None:
        return None if self.fitting(view) else self.forbids(view, view.world[self.who])

    def run(self, play: Play) -> None:
        for who in self.fitting(play):
            self.change(play, play.world[who])
