"""Makes choices that follow from the seed, the dungeon's number and a topic, and so use no die."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

from attrs import frozen

from dungeons_tui.engine.dice.sources import Dice

T = TypeVar("T")


@frozen
class Draws:
    dice: Dice
    number: int  # of the dungeon in its campaign

    def one_of(self, topic: str, options: Sequence[T]) -> T:
        return options[self.dice.pick(f"{self.number} {topic}", len(options))]

    def chance(self, topic: str, percent: int) -> bool:
        return self.one_of(topic, range(100)) < percent

    def weighted(self, topic: str, weights: Sequence[int]) -> int:
        """Pick an index into `weights`."""
        return bisect_right(list(accumulate(weights)), self.one_of(topic, range(sum(weights))))
