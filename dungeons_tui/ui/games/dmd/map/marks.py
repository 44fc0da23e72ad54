"""Holds what can lie on a map's ground: tokens, things and tints."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from dungeons_tui.ui.toolkit.lines import Span, clip

HEALTH_STEPS = 12  # every scale's bar divides this


class Token(NamedTuple):
    label: str  # two columns, by which a command can name it
    side: Literal["ally", "enemy", "neutral", "hidden"]
    health: int = HEALTH_STEPS
    acting: bool = False
    affected: bool = False
    blow: Span | None = None  # the harm or healing that it is taking


Mark: TypeAlias = Token | Span  # a thing is two columns of signs
Tint: TypeAlias = Literal["reach", "path", "area", "ping", "cursor"]

EXIT: Span = ("»»", "good")
GOODS: Span = ("! ", "title")
TRAP: Span = ("^^", "bad")
HIDDEN_TRAP: Span = ("^^", "magic")
NOTE: Span = ("§ ", "magic")
FALLEN = "†"  # and then the first letter of its token


def is_creature(mark: Mark | None) -> bool:
    return isinstance(mark, Token) or (mark is not None and mark[0].startswith(FALLEN))


def two_columns(text: str) -> str:
    """Cut or pad a label. A wide character takes both columns."""
    return text[:2] if len(text) > 1 and clip(text[:2], 2) == text[:2] else clip(text[:1], 2)


def steps_of(value: int, most: int, steps: int = HEALTH_STEPS) -> int:
    """Return the filled steps of a bar, which is empty only at 0 and full only at the most."""
    return steps if value >= most else min(steps - 1, -(-value * steps // most))


def label_of(mark: Mark) -> Span:
    """Return a mark as it stands in a list, away from the map."""
    if not isinstance(mark, Token):
        return mark
    if mark.acting:
        return mark.label, "threat" if mark.side == "enemy" else "acting"
    return mark.label, "magic/panel" if mark.side == "hidden" else mark.side
