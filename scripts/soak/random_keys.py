"""Random keys, mouse events, pastes and resizes through the real screens, alone and hosted."""

from __future__ import annotations

import asyncio
import secrets
import shutil
from collections import Counter, deque
from contextlib import AsyncExitStack
from functools import partial
from random import Random
from typing import Any

from textual import events
from textual.geometry import Size
from textual.keys import key_to_character
from textual.message import Message
from textual.pilot import Pilot

from dungeons_tui.campaign import adventures, packs
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.registry import load_game
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.profile.settings import Settings
from dungeons_tui.seat.hosted import HostedSession
from dungeons_tui.storage import paths
from dungeons_tui.ui.app import DungeonsApp
from dungeons_tui.ui.editor.adventure_list import AdventureList
from dungeons_tui.ui.guest_app import GuestApp
from dungeons_tui.ui.key_parser import KeyParser
from dungeons_tui.ui.screens.ending import screen as ending
from dungeons_tui.ui.screens.play import campaign_page
from dungeons_tui.ui.screens.play.playback import playback
from dungeons_tui.ui.screens.play.screen import PlayScreen
from dungeons_tui.ui.screens.start.party_builder import Builder
from dungeons_tui.ui.toolkit.page import MIN_SIZE, Page
from scripts.fake_server import FakeServer
from scripts.soak import openings
from scripts.soak.common import SAMPLES, create, game_for, offered, play_bot_moves, said, typed
from scripts.soak.mutations import ODD_TEXTS
from scripts.soak.sandbox import in_time

_OPENINGS = {"event": openings.at_an_event, "map": openings.on_a_map, "end": openings.at_the_end}
# A case's seed chooses one, the game and the language. So 2 and 3 must not divide their number.
SCENES = ("expedition", "delve", "dmd", "gm", "title", "builder", "editor", "hosted", *_OPENINGS)

_USUAL = ("enter",) * 9 + ("down",) * 7 + ("escape",) * 3 + ("up", "right", "left", "tab")
_ODD = (*"aZ5 .,-яЁ勇", "backspace", "delete", "insert", "f12", "ctrl+w", "ctrl+u", "shift+left")
_HELP, _QUIT = ("question_mark", "f1", "comma"), ("ctrl+q", "ctrl+c")  # or keys would get nowhere
_AFTER_ESC = ("\r", "\t", "\x1b[B", "\x1b\r", *"abfu1:я")
_NAMED = {" ": "space", ".": "full_stop", ",": "comma", "-": "minus"}


def _sent(text: str) -> list[Message]:
    """Return the events that one read of a terminal gives."""
    return list(KeyParser().feed(text))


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
        key = rng.choice(rng.choices(pools, (52, 40, 7, 0.6, 0.1))[0])
        return events.Key(_NAMED.get(key, key), key if len(key) == 1 else key_to_character(key))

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


def press_keys(seed: int, count: int) -> Counter[str]:
    rng = Random(seed)
    _make_repeatable(Random(seed))
    seen: Counter[str] = Counter()
    _prepare_home(rng)
    asyncio.run(_press_keys(seed, count, rng, seen))
    for path in paths.saves():
        report = verify(path)
        assert report.sound, f"{path}: {said(report.text)}"
    return seen


def _make_repeatable(source: Random) -> None:
    """Make whatever the app would leave to chance or to the clock follow from the seed."""
    seed = Random.seed

    def seeded(self: Random, a: Any = None, version: int = 2) -> None:
        seed(self, source.getrandbits(64) if a is None else a, version)

    Random.seed = seeded  # type: ignore[method-assign]
    secrets.token_hex = lambda nbytes=None: source.randbytes(nbytes or 32).hex()
    campaign_page._REACTION_SECONDS = ending._REACTION_SECONDS = 0
    playback.time = _Clock  # type: ignore[assignment, attr-defined]


def _prepare_home(rng: Random) -> None:
    """Store some campaigns, packs and an adventure, for the lists to show."""
    for folder in (paths.saves_folder(), packs.own_folder(), adventures.own_folder()):
        folder.mkdir(parents=True)
    for journal in rng.sample(sorted(SAMPLES.glob(f"*{paths.JOURNAL}")), 2):
        for file in SAMPLES.glob(journal.name.replace(paths.JOURNAL, ".*")):
            shutil.copy(file, paths.saves_folder())
    for file in (SAMPLES / "sources").glob("*"):
        shutil.copy(file, packs.own_folder() if "pack" in file.name else adventures.own_folder())


async def _press_keys(seed: int, count: int, rng: Random, seen: Counter[str]) -> None:
    stray: list[dict[str, Any]] = []
    asyncio.get_running_loop().set_exception_handler(lambda _loop, fault: stray.append(fault))
    scene, language = SCENES[seed % len(SCENES)], ("en", "ru")[seed % 2]
    while count > 0:
        seen[f"{scene} in {language}"] += 1
        name = f"soak {seen.total()}"
        # A start afresh now and then, or one dead end would take all the keys.
        most = min(count, rng.randint(15, 50) if scene in _OPENINGS else rng.randint(60, 250))
        if scene == "hosted":
            count -= await _at_a_table(create(name, game_for(seed), rng), language, most, rng, seen)
        else:
            count -= await _alone(scene, name, game_for(seed), language, most, rng, seen)
        assert not stray, stray


async def _alone(
    scene: str, name: str, game: str, language: str, most: int, rng: Random, seen: Counter[str]
) -> int:
    settings = Settings(
        language, ascii=rng.random() < 0.2, hints=rng.random() < 0.5, forecasts=rng.random() < 0.1
    )
    opening = None
    if scene in SCENES[:4]:
        game = rng.choice(("dmd", "dmd", game)) if scene == "gm" else scene
        campaign = create(name, game, rng, real_dice=rng.random() < 0.1)
        play_bot_moves(campaign, rng, rng.choice((0, 5, most // 4)))
        opening = (campaign, GM if scene == "gm" else PARTY)
    elif scene in _OPENINGS:
        campaign = create(name, game if scene == "end" else "delve", rng)
        _OPENINGS[scene](campaign, rng)
        opening = (campaign, PARTY)
    app, made = DungeonsApp(settings, opening, make_server=FakeServer), 0
    async with app.run_test(size=rng.choice(((80, 24), (160, 50)))) as pilot:
        typist = RandomTypist(pilot, rng, seen)
        if scene == "map":
            await pilot.press("t")
            seen["journeys pointed at"] += 1
        while made < most and not typist.gone:
            if scene in ("builder", "editor") and len(app.screen_stack) == 2 and not app.session:
                rules = load_game(game if scene == "builder" else "dmd")
                await app.push_screen(
                    Builder(rules) if scene == "builder" else AdventureList(rules)
                )
            made += await typist.burst(most - made)
    assert typist.gone or made == most
    return made


async def _at_a_table(
    campaign: Campaign, language: str, most: int, rng: Random, seen: Counter[str]
) -> int:
    table, made = HostedTable(campaign, remote_gm=True), 0
    table.server = FakeServer(table)
    typists: dict[str, RandomTypist] = {}
    seats = ("gm", "watch", *[*campaign.game.seats.heroes(campaign.state.world).values()][:2])
    async with AsyncExitStack() as apps:
        while made < most:
            seat = rng.choice(seats)
            if seat not in typists or typists[seat].gone:
                if seat not in table.invites():  # the GM has removed it
                    seat = "gm"
                app = GuestApp(table, seat, language=language)
                typists[seat] = RandomTypist(
                    await apps.enter_async_context(app.run_test()), rng, seen
                )
                await typists[seat].settle()
            if not typists[seat].gone:
                made += await typists[seat].burst(most - made)
            # Keys alone seldom get far, and whatever is open has to outlive another's move.
            campaign = table.campaign
            if rng.random() < 0.3 and (action := offered(campaign.game, campaign.view(GM), rng)):
                campaign.act(action, GM)
                table.played("gm")
            for typist in typists.values():
                await typist.settle()
    table.close()
    table.campaign.close()
    return made
