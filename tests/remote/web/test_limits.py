"""The limits of docs/hosting.md hold for browsers, which share their counts with SSH."""

import asyncio

from dungeons_tui.hosting.server_protocol import LOOPBACK
from dungeons_tui.remote.limits import KIB
from tests.remote.ssh.helpers import until


async def test_watchers_are_counted_over_both_transports(serve_web):
    host, visitors = await serve_web(watchers=1)
    await host.join("watch")
    assert "the limit for watchers is 1" in await (await visitors.enter("watch")).ending()
    await visitors.join("Ann")


async def test_the_login_time_runs_from_the_first_byte_until_a_seat_is_taken(serve_web):
    host, visitors = await serve_web(login_seconds=1)
    ann, idle = await visitors.join("Ann"), await visitors.connect()
    reader, writer = await asyncio.open_connection(LOOPBACK, host.server.web.port)
    assert await reader.read() == b""
    writer.close()
    assert "Joining took more than 1 s" in await idle.ending()
    assert not ann.closed


async def test_idle_strangers_make_way_for_a_player(serve_web):
    _host, visitors = await serve_web(arriving_from_one_address=2)
    strangers = [await visitors.connect() for _one in range(2)]
    await visitors.join("Ann")
    assert "Too many are joining" in await strangers[0].ending()


async def test_pastes_keys_and_the_window_are_limited(serve_web):
    host, visitors = await serve_web(keys_at_once=20, keys_a_second=1, columns=90)
    ann = await visitors.join("Ann", size=(100, 24))
    assert host.app("Ann").size == (90, 24)
    ann.send(f"\x1b[200~{'u' * 4501}\x1b[201~")
    await ann.see("the limit is 4500 characters")
    ann.send("~" * 100)
    await ann.see("Some keys were dropped")


async def test_a_flood_of_input_or_of_other_frames_ends_that_seat_alone(serve_web):
    _host, visitors = await serve_web()
    ann, bob, gm = [await visitors.join(seat) for seat in ("Ann", "Bob", "gm")]
    for _frame in range(2):
        ann.send(b"\x1b[200~" + b"x" * 40 * KIB)
    assert "Too much input" in await ann.ending()
    for _frame in range(200):
        bob.send_text('["ping"]' + " " * KIB)
    assert "Too much traffic" in await bob.ending()
    await gm.see("Bob has left")


async def test_frames_are_dropped_while_the_socket_is_full_and_in_the_end_the_page(serve_web):
    host, visitors = await serve_web(stall_seconds=1)
    ann, [connection] = await visitors.join("Ann"), host.server.clients.limiter.seated
    connection.pause_writing()  # as asyncio does when the socket takes no more
    host.say("Ann", "at first")
    await until(lambda: connection.session._missed_frames)
    connection.resume_writing()
    await ann.see("at first")
    connection.pause_writing()
    host.say("Ann", "unseen")
    await ann.ending()
    assert b"unseen" not in ann.received


async def test_a_page_that_answers_no_keepalive_is_dropped(serve_web):
    host, visitors = await serve_web(keepalive_seconds=0.3)
    await visitors.join("Ann")
    silent = await visitors.join("Bob")
    silent.tasks[0].cancel()
    await until(lambda: [guest.name for guest in host.table.guests] == ["Ann"])
