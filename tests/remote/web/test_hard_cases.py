"""Secrets, rights and the table's manners, as the raw frames of a browser's socket show them."""

import pytest

from dungeons_tui.engine.state import GM
from dungeons_tui.hosting.admin import SeatAdmin
from dungeons_tui.ui.screens.play.screen import PlayScreen
from tests.remote.leaks import ROOMY, leaks, open_every_screen, press, sent_to
from tests.remote.ssh.helpers import DOWN, ESC, F3, until

F5 = "\x1b[15~"


def hero(host, name):
    return next(one for one in host.campaign.state.world.creatures if one.name.en == name)


async def test_no_frame_holds_a_hidden_name_or_a_secret_roll(serve_web, home):
    host, visitors = await serve_web("dmd")
    gm, ann = await visitors.join("gm", size=ROOMY), await visitors.join("Ann", size=ROOMY)
    for command, word in [
        ("create Xyzzy 7351 12 3 1 3,1 hidden", "Xyzzy"),
        ("secret 1d2+910", "910"),
        ("check Ann int 10 +17 secret", "+17"),
        ("whisper Bob Plugh", "Plugh"),
    ]:
        host.gm(command)
        await until(lambda word=word: word in sent_to(gm), lambda: gm.text)
    host.gm("create Rat 5 10 1 1 5,1", "battle", "damage Xyzzy 3")
    await ann.see("Rat")
    assert await open_every_screen(host, "Ann", ann) >= {"Sheet", "FullLog", "CommandLine", "Seats"}
    assert host.table.join_link("Ann") in sent_to(ann)
    assert leaks(host, "Ann", ann, home, "Xyzz", "7351", "7348", "+910", "+17", "Plugh") == []
    assert {message[0] for message in ann.told} <= {"turn", "pong"}


async def test_the_turn_is_told_rightly_through_a_round_with_a_hidden_creature(serve_web):
    host, visitors = await serve_web("dmd")
    host.gm("create Xyzzy 9 12 3 1 3,1 hidden", "create Rat 5 10 1 1 5,1", "battle")
    ann, game, turns = await visitors.join("Ann"), host.campaign.game, []
    for _turn in range(4):
        [end] = (o for o in game.offers(host.campaign.view(GM)) if o.text.startswith("end "))
        turns.append(end.text.removeprefix("end "))
        hers = turns[-1] == "Ann"
        await until(lambda hers=hers: [False, *ann.said("turn")][-1] == hers)
        await (ann.see if hers else ann.lose_sight_of)("Your move")
        host.gm(end.text)
    assert len({*turns}) == 4
    assert "Xyzzy" not in sent_to(ann)


async def test_what_changes_under_fog_changes_no_preview_or_refusal(serve_web):
    host, visitors = await serve_web("dmd")
    host.gm("paint wall 4,0 4,2", "fog 5,0 7,2")
    ann, screens = await visitors.join("Ann"), []
    for terrain in ("pit", "floor", "wall"):  # the first only clears the hint and the recap
        host.gm(f"paint {terrain} 6,0 6,2")
        for cell in ("6,1", "7,1"):
            await press(host.app("Ann"), ann, f":\x1b[200~move Ann {cell}\x1b[201~\r")
            await ann.round_trip()
            screens.append(ann.text)
            await press(host.app("Ann"), ann, ESC)
    assert screens[2:4] == screens[4:]
    assert "No known path" in screens[-1]


@pytest.mark.parametrize("start", ["3,1", "5,1", "4,0", "4,2"])
async def test_an_unseen_wall_stops_a_step(serve_web, start):
    host, visitors = await serve_web("dmd")
    host.gm(f"move Ann {start}", "paint wall 4,1", "fog 4,1")
    ann = await visitors.join("Ann")
    await ann.command("move Ann 4,1")
    await ann.see("something is in the way")
    assert "{},{}".format(*hero(host, "Ann").at) == start


async def test_no_key_changes_another_players_hero(serve_web):
    host, visitors = await serve_web("dmd")
    host.gm("create Rat 5 10 1 1 7,1", "battle")
    while "Bob" not in host.table.awaited:
        offers = host.campaign.game.offers(host.campaign.view(GM))
        host.gm(next(offer.text for offer in offers if offer.text.startswith("end ")))
    ann, bob = await visitors.join("Ann"), hero(host, "Bob")
    app = host.app("Ann")
    letters = {name for key in app.screen.taken_keys() for name in key.keys if name.isalpha()}
    for key in (*sorted(name for name in letters if len(name) == 1), " ", "\r", DOWN, F5):
        app.session.selected = bob.id
        await press(app, ann, key + "\r")
        while not isinstance(app.screen, PlayScreen):
            await press(app, ann, ESC)
        assert hero(host, "Bob") == bob, key


async def test_half_typed_words_stay_when_the_gm_acts(serve_web):
    host, visitors = await serve_web("dmd")
    ann = await visitors.join("Ann")
    ann.send(f"{F3}Who is")
    await ann.see("Who is")
    host.gm("narrate The mill creaks.")
    ann.send(" there?\r")
    await until(lambda: next(host.table.heard(host.table.guests[0])).text.en == "Who is there?")


async def test_a_frozen_pages_player_rejoins_at_once_and_the_old_socket_ends(serve_web):
    host, visitors = await serve_web(parting_seconds=0.2)
    frozen = await visitors.join("Ann")
    frozen.tasks[0].cancel()  # it reads no more, so it never answers a closing frame
    [old] = host.server.clients.limiter.seated
    ann = await visitors.join("Ann")
    await ann.command("buy Ann torch")
    await until(lambda: host.campaign.journal.last == 2)
    await until(lambda: old not in host.server.clients.limiter.seated)
    assert [guest.name for guest in host.table.guests] == ["Ann"]


async def test_a_seat_moves_between_a_terminal_and_a_browser(serve_web):
    host, visitors = await serve_web()
    terminal, page = await host.join("Ann"), await visitors.join("Ann")
    assert "taken up" in (await terminal.ending())[1]
    await host.join("Ann")
    assert "taken up" in await page.ending()


async def test_an_admitted_newcomers_page_is_given_its_own_invite(serve_web):
    host, visitors = await serve_web()
    newcomer, _gm = await visitors.join("open"), await host.join("gm")
    [guest] = host.table.at("open")
    newcomer.send("\r")
    await until(lambda: guest.proposal)
    SeatAdmin(host.table, host.table.at("gm")[0]).admit(guest, guest.proposal)
    await newcomer.see("Town")
    assert newcomer.said("invite") == [host.token(guest.name)]
