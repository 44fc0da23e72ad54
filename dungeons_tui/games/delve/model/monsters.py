"""Holds the records that say how a monster fights, and how dangerous a dungeon is."""

from __future__ import annotations

from typing import Literal, TypeAlias

from attrs import frozen

from dungeons_tui.content.records import Named
from dungeons_tui.engine.text import Localized

Move: TypeAlias = Literal[
    "strike", "wind-up", "crush", "reach", "sweep", "parry", "shell",
    "corrode", "drain", "sap", "mend", "steal", "flee",
    "rally", "sprout", "spores", "vent", "echo",
]  # fmt: skip
RuseCheck: TypeAlias = Literal["initiative", "traps", "obstacles", "lockpick", "charm"]


@frozen
class Stage:
    """A stage is a later phase of a fight, in which the monster has other moves."""

    about: Localized  # told as it begins
    hp: int  # the percentage of full HP at which it begins
    moves: tuple[Move, ...]
    rises: bool = False  # it begins when the monster is overcome, and gives it that much HP


@frozen
class Ruse:
    """A ruse is a way to take the relic without a fight: one hero passes each check in turn."""

    name: Localized
    about: Localized
    checks: tuple[RuseCheck, ...]
    bait: str = ""  # the item that is given up in place of the first check
    times: int = 2  # what a failure multiplies the keeper's die by


@frozen
class Danger:
    """Says how a depth or a party's size changes monsters of levels 1 to 4, and the keeper."""

    hp: tuple[int, ...] = (100, 100, 100, 100, 100)  # in percent
    dice: tuple[int, ...] = (0, 0, 0, 0, 0)  # how many sizes larger
    distance: int = 0  # a room has the monsters of one that is so much further in
    xp: int = 1  # what a monster's XP is multiplied by
    gold: int = 1  # and the gold of a monster or a chest


@frozen
class Depth(Named):
    about: Localized
    danger: Danger
    ruse_checks: int = 0  # how many more a ruse takes
