"""Supplies dice from a seed, a script, a player's hand, or every face in turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import pairwise
from typing import TypeAlias

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _

# Gives a value for each face. Faces with the same one act alike, so odds need try only one.
Alike: TypeAlias = Callable[[], Sequence[int]]


class MissingDieError(Exception):
    """A real die is needed that nobody has typed in yet."""


class Dice:
    """Rolls seeded dice: die n is a hash of the seed, the key and n, the same on every Python.

    A campaign gives each action a key of its own. A simulation, which nobody watches, needs none.
    """

    real = False

    def __init__(self, seed: str = "", key: str = "") -> None:
        self.seed = seed
        self._key = f" {key}" if key else ""
        self._seeded = blake2b(f"{seed}/".encode(), digest_size=8)

    def roll(self, position: int, sides: int, alike: Alike | None) -> int:
        return self._hash(f"die {position}{self._key}") % sides + 1

    def pick(self, topic: str, choices: int) -> int:
        """Make a choice of scenery. It uses up no die and is never asked of a player."""
        return self._hash(f"pick {topic}") % choices

    def _hash(self, key: str) -> int:
        hashed = self._seeded.copy()
        hashed.update(key.encode(errors="replace"))
        return int.from_bytes(hashed.digest())


class RealDice(Dice):
    """Supplies the faces that a player or a test gives. When they run out, the player is asked."""

    real = True

    def __init__(self, faces: Iterable[int] = (), seed: str = "") -> None:
        super().__init__(seed)
        self.faces = list(faces)

    def roll(self, position: int, sides: int, alike: Alike | None) -> int:
        if not self.faces:
            raise MissingDieError
        face = self.faces.pop(0)
        if not 1 <= face <= sides:
            raise InvalidError(_("A d{sides} cannot show {face}.", sides=sides, face=face))
        return face


class EnumeratedDice(Dice):
    """Gives every sequence of faces, one sequence a run, like an odometer.

    With `most_faces`, a die is cut into that many ranges, and the middle of each stands for it.
    """

    def __init__(self, most_faces: int = 0) -> None:
        super().__init__()
        self._most_faces = most_faces
        self._digits: list[list[list[int]]] = []
        self._depth = 0
        self.ways = self.out_of = 1

    def roll(self, position: int, sides: int, alike: Alike | None) -> int:
        if self._depth == len(self._digits):
            groups: dict[int, list[int]] = {}
            for face, value in enumerate(alike() if alike else range(sides), 1):
                groups.setdefault(value, []).append(face)
            rough = 0 < self._most_faces < len(groups)
            self._digits.append(_ranges(sides, self._most_faces) if rough else [*groups.values()])
        faces = self._digits[self._depth][-1]
        self._depth += 1
        self.ways *= len(faces)
        self.out_of *= sides
        return faces[0]

    def pick(self, topic: str, choices: int) -> int:
        return 0

    def turn(self) -> bool:
        """Move on to the next sequence; False after the last."""
        self._depth = 0
        self.ways = self.out_of = 1
        while self._digits:
            self._digits[-1].pop()
            if self._digits[-1]:
                return True
            self._digits.pop()
        return False


def _ranges(sides: int, count: int) -> list[list[int]]:
    """Cut a die's faces into nearly equal ranges, and list each from its middle."""
    ends = [round(sides * part / count) + 1 for part in range(count + 1)]
    ranges = (list(range(*pair)) for pair in pairwise(ends))
    return [faces[len(faces) // 2 :] + faces[: len(faces) // 2] for faces in ranges]


def every_sequence(most_faces: int = 0) -> Iterator[EnumeratedDice]:
    """Yield dice for one run after another, until they have fallen in every way."""
    dice = EnumeratedDice(most_faces)
    yield dice
    while dice.turn():
        yield dice
