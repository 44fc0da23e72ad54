"""Asks for a line of table talk, and whom it is for."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.hosting import chat
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.hosting.invites import GM
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.ui import keys
from dungeons_tui.ui.toolkit.dialogs import Dialog
from dungeons_tui.ui.toolkit.field import Field
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Row, Rows

_RECALLED = 3


class Chat(Dialog):
    HEADING = _("Chat")
    ABOUT = _(
        "Type, and press Enter. The arrows choose who hears it. Talk waits for no turn, "
        "and no undo takes it back."
    )

    def __init__(self, table: HostedTable, guest: Guest, pings: list[Row]) -> None:
        super().__init__(self.HEADING)
        self.field: Field = Field(limit=chat.LONGEST)
        self.placeholder = _("Type your message")
        self._table, self._guest, self._pings = table, guest, pings

    def rows(self) -> Rows:
        return list(self._ways_to_talk())

    def _ways_to_talk(self) -> Iterator[Row]:
        table, guest = self._table, self._guest
        seats, say = table.seating, partial(table.say, guest)
        names = seats.characters()
        others = [name for name in (GM, *seats.players) if name != guest.name]
        yield self._row("all", _("To everybody"), partial(say, "chat"))
        for who in seats.held_by(guest.name):
            label = _("In character: {name}", name=names[who])
            yield self._row(who, label, partial(say, "speech", speaker=names[who]))
        label = _("Roll dice for all to see")
        yield self._row("roll", label, lambda text: say("roll", text or "d20"))
        yield from (Row(row.key, row.label, self.closing(row.choose)) for row in self._pings)
        for name in others:
            label = _("Whisper: {name}", name=seats.title(name))
            yield self._row(("to", name), label, partial(say, "whisper", to=name))

    def _row(self, key: object, label: Text, send: Callable[[str], None]) -> Row:
        def choose() -> None:
            try:
                send(self.field.value)
            except DungeonsError as error:
                self.problem = error.text
            else:
                self.close()

        return Row(key, label, choose)

    def about(self, width: int) -> list[Line]:
        """Show the latest talk, since the dialog hides the log."""
        if self.problem:
            return super().about(width)
        said = list(islice(self._table.heard(self._guest), _RECALLED))
        lines = (prose(self.app.say(one.tell()), width, one.tone) for one in reversed(said))
        return [line for paragraph in lines for line in paragraph][-_RECALLED:]

    def key_enabled(self, key: keys.Key) -> bool:
        return True
