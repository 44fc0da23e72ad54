"""Picks the coach's advice for each phase, and says what can be forecast."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from random import Random
from typing import ClassVar

from dungeons_tui.engine.ai.coach import Advice, Challenge, Coach
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import State
from dungeons_tui.engine.text import _
from dungeons_tui.games.delve.ai import events, exploring
from dungeons_tui.games.delve.ai import fighting as fights
from dungeons_tui.games.delve.combat.retreat import Retreat
from dungeons_tui.games.delve.combat.state import battle_of, fighting
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import Play, View, World
from dungeons_tui.games.delve.phases.at_event import Abstain, AtEvent, yet_to_vote
from dungeons_tui.games.delve.phases.exploring import Exploring
from dungeons_tui.games.delve.phases.obstacles import Obstacle
from dungeons_tui.games.delve.rules.guide import Defer, Guided, guide_of, is_anothers_turn
from dungeons_tui.games.delve.rules.rolls import MayUseLuck


class DelveCoach(Coach[World, Content]):
    retreats = (Retreat,)
    runs, batch = 200, 10
    most_faces: ClassVar[int] = 0  # of a die that are tried in a fight; with none, all are

    def candidates(self, view: View, rng: Random) -> Iterator[Advice]:
        for question in view.questions:
            if isinstance(question, MayUseLuck):
                yield from fights.luck(self.game, view, question)
            yield from (Advice(answer, answer.explain(view)) for answer in question.actions(view))
        if view.questions:
            return
        if fighting(view):
            yield from fights.moves(self.game, view, self.most_faces)
        elif isinstance(view.phase, Obstacle):
            yield from exploring.crossing(self.game, view)
        elif isinstance(view.phase, AtEvent):
            yield from events.advice(view)
        else:
            # The Leader may take another player's turn, but is not advised to.
            waits = isinstance(view.phase, Exploring) and is_anothers_turn(view)
            for advice in exploring.outside_a_fight(view):
                if not (waits and isinstance(advice.action, Guided)):
                    yield advice

    def stand_in(self, view: View, rng: Random) -> Action | None:
        """Choose a move for an absent player.

        A bot in a player's seat leaves the way and the events to the people at the table.
        """
        if not view.questions and isinstance(view.phase, AtEvent):
            return Abstain() if any(map(view.seat.runs, yet_to_vote(view))) else None
        if not view.questions and isinstance(view.phase, Exploring):
            mine = guide_of(view) and not is_anothers_turn(view)
            return Defer() if mine else None
        return super().stand_in(view, rng)

    def for_simulations(self) -> DelveCoach:
        return _QuickCoach(self.game)

    def should_pause(self, view: View) -> bool:
        return fighting(view) and not view.questions and fights.hopeless(self.game, view)

    def challenges(self, view: View) -> list[Challenge]:
        return [Challenge(_("Fight"))] if fighting(view) and not view.questions else []

    def plausible_state(self, view: View) -> State[World]:
        """Make a state to forecast from, without loot, other groups or the rest of the map."""
        world = view.world
        room = evolve(world.room, wanderer=True, chest="", boon="", relic=False)
        alone = evolve(world, rooms={world.group.at: room}, waiting=(), visions=(), unseen={})
        return self.game.plausible_state(evolve(view, world=evolve(alone, house_rules=())))

    def verdict(self, play: Play) -> bool | None:
        if not play.world.room.monster:
            return True
        return None if fighting(play) else False

    def merge_key(self, play: Play) -> Hashable:
        battle = evolve(battle_of(play), round=min(1, battle_of(play).round))
        return play.world.heroes, play.world.group, battle, play.questions, play.agenda


class _QuickCoach(DelveCoach):
    """Tries a low, a middle and a high face of each die. A keeper's round has hundreds of ends."""

    most_faces = 3
