"""A random table is rolled with a die that has a face for each row, or more for a weightier one."""

from __future__ import annotations

from dungeons_tui.games.dmd.model.adventure import RandomTable, TableRow
from dungeons_tui.games.dmd.model.world import Play
from dungeons_tui.games.dmd.text.events import Note


def draw(play: Play, table: RandomTable) -> TableRow:
    """Rolls on a table. Only the GM is told the die and the table's name."""
    faces = [row for row in table.row for _face in range(row.weight)]
    face = play.roll(len(faces))
    play.emit(Note("draws", table.name, face, names=(faces[face - 1].text,), audience=()))
    return faces[face - 1]
