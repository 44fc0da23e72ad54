"""Each limit refuses in words, and none can keep a player from their seat."""

import asyncio
from types import SimpleNamespace

import pytest
from attrs import fields

from dungeons_tui.hosting.server_protocol import LOOPBACK
from dungeons_tui.remote.connection_limits import ConnectionLimiter
from dungeons_tui.remote.limits import KIB, Limits
from dungeons_tui.remote.ssh import asyncssh
from scripts.screens import ROOT
from tests.remote.ssh.helpers import CTRL_Q, ESC, F3, connect, until


@pytest.mark.parametrize(
    ("limit", "seat", "words"),
    [
        ("watchers", "watch", "the limit for watchers is 1"),
        ("newcomers", "open", "the limit for newcomers is 1"),
        ("seated", "watch", "the limit for this table is 1"),
        ("seated_from_one_address", "open", "the limit for one address is 1"),
    ],
)
async def test_a_full_table_turns_visitors_away_but_never_a_player(serve, limit, seat, words):
    host = await serve(**{limit: 1})
    first = await host.join(seat)
    status, said = await (await host.enter(seat)).ending()
    assert (status, words in said) == (1, True)
    ann = await host.join("Ann")
    for client in (first, ann):
        client.connection.close()
    await until(lambda: not host.server.clients.limiter.seated)
    await host.join(seat)


async def test_32_seats_can_come_at_once_from_one_address(host):
    seats = ["gm", "Ann", "Bob", *["watch"] * 29]
    clients = await asyncio.gather(*map(host.join, seats))
    host.say("gm", "welcome")
    await until(lambda: all(b"welcome" in client.received for client in clients))


async def test_idle_strangers_make_way_for_a_player(serve):
    host = await serve(arriving_from_one_address=3)
    strangers = [await asyncio.open_connection(LOOPBACK, host.server.port) for _one in range(3)]
    await until(lambda: len(host.server.clients.limiter.arriving) == 3)
    await host.join("Ann")
    assert b"Too many are joining" in await strangers[0][0].read()
    for _reader, writer in strangers:
        writer.close()


def test_a_crowd_from_one_address_displaces_only_its_own():
    limiter, refused = ConnectionLimiter(Limits(arriving=3)), []
    for name in ("a1", "b1", "b2", "b3", "c1"):
        limiter.arrive(SimpleNamespace(address=name[0], refuse=lambda _, n=name: refused.append(n)))
    assert refused == ["b1", "b2"]


async def test_failed_logins_from_an_address_never_shut_out_a_right_token(serve):
    host = await serve(failures_a_minute=2)
    for words in ("not valid", "not valid", "Too many failed logins", "Too many failed logins"):
        with pytest.raises(asyncssh.DisconnectError, match=words):
            await connect(host.server.port, "wrong")
    assert host.log.count("failed to log in") == 2
    await host.join("Ann")


async def test_the_login_time_runs_until_a_seat_is_taken(serve):
    host = await serve(login_seconds=1)
    ann, idle = await host.join("Ann"), await host.connect("watch")
    reader, writer = await asyncio.open_connection(LOOPBACK, host.server.port)
    assert b"Joining took more than 1 s" in await reader.read()
    writer.close()
    await idle.wait_closed()
    assert not ann.closed


async def test_a_long_paste_and_a_long_message_are_refused_and_not_cut(host):
    ann = await host.join("Ann")
    ann.send(f"\x1b[200~{'u' * 4501}\x1b[201~")
    await ann.see("the limit is 4500 characters")
    ann.send(f"{F3}\x1b[200~{'я' * 401}\x1b[201~")
    await ann.see("too long by 1")
    ann.send(f"\x1b[200~{'ю' * 400}\x1b[201~\r")
    await until(lambda: next(host.table.heard(host.table.guests[0])).text.en == "ю" * 400)


async def test_keys_beyond_the_rate_are_dropped_with_a_word(serve):
    host = await serve(keys_at_once=20, keys_a_second=1)
    ann = await host.join("Ann")
    ann.send("~" * 100 + CTRL_Q)
    await ann.see("Some keys were dropped")
    assert not ann.closed


async def test_a_backlog_of_keys_does_not_hold_up_another_seat(host):
    ann, bob = await host.join("Ann"), await host.join("Bob")
    ann.send("\t" * 150)
    await until(lambda: host.app("Ann").message_queue_size > 100)
    bob.send(ESC)
    await bob.see("Back to the game")
    assert host.app("Ann").message_queue_size > 0


async def test_a_flood_of_input_ends_that_seat_alone(host):
    ann, bob = await host.join("Ann"), await host.join("Bob")
    ann.send(b"\x1b[200~" + b"x" * 1024 * KIB)
    status, said = await ann.ending()
    assert (status, "the limit is 64 KiB" in said) == (1, True)
    await bob.see("Ann has left")


async def test_a_flood_of_other_packets_ends_the_connection(host):
    ann, bob = await host.join("Ann"), await host.join("Bob")
    for _packet in range(200):
        ann.connection.send_debug("x" * KIB)
    await ann.connection.wait_closed()
    await bob.see("Ann has left")


def test_the_manual_states_every_limit():
    table = (ROOT / "docs/hosting.md").read_text(encoding="utf-8").split("## Limits")[1]
    words = table.split("\n## ")[0].replace(",", "").replace("×", " ").replace(".", " ").split()
    for limit in fields(Limits):
        figure = limit.default // KIB if limit.default % KIB == 0 else limit.default
        assert str(figure) in words, limit.name
