"""Defines every failure that is the input's fault, each with a cause that a player can read."""

from dungeons_tui.engine.text import Text


class DungeonsError(Exception):
    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text


class InvalidError(DungeonsError):
    """The input cannot be understood."""


class AmbiguousError(InvalidError):
    """The input could mean several things."""


class RefusedError(DungeonsError):
    """The action is understood, but the rules or the seat do not allow it now."""
