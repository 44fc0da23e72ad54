"""Headless Chromium, driven through its DevTools protocol."""

import asyncio
import base64
import json
import os
import shutil
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager
from itertools import count

import aiohttp

from dungeons_tui.hosting.server_protocol import LOOPBACK
from tests.remote.ssh.helpers import PATIENCE

PROGRAM = shutil.which("chromium") or shutil.which("chromium-browser")
DESKTOP, PHONE = (1280, 720), (740, 320)  # a small phone, sideways, less the browser's own bars
CTRL, SHIFT = 2, 8
_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",  # it can reach nothing else
    "--remote-debugging-port=0",
)
_SCREEN = """import("./static/screen.js").then(({ terminal }) => Array.from(
    { length: terminal.rows }, (_, y) => terminal.buffer.active.getLine(y).translateToString()))"""


@contextmanager
def chromium(folder):
    """Starts the browser, and gives the address of its DevTools socket."""
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [PROGRAM, *_FLAGS, *as_root, f"--user-data-dir={folder}", "about:blank"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet) as process:
        try:
            file, deadline = folder / "DevToolsActivePort", time.monotonic() + 2 * PATIENCE
            while not file.exists() or len(parts := file.read_text().split()) < 2:
                assert process.poll() is None and time.monotonic() < deadline, "It did not start."
                time.sleep(0.05)
            yield f"ws://{LOOPBACK}:{parts[0]}{parts[1]}"
        finally:
            process.terminate()


class Browser:
    def __init__(self, socket):
        self._socket, self._numbers, self._answers = socket, count(1), {}
        self._contexts = []
        self.events = []

    @classmethod
    @asynccontextmanager
    async def connected(cls, address):
        async with aiohttp.ClientSession() as http, http.ws_connect(address) as socket:
            browser = cls(socket)
            reading = asyncio.create_task(browser._read())
            try:
                yield browser
            finally:
                for context in browser._contexts:
                    await browser.call("Target.disposeBrowserContext", browserContextId=context)
                reading.cancel()

    async def _read(self):
        async for frame in self._socket:
            message = json.loads(frame.data)
            if "id" in message:
                self._answers.pop(message["id"]).set_result(message)
            else:
                self.events.append(message)

    async def call(self, method, session=None, **params):
        number = next(self._numbers)
        self._answers[number] = answer = asyncio.get_running_loop().create_future()
        within = {"sessionId": session} if session else {}
        await self._socket.send_json({"id": number, "method": method, "params": params, **within})
        message = await asyncio.wait_for(answer, PATIENCE)
        assert "error" not in message, message
        return message["result"]

    async def open(self, link, size=DESKTOP, language="en"):
        """Opens a link in a window that shares nothing with the others."""
        context = await self.call("Target.createBrowserContext")
        self._contexts.append(context["browserContextId"])
        target = await self.call("Target.createTarget", url="about:blank", **context)
        session = await self.call("Target.attachToTarget", flatten=True, **target)
        tab = Tab(self, session["sessionId"], context)
        for domain in ("Runtime", "Log", "Network"):
            await tab.call(f"{domain}.enable")
        await tab.call("Security.setIgnoreCertificateErrors", ignore=True)
        await tab.call("Emulation.setUserAgentOverride", userAgent="", acceptLanguage=language)
        await tab.call("Emulation.setFocusEmulationEnabled", enabled=True)
        await tab.call("Emulation.setTouchEmulationEnabled", enabled=size == PHONE)
        await tab.resize(*size)
        await tab.call("Page.navigate", url=link)
        await tab.wait_for("location.protocol != 'about:' && document.readyState == 'complete'")
        return tab

    def told(self, *methods):
        return [event["params"] for event in self.events if event["method"] in methods]


class Tab:
    def __init__(self, browser, session, context):
        self._browser, self._session, self.context = browser, session, context

    async def call(self, method, **params):
        return await self._browser.call(method, self._session, **params)

    async def resize(self, width, height):
        phone = (width, height) == PHONE
        metrics = {"width": width, "height": height, "deviceScaleFactor": 0, "mobile": phone}
        await self.call("Emulation.setDeviceMetricsOverride", **metrics)

    async def value(self, script):
        options = {"awaitPromise": True, "returnByValue": True, "userGesture": True}
        answer = await self.call("Runtime.evaluate", expression=script, **options)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    async def wait_for(self, script, test=bool):
        deadline = time.monotonic() + PATIENCE
        while not test(value := await self.value(script)):
            shown = "\n".join(value) if script is _SCREEN else f"{script}: {value}"
            assert time.monotonic() < deadline, shown
            await asyncio.sleep(0.03)
        return value

    async def rows(self):
        return await self.value(_SCREEN)

    async def see(self, words):
        """Waits for words on the terminal, and returns their column and row."""
        rows = await self.wait_for(_SCREEN, lambda rows: any(words in row for row in rows))
        return next((row.index(words), y) for y, row in enumerate(rows) if words in row)

    async def read(self, words):
        """Waits for words on the page itself."""
        await self.wait_for("document.body?.innerText ?? ''", lambda text: words in text)

    async def box(self, selector):
        element = f"document.querySelector({json.dumps(selector)})"
        return await self.value(f"{element}.getBoundingClientRect().toJSON()")

    async def place_of(self, words):
        """The middle of the first letter of some words on the terminal."""
        column, row = await self.see(words)
        box, rows = await self.box(".xterm-screen"), await self.rows()
        width, height = box["width"] / len(rows[0]), box["height"] / len(rows)
        return {"x": box["x"] + (column + 0.5) * width, "y": box["y"] + (row + 0.5) * height}

    async def _touch(self, point):
        await self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[point])
        await self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    async def tap(self, words):
        await self._touch(await self.place_of(words))

    async def choose(self, label):
        """One tap moves the cursor to a row, and a tap on the cursor's row chooses it."""
        column, row = await self.see(f" {label}")
        if (await self.rows())[row][column - 1] != "▸":
            await self.tap(f" {label}")
        await self.tap(f"▸ {label}")

    async def swipe_up(self, words, pixels):
        start = await self.place_of(words)
        end = {**start, "y": start["y"] - pixels}
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            await self.call("Input.dispatchTouchEvent", type=kind, touchPoints=points)

    async def select(self, first, last):
        """Drags with Shift held, from the first words to the start of the last."""
        start, end = await self.place_of(first), await self.place_of(last)
        held = {"button": "left", "buttons": 1, "modifiers": SHIFT, "clickCount": 1}
        for kind, at in (("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)):
            await self.call("Input.dispatchMouseEvent", type=kind, x=at["x"] - 2, y=at["y"], **held)

    async def tap_on(self, selector):
        box = await self.box(selector)
        await self._touch({"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2})

    async def tap_keys(self, *keys):
        for key in keys:
            await self.tap_on(f"[data-key={key}]")

    async def press(self, key, number, code=None, modifiers=0, text=""):
        event = {"key": key, "code": code or key, "windowsVirtualKeyCode": number}
        for kind in ("keyDown", "keyUp"):
            await self.call(
                "Input.dispatchKeyEvent", type=kind, modifiers=modifiers, text=text, **event
            )

    async def enter(self, text):
        await self.call("Input.insertText", text=text)
        await self.press("Enter", 13, text="\r")

    async def command(self, text):
        await self.enter(f":{text}")

    async def save_picture(self, path):
        path.write_bytes(base64.b64decode((await self.call("Page.captureScreenshot"))["data"]))
