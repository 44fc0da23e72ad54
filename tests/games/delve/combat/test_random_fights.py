"""Random parties take random actions against every monster that has moves."""

from random import Random

import pytest
from attrs import evolve

from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.delve.model.world import Room
from tests.games.delve.helpers import GAME, say
from tests.games.delve.test_random_games import saved_and_loaded, shown, veteran

DATA = GAME.content
LIKELY = ("attack", "wait", "brace", "cover", "distract", "outwit", "finish", "shoot", "soothe")


def fight(monster, seed):
    rng = Random(f"{monster.id} {seed}")
    setup = Setup(GAME.party.random_party(rng, "en", rng.randint(1, 4)), depth=rng.randint(1, 5))
    dice = RealDice([], str(seed)) if rng.random() < 0.25 else Dice(f"{monster.id} {seed}")
    state = GAME.begin(setup, dice).state()
    world = evolve(state.world, heroes=tuple(veteran(hero, rng) for hero in state.world.heroes))
    lair = Room(DATA.room[1].id, "....", monster=monster.id, relic=monster.boss)
    state = evolve(state, world=world.chart("0,1", lair))
    for text in ("descend", "go north"):
        state = GAME.act(state, GAME.parse(text, GAME.view(state, PARTY)), dice).state()
    for _action in range(60 if monster.boss else 12):
        view = GAME.view(state, PARTY)
        if view.phase.kind != "fight" and not view.questions:
            break
        shown(GAME.summary(view).situation)
        actions = [offer.action for offer in GAME.offers(view)]
        kinds = [action.kind for action in actions]
        weights = [
            (6 if kind in LIKELY else 2 * (kind != "retreat")) / kinds.count(kind) for kind in kinds
        ]
        [action] = rng.choices(actions, weights)
        if GAME.refusal(view, action) is None:
            shown(action.explain(view))
            play = GAME.act(state, action, dice)
            state = play.state()
            assert all(shown(event.tell(DATA)) for event in play.events)
            assert [say(problem) for problem in GAME.problems(state)] == []
    assert saved_and_loaded(state) == state


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_every_state_is_sound_and_can_be_told_and_saved(level):
    for monster in DATA.monster:
        if monster.level == level and monster.moves:
            fight(monster, 0)
