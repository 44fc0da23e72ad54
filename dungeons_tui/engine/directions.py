"""Says where something lies, for those who have no map to look at."""

from __future__ import annotations

from dungeons_tui.engine.text import Text, _, join


def describe_direction(north: int, east: int) -> Text:
    """Say where something lies, as in "3 north, 2 east"."""
    along = _("{n} north", n=north) if north > 0 else _("{n} south", n=-north) if north else ""
    across = _("{n} east", n=east) if east > 0 else _("{n} west", n=-east) if east else ""
    return join((along, across)) if north or east else _("right here")
