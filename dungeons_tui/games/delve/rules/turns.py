"""Says whose turn it is at a table of several players. Alone, one acts in any order."""

from __future__ import annotations

from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import THE_LEADER
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.combat.answers import Answer, answer_offers
from dungeons_tui.games.delve.combat.attacks import Attack, Shoot, Soothe
from dungeons_tui.games.delve.combat.finishing import Finish
from dungeons_tui.games.delve.combat.state import Battle, battle_of, lead_of
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.games.delve.phases.at_event import AtEvent, yet_to_vote
from dungeons_tui.games.delve.phases.exploring import Exploring
from dungeons_tui.games.delve.phases.fight import Wait
from dungeons_tui.games.delve.phases.obstacles import Cross, Obstacle, own_waiting, yet_to_cross
from dungeons_tui.games.delve.rules.actions import leads
from dungeons_tui.games.delve.rules.casting import MagicAction, magic_offers
from dungeons_tui.games.delve.rules.guide import guide_of
from dungeons_tui.games.delve.rules.stats import carried


def helpers(view: View) -> list[int]:
    """List the heroes behind the front who could still act in this round, and have not passed."""
    battle = battle_of(view)
    silent = (lead_of(view), *battle.passed, *battle.watching)
    heroes = [hero.id for hero in view.world.standing if hero.id not in silent]
    if not heroes:
        return []
    actions = [*magic_offers(view), *(verb(who) for who in heroes for verb in (Shoot, Soothe))]
    actions += answer_offers(view)
    return [
        who
        for who in heroes
        if any(action.actors(view) == (who,) and action.refusal(view) is None for action in actions)
    ]


def out_of_turn(view: View, action: Action) -> Text | None:
    """Refuse an action that the rules allow, if the player must wait for others first."""
    phase = view.phase
    if isinstance(phase, Obstacle):
        early = isinstance(action, Cross) and not phase.decided and not leads(view)
        return _("The Leader decides first: cross, or step back.") if early else None
    if not isinstance(phase, Battle) or not _takes_a_turn(view, action):
        return None
    if phase.initiative and not leads(view):
        return _("The Leader decides first: fight, or step back.")
    closes = isinstance(action, Attack | Wait | Finish) or (
        (phase.round or isinstance(action, Answer)) and action.actors(view) == (lead_of(view),)
    )
    if closes and (others := [who for who in helpers(view) if not view.seat.runs(who)]):
        return _("Others have yet to act: {names}.", names=join(view.world[w].name for w in others))
    return None


def _takes_a_turn(view: View, action: Action) -> bool:
    if isinstance(action, MagicAction):
        return not action.magic(view).free(view)
    return isinstance(action, Attack | Wait | Finish | Shoot | Soothe | Answer)


def awaited(view: View) -> set[int]:
    """Return whom the game is waiting for while no question is open."""
    phase = view.phase
    if isinstance(phase, Battle) and not phase.initiative:
        return set(helpers(view)) or {lead_of(view)}
    if isinstance(phase, Obstacle) and phase.decided:
        return set(yet_to_cross(view))
    if isinstance(phase, AtEvent):
        return set(yet_to_vote(view)) or {THE_LEADER}
    if isinstance(phase, Exploring):
        return {guide_of(view) or THE_LEADER}
    return set() if phase.over else {THE_LEADER}


def _crossing(view: View) -> tuple[int, ...]:
    decided = isinstance(view.phase, Obstacle) and view.phase.decided and not view.questions
    return own_waiting(view) if decided else ()


def routine(view: View) -> Action | None:
    """Return a roll that needs no decision: a crossing, unless the hero has a rope to spend."""
    heroes = (view.world[who] for who in _crossing(view))
    return next((Cross(one.id) for one in heroes if not carried(view.content, one, "rope")), None)
