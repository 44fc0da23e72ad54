"""Dropping out, coming back, and a restart of the host."""

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.hosting.admin import SeatAdmin
from tests.remote.ssh.helpers import CTRL_Q, F2, Client, connect, until


async def test_quitting_restores_the_screen_and_says_how_to_return(host):
    ann = await host.join("Ann")
    ann.send(CTRL_Q)
    assert await ann.ending() == (0, "You have left the table. The same line brings you back.\r\n")
    assert host.table.guests == []


async def test_a_player_who_drops_rejoins_at_the_same_question(serve):
    host = await serve(real_dice=True)
    host.gm("depart beasts")
    ann = await host.join("Ann")
    await ann.command("path Ann")
    await ann.see("What does the die show?")
    ann.connection.abort()
    await until(lambda: not host.table.guests)
    ann = await host.join("Ann")
    await ann.see("What does the die show?")
    ann.send("6")
    await ann.see("Ann looks for a path: [6]")


async def test_a_frozen_clients_player_rejoins_at_once_and_the_old_connection_ends(serve):
    host = await serve(parting_seconds=0.2)
    frozen = await host.join("Ann")
    frozen.connection._transport.pause_reading()
    [old] = host.server.clients.limiter.seated
    ann = await host.join("Ann")
    await ann.command("buy Ann torch")
    await until(lambda: host.campaign.journal.last == 2)
    await until(lambda: old not in host.server.clients.limiter.seated)
    assert [guest.name for guest in host.table.guests] == ["Ann"]


async def test_those_who_are_shown_out_are_told_why(host):
    first, _gm = await host.join("Ann"), await host.join("gm")
    second, bob = await host.join("Ann"), await host.join("Bob")
    assert "another terminal" in (await first.ending())[1]
    SeatAdmin(host.table, host.table.at("gm")[0]).remove("Ann")
    assert "removed you" in (await second.ending())[1]
    host.table.close()
    assert "closed the table" in (await bob.ending())[1]


async def test_after_a_restart_the_invites_preferences_and_host_key_are_the_same(host, serve, home):
    ann = await host.join("Ann")
    ann.send(F2)
    await ann.see("Город")
    token, key = host.token("Ann"), ann.connection.get_server_host_key()
    await host.close()
    again = await serve(Campaign.open(host.campaign.path))
    assert again.server.fingerprint == key.get_fingerprint()
    async with connect(again.server.port, token, known_hosts=([key], [], [])) as connection:
        await (await Client.open(connection)).see("Город")
    await (await again.join("Bob")).see("Town")
    assert not (home / "settings.toml").exists()


async def test_a_seat_starts_in_the_language_of_its_clients_locale(host):
    ann = await host.join("Ann", env={"LANG": "en_US.UTF-8", "LC_ALL": "ru_RU.UTF-8"})
    await ann.see("Город")
    await (await host.join("Bob", env={"LANG": "fr_FR"})).see("Town")


async def test_an_admitted_newcomer_frees_a_newcomers_place(serve):
    host = await serve(newcomers=1)
    newcomer, _gm = await host.join("open"), await host.join("gm")
    [guest] = host.table.at("open")
    newcomer.send("\r")
    await until(lambda: guest.proposal)
    SeatAdmin(host.table, host.table.at("gm")[0]).admit(guest, guest.proposal)
    await newcomer.see("Town")
    await host.join("open")
    newcomer.send(CTRL_Q)
    assert host.token(guest.name) in (await newcomer.ending())[1]
