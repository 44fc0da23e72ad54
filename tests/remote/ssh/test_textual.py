"""What goes wrong when many Textual apps share a process, and so has been mended."""

import asyncio
import gc
import io
import re
import subprocess
import sys
import weakref
import webbrowser

import pytest
from textual._context import active_app

from dungeons_tui.hosting.server_protocol import LOOPBACK
from dungeons_tui.remote.keyboard import Keyboard
from dungeons_tui.remote.limits import Limits
from dungeons_tui.remote.terminal import RESTORE_SCREEN
from dungeons_tui.storage import paths
from dungeons_tui.ui.screens.play.screen import PlayScreen
from scripts.screens import ROOT
from tests.remote.ssh.helpers import CTRL_Q, DOWN, ESC, F1, F3, Client, until

TRUE_COLOUR = {"env": {"COLORTERM": "truecolor"}}


def depths(client):
    found = set()
    for codes in re.findall(rb"\x1b\[([\d;]+)m", client.received):
        for code in re.findall(rb"[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+", codes):
            if b";" in code:
                found.add("true" if code[3:4] == b"2" else 256)
            elif int(code) >= 30 and int(code) % 10 < 8:
                found.add(16)
    return found


def colours(client):
    found = re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)", client.received)
    return {colour for colour in found if len({*colour}) > 1}


@pytest.mark.parametrize("step", [1, -1])
async def test_each_seat_has_its_own_colour_depth(host, step):
    terminals = [("true", TRUE_COLOUR), (256, {}), (16, {"term": "linux"})]
    for depth, options in terminals[::step]:
        client = await host.join("watch", **options)
        client.send(F3)  # a dialog and a field, which Textual draws itself
        await client.see("To everybody")
        assert depths(client) == {depth}


async def test_no_color_is_the_clients_choice_and_not_the_hosts(host, monkeypatch):
    grey = await host.join("Ann", env={"COLORTERM": "truecolor", "NO_COLOR": "1"})
    monkeypatch.setenv("NO_COLOR", "1")
    bright = await host.join("Bob", **TRUE_COLOUR)
    assert (bool(colours(grey)), bool(colours(bright))) == (False, True)


async def test_nothing_keeps_a_closed_seat_in_memory(host):
    await host.join("Bob")
    ann = await host.join("Ann")
    app, parser = (
        host.app("Ann"),
        host.server.clients.limiter.seated[1].session.screen._keyboard._parser,
    )
    parts = weakref.WeakSet([app, app.screen._styles_cache, parser])
    del app, parser
    ann.send(f"{DOWN}{F3}hello\r{F1}")
    await ann.see("Help")
    ann.send(CTRL_Q)
    await ann.ending()
    ann.connection.close()
    await until(lambda: len(host.server.clients.limiter.seated) == 1)
    await until(lambda: (gc.collect(), len(parts))[1] == 0)


async def test_seats_that_leave_out_of_order_leave_the_hosts_streams_alone(host):
    streams = (sys.stdout, sys.stderr)
    clients = [await host.join("Ann"), await host.join("Bob")]
    assert (sys.stdout, sys.stderr) == streams
    for client in clients:
        client.send(CTRL_Q)
        await client.ending()
    assert (sys.stdout, sys.stderr) == streams


@pytest.mark.parametrize(
    ("method", "fault"),
    [("action_sheet", ValueError), ("action_sheet", SystemExit), ("picture", ValueError)],
)
async def test_a_crash_ends_one_seat_and_is_only_logged(serve, monkeypatch, capfd, method, fault):
    def crash(*_arguments):
        raise fault(f"broken by {host.token('Ann')}")

    host = await serve(may_crash=True)
    ann, bob = await host.join("Ann"), await host.join("Bob")
    screen = host.app("Ann").screen
    assert isinstance(screen, PlayScreen)
    if method == "picture":
        monkeypatch.setattr(screen.query_one("#picture")._game_view, "picture", crash)
        ann.channel.change_terminal_size(100, 30)
    else:
        monkeypatch.setattr(screen.controls, method, crash)
        ann.send("c")
    status, said = await ann.ending()
    assert (status, "join again" in said) == (1, True)
    assert RESTORE_SCREEN.encode() in ann.received
    assert b"broken" not in ann.received
    await bob.see("Ann has left")
    assert capfd.readouterr() == ("", "")
    assert "broken by <secret>" in host.log
    [report] = (paths.data_folder() / "crashes").iterdir()
    assert "broken by <secret>" in report.read_text() and "seat Ann" in report.read_text()
    assert b"crashes" not in ann.received
    await host.join("Ann")


def test_no_screen_blocks_or_ends_the_process():
    for file in (ROOT / "dungeons_tui/ui").rglob("*.py"):
        if file.name == "clipboard.py":  # it runs its program in a thread
            continue
        source = file.read_text(encoding="utf-8")
        assert not re.search(r"sys\.exit|time\.sleep|subprocess|suspend\w*\(", source), file


async def test_a_seat_does_not_inherit_the_context_of_the_hosts_app(host, monkeypatch):
    seen = []
    monkeypatch.setattr(
        host.server.clients.limiter, "arrive", lambda _: seen.append(active_app.get(None))
    )
    undo = active_app.set("the host's app")
    await host.server.listen(LOOPBACK, 0)
    active_app.reset(undo)
    await host.join("Ann")
    await host.join("Bob")
    assert seen == [None, None]
    for seat in ("Ann", "Bob"):
        host.app(seat).screen.call_later(lambda: seen.append(active_app.get()))
        await until(lambda seat=seat: seen[-1] is host.app(seat))


class Typed(list):
    def __init__(self, **limits):
        self.keyboard = Keyboard(Limits(**limits), self._note, self.append)

    def _note(self, event):
        self.append(getattr(event, "key", None) or ("paste", event.text))

    def feed(self, *packets):
        for packet in packets:
            self.keyboard.feed(packet)
        return self


async def test_input_may_be_split_at_any_byte():
    sent = "я\x1b[A\x1b[200~ёж\x1b[201~z".encode()
    splits = [[sent[:at], sent[at:]] for at in range(len(sent))]
    for packets in (*splits, [bytes([byte]) for byte in sent]):
        assert Typed().feed(*packets) == ["я", "up", ("paste", "ёж"), "z"]


@pytest.mark.parametrize(
    "junk", [b"\x1b[1081::113u", b"\x1b[99999999u", b"\xff\xfe", b"\x1b[48;9999;9999;0;0t"]
)
async def test_keys_work_after_malformed_input(junk):
    assert Typed().feed(junk, b"z") == ["z"]


async def test_a_lone_escape_and_an_endless_paste_time_out():
    typed = Typed(paste_seconds=0.01).feed(b"\x1b")
    await until(lambda: typed == ["escape"])
    typed.feed(b"\x1b[200~abc")
    await until(lambda: len(typed) == 2)
    assert typed.feed(b"z") == ["escape", ("paste", "abc"), "z"]


async def test_each_seat_has_its_own_size_within_the_limit(host):
    ann, bob = await host.join("Ann", size=(2000, 2000)), await host.join("Bob", size=(100, 30))
    await until(lambda: "At most 300×100".encode() in ann.received)
    assert (host.app("Ann").size, host.app("Bob").size) == ((300, 100), (100, 30))
    for asked, given in [((0, 0), (80, 24)), ((2**31, 30), (300, 30)), ((60, 20), (60, 20))]:
        bob.channel.change_terminal_size(*asked)
        await until(lambda given=given: host.app("Bob").size == given)
    await bob.see("The window is 60×20")


async def test_frames_for_a_client_that_stops_reading_are_dropped_and_made_up_for(host):
    ann, bob = await host.join("Ann", window=4096), await host.join("Bob")
    channel = host.server.clients.limiter.seated[0].session._channel
    channel.set_write_buffer_limits(1000)
    ann.channel.pause_reading()
    ann.send(F1 + ESC + F1)
    await until(lambda: channel.get_write_buffer_size() > 1000)
    queued = channel.get_write_buffer_size()
    ann.send(ESC)
    await until(lambda: isinstance(host.app("Ann").screen, PlayScreen))
    host.say("Bob", "are you there?")
    await bob.see("are you there?")
    assert channel.get_write_buffer_size() <= queued
    ann.channel.resume_reading()
    await ann.see("are you there?")
    await ann.see("Set out")


async def test_a_full_socket_pauses_frames_and_in_the_end_the_connection(serve):
    host = await serve(stall_seconds=0.3)
    ann = await host.join("Ann")
    connection = host.server.clients.limiter.seated[0]._connection
    connection.pause_writing()  # as asyncio does when the socket takes no more
    host.say("Ann", "unseen")
    await ann.ending()
    assert b"unseen" not in ann.received


async def test_a_client_that_answers_no_keepalive_is_dropped(serve):
    host = await serve(keepalive_seconds=0.2)
    ann, bob = await host.join("Ann"), await host.join("Bob")
    ann.connection._transport.pause_reading()
    await bob.see("Ann has left")


async def test_textuals_own_ways_to_the_host_lead_nowhere(host, tmp_path, monkeypatch):
    opened, folder = [], tmp_path / "out"
    monkeypatch.setattr(webbrowser, "open", opened.append)
    folder.mkdir()
    ann = await host.join("Ann")
    app = host.app("Ann")
    app.open_url("about:blank")
    app.deliver_text(io.StringIO("text"), save_directory=folder, save_filename="text")
    app.save_screenshot(path=str(folder))
    ann.send(f"\x1a{F3}[@click=app.quit]me[/]\r")  # Ctrl+Z would suspend the host
    await ann.see("[Ann] [@click=app.quit]me[/]")
    row = next(y for y, line in enumerate(ann.screen.display) if "@click" in line)
    ann.send("".join(f"\x1b[<0;{x};{row + 1}{end}" for x in range(6, 32) for end in "Mm") + F1)
    await ann.see("Help")
    assert (opened, [*folder.iterdir()], [*app.get_system_commands(app.screen)]) == ([], [], [])
    assert not app._driver.can_suspend


def test_importing_the_server_warns_of_nothing():
    command = [sys.executable, "-W", "always", "-c", "import dungeons_tui.remote.ssh.keys"]
    assert subprocess.run(command, capture_output=True, check=True).stderr == b""


async def test_no_app_leaves_the_loops_tasks_eager(host, monkeypatch):
    def factory(loop, coroutine, **options):
        return asyncio.Task(coroutine, loop=loop, **options)

    monkeypatch.setattr(asyncio, "eager_task_factory", factory, raising=False)  # as in Python 3.12
    loop = asyncio.get_running_loop()
    loop.set_task_factory(factory)  # as the host's own app does
    await host.server.listen(LOOPBACK, 0)
    assert loop.get_task_factory() is None
    await host.join("Ann")
    assert loop.get_task_factory() is None


async def test_keys_typed_before_the_first_screen_are_kept(host):
    bob = await Client.open(await host.connect("Bob"))
    bob.send(F1)
    await bob.see("Help")
