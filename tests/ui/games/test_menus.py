"""A game's menu shows a new action without being told of it."""

import pytest
from attrs import frozen

from dungeons_tui.campaign import adventures
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.delve.rules.actions import Personal as DelvePersonal
from dungeons_tui.games.dmd.rules.actions import Act
from dungeons_tui.games.expedition.rules.actions import Personal as ExpeditionPersonal
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from tests.ui.pilot import playing

PERSONAL = {
    "expedition": (ExpeditionPersonal, Action),
    "delve": (DelvePersonal, Action),
    "dmd": (Act,),
}


@pytest.mark.parametrize("game", PERSONAL)
async def test_a_new_action_of_the_party_or_of_a_hero_gets_a_row(game, monkeypatch):
    @frozen
    class Sing(Action):
        verb = Localized("sing", "петь")

    @frozen
    class Juggle(*PERSONAL[game]):
        verb = Localized("juggle", "жонглировать")

    rules = adventures.game_for_setup(load_game(game), "")
    campaign = Campaign.create(paths.save_path("new"), rules, Setup(), Options(), "1")
    if game == "dmd":
        campaign.command("dismiss", GM)  # the opening scene
    phase = type(campaign.game.view(campaign.state, PARTY).phase)
    usual = phase.actions
    monkeypatch.setattr(phase, "verbs", (*phase.verbs, Sing, Juggle))
    monkeypatch.setattr(phase, "actions", lambda *given: [*usual(*given), Sing(), Juggle(1)])
    async with playing(campaign) as player:
        if game == "dmd":
            await player.press("space")
            await player.choose("More…")
        labels = " ".join(player.app.say(row.label) for row in player.app.screen.menu.choices)
        assert "sing" in labels and "juggle" in labels
