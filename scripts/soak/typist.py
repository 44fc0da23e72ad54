"""Sends random keys, mouse events, pastes and resizes to an app."""

from __future__ import annotations

import asyncio
import secrets
import tempfile
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from textual import events
from textual.geometry import Size
from textual.keys import key_to_character
from textual.message import Message
from textual.pilot import Pilot

from dungeons_tui.campaign.verify import verify
from dungeons_tui.seat.hosted import HostedSession
from dungeons_tui.storage import paths
from dungeons_tui.ui.app import DungeonsApp
from dungeons_tui.ui.guest_app import GuestApp
from dungeons_tui.ui.key_parser import KeyParser
from dungeons_tui.ui.screens.ending import screen as ending
from dungeons_tui.ui.screens.play import campaign_page
from dungeons_tui.ui.screens.play.playback import playback
from dungeons_tui.ui.screens.play.screen import PlayScreen
from dungeons_tui.ui.toolkit.page import MIN_SIZE, Page
from scripts.soak.common import said, typed
from scripts.soak.mutations import ODD_TEXTS
from scripts.soak.sandbox import in_time

_USUAL = ("enter",) * 9 + ("down",) * 7 + ("escape",) * 3 + ("up", "right", "left", "tab")
_ODD = (*"aZ5 .,-яЁ勇", "backspace", "delete", "insert", "f12", "ctrl+w", "ctrl+u", "shift+left")
_HELP, _QUIT = ("question_mark", "f1", "comma"), ("ctrl+q", "ctrl+c")  # or keys would get nowhere
_AFTER_ESC = ("\r", "\t", "\x1b[B", "\x1b\r", *"abfu1:я")
_NAMED = {" ": "space", ".": "full_stop", ",": "comma", "-": "minus"}


def _sent(text: str) -> list[Message]:
    """Return the events that one read of a terminal gives."""
    return list(KeyParser().feed(text))


def _key(key: str) -> events.Key:
    return events.Key(_NAMED.get(key, key), key if len(key) == 1 else key_to_character(key))


def _names(sent: list[Message]) -> list[str]:
    return [event.key for event in sent if isinstance(event, events.Key)]


class _Clock:
    """Stands in for the time by which events are played out, so that the seed picks the frames."""

    now = 0.0

    @classmethod
    def monotonic(cls) -> float:
        return cls.now


class RandomTypist:
    """Types and clicks at random in one app."""

    def __init__(self, pilot: Pilot[None], rng: Random, seen: Counter[str]) -> None:
        assert isinstance(pilot.app, DungeonsApp | GuestApp)
        self.pilot, self.app, self.rng, self.seen = pilot, pilot.app, rng, seen
        self.done: deque[object] = deque(maxlen=12)

    @property
    def gone(self) -> bool:
        if self.app.crash:
            self.app.crash.error.add_note(f"On {self.app.crash.screens}, after {[*self.done]}")
            raise self.app.crash.error
        return self.app._exit

    async def burst(self, most: int) -> int:
        """Send some inputs, at times faster than the screens can follow, and return how many."""
        count = min(most, self.rng.choice((1, 1, 2, 5)))
        self.seen[f"on {type(self.app.screen).__name__}"] += count
        with in_time(self.done):
            await self._watch()
            if self.gone:
                return count
            if self.rng.random() < 0.06:
                await self._turn_wheel(count)
                return count
            for _input in range(count):
                for event in self._any_inputs():
                    self._post(event)
            await self.settle()
        return count

    async def press(self, key: str, *_others: str) -> None:
        """Send a key, or the first of those that are bound to one action."""
        self._post(_key(key))
        await self.settle()

    async def paste(self, text: str) -> None:
        self._post(events.Paste(text))
        await self.settle()

    async def _watch(self) -> None:
        """Let none, some or all of what is being played out be drawn before the next input."""
        if not isinstance(page := self.app.screen, PlayScreen):
            return
        playing = page.game_view.playback
        if not self.gone and self.rng.random() < 0.3:  # keys alone seldom roll a die
            offers = page.session.now.offers
            if rolls := [one for one in offers if one.action.rolls and one.refusal is None]:
                await page.change(partial(page.act, self.rng.choice(rolls)))
                page.redraw()
        for _frame in range(self.rng.choice((0, 1, 3, 12))):
            if playing.frame and not self.gone:
                self.seen["frames"] += 1
                _Clock.now += self.rng.choice((0.06, 0.2, 0.5))
                playing.next_frame()
                await self.settle()
        self.seen["inputs in mid-play"] += playing.frame is not None

    async def _turn_wheel(self, notches: int) -> None:
        self.seen["turns of the wheel"] += notches
        await self.settle()  # a click may still be on its way to becoming an action
        before = self._last_entry()
        for _notch in range(notches):
            for event in _sent(self._mouse(self.rng.choice((64, 65, 64, 65, 66, 67)))):
                self._post(event)
        await self.settle()
        assert self._last_entry() == before, f"The wheel has acted: {[*self.done]}"

    def _last_entry(self) -> int | None:
        """Return the journal's last entry, or None if there is none or the table may add to it."""
        session = self.app.session
        if isinstance(session, HostedSession):
            seats = session.table.seating.list.seats.values()
            if any(seat.bot or seat.rolls_itself for seat in seats):
                return None
        return session.release_campaign().journal.last if session else None

    def _mouse(self, button: int, end: str = "M") -> str:
        """Return what a terminal sends for a button at a random cell."""
        x, y = (self.rng.randint(1, max(1, side)) for side in self.app.size)
        return f"\x1b[<{button};{x};{y}{end}"

    def _any_inputs(self) -> list[Message]:
        rng, luck = self.rng, self.rng.random()
        if luck < 0.04:
            self.seen["clicks"] += 1
            press = self._mouse(rng.choice((0, 0, 0, 1, 2)))
            return _sent((press + press[:-1] + "m") * rng.choice((1, 2)))
        if luck < 0.055:
            self.seen["drags"] += 1
            return _sent(self._mouse(0) + self._mouse(32) + self._mouse(0, "m"))
        if luck < 0.08:
            self.seen["merged escapes"] += 1
            after = rng.choice(_AFTER_ESC)
            merged = _sent("\x1b" + after)
            assert _names(merged) == ["escape", *_names(_sent(after))], repr(after)
            return merged
        return [self._any_input()]

    def _post(self, event: Message) -> None:
        self.done.append(getattr(event, "key", None) or getattr(event, "text", None) or event)
        if isinstance(event, events.Resize):
            self.app._driver._size = event.size  # type: ignore[union-attr]
        self.app.post_message(event)

    def _any_input(self) -> events.Event:
        rng, app, luck = self.rng, self.app, self.rng.random()
        too_small_to_draw = app.size.width < MIN_SIZE.width or app.size.height < MIN_SIZE.height
        if luck < (0.6 if too_small_to_draw else 0.025):
            self.seen["resizes"] += 1
            sizes = (MIN_SIZE, Size(rng.randint(80, 200), rng.randint(24, 60)))
            size = rng.choice((*sizes, *sizes, Size(rng.randint(1, 90), rng.randint(1, 26))))
            return events.Resize(size, size)
        typing = isinstance(app.screen, Page) and app.screen.typing
        if luck < (0.3 if typing else 0.035):
            self.seen["pastes"] += 1
            return events.Paste(self._text())
        self.seen["keys"] += 1
        bound = sorted(app.active_bindings.keys() - {*_HELP, *_QUIT})
        pools = (_USUAL, bound or _USUAL, _ODD, _HELP, _QUIT)
        return _key(rng.choice(rng.choices(pools, (52, 40, 7, 0.6, 0.1))[0]))

    def _text(self) -> str:
        rng, session = self.rng, self.app.session
        if session and rng.random() < 0.4 and (verbs := session.game.verbs_now(session.view)):
            return typed(session.game, session.view, rng, verbs)
        return rng.choice((rng.choice(ODD_TEXTS), "Zed", "7", "~/here", "../there", "2d6"))

    async def settle(self) -> None:
        for _round in range(2):
            while not self.gone and self.app.message_queue_size:
                await asyncio.sleep(0)
            if not self.gone:
                await self.pilot.pause(0)
        while self.gone and self.app.is_running:  # keys that came after Quit are still handled
            await asyncio.sleep(0)
        if not self.gone:
            self.app.screen._compositor.render_strips()  # with no terminal, nothing else paints all


def run_repeatably(seed: int, typing: Callable[[], Awaitable[None]]) -> None:
    """Run the apps of one case. No task of theirs may fail unseen, and each save must verify."""
    stray: list[dict[str, Any]] = []

    async def watched() -> None:
        asyncio.get_running_loop().set_exception_handler(lambda _loop, fault: stray.append(fault))
        await typing()

    tempfile.tempdir = str(Path.cwd())  # a trial's journal goes there
    _make_repeatable(Random(seed))
    asyncio.run(watched())
    assert not stray, stray
    for path in paths.saves():
        report = verify(path)
        assert report.sound, f"{path}: {said(report.text)}"


def _make_repeatable(source: Random) -> None:
    """Make whatever the app would leave to chance or to the clock follow from the seed."""
    seed = Random.seed

    def seeded(self: Random, a: Any = None, version: int = 2) -> None:
        seed(self, source.getrandbits(64) if a is None else a, version)

    Random.seed = seeded  # type: ignore[method-assign]
    secrets.token_hex = lambda nbytes=None: source.randbytes(nbytes or 32).hex()
    secrets.randbelow = lambda exclusive_upper_bound: source.randrange(exclusive_upper_bound)
    campaign_page._REACTION_SECONDS = ending._REACTION_SECONDS = 0
    playback.time = _Clock  # type: ignore[assignment, attr-defined]
