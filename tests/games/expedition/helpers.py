"""A game of Expedition at a table: actions as text, and every die given by the test."""

import pytest
from attrs import evolve

from dungeons_tui.content.language import translator
from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.play import DieWanted
from dungeons_tui.games.expedition.phases.halt import next_stage
from dungeons_tui.games.expedition.text.events import Check
from dungeons_tui.games.registry import load_game

GAME = load_game("expedition")
say = translator("en")


class Scenario:
    """A hero given by name alone is a Human Priest, who has 6 HP and no bonus to any roll."""

    def __init__(self, *heroes, dice=(), house_rules=()):
        specs = tuple(hero if ":" in hero else f"{hero}:human:priest" for hero in heroes)
        script = RealDice(dice)
        self._accept(GAME.begin(Setup(specs, house_rules), script), script)

    def do(self, text, *faces, seat="party"):
        """Take an action, which must roll exactly these dice."""
        script = RealDice(faces)
        self._accept(self._act(text, script, seat), script)
        return self

    def refuses(self, text, because, seat="party"):
        with pytest.raises(DungeonsError) as refused:
            self._act(text, Dice(), seat)
        assert because in say(refused.value.text)

    def bonus(self, text):
        """What would be added to the die of this check."""
        check = next(event for event in self._act(text, Dice()).events if isinstance(event, Check))
        return check.total - check.face

    def offer(self, text):
        return Offer(GAME, self.view(), GAME.parse(text, self.view()))

    def edit(self, name, **changes):
        """Put a character into a condition that would take long to play out."""
        self.state = evolve(self.state, world=self.party.change(self[name].id, **changes))
        return self

    def equip(self, name, *wares):
        """Buy each ware with coins given for the purpose."""
        for ware in wares:
            payer = self.party[self[name].payer]
            self.edit(payer.name, coins=payer.coins + GAME.content.wares[ware.split()[0]].price)
            self.do(f"buy {name} {ware}")
        return self

    def reach(self, phase, face=3):
        """Travel on sixes, unhurt, to a phase. `face` is the roll that opens it."""
        while True:
            if self.phase == "town":
                self.do("depart greenskins")
            elif self.phase == "pathfinding":
                self.do(f"path {self.party.living[0].name}", face if phase == "obstacles" else 6)
            elif self.phase == "halt":
                stage = next_stage(self.view())
                self.do("onward", *([] if stage == "boss" else [face if phase == stage else 6]))
            elif self.phase == "treasure":
                self.do("home")
            else:
                self.do("all", *[6] * len(self.stage.waiting(self.view())))
            if self.question == "may-reroll":
                self.do("keep")
            if self.phase == phase:
                return self

    def view(self, seat="party"):
        return GAME.view(self.state, GAME.seats.named(self.state, seat))

    def __getitem__(self, name):
        return {one.name: one for one in self.party.characters}[name]

    @property
    def party(self):
        return self.state.world

    @property
    def names(self):
        return [one.name for one in self.party.characters]

    @property
    def hp(self):
        return [one.hp for one in self.party.characters]

    @property
    def coins(self):
        return [hero.coins for hero in self.party.heroes]

    @property
    def stage(self):
        return self.state.scenes[0].phase

    @property
    def phase(self):
        return self.stage.kind

    @property
    def question(self):
        return next((question.kind for question in self.view().questions), None)

    def _act(self, text, dice, seat="party"):
        view = self.view(seat)
        return GAME.act(self.state, GAME.parse(text, view), dice, view.seat)

    def _accept(self, play, script):
        assert not any(isinstance(q, DieWanted) for q in play.questions), "a die is missing"
        assert not script.faces, f"dice left over: {script.faces}"
        self.state = play.state()
        self.told = " ".join(say(event.tell(GAME.content)) for event in play.events)
        assert [say(problem) for problem in GAME.problems(self.state)] == []
