"""This builds the encounter that `dungeons sim --against` or `--table` asks for."""

from __future__ import annotations

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.optional_parts import EncounterRequest
from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.ai.lab_encounter import (
    Encounter,
    current_encounter,
    parse_npcs,
    top_level,
)
from dungeons_tui.games.dmd.model.world import Content, View


def requested_encounter(
    content: Content, view: View | None, request: EncounterRequest
) -> Encounter:
    """Builds the encounter. `view` is the GM's, of the campaign whose party fights."""
    highest = top_level(content.book)
    if request.level and request.level > highest:
        raise InvalidError(_("The highest level is {limit}.", limit=highest))
    level = request.level or (view.world.leader.level if view else content.adventure.level)
    npcs = [*(current_encounter(view) if view and request.from_table else ())]
    npcs += (one for spec in request.against for one in parse_npcs(content.book, spec))
    return Encounter(tuple(npcs), min(level, highest), request.ambush)
