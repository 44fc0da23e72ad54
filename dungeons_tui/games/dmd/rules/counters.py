"""Players keep counters on their characters, and the GM sets an ability's uses."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import Amount, Flag, arg
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model.world import (
    Counter,
    Creature,
    Play,
    View,
)
from dungeons_tui.games.dmd.rules.actions import Act
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note

_MOST_COUNTERS = 30


def _counters(view: View) -> dict[str, Localized]:
    book = view.content.book
    return {c.name: book.name(c.name) for one in view.world.creatures for c in one.counters}


@frozen
class Count(Act):
    """Set a counter, or make one. A maximum of 0 removes it."""

    verb = Localized("counter", "счётчик")
    off_turn = True
    name: str = arg(arguments.Named(_("COUNTER"), _counters))
    value: int = arg(Amount(_("VALUE")))
    most: int | None = arg(Amount(_("MAXIMUM")), None, skippable=True)
    lasting: bool = arg(Flag(Localized("no-rest", "без-отдыха")), False)

    def label(self, view: View) -> Text:
        return _(
            "Counter: {name} {value}", name=view.content.book.name(self.name), value=self.value
        )

    def _counter(self, one: Creature) -> Counter:
        old = next((c for c in one.counters if c.name == self.name), None)
        if old and self.most is None:
            return Counter(self.name, self.value, old.most, old.rests and not self.lasting)
        most = self.value if self.most is None else self.most
        return Counter(self.name, self.value, most, not self.lasting)

    def forbids(self, view: View, one: Creature) -> Text | None:
        if self.name in view.content.book.powers and view.seat.role != "gm":
            return _("Only the GM can change the uses of an ability.")
        if len({self.name, *(counter.name for counter in one.counters)}) > _MOST_COUNTERS:
            return _("A character has at most {limit} counters.", limit=_MOST_COUNTERS)
        most = self._counter(one).most
        return None if self.value <= most else _("That counter goes up to {most}.", most=most)

    def do(self, play: Play, one: Creature) -> None:
        new = self._counter(one)
        counters = {**{counter.name: counter for counter in one.counters}, new.name: new}
        kept = tuple(counter for counter in counters.values() if counter.most)
        play.world = play.world.put(evolve(one, counters=kept))
        note = Note("counter", play.content.book.name(new.name), text=f"{new.value}/{new.most}")
        report(play, note if one.hero else evolve(note, audience=()), one)
