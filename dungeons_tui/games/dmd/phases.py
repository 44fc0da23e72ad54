"""The two modes of play, and the endings."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine import records
from dungeons_tui.engine.records import Action, Phase
from dungeons_tui.engine.text import Text, Words, _
from dungeons_tui.games.dmd import (
    attacks,
    battle,
    camp,
    conduct,
    doors,
    goods,
    moving,
    offering,
    powers,
    stealth,
    story,
    talking,
    turns,
)
from dungeons_tui.games.dmd.events import Note
from dungeons_tui.games.dmd.gm import casting, rulings, telling
from dungeons_tui.games.dmd.model import Creature, Play, View, plays, unattended

_IN_BOTH: tuple[type[Action], ...] = (
    moving.Move, doors.Open, doors.Shut, doors.Unlock, moving.Stand, powers.Cast, powers.Use,
    goods.Swap, goods.Give, goods.Pay, goods.Drop, goods.Take, goods.Loot, stealth.Steal,
    stealth.Study, stealth.Search, talking.Examine, talking.Try, telling.Stage,
)  # fmt: skip


def held(view: View) -> list[Creature]:
    """The living heroes that this seat plays."""
    seat = view.seat
    return [one for one in view.world.party if seat.role != "player" or one.id in seat.heroes]


@frozen
class Retire(Action):
    verb = Words("retire", "уйти")
    final = True

    def label(self, view: View) -> Text:
        return _("Leave the adventure")

    def explain(self, view: View) -> Text:
        return _("The campaign ends here, and goes into the hall of fame.")

    def run(self, play: Play) -> None:
        story.finish(play, "retired")


@frozen
class Free(Phase):
    title = _("Free play")
    verbs: ClassVar[tuple[type[Action], ...]] = (
        *_IN_BOTH, moving.Lead, moving.Explore, moving.Travel, talking.Talk, goods.Wear, goods.Doff,
        goods.Buy, goods.Sell, camp.Rest, camp.Craft, conduct.StartBattle, Retire, casting.Send,
    )  # fmt: skip

    def actions(self, view: View) -> Iterable[Action]:
        standing = [one for one in held(view) if one.up]
        yield from rulings.replies(view) if view.seat.role == "gm" else ()
        yield conduct.StartBattle()
        for leader in {one.place: one for one in reversed(standing)}.values():
            yield from offering.for_the_leader(view, leader)
        yield camp.Rest()
        for one in standing:
            yield from offering.in_free_play(view, one)
        yield Retire()

    def advance(self, play: Play) -> None:
        if place := battle.noticed(play):
            play.then(battle.Begin("enemies", place))


@frozen
class Battle(Phase):
    title = _("Battle")
    verbs: ClassVar[tuple[type[Action], ...]] = (
        attacks.Attack, attacks.Engage, attacks.Hurl, attacks.Shove, attacks.EndTurn, *_IN_BOTH,
        moving.Dash, moving.Flee, attacks.Betray, attacks.Surrender, conduct.GiveUp,
        conduct.PlaySide, conduct.PlayNpc, conduct.Reorder, conduct.Peace,
    )  # fmt: skip

    def actions(self, view: View) -> Iterable[Action]:
        by_hand, one = view.seat.role == "gm", view.world.find(view.world.fight.turn)
        yield from rulings.replies(view) if by_hand else ()
        if conduct.npc_has_the_turn(view):
            yield from [conduct.PlayNpc()] if by_hand else ()
            yield conduct.PlaySide()
        if one and plays(view, one):
            yield from offering.in_battle(view, one)
        yield conduct.Peace() if by_hand else conduct.GiveUp()

    def advance(self, play: Play) -> None:
        battle.admit_latecomers(play)
        fight = play.world.fight
        one = play.world.find(fight.turn)
        if outcome := turns.outcome(play.world):
            conduct.conclude(play, outcome)
        elif not (one and one.up):
            turns.pass_turn(play)
        elif unattended(play) and not one.hero and _npcs_go_on(play):
            play.then(conduct.NpcsAct(one.id, fight.round))


def _npcs_go_on(play: Play) -> bool:
    """With no hero left standing, the player watches the rest side by side, and may give up."""
    a_hero_fights = any(one.hero and one.up for one in turns.sequence(play.world))
    return a_hero_fights and not conduct.takes_a_break(play.world)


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
