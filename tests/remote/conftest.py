from functools import partial

import pytest

from dungeons_tui.hosting.server_protocol import LOOPBACK
from dungeons_tui.profile.settings import Settings
from dungeons_tui.ui import guest_app
from tests.remote.ssh.helpers import Host


@pytest.fixture
async def serve():
    """Opens a table: a new game by its id, or a campaign that is open."""
    hosts = []

    async def serve(game="expedition", *, may_crash=False, **options):
        host = Host.new(game, **options) if isinstance(game, str) else Host(game, **options)
        hosts.append((host, may_crash))
        await host.server.listen(LOOPBACK, 0)
        return host

    yield serve
    for host, _may_crash in hosts:
        await host.close()
    for host, may_crash in hosts:
        assert may_crash or "Traceback" not in host.log, host.log


@pytest.fixture
async def host(serve):
    return await serve()


@pytest.fixture(autouse=True)
def guests_without_forecasts(monkeypatch):
    """They arrive when they are ready, which would make a screen unrepeatable."""
    monkeypatch.setattr(guest_app, "Settings", partial(Settings, forecasts=False, pace="off"))
