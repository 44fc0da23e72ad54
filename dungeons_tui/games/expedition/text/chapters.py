"""Says where Expedition's chapters and battles begin, and draws a trip's map as text."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Literal

from dungeons_tui.engine.records import Event
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.model.world import STAGES, Leg, View
from dungeons_tui.games.expedition.text import describe
from dungeons_tui.games.expedition.text.events import Met, SetOut

MAPS_BATTLES = False


def opens(event: Mapping[str, Any]) -> Literal["", "chapter", "battle"]:
    if event.get("kind") == SetOut.kind:
        return "chapter"
    return "battle" if event.get("kind") == Met.kind and event.get("needed") else ""


def title(_event: Event, _number: int, _content: Content) -> Text:
    return ""


def _told(view: View, leg: Leg) -> Text:
    trip, row = view.world.trip, view.content.rows.get(leg.row)
    if leg.stage == "treasure":
        return describe.coins(trip.coins)
    lost = _("−{hp} HP", hp=leg.hp_lost) if leg.hp_lost else ""
    return join((describe.sight(view, leg) or (row.name if row else ""), lost, "†" * leg.deaths))


def text_map(view: View, say: Callable[[Text], str]) -> tuple[list[str], Text]:
    legs = view.world.trip.legs
    names = [say(describe.STAGE_NAMES[stage]) for stage in STAGES]
    width = max(map(len, names))
    told = [say(_told(view, leg)) for leg in legs]
    rows = [f"• {name:{width}}  {what}" for name, what in zip(names, told, strict=False)]
    rows += (f"  {name}" for name in names[len(legs) :])
    return (rows if legs else []), ""
