"""A state in each phase and in the middle of each question, from games played by bots."""

from functools import cache
from random import Random

from attrs import evolve

from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.records import Question
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.registry import load_game

GAME = load_game("expedition")
QUESTIONS = [cls for cls in GAME.rules.records if issubclass(cls, Question) and cls.verbs]
STOPPING_POINTS = [cls.kind for cls in (*GAME.rules.machine, *QUESTIONS)]
HEROES = ("Pip:human:mage", "Brog:orc:warrior", "Odo:golem:warrior")


@cache
def states():
    found = {}
    start = GAME.begin(Setup(HEROES), Dice()).state()
    world = start.world.change(1, coins=20, upgrades=("experience",), items=("potion",))
    for seed in range(1000):
        rng, dice = Random(seed), Dice(str(seed)) if seed % 4 else RealDice()
        bot, state = GAME.bot("plain" if seed % 2 else "random"), evolve(start, world=world)
        while True:
            view = GAME.view(state, PARTY)
            found.setdefault((*view.questions, view.phase)[0].kind, state)
            if view.phase.over:
                break
            state = GAME.act(state, bot(GAME, view, rng), dice).state()
        if found.keys() >= set(STOPPING_POINTS):
            break
    return found
