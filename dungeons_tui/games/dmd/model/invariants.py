"""These checks hold in every state that play can reach. A hand-edited save must pass them too."""

from __future__ import annotations

import re
from collections.abc import Iterator

from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.play import DieWanted
from dungeons_tui.engine.records import Action, Record
from dungeons_tui.engine.refusals import invariant_problems, name_refusal
from dungeons_tui.engine.state import GM, State
from dungeons_tui.engine.state import View as AnyView
from dungeons_tui.engine.text import Text
from dungeons_tui.games.dmd.combat.flow import NpcsAct
from dungeons_tui.games.dmd.combat.setup import Begin
from dungeons_tui.games.dmd.combat.turns import turn_order
from dungeons_tui.games.dmd.gm.checks import is_sound
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.adventure import NOWHERE, Location
from dungeons_tui.games.dmd.model.enums import MAX_STAT, Cell
from dungeons_tui.games.dmd.model.world import (
    Content,
    Creature,
    Fight,
    Site,
    View,
    World,
    carried,
    cell_of,
)
from dungeons_tui.games.dmd.phases.fight import Battle
from dungeons_tui.games.dmd.rules.powers import Cast, Use
from dungeons_tui.games.dmd.rules.rolls import BareCheck
from dungeons_tui.games.dmd.story.requests import Means, Rely
from dungeons_tui.games.dmd.story.scenes import Chance, Choosing, Close, Cue, Enact, Trial
from dungeons_tui.games.dmd.text.arguments import creatures_named

_CELL = re.compile("[0-9]{1,3},[0-9]{1,3}")
_MASK = re.compile("[0-9a-f]+( [0-9a-f]+)*")
_SIGNS = tiles.IN_PLAY.keys() - {tiles.UNKNOWN}


def _on_the_map(here: Location, cell: Cell) -> bool:
    rows = here.rows
    return not rows or (0 <= cell[1] < len(rows) and 0 <= cell[0] < len(rows[0]))


@per_record
def _creature(one: Creature, content: Content) -> list[Text]:
    book, here = content.book, content.adventure.locations.get(one.place)
    holds = {
        "place": here,
        "at": not here or _on_the_map(here, one.at),
        "kind": not one.hero or one.kind in book.callings,
        "hp": 0 <= one.hp <= one.max_hp > 0 and not (one.dead and one.hp),
        "mana": 0 <= one.mana <= one.max_mana,
        "coins": one.coins >= 0,
        "level": one.level >= one.hero,
        "stats": all(1 <= score <= MAX_STAT for score in one.stats.values()),
        "fist": all(amount >= 0 for amount in one.fist.values()),
        "pack": book.items.keys() >= {*carried(one), *one.sells},
        "powers": book.powers.keys() >= {*one.powers},
        "traits": book.effects.keys() >= {*one.traits},
        "counters": all(0 <= counter.value <= counter.most for counter in one.counters),
        "effects": all(timed.rounds >= 0 for timed in one.effects),
        "hidden": not (one.hero and (one.hidden or one.nameless)),
    }
    return [] if all(holds.values()) else list(invariant_problems(holds, one.label))


@per_record
def _site(site: Site, place: str, content: Content) -> list[Text]:
    if (here := content.adventure.locations.get(place)) is None:
        return list(invariant_problems({"sites": False}, place))
    masks = (mask for mask in (site.seen, site.lit, site.dark) if mask)
    holds = {
        "seen": all(
            len(mask) == len(here.rows) == (text := " ".join(mask)).count(" ") + 1
            and _MASK.fullmatch(text)
            for mask in masks
        ),
        "cells": all(
            here.rows
            and _CELL.fullmatch(key)
            and _on_the_map(here, cell_of(key))
            and sign in _SIGNS
            for key, sign in (*site.cells.items(), *site.recalled.items())
        ),
        "piles": all(
            _on_the_map(here, pile.at)
            and pile.coins >= 0
            and {*pile.items} <= {*content.book.items}
            for pile in site.piles
        ),
        "notes": all(note.at == NOWHERE or _on_the_map(here, note.at) for note in site.notes),
    }
    return list(invariant_problems(holds, place))


def _references_are_valid(view: View, record: Record) -> bool:
    """Says whether a waiting step or question names only things that exist."""
    world = view.world
    scenes, places = view.content.adventure.scenes, view.content.adventure.locations
    match record:
        case DieWanted(step=step, sides=sides):
            return sides > 1 and _references_are_valid(view, step)
        case NpcsAct():
            return True  # it stops if its creature is gone
        case Begin(place=place, field=field):
            return place in places and (not field or (field in places and bool(places[field].rows)))
        case Choosing(scene=scene, answers=answers, who=who):
            options = scenes[scene].option if scene in scenes else ()
            return bool(answers and world.find(who)) and all(
                0 <= one.option < len(options)
                and (world.find(one.roller) or not (one.stat or options[one.option].check))
                for one in answers
            )
        case Trial(test=test, who=who):
            return {test.success, test.failure} <= {"", *scenes} and bool(world.find(who))
        case Enact(scene=scene, who=who) | Close(scene=scene, who=who):
            return scene in scenes and bool(world.find(who))
        case Chance(table=table, who=who):
            return table in view.content.adventure.tables and bool(world.find(who))
        case Cue(who=who) | Means(who=who) | BareCheck(who=who):
            return bool(world.find(who))
        case Action():
            return _action_is_valid(view, record)
    return True


def _action_is_valid(view: View, action: Action) -> bool:
    """Tell whether a waiting action is still allowed.

    An action that waits for a real die was allowed when it was taken, and must still be.
    """
    book = view.content.book
    match action:
        case Rely() if not any(isinstance(question, Means) for question in view.questions):
            return False
        case Cast(what=what) if what not in book.powers:
            return False
        case Use(what=what) if what not in book.items:
            return False
    return all(map(view.world.find, creatures_named(action))) and action.refusal(view) is None


def _secret_turns_are_valid(fight: Fight) -> bool:
    if (other := fight.other_turn) is None:
        return not (fight.secret or fight.owed)
    return (
        other.movement >= 0 and other.who in (0, *fight.order) and {*fight.owed} <= {*fight.order}
    )


def problems(content: Content, state: State[World]) -> Iterator[Text]:
    world, fight, places = state.world, state.world.fight, content.adventure.locations
    ids, names = [one.id for one in world.creatures], [one.name.en for one in world.heroes]
    if len(state.scenes) != 1 or state.dice < 0 or ids != sorted(set(ids)) or not names:
        yield from invariant_problems({"creatures": False})
        return
    found = [problem for one in world.creatures for problem in _creature(one, content)]
    for place, site in world.sites.items():
        found += _site(site, place, content)
    [scene] = state.scenes
    waiting = (*scene.agenda, *scene.questions)
    found += invariant_problems(
        {
            "name": not any(name_refusal(name, names[:at]) for at, name in enumerate(names)),
            "next_id": ids[0] > 0 and world.next_id > ids[-1],
            "stage": world.stage in places and world.came_from in ("", *places),
            "phase": isinstance(scene.phase, Battle) == world.fighting,
            "fight": {*fight.order} <= {*ids}
            and len({*fight.order}) == len(fight.order)
            and all(one.place == fight.place for one in turn_order(world))
            and (fight.turn in fight.order or (not fight.turn and (waiting or not fight.place)))
            and fight.movement >= 0
            and _secret_turns_are_valid(fight)
            and fight.origin in ("", *places)
            and (not fight.place or (fight.place in places and places[fight.place].rows)),
            "requests": all(
                r.who in ids
                and (r.whom in ids or (not r.whom and r.what != "theft"))
                and (r.place in places or r.what not in ("travel", "battle"))
                for r in world.requests
            ),
            "asked": all(check.who in ids and is_sound(check) for check in world.asked),
            "hazards": all(
                0 <= one.round <= fight.round and one.left >= 0 for one in fight.hazards
            ),
            # Undo passes beneath notes, and may take away the revision that added their location.
            "notes": content.revised
            or all(
                one.place in places
                and (one.note.at == NOWHERE or _on_the_map(places[one.place], one.note.at))
                for one in world.notes
            ),
            "adventures": world.adventure_state.id == world.adventure
            and len({one.id for one in world.adventures}) == len(world.adventures),
            "agenda": scene.questions or not scene.agenda,
        }
    )
    yield from found
    if waiting and not found:  # the rules can be asked only about a sound world
        view: View = AnyView(GM, content, world, scene.phase, scene.questions)
        valid = all(_references_are_valid(view, one) for one in waiting)
        yield from invariant_problems({"agenda": valid})
