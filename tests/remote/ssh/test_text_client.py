"""Clients with no terminal get the game as lines of text."""

import pytest

from tests.remote.ssh.helpers import PARTIES, SEED, until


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


async def test_lines_sent_ahead_are_answered_in_order_before_the_farewell(host):
    gm = await host.enter("gm", term=None)
    gm.send("/dice 2d6\n/pause\n/who\n/chat Bye\n/quit\n")
    await gm.ending()
    told, answers = gm.received.decode(), ("2d6: [", "has paused", "GM: here", "Bye", "have left")
    assert sorted(answers, key=told.index) == list(answers)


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


async def test_a_newcomer_is_turned_down_asks_for_help_and_leaves(host):
    newcomer = await host.enter("open", term=None)
    newcomer.send("Cy:orc:warrior\n")
    await hear(newcomer, "The GM has been asked")
    gm = await host.enter("gm", term=None)  # who comes later is told too
    await hear(gm, "The hero: Cy:orc:warrior. Type /admit or /decline.")
    gm.send("/decline\n")
    await hear(newcomer, "has not taken this hero")
    newcomer.send("?\n/quit\n")
    await newcomer.ending()
    assert newcomer.received.count(b"type your hero") == 2
    assert b"is not a hero" not in newcomer.received


async def test_a_gm_with_no_screen_has_every_power_over_seats(host):
    gm, bob = await host.enter("gm", term=None), await host.enter("Bob", term=None)
    seats, old = host.table.seating, {name: host.token(name) for name in ("Ann", "Bob")}
    bob.send("/speak Hail\n/bot Ann\n")
    await hear(bob, "there is no “/bot”")
    await hear(gm, "Hail")
    gm.send("/appoint bob\n/bot Ann\n/reissue Ann\n/reassign Ann Bob\n/kick Bob\n/bot Zed\n")
    await hear(gm, "there is no “Zed”")
    await bob.ending()
    assert (seats.list.leader, seats["Ann"].bot, len(seats.held_by("Bob"))) == ("Bob", True, 2)
    assert [name for name, token in old.items() if token == seats[name].token] == []
    assert seats["Ann"].token.encode() in gm.received


async def test_a_whisper_keeps_its_quotes_and_a_long_message_is_refused(host):
    ann = await host.enter("Ann", term=None)
    ann.send(f'/tell Bob say "friend" twice\n/chat {"a" * 401}\n')
    await hear(ann, '[Ann → Bob] say "friend" twice')
    await hear(ann, "from 1 to 400 characters")


async def test_undo_at_a_table_says_what_and_whose_and_undoes_only_that(host):
    gm, ann = await host.enter("gm", term=None), await host.enter("Ann", term=None)
    ann.send("buy Ann map\n")
    await hear(gm, "Ann buys")
    gm.send("undo\n")
    await hear(gm, "This would be undone:\nWhose move: Ann. Ann buys")
    ann.send("sell Ann map\n")
    await until(lambda: host.campaign.journal.last == 3)
    gm.send("yes\n")
    await hear(gm, "moved on")
    gm.send("undo\nno\n")
    await hear(gm, "It was not done.")
    assert host.campaign.journal.last == 3
    gm.send("undo\nyes\n")
    await hear(ann, "GM undoes an action by Ann.")
    assert host.campaign.next_undo(host.campaign.seat("gm"))[0] == "buy Ann map"
