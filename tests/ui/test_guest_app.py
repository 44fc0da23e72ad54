"""A guest's app has only the powers that it is given."""

import pytest

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.profile import clipboard
from dungeons_tui.ui.app import DungeonsApp
from dungeons_tui.ui.guest_app import GuestApp
from tests.ui.pilot import playing


async def test_a_guest_has_none_of_the_hosts_powers(campaign):
    guest = GuestApp(HostedTable(campaign("Ann:human:warrior"), remote_gm=True), "gm")
    assert not isinstance(guest, DungeonsApp)
    with pytest.raises(RefusedError):
        guest.as_host()


async def test_only_the_host_reaches_the_machines_clipboard(campaign, monkeypatch):
    copied = []
    monkeypatch.setattr(clipboard, "copy", lambda text: not copied.append(text))
    guest = GuestApp(HostedTable(campaign("Ann:human:warrior"), remote_gm=True), "gm")
    assert "if the terminal allows" in guest.say(await guest.copy("the guest's"))
    async with playing() as host:
        assert host.app.say(await host.app.copy("the host's")) == "Copied."
    assert copied == ["the host's"]
