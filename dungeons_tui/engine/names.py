"""What a character may be called."""

from collections.abc import Iterable

from dungeons_tui.engine.text import Text, _, fold

MAX_NAME = 24
RESERVED = ("gm", "party", "watch", "open")  # they name seats


def name_refusal(name: str, taken: Iterable[str]) -> Text | None:
    if not fold(name):
        return _("A name cannot be empty.")
    if len(name) > MAX_NAME:
        return _("A name has at most {limit} characters.", limit=MAX_NAME)
    if fold(name) in RESERVED:
        return _("The name “{name}” is reserved for a seat at the table.", name=name)
    if any(fold(name) == fold(other) for other in taken):
        return _("The name “{name}” is taken already.", name=name)
    return None
