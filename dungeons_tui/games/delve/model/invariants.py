"""Says what is true of every state that play can reach. A hand-edited save is held to the same."""

from __future__ import annotations

import re
from collections.abc import Iterator

from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.records import Phase, Record, characters_named, parts_of
from dungeons_tui.engine.refusals import invariant_problems, name_refusal
from dungeons_tui.engine.state import GM, State, View
from dungeons_tui.engine.text import Text
from dungeons_tui.games.delve.combat.state import Battle
from dungeons_tui.games.delve.items.equipment import cannot_wear
from dungeons_tui.games.delve.map.grid import WAYS, distance
from dungeons_tui.games.delve.model.content import HELD, WORN, Content
from dungeons_tui.games.delve.model.world import FULL_PARTY, Group, Hero, Room, World
from dungeons_tui.games.delve.phases.at_event import AtEvent
from dungeons_tui.games.delve.phases.exploring import Walk
from dungeons_tui.games.delve.rules.danger import as_met
from dungeons_tui.games.delve.rules.experience import level_at
from dungeons_tui.games.delve.rules.future_knowledge import world_of
from dungeons_tui.games.delve.rules.heroes import COLOURS, GLYPHS
from dungeons_tui.games.delve.rules.rolls import MayUseLuck, Roll, is_magic
from dungeons_tui.games.delve.rules.stats import capacity, in_use, max_hp, max_mana
from dungeons_tui.games.delve.story.outcomes import Attempt, EventRoll, OutcomeStep

_SPOT = re.compile(r"(0|-?[1-9][0-9]?),(0|-?[1-9][0-9]?)")
_DOORS = re.compile(r"[.L#]{4}")


def problems(content: Content, state: State[World]) -> Iterator[Text]:
    world = state.world
    if len(state.scenes) != 1 or state.dice < 0 or len(world.visions) > 1:
        yield from invariant_problems({"scenes": False})
        return
    [scene] = state.scenes
    yield from _world(content, world, scene.phase)
    for vision in world.visions:
        yield from _world(content, world_of(vision), vision.phase)
    stuck = not (scene.questions or scene.phase.over) and not any(
        h.up for h in world.heroes if h.id in world.group.members
    )
    waiting = (*scene.agenda, *scene.questions)
    yield from invariant_problems(
        {
            "agenda": (scene.questions or not scene.agenda)
            and all(_is_valid(world, one) for one in waiting)
            and all(
                _option_exists(content, world, scene.phase, p)
                for one in waiting
                for p in parts_of(one)
            ),
            "group": not stuck,
            "obstacle": scene.phase.kind != "obstacle" or scene.questions or world.room.obstacle,
        }
    )
    for question in scene.questions:
        if isinstance(question, MayUseLuck):
            view = View(GM, content, world, scene.phase, scene.questions)
            yield from invariant_problems({"faces": _was_rolled(view, question)})


def _was_rolled(view: View[World, Content], question: MayUseLuck) -> bool:
    if not isinstance(question.roll, Roll):
        return False
    dice = question.roll.dice(view)
    return (
        len(question.faces) == len(dice)
        and all(1 <= face <= sides for face, sides in zip(question.faces, dice, strict=True))
        and {*question.rerolled} < {*range(len(dice))}
    )


def _world(content: Content, world: World, phase: Phase) -> Iterator[Text]:
    members = sorted(who for group in world.groups for who in group.members)
    yield from invariant_problems(
        {
            "heroes": world.heroes
            and sum(h.up for h in world.heroes) <= content.numbers.most_heroes,
            "members": members == sorted({hero.id for hero in world.heroes})
            and len(members) == len(world.heroes),
            "lair": _SPOT.fullmatch(world.lair),
            "depth": 0 <= world.depth <= len(content.depth),
            "party": bool(world.depth) <= world.party <= FULL_PARTY,
            "keeper": world.rumours >= 0 and (not world.keeper or world.keeper in content.monsters),
            "bestiary": all(monster in content.monsters for monster in world.bestiary),
            "house_rules": set(world.house_rules) <= {rule.id for rule in content.house_rule},
        }
    )
    for at, hero in enumerate(world.heroes):
        if refusal := name_refusal(hero.name, (other.name for other in world.heroes[:at])):
            yield refusal
        yield from invariant_problems(_hero(hero, content), hero.name)
    for spot, room in (*world.rooms.items(), *world.unseen.items()):
        if not _room_is_valid(room, spot, content):
            yield from invariant_problems({"rooms": False}, spot)
    yield from invariant_problems(_group(content, world, world.group, phase))
    for other in world.waiting:
        yield from invariant_problems(_group(content, world, other.group, other.phase))


@per_record
def _hero(hero: Hero, content: Content) -> dict[str, object]:
    known: dict[str, object] = {
        "calling": hero.calling in content.callings,
        "pack": all(
            i.id in content.wares and 0 <= i.worn <= content.wares[i.id].uses for i in hero.items
        ),
        "buffs": all(is_magic(content, b.source) for b in hero.buffs),
    }
    if not all(known.values()):
        return known
    return {
        "id": hero.id > 0,
        "hp": 0 <= hero.hp <= max_hp(content, hero),
        "mana": 0 <= hero.mana <= max_mana(content, hero),
        "level": hero.xp >= 0 and hero.level == level_at(content, hero.xp),
        "luck": hero.luck >= 0,
        "gold": hero.gold >= 0,
        "gear": not any(cannot_wear(content, hero, item.id) for item in hero.gear)
        and len(in_use(content, hero, *HELD)) <= 2
        and all(len(in_use(content, hero, kind)) <= 1 for kind in WORN),
        "pack": len(hero.pack) <= capacity(content, hero),
        "spells": set(hero.spells) <= set(content.callings[hero.calling].spells),
        "lit": not hero.lit or (hero.find(hero.lit) and content.wares[hero.lit].kind == "light"),
        "glyph": hero.glyph in GLYPHS and hero.colour in COLOURS,
    }


@per_record
def _room_is_valid(room: Room, spot: str, content: Content) -> bool:
    places = content.places
    return bool(
        _SPOT.fullmatch(spot)
        and distance(spot) <= content.numbers.radius
        and _DOORS.fullmatch(room.doors)
        and room.place in places
        and (not room.monster or room.monster in content.monsters)
        and (room.trap or room.obstacle or room.boon or room.place) in places
        and all(item.id in content.wares for item in room.items)
        and (not room.event or room.event in content.events)
        and {room.region, *(door.region for door in room.doorways)} <= {"", *content.regions}
        and all(not door.sign or door.sign in content.signs for door in room.doorways)
    )


def _group(content: Content, world: World, group: Group, phase: Phase) -> dict[str, object]:
    if not group.at:
        return {"at": phase.over or phase.kind == "surface"}
    if group.at not in world.rooms or group.came_from not in world.rooms or phase.kind == "surface":
        return {"at": False}
    if isinstance(phase, AtEvent):
        voters = {who for ballot in phase.ballots for who in ballot.voters}
        return {"event": world.rooms[group.at].event, "ballots": voters <= {*group.members}}
    if not isinstance(phase, Battle):
        return {}
    monster = content.monsters.get(world.rooms[group.at].monster)
    stand_ins = all(
        one.who in group.members and one.source in content.names for one in phase.stand_ins
    )
    if not monster or not 0 <= world.depth <= len(content.depth):
        return {"monster": False}
    monster = as_met(content, world, monster.id)
    return {
        "monster": 0 < phase.hp <= monster.hp,
        "stand_ins": stand_ins,
        "stage": 0 <= phase.stage <= len(monster.stages),
        "turn": min(phase.turn, phase.stolen, phase.guards, phase.heads, phase.cloud, phase.hardest)
        >= 0,
        "braced": {*phase.braced, phase.drawn, phase.hardest_by} <= {0, *group.members},
    }


def _is_valid(world: World, record: Record) -> bool:
    """Tell whether a waiting step or question speaks only of heroes and ways that exist."""
    if isinstance(record, Walk):
        return set(record.ways) <= WAYS.keys()
    return characters_named(record) <= {hero.id for hero in world.heroes}


def _option_exists(content: Content, world: World, phase: Phase, record: Record) -> bool:
    if isinstance(record, OutcomeStep):
        event = content.events.get(record.event)
    elif isinstance(record, Attempt | EventRoll):
        room = world.rooms.get(world.group.at) if isinstance(phase, AtEvent) else None
        event = content.events.get(room.event) if room else None
    else:
        return True
    return event is not None and record.option in event.options
