"""The smart bot: what it may know, and the choices that any good player would make."""

from random import Random

import pytest
from attrs import evolve

from dungeons_tui.content.language import translator
from dungeons_tui.engine import grammar
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY, WATCH, Scene, Seat
from dungeons_tui.games.expedition.model.world import Leg
from dungeons_tui.games.expedition.phases.fight import Boss
from tests.games.delve.helpers import Scenario as Dungeon
from tests.games.dmd.helpers import Scenario as Hall
from tests.simulation.helpers import GAMES, fresh, played

say, ru = translator("en"), translator("ru")


def advice(game, state, seat=PARTY):
    view = game.view(state, seat)
    move, why = game.coach.advise(view, Random(0))
    return grammar.write(move, view), say(why)


def with_other_secrets(name, state):
    world = state.world
    if name == "delve":
        world = evolve(world, seed="another")
    if name == "dmd":
        npcs = (one for one in world.creatures if not (one.hero or one.disclosed))
        for one in npcs:
            harder = {"defence": one.defence + 9, "hp": one.hp * 3, "max_hp": one.max_hp * 3}
            world = world.put(evolve(one, attack=9, fist={"fire": 9}, **harder))
    return evolve(state, world=world, dice=state.dice + 7, fixed=(1, 1))


@pytest.mark.parametrize("name", GAMES)
def test_games_that_look_alike_get_the_same_move_and_reason(name):
    (game, states), other = played(name), fresh(name)
    fights = 0
    for state in states[-2::-2]:  # backwards, so that nothing remembered could help
        twin = with_other_secrets(name, state)
        assert other.view(twin, PARTY).world == game.view(state, PARTY).world
        assert advice(other, twin) == advice(game, state)
        fights += state.scenes[0].phase.kind in ("boss", "fight", "battle")
    assert fights > 3


@pytest.mark.parametrize("name", GAMES)
def test_every_move_can_be_typed_and_has_a_reason_in_both_languages(name):
    game, states = played(name)
    for state in states[:-1]:
        view = game.view(state, PARTY)
        move, why = game.coach.advise(view, Random(0))
        assert game.parse(grammar.write(move, view), view) == move
        assert say(why)
        assert say(why) != ru(why)


@pytest.mark.parametrize("name", GAMES)
def test_a_stand_in_moves_only_its_own_hero_and_only_when_waited_for(name):
    game, states = played(name)
    moves = 0
    for state in states:
        assert game.coach.advise(game.view(state, WATCH), Random(0)) is None
        for who in game.seats.heroes(state.world):
            view = game.view(state, Seat("player", (who,), leads=True))
            if move := game.coach.stand_in(view, Random(0)):
                moves += 1
                assert move.actors(view)
                assert game.seats.controllers(state.world, move.actors(view)) == {who}
                assert game.seats.awaited(state) != {0}
    assert moves > 10


def before_the_boss(heroes, hp, coins=0, **fight):
    game = fresh("expedition")
    state = game.begin(Setup(heroes), Dice()).state()
    world = state.world.on_trip(number=1, away=True, legs=(Leg("boss"),))
    world = world.on_trip(boss=game.content.faction[0].bosses[0].id)
    for one, left in zip(world.characters, hp, strict=True):
        world = world.change(one.id, hp=left, coins=coins)
    return game, evolve(state, world=world, scenes=(Scene(Boss(**{"needed": 2, **fight})),))


def test_expedition_it_flees_a_round_that_could_kill_everyone():
    # Each misses on 1 to 3 and then dies of any d6: 1/2 of 1/2.
    pair = ("Ann:human:warrior", "Bob:human:warrior")
    move, why = advice(*before_the_boss(pair, (1, 1), coins=2, round=2))
    assert (move, "25%" in why) == ("flee", True)
    assert advice(*before_the_boss(pair, (7, 7), coins=2, round=2))[0] == "attack Ann"


def test_expedition_it_heals_casts_helps_and_defends():
    orc = "Ann:orc:warrior"
    assert advice(*before_the_boss((orc, "Bob:human:priest"), (2, 6)))[0] == "heal Bob Ann"
    assert advice(*before_the_boss((orc, "Bob:human:mage"), (8, 6)))[0] == "cast Bob Ann"
    frail = ((orc, "Bob:human:warrior"), (8, 1))
    game, state = before_the_boss(*frail, rolled=(1,), helpers=(1,), wounds=1)
    assert advice(game, state)[0] == "help Ann Bob"
    assert advice(*before_the_boss(*frail, rolled=(1,), wounds=2))[0] == "defend Bob"


def test_expedition_it_pools_coins_for_a_pet():
    game, states = played("expedition")
    assert [advice(game, state)[0].split()[0] for state in states[:2]] == ["give", "buy"]
    assert [one.role for one in states[2].world.characters].count("pet") == 1


def test_delve_it_steps_back_from_a_lost_cause_and_fights_an_easy_one():
    table = Dungeon("warrior iron-sword").meet(hp=50, die=8)
    assert advice(table.game, table.state)[0] == "retreat"
    table = Dungeon("warrior iron-sword").meet(hp=3, die=2)
    assert advice(table.game, table.state)[0] == "attack Ann"


def test_delve_the_back_row_heals_only_when_it_matters():
    table = Dungeon("warrior iron-sword", "priest heal-wounds").melee(hp=8, die=4)
    table.edit("Ann", hp=2)
    assert advice(table.game, table.state)[0] == "cast Bob heal-wounds Ann"
    table = Dungeon("warrior iron-sword", "priest heal-wounds").melee(hp=2, die=2)
    table.edit("Ann", hp=table["Ann"].hp - 1)
    assert advice(table.game, table.state)[0] == "attack Ann"


def test_dmd_it_finishes_off_the_wounded_and_gives_the_odds():
    table = Hall("g1h").edit("Ann", hand="sword").edit("Hob", hp=5)
    table.play("battle", Dice("1"), None)
    # Defence 10 is beaten by 11 to 20.
    move, why = advice(table.game, table.state, table.game.seats.named(table.state, "gm"))
    assert (move, "50%" in why, "estimate" in why) == ("attack Ann Hob", True, False)


def test_dmd_a_player_is_told_that_the_odds_are_a_guess():
    game, states = played("dmd")
    blows = [why for move, why in (advice(game, s) for s in states) if move.startswith("attack")]
    assert blows
    assert all("estimate" in why for why in blows)


@pytest.mark.parametrize("name", GAMES)
def test_nine_reasons_in_ten_have_a_number(name):
    game, states = played(name)
    reasons = [advice(game, state)[1] for state in states[:-1]]
    wordy = [why for why in reasons if not any(map(str.isdigit, why))]
    assert len(wordy) * 10 <= len(reasons), wordy
