"""What a player may not know is in no byte that they are sent, whatever screen they open."""

import asyncio
import errno

import pytest

from dungeons_tui.storage.atomic_write import writing
from tests.remote.leaks import ROOMY, leaks, open_every_screen, press, sent_to
from tests.remote.ssh.helpers import CTRL_P, CTRL_S, F1, F3, F4, until


async def test_a_gms_secrets_reach_no_player_or_watcher(serve, home):
    host = await serve("dmd")
    gm, bob = await host.join("gm", size=ROOMY), await host.join("Bob", size=ROOMY)
    clients = {seat: await host.join(seat, size=ROOMY) for seat in ("Ann", "watch")}
    for command, word, heard_by in [
        ("create Xyzzy 7351 12 3 1 3,1 hidden", "Xyzzy", gm),
        ("secret 1d2+910", "910", gm),
        ("check Ann int 10 +17 secret", "+17", gm),
        ("whisper Bob Plugh", "Plugh", bob),
        ("note Frotz", "Frotz", gm),
        ("grant Bob cant", "Bob", gm),
        ("speak Bob cant Gnusto", "Gnusto", bob),
    ]:
        host.gm(command)
        await until(lambda word=word, one=heard_by: word in sent_to(one), lambda: gm.text)
    host.table.say(host.table.at("gm")[0], "whisper", "Rezrov", to="Bob")
    await until(lambda: "Rezrov" in sent_to(bob))
    host.gm("create Rat 5 10 1 1 5,1", "battle", "damage Xyzzy 3")
    await until(lambda: all("Rat" in sent_to(client) for client in clients.values()))
    visits = (open_every_screen(host, seat, client) for seat, client in clients.items())
    for opened in await asyncio.gather(*visits):
        assert opened >= {"Sheet", "FullLog", "Rulebook", "CommandLine", "Palette", "Chat", "Seats"}
    hidden = ("Xyzz", "7351", "7348", "+910", "+17", "Plugh", "Frotz", "Gnusto", "Rezrov")
    for seat, client in clients.items():
        assert "a language that you do not know" in sent_to(client)
        assert leaks(host, seat, client, home, *hidden) == []


@pytest.mark.parametrize("game", ["expedition", "delve"])
async def test_no_screen_shows_the_seed_a_path_or_anothers_token(serve, home, game):
    host = await serve(game)
    host.campaign.notices.append(f"Cannot write {home}")
    ann = await host.join("Ann")
    assert await open_every_screen(host, "Ann", ann) >= {"Seats", "Settings", "Help"}
    assert host.token("Ann") in sent_to(ann)
    assert leaks(host, "Ann", ann, home) == []


async def test_a_newcomer_is_sent_nothing_of_the_game(host, home):
    newcomer = await host.join("open")
    await host.join("Ann")
    host.say("Ann", "Plugh")
    for keys in (F3, F4, CTRL_P, ":", F1):
        await press(host.app("open"), newcomer, keys)
    await newcomer.see("Help")
    assert leaks(host, "open", newcomer, home, "Plugh", "Town") == []


@pytest.mark.parametrize("seat", ["Ann", "gm"])
async def test_a_full_disk_is_reported_without_the_hosts_path(host, home, monkeypatch, seat):
    def fail(_entry):
        with writing(host.campaign.path):
            raise OSError(errno.ENOSPC, "")

    client = await host.join(seat, size=ROOMY)
    monkeypatch.setattr(host.campaign.journal, "append", fail)
    await client.command("buy Ann torch")
    await client.see("could not save")
    assert leaks(host, seat, client, home) == []


async def test_a_remote_gm_saves_only_in_the_tables_folder(host, home, tmp_path):
    gm, before = await host.join("gm"), {*tmp_path.rglob("*")}
    gm.send(f"{CTRL_S}\x15../../../out\r")
    await gm.see("A copy is in")
    made = {*tmp_path.rglob("*")} - before
    assert any("out" in file.name for file in made)
    places = (host.table.folder, home / "campaigns")  # the second only records where the copy is
    assert all(any(map(file.is_relative_to, places)) for file in made)
    assert leaks(host, "gm", gm, home) == []
