"""Delve's announced moves, ruses and depths, by keys."""

from attrs import evolve

from dungeons_tui.campaign.hall_of_fame import add_entry
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.delve.phases.endings import Victory
from dungeons_tui.games.delve.phases.exploring import Go
from dungeons_tui.games.registry import load_game
from dungeons_tui.ui.games.delve.controls import keeper_ahead
from tests.games.delve.helpers import Scenario, say
from tests.ui.games.delve.test_play import beside_the_entrance, world
from tests.ui.pilot import playing


def facing(made, initiative, *fixed, **holds):
    made = beside_the_entrance(made, **holds)
    made.command("descend", PARTY, [])
    made.command("go north", PARTY, [initiative])
    if fixed:
        made.command(f"fix {' '.join(map(str, fixed))}", GM)
    return made


async def test_the_move_is_shown_with_its_answers_beside_the_attack(campaign):
    made = facing(campaign("Ann:warrior", "Bob:rogue", game="delve"), 4, 1, monster="zombie")
    async with playing(made) as player:
        assert "winding up" in player.screen
        await player.press("a")
        assert "It will crush Ann for d2×3!" in player.screen
        assert "Distract d8" in player.screen
        await player.choose("Brace")
        assert player.app.session.view.phase.round == 3


async def test_each_press_of_the_shooting_key_has_the_next_archer_shoot(campaign):
    made = campaign("Ann:warrior", "Bob:hunter", "Cy:hunter", game="delve")
    async with playing(facing(made, 4, monster="stone-golem")) as player:
        await player.press(*["right_parenthesis"] * 3)
        assert [deed.who for deed in player.app.session.view.phase.deeds] == [2, 3]


async def test_a_ruse_is_a_row_of_the_lair(campaign):
    made = campaign("Ann:halfling", game="delve")
    made = facing(made, 4, 4, 4, 4, 4, monster="lake-hydra", relic=True)
    async with playing(made) as player:
        await player.choose("Climb over the lake")
        await player.choose("Yes")
        assert world(player).group.relic


async def test_the_builder_offers_the_depths_that_victories_have_opened():
    game = load_game("delve")
    begun = game.view(game.begin(Setup(depth=2), Dice()).state(), PARTY)
    add_entry(
        "won", "Won", game, evolve(begun, phase=Victory(), world=evolve(begun.world, relics=1))
    )
    async with playing() as player:
        await player.press("down", "enter")
        await player.choose("Depth", "The Roots")
        assert "relic home from depth 3" in player.screen
        await player.choose("The Deeps", "Begin")
        assert world(player).depth == 3
        assert "by rumour" in player.screen


async def test_after_a_shot_in_the_opening_enter_keeps_the_back_rows_second_action(campaign):
    made = campaign("Ann:warrior", "Bob:hunter", game="delve")
    async with playing(facing(made, 4, 1, 1, monster="stone-golem")) as player:
        await player.press("right_parenthesis", "enter", "right_parenthesis")
        battle = player.app.session.view.phase
        assert (battle.round, [deed.who for deed in battle.deeds]) == (1, [2])
        assert world(player).heroes[0].hp == 8


def test_only_the_first_step_into_the_lair_is_asked_about():
    t = Scenario("warrior")
    t.put(evolve(t.world, lair="0,1", keeper="keeper"))
    [warning] = keeper_ahead(t.view, Go("north")).values()
    assert "50 HP, damage d8. A hero would fall there" in say(warning)
    assert not keeper_ahead(t.view, Go("south"))
    assert not keeper_ahead(t.put(evolve(t.world, bestiary=("keeper",))).view, Go("north"))
