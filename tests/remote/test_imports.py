"""A server loads what a kind of client needs only when there is such a client."""

import subprocess
import sys

_LINE_MODE = """
import asyncio, sys
from tests.remote.ssh.helpers import LOOPBACK, Host

async def play():
    host = Host.new("expedition")
    await host.server.listen(LOOPBACK, 0)
    ann = await host.enter("Ann", term=None)
    ann.send("buy Ann torch\\n")
    await ann.see("Ann buys")
    await host.close()

asyncio.run(play())
print(*{name.partition(".")[0] for name in sys.modules})
"""


def test_line_mode_over_ssh_loads_neither_textual_nor_the_web_server():
    loaded = subprocess.check_output([sys.executable, "-c", _LINE_MODE], text=True).split()
    assert "asyncssh" in loaded
    assert {"textual", "rich", "aiohttp", "textual_serve", "segno"} & {*loaded} == set()
