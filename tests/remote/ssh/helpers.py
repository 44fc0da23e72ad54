"""A table served on loopback in the test's own loop, and clients that emulate a terminal."""

import asyncio
import time
from pathlib import Path

import pyte

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM
from dungeons_tui.games.registry import load_game
from dungeons_tui.hosting.server_protocol import LOOPBACK, ServerOptions
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.remote.limits import Limits
from dungeons_tui.remote.server import Server
from dungeons_tui.remote.ssh import asyncssh  # imported there without its warnings
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options

PATIENCE = 30  # only a failing test waits this long
SEED = "8675309112358"
PARTIES = {
    "expedition": ("Ann:human:warrior", "Bob:elf:mage"),
    "delve": ("Ann:rogue", "Bob:priest"),
    "dmd": ("Ann:fighter", "Bob:fighter"),
}
ADVENTURES = {"dmd": str(Path(__file__).with_name("field.toml"))}
ESC, F1, F2, F3, F4 = (
    "\x1b[27u",
    "\x1bOP",
    "\x1bOQ",
    "\x1b[13~",
    "\x1bOS",
)
DOWN, CTRL_P, CTRL_Q, CTRL_S = "\x1b[B", "\x10", "\x11", "\x13"


async def until(condition, explain=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, explain()
        await asyncio.sleep(0.005)


def connect(port, token, **options):
    """It reads none of the user's own SSH files, and asks no agent."""
    alone = {"config": None, "known_hosts": None, "agent_path": None, "client_keys": None}
    alone |= {"gss_host": None, "x509_trusted_certs": None}
    return asyncssh.connect(LOOPBACK, port, username=token, **alone | options)


class Client(asyncssh.SSHClientSession):
    def __init__(self, connection, size):
        self.connection = connection
        self.received = bytearray()
        self.closed = False
        self.screen = pyte.Screen(*size)
        self._stream, self._shown = pyte.ByteStream(self.screen), 0

    @classmethod
    async def open(cls, connection, size=(80, 24), term="xterm-256color", **options):
        client = cls(connection, (min(size[0], 320), min(size[1], 110)))
        client.channel, _session = await connection.create_session(
            lambda: client, term_type=term, term_size=size, encoding=None, **options
        )
        return client

    def data_received(self, data, datatype):
        self.received += data

    def connection_lost(self, exc):
        self.closed = True

    @property
    def text(self):
        self._stream.feed(bytes(self.received[self._shown :]))
        self._shown = len(self.received)
        return "\n".join(self.screen.display)

    def send(self, keys):
        self.channel.write(keys if isinstance(keys, bytes) else keys.encode())

    async def round_trip(self):
        """Returns when the host has had all that was sent before."""
        await self.channel._make_request(b"keepalive@openssh.com")

    async def see(self, words):
        await until(lambda: words in self.text, lambda: f"No “{words}” on:\n{self.text}")

    async def lose_sight_of(self, words):
        await until(lambda: words not in self.text, lambda: f"Still “{words}” on:\n{self.text}")

    async def command(self, text):
        self.send(f":\x1b[200~{text}\x1b[201~\r")

    async def ending(self):
        """The exit status, and what is printed after the screen is restored."""
        await until(lambda: self.closed, lambda: self.text)
        return self.channel.get_exit_status(), self.received.split(b"\x1b[?25h")[-1].decode()


class Host:
    def __init__(self, campaign, authorized_keys=None, web=None, **limits):
        self.campaign = campaign
        self.table = HostedTable(campaign, remote_gm=True)
        options = ServerOptions(authorized_keys, web)
        self.table.server = self.server = Server(self.table, options, Limits(**limits))
        self._connections = []

    @classmethod
    def new(cls, game, real_dice=False, **options):
        setup = Setup(PARTIES[game], adventure=ADVENTURES.get(game, ""))
        rules = Options(real_dice=real_dice)
        campaign = Campaign.create(paths.save_path("tale"), load_game(game), setup, rules, SEED)
        return cls(campaign, **options)

    def token(self, seat):
        return self.table.invites()[seat]

    async def connect(self, seat, **options):
        self._connections.append(await connect(self.server.port, self.token(seat), **options))
        return self._connections[-1]

    async def enter(self, seat, **options):
        return await Client.open(await self.connect(seat), **options)

    async def join(self, seat, **options):
        """Returns when the first screen is drawn."""
        client = await self.enter(seat, **options)
        await until(lambda: "╭".encode() in client.received, lambda: client.text)
        return client

    def app(self, seat):
        return [
            one.session.screen.app for one in self.server.clients.limiter.seated if one.seat == seat
        ][-1]

    def gm(self, *commands):
        for text in commands:
            self.campaign.command(text, GM)
        self.table.played("gm")

    def say(self, seat, text):
        self.table.say(self.table.at(seat)[0], "chat", text)

    @property
    def log(self):
        file = self.table.folder / "host.log"
        return file.read_text(encoding="utf-8") if file.exists() else ""

    async def close(self):
        self.table.close()
        for connection in self._connections:
            connection.abort()
        await self.server.close()
        self.campaign.close()
