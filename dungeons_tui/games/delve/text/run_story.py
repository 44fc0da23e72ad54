"""Tells a Delve campaign's story: each descent, new region and keeper is a stop on its route."""

from __future__ import annotations

from collections.abc import Iterable

from dungeons_tui.engine.play import FaceChosen
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.run_story import Dealt, Fact, Fall, Kill, Milestone, Rolled, Stop, Taken
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import Hero, View
from dungeons_tui.games.delve.rules.heroes import KIT_SIZE, starting_wares
from dungeons_tui.games.delve.text.events import (
    Check,
    EnteredRegion,
    Fell,
    Hurt,
    Overcome,
    Struck,
    subject,
)
from dungeons_tui.games.delve.text.notes import Note


def facts(events: Iterable[Event], view: View) -> list[Fact]:
    content, found = view.content, list[Fact]()
    danger: Text = ""
    actor, descents, previous, fixed = "", 0, Event(), (0, 0)
    for event in events:
        match event:
            case Note(what="descended"):
                descents += 1
                found.append(Stop(_("Descent {number}", number=descents)))
            case EnteredRegion():
                found.append(Stop(content.regions[event.region].name))
            case Note(what="met") if content.monsters[event.things[0]].boss:
                met = Milestone(content.names[event.things[0]], "bad")
                found += [] if met in found else [met]
            case Note(what="outwitted") if ruse := content.monsters[event.things[0]].ruse:
                found.append(Milestone(ruse.name, "gold"))
            case Note(what="relic"):
                found.append(Milestone(_("The relic is taken."), "gold"))
            case Note(what="relic-home"):
                found.append(Milestone(_("The relic sees daylight."), "gold"))
            case Note(what="cast" | "used") if _fixes_the_moment(content, event.things[0]):
                fixed = len(found), descents
            case Note(what="recalled"):  # it was only a vision
                del found[fixed[0] :]
                descents = fixed[1]
            case Note(what="charm" | "petrify" | "cast"):
                danger = content.names[event.things[0]]
            case Note(what="set-hp"):
                danger = _("GM")
            case Check():
                actor, what = event.name, subject(content, event.what)
                if first := _first_face(event.face, previous):
                    roll = (event.sides, event.face, first, event.success, event.needs)
                    found.append(Rolled(actor, what, *roll))
            case Struck():
                actor = event.name
                found.append(Dealt(actor, sum(event.faces) + event.change))
                if len(event.faces) == 1 and (first := _first_face(event.faces[0], previous)):
                    found.append(Rolled(actor, "", event.sides[0], event.faces[0], first))
            case Overcome():
                found.append(Kill(content.names[event.monster], actor))
            case Hurt() if event.name:
                danger = content.names[event.source]
                found.append(Taken(event.name, event.damage))
            case Fell():
                found.append(Fall(event.name, danger))
        previous = event
    return found


def _fixes_the_moment(content: Content, source: str) -> bool:
    """Tell whether an item's use is worth recalling.

    A keeper's bait is used too, and may have no effect of its own.
    """
    effect = (content.spells.get(source) or content.wares[source]).effect
    return effect is not None and effect.kind == "vision"


def _first_face(face: int, previous: Event) -> int:
    """Return what a die showed before Luck was spent on it, or 0 if the GM chose it."""
    if isinstance(previous, Note) and previous.what == "luck":
        return previous.number
    return 0 if isinstance(previous, FaceChosen) else face


def founders(view: View) -> list[tuple[str, ...]]:
    return [
        (hero.name, hero.calling, *_kit(view.content, hero), hero.glyph, hero.colour, hero.story)
        for hero in view.world.heroes
    ]


def _kit(content: Content, hero: Hero) -> tuple[str, ...]:
    """Work out a new hero's three items. A scroll among them has been learnt already."""
    simple = starting_wares(content)
    wares = [content.wares[key] for key in simple]
    scrolls = [ware.id for ware in wares if ware.kind == "scroll" and ware.spell in hero.spells]
    kit = (*(item.id for item in hero.items if item.id in simple), *scrolls)
    return kit if len(kit) == KIT_SIZE else content.callings[hero.calling].kit
