"""The coach picks the advice for each phase, and says which battles can be forecast."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from dungeons_tui.engine.ai.coach import Advice, Challenge, Coach
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.game import Game
from dungeons_tui.engine.state import PARTY, Scene, State
from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.ai import exploring, fighting, levelling
from dungeons_tui.games.dmd.ai.action_outcomes import OutcomeCache
from dungeons_tui.games.dmd.ai.npc_estimates import with_estimates
from dungeons_tui.games.dmd.ai.plain_bot import LONGEST_BATTLE
from dungeons_tui.games.dmd.combat import flow, setup, turns
from dungeons_tui.games.dmd.gm import checks
from dungeons_tui.games.dmd.model.world import Content, Play, View, World, knows, plays
from dungeons_tui.games.dmd.story.scenes import Choosing
from dungeons_tui.games.dmd.text.events import Note


class DmdCoach(Coach[World, Content]):
    runs, batch = 60, 6
    loss = _("a hero is knocked out")

    def __init__(self, game: Game[World, Content]) -> None:
        super().__init__(game)
        self._outcomes = OutcomeCache(game)

    def candidates(self, view: View, rng: Random) -> Iterator[Advice]:
        world = view.world
        one = world.find(world.fight.turn)
        rolls = list(checks.responses(view))
        rng.shuffle(rolls)  # a bot has no real die
        yield from (Advice(roll, roll.explain(view)) for roll in rolls)
        yield from () if view.questions else levelling.advice(view)
        if view.questions:
            if isinstance(question := view.questions[0], Choosing):
                yield from exploring.answers(self.game, view, question)
            yield from (Advice(answer, answer.explain(view)) for answer in question.actions(view))
        elif not world.fighting:
            yield from exploring.plans(view, rng)
        else:
            if world.fight.round > LONGEST_BATTLE:
                why = _(
                    "It is round {round}, and neither side can finish it.", round=world.fight.round
                )
                yield Advice(flow.GiveUp(), why)
            if one and plays(view, one) and view.seat.runs(one.id):
                yield from fighting.turn(self._outcomes, view, one)
            yield Advice(npcs := flow.PlaySide(), npcs.explain(view))

    def challenges(self, view: View) -> list[Challenge]:
        """Offers a battle to forecast, unless a foe is of a kind that the compendium lacks."""
        world = view.world
        if view.questions or view.phase.over:
            return []
        if world.fighting:
            opening, cast = None, [world[who] for who in world.fight.order]
            if not (one := world.find(world.fight.turn)) or not one.hero or not world.fight.action:
                return []
        elif (opening := flow.StartBattle()).refusal(view) is None:
            cast = setup.foes_present(evolve(view, seat=PARTY), world.stage)
        else:
            return []
        foes = [one for one in cast if one.side == "enemies" and one.up]
        unknown = [one for one in foes if not knows(view, one)]
        if not foes or any(one.kind not in view.content.book.kinds for one in unknown):
            return []
        return [Challenge(_("Battle"), opening, estimate=bool(unknown))]

    def plausible_state(self, view: View) -> State[World]:
        """Builds a state in which estimates stand in for the unknown numbers."""
        world = with_estimates(view)
        order = [one.id for one in turns.turn_order(world)]
        done = order[: order.index(world.fight.turn) + 1] if world.fighting else ()
        world = world.with_fight(evolve(world.fight, done=tuple(done)))
        if rows := view.content.location(world.stage).rows:  # the view's map is what was seen
            seen = (f"{(1 << len(rows[0])) - 1:x}",) * len(rows)
            world = world.with_site(world.stage, evolve(world.site(world.stage), seen=seen))
        creatures = tuple(evolve(one, disclosed=True) for one in world.creatures)
        return State(evolve(world, creatures=creatures, came_from=""), (Scene(view.phase),))

    def falls(self, before: World, play: Play) -> bool:
        """Says from the events whether a hero fell, since the fallen rise as a battle ends."""
        heroes = {one.label for one in before.party}
        notes = (event for event in play.events if isinstance(event, Note))
        return any(note.what == "knocked-out" and note.who in heroes for note in notes)

    def should_pause(self, view: View) -> bool:
        return any(isinstance(question, Choosing) for question in view.questions)

    def verdict(self, play: Play) -> bool | None:
        for event in play.events:
            if isinstance(event, Note) and event.what in ("won", "lost", "retreat"):
                return event.what == "won"
        return None if play.world.fighting else False
