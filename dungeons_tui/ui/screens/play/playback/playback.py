"""Shows the frames of what has just happened, at this seat's own pace."""

from __future__ import annotations

import asyncio
import time
from bisect import bisect_right
from collections import deque
from itertools import accumulate, islice
from typing import NamedTuple

from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.grammar import AnyView
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.playback.cues import Cues, Pose
from dungeons_tui.ui.screens.play.playback.frames import Frame, frames

_SPEEDS = {"normal": 1.0, "quick": 2.5, "off": 0.0}
_LONGEST = 8.0  # seconds for one change of the game; a longer one is played faster
_SHORTEST_FRAME = 0.05  # seconds, which bounds what is sent to a terminal
_MOST_TURNS = 24  # more at once is a jump in a replay, or a seat coming back
_MOST_EVENTS = 400
_MOST_WAITING = 3


class _Clip(NamedTuple):
    """Holds the frames of one change of the game."""

    frames: list[Frame]
    ends: list[float]  # of each frame, in seconds from the first
    before: AnyView
    after: AnyView


class Playback:
    """This plays the latest events out, frame by frame.

    It only decides what is drawn: the game has moved on, and the list of choices with it.

    The clock picks the frame, so a busy machine or a slow link skips frames and never falls behind.
    """

    def __init__(self, page: CampaignPage, cues: Cues) -> None:
        self._page, self.cues = page, cues
        self.frame: Frame | None = None
        self.view: AnyView | None = None  # the frame's
        self._clips: deque[_Clip] = deque()
        self._began = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._seen: tuple[AnyView, int] | None = None  # with the number of its last turn
        self._game: AnyGame | None = None  # whose content the waiting frames are of

    @property
    def pose(self) -> Pose | None:
        return self.frame.pose if self.frame else None

    def follow(self) -> None:
        """Play what has happened since the last call, after whatever is being played."""
        page, session = self._page, self._page.session
        latest = next(session.told(), None)
        seen, self._seen = self._seen, (session.view, latest.number if latest else 0)
        speed = _SPEEDS[page.app.settings.pace]
        same_content, self._game = self._game is session.game, session.game
        in_sight = page.app.screen is page
        if not (seen and speed and same_content and in_sight) or self._seen[1] < seen[1]:
            self.finish()
            return
        turns = list(islice(session.told_after(seen[1]), _MOST_TURNS + 1))
        if len(turns) > _MOST_TURNS or sum(len(turn.events) for turn in turns) > _MOST_EVENTS:
            self.finish()
        elif made := frames(self.cues, turns, seen[0], session.view):
            if not turns:  # nothing is new in the log, so all of it stays
                made = [frame._replace(told=(seen[1] + 1, 0)) for frame in made]
            speed *= max(1, sum(frame.seconds for frame in made) / _LONGEST)
            ends = list(accumulate(frame.seconds / speed for frame in made))
            self._add(_Clip(made, ends, seen[0], session.view))

    def _add(self, clip: _Clip) -> None:
        if len(self._clips) > _MOST_WAITING:
            self.finish()
        self._clips.append(clip)
        if len(self._clips) == 1:
            self._began = time.monotonic()
            self._show_frame()

    def finish(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._clips.clear()
        self.frame = self.view = self._timer = None

    def _show_frame(self) -> None:
        clips = self._clips
        while clips and time.monotonic() - self._began >= clips[0].ends[-1]:
            self._began += clips.popleft().ends[-1]
        if not clips:
            self.finish()
            return
        clip, elapsed = clips[0], time.monotonic() - self._began
        at = min(bisect_right(clip.ends, elapsed), len(clip.frames) - 1)
        self.frame = clip.frames[at]
        self.view = self.cues.posed(clip.before, clip.after, self.frame.pose)
        self.redraw_in(max(_SHORTEST_FRAME, clip.ends[at] - elapsed))

    def redraw_in(self, seconds: float) -> None:
        """Redraw the page after this time, and not when it was due."""
        if self._timer:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(seconds, self._page.call_later, self.next_frame)

    def next_frame(self) -> None:
        self._show_frame()
        self._page.redraw()
