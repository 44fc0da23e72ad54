"""The combat tracker: sides of combatants with their health, in as much detail as fits."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from attrs import field, frozen

from dungeons_tui.engine.reports import Member
from dungeons_tui.engine.text import Text, _
from dungeons_tui.ui.toolkit.lines import (
    Line,
    bar,
    cell_len,
    clip,
    heading,
    left_and_right,
    width_of,
)
from dungeons_tui.ui.toolkit.pane import Pane, Panel


@frozen
class Combatant:
    member: Member
    status: Line = field(factory=list)  # what it has done or may do this round


@frozen
class Side:
    title: Text
    combatants: Sequence[Combatant]
    hostile: bool = False


class Tracker(Pane):
    def __init__(
        self,
        sides: Callable[[], Sequence[Side]],
        selected: Callable[[], int],
        *,
        status_width: int = 8,
    ) -> None:
        super().__init__(id="party", classes="boxed")
        self._sides = sides
        self._selected = selected
        self._status_width = status_width
        self._scrolled = self._focus = 0  # lines from the usual place; the selected one's line

    def move(self, key: str) -> None:
        self._scrolled += -1 if key == "up" else 1

    def paint(self, width: int, height: int) -> Panel:
        say, sides = self.app.say, self._sides()
        everyone = [one for side in sides for one in side.combatants]
        room = height - len(sides) + 1
        each = max(1, min(4, room // max(1, len(everyone))))
        spare = room - each * len(everyone) if each == 1 else 0
        friends = [one.member for one in sides[0].combatants]
        names = min(max((cell_len(one.name) for one in friends), default=0) + 2, width * 2 // 5)
        digits = max((len(str(one.member.max_hp)) for one in everyone), default=1)
        status = max((self._status_width, *(width_of(one.status) for one in everyone)))
        columns = (names, digits, max(2, min(width - names - 2 * digits - status - 6, 16)))
        lines: list[Line] = []
        focus = 0
        for side in sides:
            if lines:
                lines.append(heading(say(side.title), width))
            for one in side.combatants:
                selected = one.member.id == self._selected() and not side.hostile
                focus = len(lines) if selected else focus
                lines.append(self._main_line(one, side, selected, columns, width))
                # Rows too few for everyone go to the foe, and then to the selected one.
                extra = spare > 0 if side.hostile else selected and spare >= len(sides)
                lines += self._details(one.member, width, each - 1 + extra)
        last = max(0, len(lines) - height)
        usual = max(0, min(focus - height // 2, last))
        top = max(0, min(usual + self._scrolled, last)) if focus == self._focus else usual
        self._scrolled, self._focus = top - usual, focus
        below = top + height < len(lines)
        return Panel(lines[top:], say(sides[0].title), more_above=top > 0, more_below=below)

    def _main_line(
        self, one: Combatant, side: Side, selected: bool, columns: tuple[int, int, int], width: int
    ) -> Line:
        member, (names, digits, room) = one.member, columns
        numbers = f" {member.hp:>{digits}}/{member.max_hp:<{digits}}"
        if side.hostile:
            pips = bar(member.hp, member.max_hp, min(member.max_hp, width // 3), "bad")
            return left_and_right([(f"  {member.name}", "bad")], [*pips, (numbers, "plain")], width)
        star = " ★" if member.leader else ""
        name = clip(("" if member.hero else "+") + member.name, names - len(star)).rstrip() + star
        tone = "title" if selected else "strong" if member.hp else "frame"
        line: Line = [("▸ " if selected else "  ", "title"), (clip(name, names) + " ", tone)]
        if member.hp:
            length = min(member.max_hp, room)
            line += [*bar(member.hp, member.max_hp, length), (" " * (room - length), "plain")]
        else:
            line.append((clip("† " + self.app.say(_("dead")), room), "bad"))
        return left_and_right([*line, (numbers, "plain")], one.status, width)

    def _details(self, member: Member, width: int, rows: int) -> list[Line]:
        """The notes that do not fit beside the description go before the goods."""
        say = self.app.say
        summary, notes = f"  {say(member.description)}", [say(note) for note in member.notes]
        while notes and cell_len(f"{summary} · {notes[0]}") <= width:
            summary += f" · {notes.pop(0)}"
        rest = " · ".join([*notes, *map(say, member.goods)])
        return [[(summary, "quiet")], [(f"  {rest}", "magic")], []][:rows]
