"""Shows the combat tracker: sides of combatants with their health, in as much detail as fits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate

from attrs import evolve, field, frozen
from rich.cells import set_cell_size

from dungeons_tui.engine.reports import Member
from dungeons_tui.engine.text import Text
from dungeons_tui.ui.screens.play.playback.cues import FOE, Pose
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


def hp_strip(heroes: Sequence[tuple[str, int, int]], width: int) -> Line:
    """Put the names, HP and full HP of heroes who have no line of their own on one."""
    figures = sum(len(f" {hp} ") for _name, hp, _most in heroes)
    letters = max(1, (width - figures) // max(1, len(heroes)))
    return [
        span
        for name, hp, most in heroes
        for span in (
            (set_cell_size(name, min(letters, cell_len(name))), "strong"),
            (f" {hp} ", bar(hp, most, 2)[0][1] if hp else "grave"),
        )
    ]


class PartyPane(Pane):
    """Lists who is in play."""

    def __init__(self) -> None:
        super().__init__(id="party", classes="boxed")
        self._panel = Panel([])
        self._ids: Sequence[int] = ()  # of the character on each line, or 0

    def paint(self, width: int, height: int) -> Panel:
        return self._panel

    def hold_statuses(self) -> None:
        """Keep the statuses that were last drawn, to show while the next events are played out."""

    def who_at(self, line: int) -> int:
        return self._ids[line] if 0 <= line < len(self._ids) else 0


class Tracker(PartyPane):
    def __init__(
        self,
        sides: Callable[[], Sequence[Side]],
        selected: Callable[[], int],
        pose: Callable[[], Pose | None] = lambda: None,
        *,
        status_width: int = 8,
    ) -> None:
        super().__init__()
        self._sides = sides
        self._selected, self._pose = selected, pose
        self._status_width = status_width
        self._scrolled = self._focus = 0  # lines from the usual place; the selected one's line
        self._latest: Sequence[Side] = ()
        self._held: dict[str, Line] = {}

    def move(self, key: str) -> None:
        self._scrolled += -1 if key in ("up", "pageup") else 1

    def hold_statuses(self) -> None:
        self._held = {
            one.member.name: one.status for side in self._latest for one in side.combatants
        }

    def _posed_sides(self) -> Sequence[Side]:
        """Return the sides with their old statuses, as new ones would tell how events end."""
        self._latest = self._sides()
        if (pose := self._pose()) is None:
            return self._latest

        def posed(member: Member, name: str) -> Combatant:
            status = self._held.get(member.name, [])
            if mark := pose.marks.get(name):  # as wide as the status, so that no bar moves
                status = left_and_right([], [mark], max(width_of(status), width_of([mark]) + 1))
            return Combatant(evolve(member, hp=pose.hp.get(name, member.hp)), status)

        return [
            evolve(
                side,
                combatants=[
                    posed(one.member, FOE if side.hostile else one.member.name)
                    for one in side.combatants
                ],
            )
            for side in self._latest
        ]

    def clamp_scroll(self, width: int, height: int) -> None:
        say, sides = self.app.say, self._posed_sides()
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
        focus, line_of = 0, dict[int, int]()
        for side in sides:
            if lines:
                lines.append(heading(say(side.title), width))
            for one in side.combatants:
                selected = one.member.id == self._selected() and not side.hostile
                focus = len(lines) if selected else focus
                line_of[0 if side.hostile else one.member.id] = len(lines)
                lines.append(self._main_line(one, side, selected, columns, width))
                # Rows too few for everyone go to the foe, and then to the selected one.
                extra = spare > 0 if side.hostile else selected and spare >= len(sides)
                lines += self._details(one.member, width, each - 1 + extra)
        last = max(0, len(lines) - height)
        usual = max(0, min(focus - height // 2, last))
        top = max(0, min(usual + self._scrolled, last)) if focus == self._focus else usual
        self._scrolled, self._focus = top - usual, focus
        below = top + height < len(lines)
        lines = lines[top : top + height]
        starts = {line - top: who for who, line in line_of.items()}
        self._ids = list(
            accumulate(range(-top, len(lines)), lambda who, at: starts.get(at, who), initial=0)
        )[top + 1 :]
        if height > 1 and any(not top <= line_of[one.id] < top + height for one in friends):
            # The line furthest from the selected one gives way.
            gone = height - 1 if focus - top < height - 1 else 0
            unseen = (
                one for one in friends if line_of[one.id] - top not in {*range(height)} - {gone}
            )
            lines[gone] = hp_strip([(one.name, one.hp, one.max_hp) for one in unseen], width)
        self._panel = Panel(lines, say(sides[0].title), more_above=top > 0, more_below=below)

    def _main_line(
        self, one: Combatant, side: Side, selected: bool, columns: tuple[int, int, int], width: int
    ) -> Line:
        member, (names, digits, room) = one.member, columns
        numbers = f" {member.hp:>{digits}}/{member.max_hp:<{digits}}"
        if side.hostile:
            pips = bar(member.hp, member.max_hp, min(member.max_hp, width // 3), "bad")
            return left_and_right(
                [(f"  {member.name}", "bad")],
                [*one.status, (" ", "plain"), *pips, (numbers, "plain")],
                width,
            )
        star = " ★" if member.leader else ""
        name = clip(("" if member.hero else "+") + member.name, names - len(star)).rstrip() + star
        tone = "title" if selected else "strong" if member.hp else "frame"
        line: Line = [("▸ " if selected else "  ", "title"), (clip(name, names) + " ", tone)]
        if member.hp:
            length = min(member.max_hp, room)
            line += [*bar(member.hp, member.max_hp, length), (" " * (room - length), "plain")]
        else:
            line.append((clip("† " + self.app.say(member.fallen), room), "bad"))
        return left_and_right([*line, (numbers, "plain")], one.status, width)

    def _details(self, member: Member, width: int, rows: int) -> list[Line]:
        """Draw a member's details.

        The notes that do not fit beside the description go before the goods.
        """
        say = self.app.say
        summary, notes = f"  {say(member.description)}", [say(note) for note in member.notes]
        while notes and cell_len(f"{summary} · {notes[0]}") <= width:
            summary += f" · {notes.pop(0)}"
        rest = " · ".join([*notes, *map(say, member.goods)])
        return [[(summary, "quiet")], [(f"  {rest}", "magic")], []][:rows]
