"""Looking for secrets in all that a seat is sent, over either transport."""

import asyncio
import re

from dungeons_tui.ui.screens.play.screen import PlayScreen
from tests.remote.ssh.helpers import CTRL_S, DOWN, ESC, F4, SEED, until

ROOMY = (100, 30)  # so that little is cut short


def sent_to(client):
    """Without colours, which could split a word."""
    return re.sub(r"\x1b\[[\d;]*m", "", client.received.decode(errors="replace"))


async def press(app, client, keys):
    """Returns when all that the keys have changed is drawn and received."""
    client.send(keys)
    await client.round_trip()
    drawn = asyncio.Event()
    app.call_later(lambda: app.screen.call_after_refresh(drawn.set))
    await until(drawn.is_set, lambda: client.text)


async def open_every_screen(host, seat, client):
    """Each row of the game's menu, and the keys that list or complete. Returns what opened."""
    app, opened = host.app(seat), set()

    async def visit(*steps):
        for keys in steps:
            await press(app, client, keys)
            opened.add(type(app.screen).__name__)
        while not isinstance(app.screen, PlayScreen):
            await press(app, client, ESC)

    rows = [row.key for row in app.screen._menu_rows()]
    for at, key in enumerate(rows, 1):
        if getattr(key, "action", "") not in ("quit", "undo", "redo"):
            await visit(ESC + DOWN * at + "\r")
    await visit(F4, *[DOWN] * 4)
    await visit("c", "\t")
    await visit("t", "t", "\t", " ")
    await visit(":\x1b[200~attack Ann \x1b[201~", "\x1b[200~#\x1b[201~\r")
    await visit(CTRL_S)
    await visit("u")
    return opened


def leaks(host, seat, client, home, *others):
    tokens = [token[:12] for name, token in host.table.invites().items() if name != seat]
    secrets = (SEED, str(home)[:12], home.parent.name, "saves/", *tokens, *others)
    return [secret for secret in secrets if secret.lower() in sent_to(client).lower()]
