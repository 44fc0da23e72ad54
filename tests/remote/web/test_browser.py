"""The page in headless Chromium: on a desktop, and on a phone that is held sideways."""

import asyncio
import os

import pytest

from dungeons_tui.hosting.server_protocol import LOOPBACK
from tests.remote.ssh.helpers import until
from tests.remote.web.chromium import CTRL, DESKTOP, PHONE, PROGRAM, Browser, chromium

pytestmark = pytest.mark.skipif(
    not PROGRAM and os.environ.get("DUNGEONS_TEST_CHROMIUM") != "required",
    reason="there is no chromium",
)


@pytest.fixture(scope="module")
def devtools(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("chromium")) as address:
        yield address


@pytest.fixture
async def browser(devtools):
    """No script may fail, break the page's policy, or send a token or a request anywhere else."""
    async with Browser.connected(devtools) as browser:
        yield browser
    assert browser.told("Runtime.exceptionThrown") == []
    logged = [one["entry"] for one in browser.told("Log.entryAdded")]
    assert [entry for entry in logged if entry["source"] == "security"] == []
    urls = [one["request"]["url"] for one in browser.told("Network.requestWillBeSent")]
    urls += [one["url"] for one in browser.told("Network.webSocketCreated")]
    assert [u for u in urls if u != "data:," and (f"//{LOOPBACK}:" not in u or "#" in u)] == []


async def _react():
    """A key that comes sooner after somebody else's move is refused."""
    await asyncio.sleep(0.3)


async def _expedition(gm, phone, desktop):
    await desktop.command("buy Bob torch")
    await phone.see("Bob buys")
    await _react()
    await phone.choose("Set out")
    await phone.choose("[5] Beasts")
    await phone.choose("Find the path")
    return "Ann looks for a path"


async def _delve(gm, phone, desktop):
    await desktop.command("sell Bob iron-sword")
    await gm.see("Bob sells")
    await _react()
    await phone.choose("Go down")
    await phone.see("@⌂")
    await phone.tap_keys("ArrowUp")
    return "(0 : 1)"


async def _dmd(gm, phone, desktop):
    await gm.command("create Rat 50 1 1 1 2,1")
    await phone.see("Rat")
    await gm.command("battle")
    await desktop.see("Your move")
    await desktop.command("end Bob")
    await phone.see("Your move")
    await _react()
    await phone.choose("Close in: Rat")
    return "Ann → Rat"


@pytest.mark.parametrize(
    ("game", "play"), [("expedition", _expedition), ("delve", _delve), ("dmd", _dmd)]
)
async def test_a_gm_over_ssh_plays_with_a_desktop_and_a_phone(serve_web, browser, game, play):
    host, _visitors = await serve_web(game)
    gm = await host.join("gm")
    phone = await browser.open(host.table.join_link("Ann"), PHONE)
    desktop = await browser.open(host.table.join_link("Bob"))
    await desktop.see("3 here")
    outcome = await play(gm, phone, desktop)
    for seat in (gm, phone, desktop):
        await seat.see(outcome)


async def test_a_phone_fits_the_game_beside_its_keys_and_needs_only_taps(serve_web, browser):
    host, _visitors = await serve_web()
    phone = await browser.open(host.table.join_link("Ann"), PHONE)
    await phone.see("Town")
    rows, screen, keys = (
        await phone.rows(),
        await phone.box(".xterm-screen"),
        await phone.box("#keys"),
    )
    assert (len(rows[0]) >= 80, len(rows) >= 24) == (True, True)
    assert 0 <= screen["left"] < screen["right"] <= keys["left"] < keys["right"] <= PHONE[0]
    assert 0 <= screen["top"] < screen["bottom"] <= PHONE[1]

    await phone.swipe_up("Give…", 120)
    await phone.see("Retire")
    await phone.tap_keys("Escape")
    await phone.see("Back to the game")
    await phone.tap("Party")  # beside the dialog
    await phone.tap("s shop")
    await phone.see("Torch")
    assert host.campaign.journal.last == 1

    mode = "document.querySelector('textarea').inputMode"
    assert await phone.value(mode) == "none"  # or each tap would bring up the keyboard
    await phone.tap_on("#keyboard")
    await phone.wait_for(f"{mode} == 'text'")


async def test_the_games_keys_are_kept_from_the_browser_and_text_is_copied(serve_web, browser):
    host, _visitors = await serve_web()
    tab = await browser.open(host.table.join_link("gm"))
    await tab.see("Town")
    assert (await tab.box(".xterm-screen"))["width"] > 0.98 * DESKTOP[0]
    await tab.value(
        "addEventListener('keydown', (e) => (window.kept ??= []).push(e.defaultPrevented), true)"
    )
    for key, words in [
        (("F5", 116), "The coach"),
        (("з", 80, "KeyP", CTRL), "What can be done"),
        (("s", 83, "KeyS", CTRL), "A name for the copy"),
        (("F3", 114), "Chat"),
    ]:
        await tab.value("document.activeElement.blur()")  # so it is not the terminal's doing
        await tab.press(*key)
        await tab.see(words)
        await tab.press("Escape", 27)
    assert await tab.value("kept") == [True] * 8

    await tab.see("Enter choose  F3")
    await tab.select("Ann joins", "the party.")
    await tab.press("c", 67, "KeyC", CTRL)
    await tab.press("F3", 114)
    await tab.press("v", 86, "KeyV", CTRL)
    await tab.press("Enter", 13, text="\r")
    await tab.see("[GM] Ann joins")

    await tab.press("Escape", 27)
    await tab.press("F4", 115)
    await tab.see("Send this line")
    await tab.press("Enter", 13, text="\r")
    await tab.press("ArrowDown", 40)
    await tab.press("Enter", 13, text="\r")
    await tab.see("Copied")
    await tab.press("Escape", 27)
    await tab.press("F3", 114)
    await tab.press("v", 86, "KeyV", CTRL)
    await tab.see(host.table.join_link("Ann")[-40:])


async def test_the_title_tells_the_turn_and_the_page_comes_back_by_itself(serve_web, browser):
    host, _visitors = await serve_web()
    host.table.seating.revise(address="relay.example.org")  # so it speaks TLS
    link = f"https://{LOOPBACK}:{host.server.web.port}/#{host.token('Bob')}"
    tab = await browser.open(link, language="ru")
    await tab.see("Город")
    assert await tab.value("document.title") == "Dungeons"
    [connection] = host.server.clients.limiter.seated
    connection.refuse("")  # as a sleep would
    host.gm("depart beasts")
    await tab.see("Препятствия")
    await tab.wait_for("document.title == '● Ваш ход · Dungeons'")
    await tab.resize(800, 700)
    columns = await tab.wait_for(
        "import('./static/screen.js').then(({ terminal }) => terminal.cols)", lambda n: n < 100
    )
    await until(lambda: host.app("Bob").size.width == columns)


async def test_a_wrong_link_is_told_so_and_line_mode_is_a_link_away(serve_web, browser):
    host, _visitors = await serve_web()
    tab = await browser.open(f"{host.server.web.url}#{'0' * 32}")
    await tab.read("This invite is not valid")
    await tab.value(f"location.hash = '{host.token('Ann')}'")
    await tab.see("Town")
    await tab.value("document.querySelector('#other-mode').click()")
    await until(lambda: any(one.session.lines for one in host.server.clients.limiter.seated))
    await tab.read("In town")
    await tab.enter("/chat <b>hello</b>")
    await tab.read("[Ann] <b>hello</b>")
    await tab.enter("/chat one\nbuy Ann map")  # a paste is one text
    await tab.read("[Ann] one")
    await tab.enter("buy Ann torch")
    await tab.read("Ann buys: Torch")
    assert "buys: Map" not in await tab.value("document.body.innerText")
