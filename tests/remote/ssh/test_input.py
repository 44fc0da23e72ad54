"""What a guest's terminal sends does what the guest meant."""

import pytest

from dungeons_tui.remote.terminal import describe
from tests.remote.ssh.helpers import until


async def test_esc_and_enter_in_one_packet_cancel_a_command(host):
    ann = await host.join("Ann")
    ann.send(":buy Ann map")
    await ann.see("buy Ann map")
    ann.send("\x1b\r")
    await ann.lose_sight_of("Command line")
    assert host.campaign.journal.last == 1


async def test_the_wheel_does_not_walk_and_ctrl_l_repaints(serve):
    host = await serve("dmd")
    ann = await host.join("Ann")
    await ann.see("Explore")
    last, drawn = host.campaign.journal.last, ann.received.count(b"A field")
    ann.send("\x1b[<64;10;21M\x1b[<65;10;5M\x0c")
    await until(lambda: ann.received.count(b"A field") > drawn)
    assert host.campaign.journal.last == last


async def test_4000_pasted_characters_reach_narrate_with_their_paragraphs(host):
    gm, text = await host.join("gm"), "я" * 1999 + "\n\n" + "ю" * 1999
    pasted = text.replace("\n", "\r\n")
    gm.send(f"g\r\x1b[200~{pasted}\x1b[201~\t")
    await until(lambda: host.campaign.journal.last == 2, lambda: gm.text)
    assert text in host.campaign.journal.get(2).action


@pytest.mark.parametrize("term", ["dumb", None])
async def test_arrows_and_f_keys_leave_nothing_in_a_line(host, term):
    ann = await host.enter("Ann", term=term)
    await until(lambda: b"Type a number" in ann.received)
    for packet in ("/chat he\x1b[Dl\x1bOAl\x1b[1;5C\x1b", "[", "3~o\r"):
        ann.send(packet)
    await until(lambda: b"[Ann] " in ann.received)
    assert b"[Ann] hello" in ann.received


async def test_a_terminal_that_is_not_utf8_gets_ascii(host):
    ann = await host.enter("Ann", env={"LANG": "ru_RU.KOI8-R"})
    await ann.see("+ Party ---")
    assert ann.received.isascii()
    assert not describe("xterm", {"LANG": "ru_RU.KOI8-R", "LC_ALL": "ru_RU.utf8"}).ascii


def test_a_guest_gets_the_first_of_our_languages_in_their_list():
    assert describe("xterm", {"LANGUAGE": "uk:ru", "LANG": "uk_UA.UTF-8"}).language == "ru"
