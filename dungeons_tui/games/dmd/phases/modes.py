"""The two modes of play, and the endings."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine import records
from dungeons_tui.engine.records import Action, Phase
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.combat import attacks, changing_sides, end_turn, flow, setup, turns
from dungeons_tui.games.dmd.gm import creatures, narration, rulings
from dungeons_tui.games.dmd.items import crafting, equipment, inventory, shop
from dungeons_tui.games.dmd.map import doors, movement
from dungeons_tui.games.dmd.model.world import Play, View, has_no_gm, own_heroes, plays
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.rules import powers, resting, stealth
from dungeons_tui.games.dmd.story import examining, requests, scenes, talking
from dungeons_tui.games.dmd.text.events import Note

_IN_BOTH: tuple[type[Action], ...] = (
    movement.Move, doors.Open, doors.Shut, doors.Unlock, movement.Stand, powers.Cast, powers.Use,
    equipment.Swap, inventory.Give, inventory.Pay, inventory.Drop, inventory.Take, inventory.Loot,
    stealth.Steal, stealth.Study, stealth.Search, examining.Examine, requests.Try, narration.Stage,
)  # fmt: skip


@frozen
class Retire(Action):
    verb = Localized("retire", "уйти")
    final = True

    def label(self, view: View) -> Text:
        return _("Leave the adventure")

    def explain(self, view: View) -> Text:
        return _("The campaign ends here, and goes into the hall of fame.")

    def run(self, play: Play) -> None:
        scenes.finish(play, "retired")


@frozen
class Free(Phase):
    title = _("Free play")
    verbs: ClassVar[tuple[type[Action], ...]] = (
        *_IN_BOTH, movement.Lead, movement.Explore, movement.Travel, talking.Talk, equipment.Wear,
        equipment.Doff, shop.Buy, shop.Sell, resting.Rest,
        crafting.Craft, flow.StartBattle, Retire, creatures.Send,
    )  # fmt: skip

    def actions(self, view: View) -> Iterable[Action]:
        standing = [one for one in own_heroes(view) if one.up]
        yield from rulings.replies(view) if view.seat.role == "gm" else ()
        yield flow.StartBattle()
        for leader in {one.place: one for one in reversed(standing)}.values():
            yield from offers.for_the_leader(view, leader)
        yield resting.Rest()
        for one in standing:
            yield from offers.in_free_play(view, one)
        yield Retire()

    def advance(self, play: Play) -> None:
        if place := setup.noticed(play):
            play.then(setup.Begin("enemies", place))


@frozen
class Battle(Phase):
    title = _("Battle")
    verbs: ClassVar[tuple[type[Action], ...]] = (
        attacks.Attack, attacks.Engage, attacks.Hurl, attacks.Shove, end_turn.EndTurn, *_IN_BOTH,
        movement.Dash, movement.Flee, changing_sides.Betray, changing_sides.Surrender, flow.GiveUp,
        flow.PlaySide, flow.PlayNpc, flow.Reorder, flow.Peace,
    )  # fmt: skip

    def actions(self, view: View) -> Iterable[Action]:
        by_hand, one = view.seat.role == "gm", view.world.find(view.world.fight.turn)
        yield from rulings.replies(view) if by_hand else ()
        if flow.npc_has_the_turn(view):
            yield from [flow.PlayNpc()] if by_hand else ()
            yield flow.PlaySide()
        if one and plays(view, one):
            yield from offers.in_battle(view, one)
        yield flow.Peace() if by_hand else flow.GiveUp()

    def advance(self, play: Play) -> None:
        setup.add_late_joiners(play)
        fight = play.world.fight
        one = play.world.find(fight.turn)
        if outcome := turns.outcome(play.world):
            flow.resolve_battle_end(play, outcome)
        elif not (one and one.up):
            turns.pass_turn(play)
        elif has_no_gm(play) and not one.hero and _npcs_go_on(play):
            play.then(flow.NpcsAct(one.id, fight.round))


def _npcs_go_on(play: Play) -> bool:
    """With no hero left standing, the player watches the rest side by side, and may give up."""
    a_hero_fights = any(one.hero and one.up for one in turns.turn_order(play.world))
    return a_hero_fights and not flow.takes_a_break(play.world)


class Ending(records.Ending):
    __slots__ = ()

    def enter(self, play: Play) -> None:
        play.emit(Note(self.ending))


@frozen
class Victory(Ending):
    title = _("Victory")
    ending = "victory"


@frozen
class Retired(Ending):
    title = _("Retirement")
    ending = "retired"


@frozen
class Defeat(Ending):
    title = _("Defeat")
    ending = "defeat"
