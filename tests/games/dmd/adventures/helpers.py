"""A table whose campaign takes in further adventures, with no files."""

from dungeons_tui.campaign import revising
from dungeons_tui.campaign.run_action import Position, run_revision
from dungeons_tui.content.language import translator
from tests.games.dmd.helpers import Scenario, adventure

say = translator("en")


class Table(Scenario):
    def play(self, text, dice, seat=None):
        view = self.view(seat)
        play = self.game.act(self.state, self.game.parse(text, view), dice, view.seat)
        return self._reach(self.game, play.state(), play.events)

    def _reach(self, game, state, events):
        self.game, self.state, self.events = game.at(state.world), state, events
        assert [say(problem) for problem in self.game.problems(self.state)] == []
        return self

    def adopt(self, prepared, seat=None):
        at = Position(prepared.game, "seed", self.state, "0", 1)
        result = run_revision(at, prepared.number, self.view(seat).seat, None)
        return self._reach(prepared.game, result.state, result.events)

    def prepared(self, plan, **more):
        """The adventure is a version of the first, unless it is given another name."""
        return revising.from_table(self.game, self.world, adventure(plan, **more))

    def add(self, plan, seat=None, **more):
        return self.adopt(self.prepared(plan, **more), seat)

    def edited(self, plan, **more):
        table, in_play = adventure(plan, **more), self.game.in_use[0]
        return self.adopt(revising.edited(self.game, self.world, table, in_play))

    @property
    def names(self):
        return [one.label.en for one in self.world.creatures]

    @property
    def places(self):
        return [one.id for one in self.game.content.adventure.location]
