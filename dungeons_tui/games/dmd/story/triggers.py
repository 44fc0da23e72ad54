"""These functions find the scene that an event sets off, and test its conditions."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from dungeons_tui.games.dmd.map.line_of_sight import holds, rectangle
from dungeons_tui.games.dmd.model.adventure import Exit, Option, Scene
from dungeons_tui.games.dmd.model.enums import STATS, Cell, Stat
from dungeons_tui.games.dmd.model.world import PlayOrView, World, carried


def _condition_holds(world: World, condition: str) -> bool:
    kind, _colon, key = condition.partition(":")
    match kind if key else "":
        case "item":
            return any(key in carried(one) for one in world.heroes)
        case "coins":
            return sum(one.coins for one in world.heroes) >= int(key)
        case "language":
            return any(key in one.languages for one in world.party)
        case "down":
            return not any(one.up for one in world.creatures if one.tag == key)
        case "played":
            return key in world.played
    return condition in world.flags


def allowed(world: World, gate: Scene | Option | Exit) -> bool:
    needs, unless = (
        (_condition_holds(world, one) for one in part) for part in (gate.needs, gate.unless)
    )
    return all(needs) and not any(unless)


def first_allowed(now: PlayOrView, ids: Iterable[str]) -> Scene | None:
    scenes = (now.content.adventure.scenes[key] for key in ids)
    return next((scene for scene in scenes if allowed(now.world, scene)), None)


def _waiting(now: PlayOrView, on: str, place: str) -> Iterable[Scene]:
    world = now.world
    return (
        scene
        for scene in now.content.adventure.scene
        if scene.on == on
        and scene.location in ("", place)
        and (scene.repeats or scene.id not in world.played)
    )


def triggered_scene(
    now: PlayOrView, on: str, place: str, subjects: Collection[str] = ()
) -> Scene | None:
    for scene in _waiting(now, on, place):
        fits = not scene.area and (not scene.subject or scene.subject in subjects)
        if fits and allowed(now.world, scene):
            return scene
    return None


def stepped_into(now: PlayOrView, place: str, before: Cell, cell: Cell) -> Scene | None:
    for scene in _waiting(now, "enter", place):
        if scene.area and holds(area := rectangle(*scene.area), cell):
            again = scene.id in now.world.played and holds(area, before)
            if not again and allowed(now.world, scene):
                return scene
    return None


def attempts(now: PlayOrView, place: str) -> dict[Stat, Scene]:
    """Finds the scene that a successful "I try to…" would play, for each stat that has one."""
    waiting = [
        scene
        for scene in _waiting(now, "try", place)
        if allowed(now.world, scene)
        and (scene.repeats or failed_key(scene.id) not in now.world.played)
    ]
    fitting = ((stat, one) for stat in STATS for one in waiting[::-1] if one.subject in ("", stat))
    return dict(fitting)


def attempt_key(place: str) -> str:
    return f"try:{place}"


def failed_key(scene: str) -> str:
    return f"{scene}:failed"


def option_key(scene: str, number: int) -> str:
    return f"{scene}:{number}"


def examined_key(place: str, structure: str) -> str:
    return f"{place}::{structure}"


def open_options(world: World, scene: Scene) -> list[tuple[int, Option]]:
    return [
        (number, option)
        for number, option in enumerate(scene.option)
        if allowed(world, option)
        and not (option.once and option_key(scene.id, number) in world.played)
    ]


def leads_to_something_new(now: PlayOrView, scene: Scene | None, depth: int = 4) -> bool:
    """Says whether this scene would lead to anything that the party has not had yet."""
    if scene is None or not depth:
        return False
    played = now.world.played
    untaken = (
        option
        for number, option in open_options(now.world, scene)
        if option_key(scene.id, number) not in played
    )
    return (
        scene.id not in played
        or any(option.scene or option.check for option in untaken)
        or leads_to_something_new(now, first_allowed(now, scene.next), depth - 1)
    )
