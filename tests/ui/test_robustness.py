"""Odd names, odd sizes, fast keys and other players' heroes."""

import pytest
from rich.cells import cell_len
from textual import events

from dungeons_tui.engine.grammar import quote
from dungeons_tui.storage import paths
from tests.ui.pilot import playing


@pytest.mark.parametrize(
    "name", ["[/", "[@click=app.quit]x", 'a "b" \\c', "勇者の剣", "Zoë/Ёж {0}"]
)
async def test_a_name_is_shown_as_typed_aligned_and_usable(name):
    async with playing(size=(160, 50)) as player:
        await player.choose("New game", "Brog")
        await player.press(*name, "enter", "enter", "enter")
        await player.choose("Title")
        await player.press(*name, "enter")
        await player.choose("Begin")
        await player.command(f"buy {quote(name)} map")
        assert f"{name} buys: Map" in player.screen
        assert player.lines[0].startswith(f" {name} · Town")
        assert {cell_len(line) for line in player.lines} == {160}
    assert [paths.title_of(path) for path in paths.saves()] == [name]


async def test_pasted_control_codes_are_dropped(campaign):
    async with playing(campaign("Ann:human:warrior")) as player:
        await player.press("enter")
        player.app.post_message(events.Paste("red\x1b[31m\nalert\x07"))
        await player.press("down", "enter")
        assert player.app.session.view.world.trip.reason == "red[31m alert"


async def test_keys_faster_than_screens_open_stack_no_dialogs(campaign):
    async with playing(campaign("Ann:human:warrior")) as player:
        await player.press("s", "S", "G", "G", "G", "escape", "escape", "c", "c", "o")
        assert [type(screen).__name__ for screen in player.app.screen_stack[1:]] == [
            "PlayScreen",
            "Sheet",
        ]


async def test_a_small_window_gets_a_notice_and_an_open_dialog_survives_it(campaign):
    async with playing(campaign("Ann:human:warrior")) as player:
        await player.press("enter", *"gold")
        for size in ((1, 1), (5, 40), (200, 3), (60, 20)):
            await player.pilot.resize_terminal(*size)
            await player.press("enter")
        assert "The window is 60×20" in player.screen
        await player.pilot.resize_terminal(80, 24)
        await player.press("down", "enter")
        assert player.app.session.view.world.trip.reason == "gold"


async def test_a_fight_survives_a_window_with_no_room_for_the_party(campaign):
    moves = ("depart undead", "path Ann | 6", "onward | 6", "onward | 1")
    async with playing(campaign("Ann:human:warrior", moves=moves)) as player:
        assert player.app.session.view.phase.kind == "minions"
        for width in range(1, 80):
            assert player.app.screen.game_view.picture(width, 4).lines


async def test_no_key_changes_another_players_hero(campaign):
    made = campaign("Ann:human:warrior", "Bob:human:mage", moves=("buy Ann map",))
    async with playing(made, seat=made.seat("Bob")) as player:
        ann = player.party["Ann"]
        for opener in ((), ("s",)):
            for row in range(8):
                await player.press(
                    "1", *opener, "home", *["down"] * row, "enter", "enter", "s", "u"
                )
                while player.page != "PlayScreen":
                    await player.press("escape")
        assert player.party["Ann"] == ann
