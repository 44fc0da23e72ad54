"""Tells the story of an Expedition campaign: each trip is a stop on its route."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from dungeons_tui.engine.play import FaceChosen
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.run_story import Dealt, Fact, Fall, Kill, Milestone, Rolled, Stop, Taken
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.model.world import View
from dungeons_tui.games.expedition.text.events import Check, Died, Hurt, Met, SetOut, Wounded
from dungeons_tui.games.expedition.text.notes import Note
from dungeons_tui.games.expedition.text.tale import Told

_HAZARD_ROLLS = ("path", "trap-luck")  # their row names the danger of the checks that follow
_TOWN_ROLLS = ("carouse", "gamble", "steal")


def facts(events: Iterable[Event], view: View) -> list[Fact]:
    content, found = view.content, list[Fact]()
    deaths = Counter[str]()
    danger: Text = ""
    roller, wounds, previous = "", 0, Event()
    trip: tuple[int, Stop] | None = None  # with its place among the facts
    for event in events:
        match event:
            case SetOut():
                epic = _("Epic") if event.epic else ""
                trip = len(found), Stop(join((epic, content.scenery[event.place]), ": "), False)
                found.append(trip[1])
            case Note(what="boss-beaten") if trip:
                found[trip[0]] = trip[1]._replace(won=True)
            case Met():
                danger, wounds = content.scenery[event.what], 0
            case Told() if (passage := content.passages[event.passage]).when == "hazard":
                danger = content.scenery.get(passage.about, danger)
            case Check():
                roller = event.name
                found += _rolled(content, event, previous)
                if event.deed in _HAZARD_ROLLS:
                    danger = content.rows[event.outcome].name
                elif event.deed in _TOWN_ROLLS:
                    danger = content.tables[event.table].name
            case Wounded() if event.wounds > wounds:
                found.append(Dealt(roller, event.wounds - wounds))
                wounds = event.wounds
                if wounds == event.needed:
                    found.append(Kill(content.scenery[event.foe], roller))
            case Note(what="foe-healed"):
                wounds -= event.number
            case Hurt():
                found.append(Taken(event.name, event.amount.total))
            case Died():
                deaths[event.name] += 1
                found.append(Fall(event.name, danger if isinstance(previous, Hurt) else _("GM")))
            case Note(what="joined") if deaths[event.name]:
                found = _renamed(found, event.name, f"{event.name} ({deaths[event.name]})")
            case Note(what="fled" | "turned-home"):
                found.append(Milestone(event.tell(content), "bad"))
        previous = event
    return found


def _renamed(found: list[Fact], name: str, new_name: str) -> list[Fact]:
    """Keep the deeds of the dead apart from those of a newcomer who takes their name."""
    return [
        one._replace(who=new_name)
        if not isinstance(one, Stop | Milestone) and one.who == name
        else one
        for one in found
    ]


def _rolled(content: Content, check: Check, previous: Event) -> list[Rolled]:
    note = previous if isinstance(previous, Note) else Note("round")
    if not check.name or isinstance(previous, FaceChosen) or note.what == "chosen":
        return []
    table = content.tables[check.table]
    first = note.number if note.what == "rerolled" else check.face
    rolled = Rolled(check.name, table.name, 6, check.face, first)
    if len(table.rows) > 2:  # it is neither passed nor failed
        return [rolled]
    return [rolled._replace(success=check.success, needs=table.needs - check.total + check.face)]


def founders(view: View) -> list[tuple[str, ...]]:
    return [(hero.name, hero.race, hero.hero_class) for hero in view.world.heroes]
