"""This is the log beside a game. It marks what is new, and shows the latest roll."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice, takewhile

from dungeons_tui.campaign.campaign import Turn
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.text import _, n_, signed
from dungeons_tui.seat.local import Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.play.log import Log, event_lines
from dungeons_tui.ui.screens.play.playback import dice
from dungeons_tui.ui.screens.play.playback.cues import Cue, HpChange, Moment, Move, Roll
from dungeons_tui.ui.screens.play.playback.playback import Playback
from dungeons_tui.ui.toolkit.lines import Line, Span, prose, side_by_side, wrap
from dungeons_tui.ui.toolkit.pane import Panel

_MOST_TURNS = 40
_FOR_OTHERS = {"good": "bad", "bad": "plain"}  # a monster's hit is no good news
_NO_BREAK = "\u00a0"


def _from_a_paragraph(lines: list[Line]) -> list[Line]:
    """Drop the indented end of a sentence whose beginning is out of sight, unless it is all."""
    return (
        list(dropwhile(lambda line: len(line) > 1 and line[1][0].startswith(" "), lines)) or lines
    )


class NewsLog(Log):
    """Marks as news all that has happened since this person's last key before a change of the game.

    If it does not fit, the edge says how much is above, and a line sums up the heroes' HP.
    """

    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__(session)
        self._playback = playback
        self._news: list[tuple[Turn, list[Cue]]] = []  # the earliest first
        self._latest = next((turn.number for turn in session.told()), 0)
        self._read = True
        self._roll: Roll | None = None
        self._dice_columns = 0

    def mark_read(self) -> None:
        """Let the next change take the place of this news, since the person is at the keyboard."""
        self._read = True

    def take_news(self) -> None:
        """Call once after each change of the game."""
        told = islice(self._session.told(), _MOST_TURNS)
        turns = list(takewhile(lambda turn: turn.number > self._latest, told))
        latest = next(self._session.told(), None)
        undone = (latest.number if latest else 0) < self._latest
        if undone or (turns and self._read):
            self._news = []
        self._news += [(turn, list(self._cues(turn.events))) for turn in reversed(turns)]
        del self._news[:-_MOST_TURNS]
        self._latest, self._read = latest.number if latest else 0, self._read and not turns
        rolls = (cue for _turn, cues in self._news for cue in cues if isinstance(cue, Roll))
        self._roll = [None, *rolls][-1]

    def _cues(self, events: Iterable[Event]) -> Iterator[Cue]:
        content = self._session.view.content
        return (cue for event in events for cue in self._playback.cues.of(event, content))

    def news_from(self) -> int:
        return self._news[0][0].number if self._news else super().news_from()

    def events_shown(self, turn: Turn) -> int:
        frame = self._playback.frame
        if frame is None or turn.number < frame.told[0]:
            return len(turn.events)
        return frame.told[1] if turn.number == frame.told[0] else 0

    def told_lines(self, events: tuple[Event, ...], width: int) -> list[Line]:
        """Turn events into lines. An action's moves share one line, in the place of the first."""
        say, content = self.app.say, self._session.view.content
        moved = [any(isinstance(cue, Move) for cue in self._cues([event])) for event in events]
        if sum(moved) < 2:
            return super().told_lines(events, width)
        first = moved.index(True)
        moves = [event for event, move in zip(events, moved, strict=True) if move]
        rest = [
            event for event, move in zip(events[first:], moved[first:], strict=True) if not move
        ]
        return [
            *event_lines(say, content, events[:first], width),
            *prose(say(self._playback.cues.moves(moves, content)), width, "quiet", 2),
            *event_lines(say, content, rest, width),
        ]

    def clamp_scroll(self, width: int, height: int) -> None:
        self._dice_columns = dice.room_for(width, height) if self._roll else 0
        super().clamp_scroll(width - self._dice_columns, height)

    def paint(self, width: int, height: int) -> Panel:
        say, frame, width = self.app.say, self._playback.frame, width - self._dice_columns
        panel = super().paint(width, height)
        above = 0 if frame or panel.more_below else self.lines_since(self.news_from()) - height
        if above > 0 and self._news:
            summary = self._summary(width)[: height - 1]
            rest = _from_a_paragraph(panel.lines[len(summary) :])
            count = above + height - len(rest)
            told = n_("{n} new line above", "{n} new lines above", count)
            title = f"▲ {say(told)} · {say(keys.LOG_UP.name)} {say(keys.LOG_DOWN.name)}"
            panel = Panel([*summary, *rest], title, active=True)
        if (roll := frame.roll if frame else self._roll) and self._dice_columns:
            if roll.who and all(one.name != roll.who for one in self._session.now.summary.members):
                roll = roll._replace(tone=_FOR_OTHERS.get(roll.tone, roll.tone))
            letter = say(dice.LETTER)
            picture = dice.drawn(roll, self._dice_columns, height, self.app.solid, letter)
            panel = panel._replace(lines=side_by_side(panel.lines, picture, width))
        return panel

    def _summary(self, width: int) -> list[Line]:
        """Tell each hero's harm and healing in all of the news, and who fell or gained a level."""
        cues = [cue for _turn, cues in self._news for cue in cues]
        sums: Counter[tuple[str, bool]] = Counter()
        for cue in cues:
            if isinstance(cue, HpChange):
                sums[cue.who, cue.amount > 0] += cue.amount
        moments = {(cue.who, cue.kind) for cue in cues if isinstance(cue, Moment)}
        spans: list[Span] = []
        for hero in self._session.now.summary.members:
            harm, healing = sums[hero.name, False], sums[hero.name, True]
            rose = moments & {(hero.name, "level"), ("", "level")}  # alone, or with everyone
            told = [
                (signed(harm) if harm else "", "grave"),
                (signed(healing) if healing else "", "good"),
                ("†" if (hero.name, "death") in moments else "", "grave"),
                (self.app.say(_("▲ level")) if rose else "", "magic"),
            ]
            if changes := [(_NO_BREAK + text, tone) for text, tone in told if text]:
                spans += [(hero.name, "strong"), *changes, ("   ", "plain")]
        return [[("▌ ", "bad"), *line] for line in wrap(spans, width - 2)] if spans else []
