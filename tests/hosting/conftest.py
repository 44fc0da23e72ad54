from functools import partial

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM
from dungeons_tui.games.registry import load_game
from dungeons_tui.hosting import table as hosting_table
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.profile.settings import Settings
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from dungeons_tui.ui import guest_app

PARTIES = {
    "expedition": ("Ann:orc:warrior", "Bob:elf:mage"),
    "delve": ("Ann:warrior", "Bob:rogue"),
    "dmd": ("Ann:fighter", "Bob:mage"),
}


@pytest.fixture
async def host(monkeypatch):
    """A hosted table for Ann and Bob. DmD begins after its opening scene."""
    monkeypatch.setattr(hosting_table, "PACE_SECONDS", 0)
    tables = []

    def make(game="expedition", **options):
        path = paths.save_path(game)
        if path.exists():
            tables[-1].close()
            tables[-1].campaign.close()
            campaign = Campaign.open(path)
        else:
            setup = Setup(PARTIES[game])
            campaign = Campaign.create(path, load_game(game), setup, Options(**options), "1")
            if game == "dmd":
                campaign.command("dismiss", GM)
        tables.append(HostedTable(campaign, remote_gm=True))
        return tables[-1]

    yield make
    for table in tables:
        table.close()
        table.campaign.close()


@pytest.fixture(autouse=True)
def guests_without_forecasts(monkeypatch):
    """They arrive when they are ready, which would make a screen unrepeatable."""
    monkeypatch.setattr(guest_app, "Settings", partial(Settings, forecasts=False, pace="off"))
