"""In free play, heroes act in any order and nobody counts their steps."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.records import Action, Phase
from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.adventures.switching import Revisit
from dungeons_tui.games.dmd.combat import flow, setup
from dungeons_tui.games.dmd.gm import creatures, rulings
from dungeons_tui.games.dmd.items import crafting, equipment, gathering, shop
from dungeons_tui.games.dmd.map import movement
from dungeons_tui.games.dmd.model.world import Play, View, own_heroes
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.phases.endings import Retire
from dungeons_tui.games.dmd.phases.shared_actions import SHARED_ACTIONS
from dungeons_tui.games.dmd.rules import levelling, resting
from dungeons_tui.games.dmd.story import talking


@frozen
class Free(Phase):
    title = _("Free play")
    verbs: ClassVar[tuple[type[Action], ...]] = (
        *SHARED_ACTIONS, movement.Lead, movement.Explore, movement.Travel, talking.Talk,
        equipment.Wear, equipment.Doff, shop.Buy, shop.Sell, resting.Rest, crafting.Craft,
        flow.StartBattle, Retire, creatures.Send, Revisit, gathering.Gather,
    )  # fmt: skip

    def actions(self, view: View) -> Iterable[Action]:
        standing = [one for one in own_heroes(view) if one.up]
        yield from rulings.waiting(view)
        yield flow.StartBattle()
        yield from levelling.offered(view)
        for leader in {one.place: one for one in reversed(standing)}.values():
            yield from offers.for_the_leader(view, leader)
        yield resting.Rest()
        for one in standing:
            yield from offers.in_free_play(view, one)
        yield Retire()

    def advance(self, play: Play) -> None:
        if place := setup.noticed(play):
            play.then(setup.Begin("enemies", place))
