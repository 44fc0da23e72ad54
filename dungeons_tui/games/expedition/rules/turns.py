"""Says whom the game is waiting for, and what may be done for a player without asking."""

from __future__ import annotations

from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import THE_LEADER
from dungeons_tui.games.expedition.model.world import Character, View
from dungeons_tui.games.expedition.phases.base import own_waiting, phase_of
from dungeons_tui.games.expedition.phases.fight import Defend, Fight
from dungeons_tui.games.expedition.phases.pathfinding import Path, Pathfinding
from dungeons_tui.games.expedition.rules.rolls import with_consumables
from dungeons_tui.games.expedition.rules.stats import carried, total


def _pathfinder(view: View) -> Character:
    """Pick the best Pathfinder, whom the table waits for, though anybody may volunteer."""
    return max(view.world.living, key=lambda one: total(Path(one.id).bonuses(view)))


def _rescuers(view: View) -> list[Character]:
    living = () if view.world.living_heroes else view.world.living
    return [one for one in living if carried(view.content, one, "revives_with")]


def awaited(view: View) -> set[int]:
    """Return whom the game is waiting for while no question is open."""
    if view.phase.over:
        return set()
    if isinstance(view.phase, Pathfinding):
        return {_pathfinder(view).id}
    return set(phase_of(view).waiting(view)) or {one.id for one in _rescuers(view)} or {THE_LEADER}


def routine(view: View) -> Action | None:
    """Return a roll that needs no decision: not an attack, nor one that a consumable could help."""
    phase = phase_of(view)
    for who in () if view.questions else own_waiting(view):
        if isinstance(phase, Fight):
            return Defend(who) if phase.foe_down else None
        roll = phase.roll_for(view, who)
        if roll and len(with_consumables(view, roll)) == 1:
            return roll
    return None
