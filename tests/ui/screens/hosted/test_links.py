"""Links on the screen of seats: the switch, copying, and the QR code."""

import pytest
import segno

from dungeons_tui.profile.settings import Settings
from dungeons_tui.ui.app import DungeonsApp
from dungeons_tui.ui.screens.hosted.qr_code import qr_lines
from scripts.fake_server import FakePage, FakeServer
from tests.ui.screens.hosted.test_hosted import OpenApps

LINK = "https://192.168.1.20:8022/#" + "3f9c0d5e" * 4


async def test_the_gm_switches_links_on_and_shows_one_as_a_code(host):
    host().campaign.close()
    async with OpenApps() as party:
        gm = await party.open(
            DungeonsApp(Settings("en", forecasts=False, pace="off"), make_server=FakeServer)
        )
        await gm.choose("Host", "expedition")
        table = gm.app.session.table
        link = f"https://club.example.org/#{table.invites()['Ann']}"
        assert link not in gm.screen
        await gm.choose("Links for browsers")
        await gm.go_to("Ann")
        assert table.join_line("Ann") in gm.screen
        assert link in gm.screen
        await gm.choose("Ann", "Show the link as a QR code")
        assert all(
            "".join(t for t, _ in row) in gm.screen for row in qr_lines(link, 4, ascii=False)
        )
        table.server.web = FakePage(8022, "http://127.0.0.1:8022/")
        await gm.press("escape")
        await gm.choose("Ann", "Show the link as a QR code")
        assert "The table is open to" in gm.screen
        await gm.press("escape")
        await gm.choose("Links for browsers")
        assert table.join_link("Ann") == ""


async def test_a_player_copies_their_own_link_and_a_remote_gm_has_no_switch(host):
    table = host()
    table.server = FakeServer(table)
    await table.server.open_web()
    async with OpenApps() as party:
        ann, gm = await party.sit(table, "Ann", "gm")
        await ann.press("f4")
        await ann.choose("Ann", "Copy the link")
        assert ann.app.clipboard == f"https://club.example.org/#{table.invites()['Ann']}"
        await gm.press("f4", "end")
        assert "Host key" in gm.screen
        assert "for browsers" not in gm.screen


@pytest.mark.parametrize("ascii", [False, True])
def test_the_cells_show_the_codes_modules_black_on_white(ascii):
    rows = []
    for line in qr_lines(LINK, 4, ascii=ascii):
        cells = [(text, *tone.split("/")) for text, tone in line]
        if not ascii:
            rows.append([ink if text == "▀" else paper for text, ink, paper in cells])
        rows.append([paper for _text, _ink, paper in cells])
    code = segno.make_qr(LINK).matrix_iter(border=4)
    modules = [["#000000" if dark else "#ffffff" for dark in row] for row in code]
    assert rows[: len(modules)] == modules
