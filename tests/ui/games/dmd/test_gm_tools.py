"""The GM's tools work on what the screen shows, and say what they work on."""

import pytest

from dungeons_tui.engine.state import GM
from dungeons_tui.games.dmd.rules.powers import Cast
from dungeons_tui.ui.games.dmd.map import aiming
from tests.games.dmd.helpers import Scenario, duel
from tests.hosting.conftest import guests_without_forecasts, host  # noqa: F401
from tests.ui.games.dmd.test_play import hall, labels, named, world
from tests.ui.pilot import playing
from tests.ui.screens.hosted.test_hosted import OpenApps


async def test_the_keys_leave_alone_a_selected_creature_that_stayed_behind():
    async with playing(hall("add wolf 1 6,3"), seat=GM) as gm:
        await gm.press("t", "enter")
        assert "Moves: Wolf 1" in gm.screen
        await gm.command("send inn")
        await gm.press("R")
        assert "Roll a check: Ann" in gm.screen


@pytest.mark.parametrize(
    ("language", "titles"),
    [
        ("en", ("Damage: Ann", "Heal: Ann", "Ann speaks.")),
        ("ru", ("Урон: Ann", "Вылечить: Ann", "Говорит Ann.")),
    ],
)
async def test_dialogs_name_what_they_do_and_a_merchant_comes_as_a_friend(language, titles):
    async with playing(hall("send inn"), seat=GM, language=language) as gm:
        for key, title in zip(("minus", "plus", "q"), titles, strict=True):
            await gm.press(key)
            assert title in gm.screen
            await gm.press("escape")
        await gm.press("A", *"merchant", "enter", "enter")
        assert world(gm).creatures[-1].side == "allies"


async def test_one_row_rolls_for_everybody_who_is_awaited():
    async with playing(hall("send inn", "ask all dex 12"), seat=GM) as gm:
        await gm.press("down", "enter", "enter")
        assert world(gm).asked == ()


async def test_a_foe_out_of_reach_is_approached_as_far_as_the_turn_allows():
    made = hall("put Bob 1,5", "add wolf 1 14,3", "battle")
    async with playing(made) as player:
        await player.press("t")
        assert labels(player)[0].startswith("Go nearer: 7,")
        await player.press("enter")
        assert named(player, "Ann").at[0] == 7  # her speed is 6


def test_going_nearer_stops_behind_a_friend_in_a_corridor():
    table = duel(plan="1..2.......g")
    assert aiming.nearer(table.view(), table.ann, table.gob.at).to == (2, 0)


def test_aiming_begins_at_a_foe_whom_the_spell_can_hit():
    table = duel(plan="1#g2 .#.. .#.. k...", ann={"powers": ("bolt",)})
    aim = aiming.with_power(table.view(), Cast(table.ann.id, "bolt"))
    assert aim.targets[0] == table["Kob"].at


def test_in_a_battle_the_gm_is_pointed_first_at_foes_who_are_in_it():
    table = Scenario("1h..g").gm("bench Hob").fight()
    assert aiming.points_of_interest(table.view(), table.ann, "hall")[0] == table.gob.at


async def test_the_gms_map_goes_to_the_hero_whom_a_scene_asks():
    async with playing(hall(), seat=GM) as gm:
        await gm.press("shift+right")
        await gm.command("scene riddle")
        assert gm.app.screen.game_view.focus.cursor == named(gm, "Ann").at


async def test_a_hosting_gm_is_shown_the_key_that_leads_to_the_tools(host):  # noqa: F811
    async with OpenApps() as party:
        (gm,) = await party.sit(host("dmd"), "gm")
        assert "Space list" in gm.lines[-1]
