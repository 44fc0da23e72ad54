"""In a battle, creatures take turns until one side is left."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.records import Action, Phase
from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.combat import (
    attacks,
    changing_sides,
    end_turn,
    flow,
    secret_turns,
    setup,
    turns,
)
from dungeons_tui.games.dmd.gm import hazards, rulings
from dungeons_tui.games.dmd.map import movement
from dungeons_tui.games.dmd.model.world import Play, View, has_no_gm, plays
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.phases.shared_actions import SHARED_ACTIONS
from dungeons_tui.games.dmd.rules import levelling


@frozen
class Battle(Phase):
    title = _("Battle")
    verbs: ClassVar[tuple[type[Action], ...]] = (
        attacks.Attack, attacks.Engage, attacks.Hurl, attacks.Shove, end_turn.EndTurn,
        *SHARED_ACTIONS, movement.Dash, movement.Flee, changing_sides.Betray,
        changing_sides.Surrender, flow.GiveUp, flow.PlaySide, flow.PlayNpc, flow.Reorder,
        flow.Peace,
    )  # fmt: skip

    def actions(self, view: View) -> Iterable[Action]:
        is_gm, one = view.seat.role == "gm", view.world.find(view.world.fight.turn)
        yield from rulings.waiting(view)
        if flow.npc_has_the_turn(view):
            yield from [flow.PlayNpc()] if is_gm else ()
            yield flow.PlaySide()
        if one and plays(view, one):
            yield from offers.in_battle(view, one)
        yield from levelling.offered(view)
        yield flow.Peace() if is_gm else flow.GiveUp()

    def advance(self, play: Play) -> None:
        setup.add_late_joiners(play)
        fight = play.world.fight
        one = play.world.find(fight.turn)
        if outcome := turns.outcome(play.world):
            flow.resolve_battle_end(play, outcome)
        elif not (one and one.up):
            turns.pass_turn(play)
        elif secret_turns.arrange(play):
            pass
        elif hazard := hazards.due(fight):
            hazards.take_turn(play, hazard)
        elif has_no_gm(play) and not one.hero and _npcs_go_on(play):
            play.then(flow.NpcsAct(one.id, fight.round))


def _npcs_go_on(play: Play) -> bool:
    """Says whether NPCs play on unasked. With no hero standing, the player may give up."""
    a_hero_fights = any(one.hero and one.up for one in turns.turn_order(play.world))
    return a_hero_fights and not flow.takes_a_break(play.world)
