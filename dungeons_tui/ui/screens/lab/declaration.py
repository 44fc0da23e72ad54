"""Lets a game tell the balance lab what it can play."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from attrs import frozen

if TYPE_CHECKING:
    from dungeons_tui.engine.game import AnyGame
    from dungeons_tui.engine.grammar import AnyView
    from dungeons_tui.engine.optional_parts import Encounter
    from dungeons_tui.engine.text import Text
    from dungeons_tui.ui.toolkit.menu import Rows
    from dungeons_tui.ui.toolkit.page import Page


class EncounterForm(Protocol):
    """Makes the rows of the lab's list in which one battle is put together."""

    def rows(self) -> Rows: ...

    def summary(self) -> Text: ...

    def encounter(self) -> Encounter: ...


@frozen(eq=False)
class LabTest:
    """Represents one thing that the lab can play. By default it is one run from the beginning."""

    name: Text
    about: Text
    epic: bool = False  # as `sim --epic`
    whole: bool = False  # as `sim --whole`
    # Its figures would tell a player of what lies ahead, so at a table only the GM has it.
    secret: bool = False
    encounter: Callable[[Page, AnyGame, AnyView | None], EncounterForm] | None = None
