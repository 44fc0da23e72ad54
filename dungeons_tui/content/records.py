"""Records that the data of every game holds."""

from attrs import frozen

from dungeons_tui.engine.text import Words


@frozen
class Named:
    id: str
    name: Words


@frozen
class Rule(Named):
    text: tuple[Words, ...]
    tables: tuple[str, ...] = ()
    rulings: tuple[Words, ...] = ()


@frozen
class ReadyParty:
    name: Words
    heroes: tuple[Words, ...]
