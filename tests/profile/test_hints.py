from random import Random

import pytest

from dungeons_tui.campaign import adventures
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.profile import hints
from dungeons_tui.ui.toolkit.lines import prose
from tests.ui.conftest import campaign  # noqa: F401
from tests.ui.pilot import playing

# What the plain bot never does.
RARE = {"expedition": {"reroll"}, "delve": set(), "dmd": set()}


@pytest.mark.parametrize("name", GAMES)
def test_every_hint_comes_up_in_play_and_only_once(name):
    game, given, shown = adventures.game_for_setup(load_game(name), ""), set(), []
    wanted = {f"{name}/{h.id}" for h in hints.hints_of(name) if "party" in h.seats}
    wanted -= {f"{name}/{rare}" for rare in RARE[name]}
    for seed in map(str, range(8)):
        play, rng = game.begin(Setup(), Dice(seed)), Random(seed)
        while not wanted <= given and not play.phase.over:
            view = game.view(state := play.state(), PARTY)
            shown += filter(None, [hints.next_hint(name, view, play.events, given)])
            play = game.act(state, game.bot("plain")(game, view, rng), Dice(seed))
    assert wanted - given == set()
    assert len(shown) == len(set(shown))


@pytest.mark.parametrize("name", GAMES)
def test_every_hint_fits_a_small_screen_in_both_languages(name):
    texts = [text for hint in hints.hints_of(name) for text in (hint.text.en, hint.text.ru)]
    assert [text for text in texts if not 0 < len(prose(text, 77)) <= 2] == []


async def test_a_hint_shows_until_the_next_key_and_not_in_the_next_game(campaign):  # noqa: F811
    async with playing(campaign("Ann:orc:warrior"), hints=True) as player:
        assert "Coins buy gear" in player.screen
        await player.press("down")
        assert "Coins buy gear" not in player.screen
    async with playing(campaign("Ann:orc:warrior", name="next"), hints=True) as player:
        assert "Coins buy gear" not in player.screen
        await player.command("depart undead")
        assert "Pick the Pathfinder" in player.screen
