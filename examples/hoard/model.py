"""Holds what Hoard's data file is read into, and the world that its saves hold."""

from typing import TypeAlias

from attrs import frozen

from dungeons_tui.content.records import Named, ReadyParty
from dungeons_tui.engine import play, state
from dungeons_tui.engine.text import Localized


@frozen
class Calling(Named):
    hp: int
    quiet_from: int


@frozen
class Content:
    goal: int
    most_heroes: int
    hero_names: tuple[Localized, ...]
    calling: tuple[Calling, ...]
    ready_party: tuple[ReadyParty, ...]

    @property
    def callings(self) -> dict[str, Calling]:
        return {one.id: one for one in self.calling}


@frozen
class Hero:
    id: int  # its place in the party, from 1
    name: str
    calling: str
    hp: int


@frozen
class World:
    heroes: tuple[Hero, ...]
    coins: int = 0

    def hero(self, who: int) -> Hero:
        return self.heroes[who - 1]

    def names(self) -> dict[int, str]:
        return {one.id: one.name for one in self.heroes}


Play: TypeAlias = play.Play[World, Content]
View: TypeAlias = state.View[World, Content]
