"""Turns the cues of some turns into the frames that show them. It needs no clock and no screen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dungeons_tui.campaign.campaign import Turn
from dungeons_tui.engine.grammar import AnyView
from dungeons_tui.engine.text import signed
from dungeons_tui.ui.screens.play.playback.cues import Cue, Cues, HpChange, Moment, Move, Pose, Roll
from dungeons_tui.ui.toolkit.lines import Span

# In seconds, at the normal pace.
_TUMBLE, _LANDED, _DRAIN, _HURT, _STEP, _MOMENT = 0.07, 0.3, 0.06, 0.25, 0.06, 0.9
_TUMBLES, _DRAINS = 3, 4
_SHORTEST_WALK = 3  # cells; somebody who walks by the arrows wants no delay


class Frame(NamedTuple):
    seconds: float
    pose: Pose
    told: tuple[int, int]  # the log ends with this turn, and this many of its events
    roll: Roll | None
    undecided: bool  # a die has yet to land, or a blow to show
    moment: Moment | None = None


def frames(cues: Cues, turns: Sequence[Turn], before: AnyView, after: AnyView) -> list[Frame]:
    return list(_Script(cues, turns, before, after).frames())


class _Script:
    """Keeps how everybody stands while it goes through the cues."""

    def __init__(self, cues: Cues, turns: Sequence[Turn], before: AnyView, after: AnyView) -> None:
        self._cues: list[tuple[int, int, Cue]] = [
            (turn.number, at, cue)
            for turn in turns
            for at, event in enumerate(turn.events)
            for cue in cues.of(event, after.content)
        ]
        self._paths = {who: list(path) for who, path in cues.paths(before, after).items()}
        self._cells = {who: path.pop(0) for who, path in self._paths.items()}
        self._hp = dict(cues.hit_points(before)) if self._cues or self._paths else {}
        self._final_hp = cues.hit_points(after) if self._cues else {}
        changes = (cue for _turn, _at, cue in self._cues if isinstance(cue, HpChange | Move))
        self._left = Counter((type(cue), cue.who) for cue in changes)
        self._told = (turns[0].number, 0) if turns else (0, 0)
        self._roll: Roll | None = None
        self._untold = sum(isinstance(cue, Roll | HpChange) for _turn, _at, cue in self._cues)
        self._actor = ""

    def frames(self) -> Iterator[Frame]:
        yield from self._walk_together()
        for turn, at, cue in self._cues:
            if isinstance(cue, Roll):
                self._told = max(self._told, (turn, at))
                yield from self._tumble(cue)
            self._told = (turn, at + 1)
            self._untold -= isinstance(cue, Roll | HpChange)
            match cue:
                case Roll():
                    self._roll = cue
                    yield self._frame(_LANDED)
                case HpChange():
                    yield from self._drain(cue)
                case Move():
                    yield from self._walk(cue)
                case Moment():
                    yield self._frame(_MOMENT)._replace(moment=cue)

    def _frame(self, seconds: float, marks: dict[str, Span] | None = None) -> Frame:
        pose = Pose(dict(self._hp), dict(self._cells), marks or {}, self._actor)
        return Frame(seconds, pose, self._told, self._roll, self._untold > 0)

    def _is_last(self, cue: HpChange | Move) -> bool:
        self._left[type(cue), cue.who] -= 1
        return not self._left[type(cue), cue.who]

    def _tumble(self, roll: Roll) -> Iterator[Frame]:
        self._actor = roll.who or self._actor
        for turn in range(_TUMBLES, 0, -1):
            dice = zip(roll.sides, roll.faces, strict=True)
            faces = tuple((face + turn * 7 - 1) % sides + 1 for sides, face in dice)
            self._roll = Roll(roll.sides, faces, "quiet")
            yield self._frame(_TUMBLE)

    def _drain(self, change: HpChange) -> Iterator[Frame]:
        """Yield the frames in which a health bar moves.

        Where a seat may not know the HP, the bar moves once, with the last blow.
        """
        who, last = change.who, self._is_last(change)
        end = self._final_hp.get(who) if change.hp is None and last else change.hp
        harm = change.amount <= 0
        marks = {
            who: (signed(change.amount) if change.amount else "0", "threat" if harm else "acting")
        }
        if end is not None:
            start = self._hp.get(who, end - change.amount)
            steps = min(_DRAINS, abs(end - start))
            for step in range(1, steps):
                self._hp[who] = start + (end - start) * step // steps
                yield self._frame(_DRAIN, marks)
            self._hp[who] = end
        yield self._frame(_HURT, marks)

    def _walk(self, move: Move) -> Iterator[Frame]:
        path = self._paths.get(move.who, [])
        self._actor = move.who
        for _step in range(len(path) if self._is_last(move) else min(move.cells, len(path))):
            self._cells[move.who] = path.pop(0)
            yield self._frame(_STEP)

    def _walk_together(self) -> Iterator[Frame]:
        """Yield the frames of moves that no event tells, such as those of a party that explores."""
        untold = {who: path for who, path in self._paths.items() if not self._left[Move, who]}
        longest = max(map(len, untold.values()), default=0)
        for step in range(longest):
            self._cells |= {who: path[step] for who, path in untold.items() if step < len(path)}
            if longest >= _SHORTEST_WALK:
                yield self._frame(_STEP)
