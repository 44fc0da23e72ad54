"""After the GM has changed a hero, whatever was waiting for an answer is checked again."""

from __future__ import annotations

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Phase, Record, characters_named, parts_of
from dungeons_tui.games.delve.combat.attacks import Strike
from dungeons_tui.games.delve.combat.finishing import FightOn
from dungeons_tui.games.delve.combat.state import Battle, is_summon
from dungeons_tui.games.delve.map.entering_rooms import Dodge, Initiative, resolve_room
from dungeons_tui.games.delve.map.locks import Unlock
from dungeons_tui.games.delve.model.world import Group, Play, Waiting, World
from dungeons_tui.games.delve.phases.exploring import Exploring
from dungeons_tui.games.delve.rules.future_knowledge import Doom
from dungeons_tui.games.delve.rules.rolls import MayUseLuck, luck_to_spend
from dungeons_tui.games.delve.rules.stats import carried
from dungeons_tui.games.delve.text.notes import Note


def recheck(play: Play, before: World) -> None:
    fallen = {hero.id for hero in before.heroes if hero.up and not play.world[hero.id].up}
    if fallen:
        play.phase = _without_forms(play, play.phase, fallen)
        waiting = (
            Waiting(w.group, _left_in(play, w.group, w.phase, fallen)) for w in play.world.waiting
        )
        play.world = evolve(play.world, waiting=tuple(waiting))
    asked = tuple(dict.fromkeys(play.questions))
    play.agenda = tuple(step for step in play.agenda if _still_valid(play, step, fallen))
    play.questions = tuple(one for one in asked if _still_valid(play, one, fallen))
    dropped = [one for one in asked if one not in play.questions and one != Doom()]
    if dropped:
        play.emit(Note("called-off"))
    unfaced = any(isinstance(part, Initiative | Dodge) for one in dropped for part in parts_of(one))
    if unfaced and play.world.standing:
        resolve_room(play)
    for one in play.questions:
        if isinstance(one, MayUseLuck) and not luck_to_spend(play, one.own_roll.who):
            play.answered(MayUseLuck).own_roll.settle(play, one.faces)


def _still_valid(play: Play, record: Record, fallen: set[int]) -> bool:
    world = play.world
    if isinstance(record, Doom):
        return not all(hero.up for hero in world.heroes)
    if (
        not world.standing
        or fallen & characters_named(record)
        or (fallen and isinstance(record, Strike | FightOn))
    ):
        return False
    picking = (part for part in parts_of(record) if isinstance(part, Unlock))
    return all(
        part.source in play.content.spells or carried(play.content, world[part.who], "lockpick")
        for part in picking
    )


def _without_forms(play: Play, phase: Phase, fallen: set[int]) -> Phase:
    if not isinstance(phase, Battle):
        return phase
    kept = (one for one in phase.stand_ins if one.who not in fallen or is_summon(play, one))
    return evolve(phase, stand_ins=tuple(kept))


def _left_in(play: Play, group: Group, phase: Phase, fallen: set[int]) -> Phase:
    """Return a waiting group's phase. With nobody on their feet, it is no longer in a fight."""
    if group.at and not play.world.anyone_up(group):
        return Exploring()
    return _without_forms(play, phase, fallen)
