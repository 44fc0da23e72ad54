"""Takes values out of a bestiary's JSON or YAML, whatever shape a field turns out to have."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from dungeons_tui.engine.text import Text, _
from dungeons_tui.importers.json_document import clean
from dungeons_tui.importers.monsters import values
from dungeons_tui.importers.monsters.markup import readable


def table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def first(value: Any) -> Any:
    return next(iter(listed(value)), None)


def inside(value: Any, *keys: str) -> Any:
    """Follows keys through nested tables, and returns None where one is missing."""
    for key in keys:
        value = table(value).get(key)
    return value


def text_of(value: Any) -> str:
    """Returns a text or a number as plain text, and anything else as an empty one."""
    return readable(str(value)) if type(value) in (str, int, float) else ""


@lru_cache(maxsize=1024)  # a bestiary has few names of actions, types and sizes
def _name(text: str) -> str:
    return clean(readable(text))


def named(value: Any) -> str:
    """Returns a word, or the name of a reference to one."""
    if isinstance(value, dict):
        value = value.get("name") or value.get("key") or value.get("index")
    return _name(value) if isinstance(value, str) else ""


def names(value: Any) -> list[str]:
    return [name for name in map(named, listed(value)) if name]


def whole(value: Any) -> int:
    return int(values.number(value) or 0)


def speeds_of(speed: Any) -> dict[str, float]:
    """Reads a speed that is a text, or a table with a key for each way of moving."""
    if not isinstance(speed, dict):
        return values.speeds(", ".join(map(text_of, listed(speed))))
    unit = str(speed.get("unit") or speed.get("units"))
    feet_each = values.FEET_A_METRE if unit.startswith("m") else 1
    given = {way: table(speed.get(way)).get("number", speed.get(way)) for way in values.MOVEMENTS}
    found = (
        (way, values.speeds(str(far), feet_each)) for way, far in given.items() if far is not None
    )
    return {way: next(iter(some.values())) for way, some in found if some}


def recharge_note(face: int) -> str:
    """Words a recharge as a printed stat block does, after an action's name."""
    return f" (Recharge {face}–6)" if face < 6 else " (Recharge 6)"


def size_and_type(*words: Any) -> str:
    return " ".join(map(named, words)).strip().capitalize()


def entry_number(index: int) -> Text:
    return _("entry {number}", number=index + 1)
