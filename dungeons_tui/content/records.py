"""Defines the records that the data of every game holds."""

from attrs import frozen

from dungeons_tui.engine.text import Localized


@frozen
class Named:
    id: str
    name: Localized


@frozen
class Rule(Named):
    text: tuple[Localized, ...]
    tables: tuple[str, ...] = ()
    rulings: tuple[Localized, ...] = ()


@frozen
class ReadyParty:
    name: Localized
    heroes: tuple[Localized, ...]
