"""A client that speaks the page's frames, with no browser."""

import asyncio
import json
from contextlib import AsyncExitStack

import aiohttp

from dungeons_tui.hosting.server_protocol import LOOPBACK
from tests.remote.ssh.helpers import Client, until


class WebClient(Client):
    """It draws on the same emulated terminal as a client over SSH."""

    def __init__(self, socket, size):
        super().__init__(socket, size)
        self.socket, self.told, self.close_reason = socket, [], ""
        self._outbox = asyncio.Queue()
        self.tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]

    async def _read(self):
        while not self.closed:
            frame = await self.socket.receive()
            if frame.type == aiohttp.WSMsgType.BINARY:
                self.received += frame.data
            elif frame.type == aiohttp.WSMsgType.TEXT:
                self.told.append(json.loads(frame.data))
            else:
                self.closed, self.close_reason = True, frame.extra

    async def _write(self):
        while True:
            frame = await self._outbox.get()
            send = self.socket.send_bytes if isinstance(frame, bytes) else self.socket.send_str
            try:
                await send(frame)
            except OSError:
                return

    def send(self, keys):
        self._outbox.put_nowait(keys if isinstance(keys, bytes) else keys.encode())

    def tell(self, *message):
        self.send_text(json.dumps(message))

    def send_text(self, text):
        self._outbox.put_nowait(text)

    async def round_trip(self):
        before = self.told.count(["pong"])
        self.tell("ping")
        await until(lambda: self.told.count(["pong"]) > before)

    def said(self, kind):
        return [message[1] for message in self.told if message[0] == kind]

    async def ending(self):
        """The words with which the host has ended the session."""
        await until(lambda: self.closed, lambda: self.text)
        return "".join(self.said("end"))


class Visitors(AsyncExitStack):
    """Makes requests of a host's web server, always on loopback."""

    def __init__(self, host, http):
        super().__init__()
        self.host, self._http = host, http
        self.scheme = "http"

    @property
    def origin(self):
        """That of the server itself, whatever the links say."""
        return f"{self.scheme}://{LOOPBACK}:{self.host.server.web.port}"

    async def get(self, path, headers=None, **options):
        async with self._http.get(self.origin + path, headers=headers, **options) as response:
            await response.read()
        return response

    async def connect(self, size=(80, 24), headers=None, **options):
        headers = {"Origin": self.origin} if headers is None else headers
        socket = await self._http.ws_connect(f"{self.origin}/socket", headers=headers, **options)
        client = WebClient(socket, size)
        for task in client.tasks:
            self.callback(task.cancel)
        return client

    async def enter(self, seat, size=(80, 24), **options):
        client = await self.connect(size, **options)
        client.tell("screen", self.host.token(seat), *size)
        return client

    async def join(self, seat, **options):
        """Returns when the first screen is drawn."""
        client = await self.enter(seat, **options)
        await until(lambda: "╭".encode() in client.received, lambda: f"{client.told}")
        return client
