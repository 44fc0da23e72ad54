"""Clients with no terminal get the game as lines of text."""

import pytest

from tests.ssh.support import PARTIES, SEED, until


async def hear(client, words):
    await until(lambda: words.encode() in client.received, client.received.decode)


@pytest.mark.parametrize("game", PARTIES)
async def test_a_player_hears_the_game_and_talks_but_gets_no_escape_code_or_secret(serve, game):
    host = await serve(game)
    ann, bob = await host.enter("Ann", term=None), await host.join("Bob")
    await hear(ann, "Type a number")
    host.gm("narrate It begins to rain.")
    host.say("Bob", "Brr")
    await hear(ann, "[Bob] Brr")
    ann.send("/chat Quite\n/who\n/look\n/refused\n/verbs\n/log\n/tell Bob psst\n")
    await bob.see("psst")
    ann.send("/quit\n")
    assert (await ann.ending())[0] == 0
    assert b"It begins to rain." in ann.received
    secrets = ("\x1b", SEED, host.token("Bob"), host.token("gm"))
    assert [secret for secret in secrets if secret.encode() in ann.received] == []


async def test_a_hidden_creature_is_in_no_line(serve):
    host = await serve("dmd")
    host.gm("create Zyxwv 9 9 1 hidden", "create Rat 5 5", "battle enemies")
    ann = await host.enter("Ann", term=None)
    ann.send("/look\n/refused\n/log 50\nattack Ann Zy\n/quit\n")
    await ann.ending()
    assert (b"Rat" in ann.received, b"Zyxwv" in ann.received) == (True, False)


async def test_a_number_from_a_list_that_has_passed_is_refused(host):
    ann = await host.enter("Ann", term=None)
    await hear(ann, "1. Set out")
    host.campaign.command("depart undead", host.table.seating.seat("gm"))  # and nobody is told yet
    ann.send("1\n")
    await hear(ann, "The game has moved on")


async def test_a_dumb_terminal_gets_an_echo_and_its_language(host):
    ann = await host.enter("Ann", term="dumb", env={"LANG": "ru_RU.UTF-8"})
    ann.send("купить Ann картх\x7fа\r")
    await hear(ann, "покупает")
    assert "картх\b \bа\r\n".encode() in ann.received


async def test_a_newcomer_types_a_hero_and_a_gm_admits_it(host):
    gm, newcomer = await host.enter("gm", term=None), await host.enter("open", term=None)
    await hear(newcomer, "type your hero")
    newcomer.send("Cy:orc:warrior\n")
    await hear(gm, "Cy asks to join")
    gm.send("/admit\n")
    await hear(newcomer, "your own invite")
    await hear(newcomer, "Cy, Orc Warrior")
