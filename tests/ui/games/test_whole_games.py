"""Campaigns played by keys alone, from the title screen to an ending."""

import pytest

from dungeons_tui.campaign.verify import verify
from dungeons_tui.storage import paths
from tests.ui.pilot import playing


@pytest.fixture(autouse=True)
def fixed_seed(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda _bytes: "a seed for tests")


async def test_five_presses_of_enter_roll_the_first_check():
    async with playing() as player:
        assert "Dungeons" in player.screen
        await player.press(*["enter"] * 5)
        assert "looks for a path: [" in player.screen


async def test_from_the_title_to_an_epic_victory_with_real_dice():
    async with playing() as player:
        await player.choose("New game", "Real dice", "Begin", "Set out", "[2] Undead")
        while player.app.session.view.phase.kind != "town":
            await player.press("6" if "Roll a d6" in player.screen else "enter")
        # Each of four heroes found the best treasure, 6 × 2, on top of 3 coins.
        assert "60 coins" in player.screen
        await player.choose("Shop", "Magic Weapon")
        await player.press("escape")
        await player.choose("The Epic adventure", "[5] Beasts")
        assert "EPIC" in player.screen
        while not player.app.session.view.phase.over:
            await player.press("6" if "Roll a d6" in player.screen else "enter")
        # 2 Bosses, the Epic, 50 coins and a weapon from before, and 4 × 120 coins.
        assert "EPIC VICTORY" in player.screen
        assert f"Score: {20 + 100 + 60 + 480}" in player.screen
        await player.choose("Hall of fame")
        assert "1. The Iron Company" in player.screen
    assert verify(paths.saves()[0]).sound


async def test_from_the_title_to_a_defeat_with_seeded_dice():
    """A lone Halfling Thief cannot wound the Epic Boss, so going on must end in death."""
    async with playing() as player:
        await player.choose("New game", *["Remove the last hero"] * 3, "Brog")
        await player.type("Pip")
        await player.press("enter")
        await player.choose("Halfling", "Thief", "Begin", "The Epic adventure", "Let the die")
        while not player.app.session.view.phase.over:
            await player.press("enter")
        assert "DEFEAT" in player.screen
        assert "† dead" in player.screen
        await player.choose("Full log")
        assert "Pip dies." in " ".join(player.screen.split())
        await player.press("escape")
        await player.choose("Title screen", "Hall of fame")
        assert "Pip, Halfling Thief †" in player.screen


async def test_quitting_in_the_middle_of_a_question_and_continuing():
    async with playing() as player:
        await player.choose("New game", "Real dice", "Begin", "Set out", "[1] Green", "Find the")
        await player.press("ctrl+q")
    async with playing() as player:
        await player.press("enter")
        assert "Roll a d6. Brog looks for a path." in player.screen
        assert "Welcome back." in player.screen
        await player.press("5")
        assert "No obstacles." in player.screen
