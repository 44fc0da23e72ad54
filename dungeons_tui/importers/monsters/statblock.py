"""Defines the records that bestiaries are read into, in the source's terms: feet, AC and saves."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, TypeAlias

from attrs import define, field

from dungeons_tui.engine.text import Text
from dungeons_tui.games.dmd.model.enums import Affinity, Stat

Section: TypeAlias = Literal["trait", "action", "bonus", "reaction", "legendary"]
Shape: TypeAlias = Literal["cone", "line", "sphere", "cube", "around"]
Condition: TypeAlias = Literal["prone", "stunned", "restrained", "frightened", "poisoned", "blind"]
# What a figure in an action's text stands for.
Role: TypeAlias = Literal[
    "to_hit", "distance", "area", "limit", "count", "damage", "save", "save_damage", "ongoing",
    "heal", "other",
]  # fmt: skip


class Entry(NamedTuple):
    """Holds a trait or an action as it is given. The last three stand in for a silent text."""

    name: str
    text: str
    section: Section = "action"
    to_hit: int | None = None
    damage_type: str = ""
    formula: str = ""  # the file's structured figures, worded as an action


class Part(NamedTuple):
    """Represents the average damage of one type, which is the source's own word or empty."""

    amount: int
    type: str


class Save(NamedTuple):
    """Represents a saving throw, and the damage that failing it brings."""

    difficulty: int
    half: bool = False  # a success takes half of the damage
    damage: tuple[Part, ...] = ()


class Area(NamedTuple):
    """Represents the space that an action fills."""

    shape: Shape
    feet: float


class Figure(NamedTuple):
    """Holds a number or dice of an action's text, so that an unused one can be reported."""

    role: Role
    text: str


class Action(NamedTuple):
    """Says what a trait or an action does, as far as its text says."""

    entry: Entry
    to_hit: int | None = None
    reach: float = 0  # of a melee attack
    range: float = 0  # of anything else
    times: int = 1  # that it strikes in one action
    damage: tuple[Part, ...] = ()  # that needs no failed save
    save: Save | None = None
    ongoing: tuple[Part, ...] = ()  # taken again each turn
    condition: Condition | None = None
    area: Area | None = None
    recharge: int = 0  # the least face of a d6 that brings it back
    uses: int = 0  # in a day
    heal: int = 0
    figures: tuple[Figure, ...] = ()

    @property
    def is_ranged(self) -> bool:
        return bool(self.range and not self.reach)

    @property
    def is_extra(self) -> bool:
        """Tell whether it is a bonus or a legendary action, on top of the turn's own."""
        return self.entry.section in ("bonus", "legendary")


@define
class StatBlock:
    """Represents a creature as a file describes it. None is what the file does not say."""

    place: Text  # its line or its number
    name: str
    hp: Any = None
    hit_dice: Any = None
    ac: Any = None
    scores: dict[Stat, Any] = field(factory=dict)
    speeds: dict[str, float] = field(factory=dict)  # in feet
    challenge: Any = None
    entries: list[Entry] = field(factory=list)
    affinities: dict[Affinity, list[str]] = field(factory=dict)
    languages: str = ""
    about: str = ""
