"""Shows beside the map what was just done, what is under the cursor, and what can be added."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice

from dungeons_tui.content.language import Translator
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.adventure import NOWHERE
from dungeons_tui.ui.editor import keys, map_marks
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.games.dmd.map.marks import label_of
from dungeons_tui.ui.keys import UNDO, Key
from dungeons_tui.ui.toolkit.lines import Line, fit, heading, left_and_right, prose, wrap
from dungeons_tui.ui.toolkit.pane import Panel

# The footer has no room for these.
_REMINDERS: tuple[tuple[Key, Text], ...] = (
    (keys.CREATURE, _("creature")),
    (keys.ITEM, _("item")),
    (keys.STRUCTURE, _("structure")),
    (keys.TRAP, _("trap")),
    (keys.NOTE, _("note")),
    (keys.DOOR, _("door")),
    (keys.EXIT, _("exit")),
    (keys.ROOM, keys.ROOM.hint),
    (keys.ENTRANCE, _("entrance")),
    (keys.AGAIN, _("one more")),
    (keys.GENERATE, _("generate")),
    (keys.LOCATIONS, _("locations")),
    (keys.SETTINGS, _("settings")),
    (keys.OUTLINE, keys.OUTLINE.hint),
    (keys.CONTENTS, _("contents")),
    (keys.TRY, keys.TRY.hint),
    (keys.CARRY, keys.CARRY.hint),
    (keys.ERASE, keys.ERASE.hint),
    (UNDO, UNDO.hint),
)


_OVERVIEW_FROM = 26  # lines
_FOR_THE_CELL = 8


def _overview(draft: Draft, say: Translator, width: int, height: int) -> list[Line]:
    here = draft.here
    lines = [heading(say(here.name), width), *prose(say(here.about), width, "quiet")[:4]]
    for thing in islice(edits.things(here), max(0, height - len(lines))):
        name: Line = [
            label_of(map_marks.mark_of(draft, say, thing)),
            (f" {say(map_marks.name_of(draft, thing))}", "plain"),
        ]
        place = "" if thing.at == NOWHERE else say(join(thing.at, ","))
        lines.append(left_and_right(name, [(place, "quiet")], width))
    return lines[: max(0, height)]


def sidebar(
    draft: Draft,
    say: Translator,
    news: list[Line],
    key_enabled: Callable[[Key], bool],
    width: int,
    height: int,
) -> Panel:
    here, cell = draft.here, draft.cursor
    lines = [*news, []] if news else []
    if here.rows and cell == here.entrance:
        lines += wrap([map_marks.ENTRANCE, (" " + say(keys.ENTRANCE.help), "strong")], width, 3)
    told = [
        map_marks.described(draft, say, one, width) for one in edits.things_at(here, cell)[:height]
    ]
    names_only = not here.rows and sum(map(len, told)) > height - len(_REMINDERS) // 2
    lines += [line for one in told for line in (one[:1] if names_only else one)]
    hints = [
        fit([(say(key.name), "title"), (f" {say(word)}", "quiet")], width // 2)
        for key, word in _REMINDERS
        if key_enabled(key)
    ]
    reminders = [[*one, *other] for one, other in zip(hints[::2], [*hints[1::2], []], strict=False)]
    if here.rows and height >= _OVERVIEW_FROM:
        room = height - max(len(lines) + 1, _FOR_THE_CELL) - len(reminders) - 1
        lines += [[]] * max(1, _FOR_THE_CELL - len(lines)) + _overview(draft, say, width, room)
    if len(lines) + len(reminders) <= height:
        lines += [[]] * (height - len(lines) - len(reminders)) + reminders
    if not here.rows:
        return Panel(lines, say(_("Here")), more_below=len(lines) > height)
    ground = tiles.TILES[edits.sign_at(here, cell)].name
    return Panel(lines, say(ground), say(join(cell, ",")), more_below=len(lines) > height)
