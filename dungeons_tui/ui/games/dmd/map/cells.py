"""Draws one cell of a map: its ground, with a thing or a token on it."""

from __future__ import annotations

from functools import lru_cache

from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.ui.games.dmd.map import ground
from dungeons_tui.ui.games.dmd.map.ground import Ground
from dungeons_tui.ui.games.dmd.map.marks import (
    FALLEN,
    HEALTH_STEPS,
    Mark,
    Tint,
    Token,
    steps_of,
    two_columns,
)
from dungeons_tui.ui.toolkit.lines import Line, Span, cell_len, clip
from dungeons_tui.ui.toolkit.theme import ink_on_dark

_DARK, _LIGHT = "#14161d", "#f4f1e6"
_SIDES = {"ally": "#62cf62", "enemy": "#f7665a", "neutral": "#c9c4b4", "hidden": "#b48cf0"}
_ACTING = "#f0bd3c"
_TINTED: dict[Tint | None, str] = {"cursor": "#ffffff", "area": "#ff9a3c", "ping": "#62c4f0"}
# A tint has a sign too, so that colour is not the only signal.
_TINT_SIGNS: dict[Tint | None, Span] = {
    "reach": ("• ", "magic"),
    "path": ("◆ ", "title"),
    "area": ("××", "bad"),
    "ping": ("><", "ping"),
    "cursor": ("[]", "cursor"),
}


@lru_cache(maxsize=4096)
def cell_lines(
    sign: str,
    variant: int,
    scale: int,
    lit: bool,
    mark: Mark | None,
    tint: Tint | None,
    crowded: bool,
    colourful: bool,
) -> tuple[Line, ...]:
    """Return `scale` lines. `crowded` says that a creature has another just to its right."""
    if colourful:
        under = ground.in_colour(sign, variant, scale, lit, tint)
    else:
        under = ground.in_signs(sign, scale, lit)
    if isinstance(mark, Token):
        if scale == 1:
            lines: tuple[Line, ...] = (_small_token(mark, tint, crowded),)
        else:
            lines = _token(mark, under.colour, scale, None if colourful else tint, colourful)
        return _on_paper(lines) if tint == "cursor" and not colourful else lines
    if mark and crowded and scale == 1:  # one of the fallen
        mark = two_columns(FALLEN), mark[1]
    if mark and colourful and tint not in ("cursor", "ping"):  # a dark plate reads on any ground
        margin = (" " * (scale - 1), f"{_DARK}/{under.colour}")
        return _with_middle(under, [margin, (mark[0], f"{ink_on_dark(mark[1])}/{_DARK}"), margin])
    bare = sign == tiles.UNKNOWN or (sign in tiles.STANDABLE and sign not in "</>")
    if mark is None and tint and (bare or (tint == "cursor" and sign == tiles.WALL)):
        mark = None if colourful and tint == "reach" else _TINT_SIGNS[tint]
    if not colourful and tint in ("cursor", "ping"):
        mark = ((mark or ground.SIGNS[sign])[0], _TINT_SIGNS[tint][1])
    if mark is None:
        return under.lines
    text, tone = mark
    if colourful:
        tone = f"{_DARK if tint in ('cursor', 'ping') else _LIGHT}/{under.colour}"
    return _with_middle(under, [(" " * (scale - 1) + text + " " * (scale - 1), tone)])


def _on_paper(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """Give a token under the cursor the theme's starkest colour: white is lost on light paper."""
    stark = {_TINTED["cursor"]: "glare", _DARK: "paper"}
    return tuple(
        [(text, "/".join(stark.get(one, one) for one in tone.split("/"))) for text, tone in line]
        for line in lines
    )


def _with_middle(under: Ground, line: Line) -> tuple[Line, ...]:
    middle = (len(under.lines) - 1) // 2
    return (*under.lines[:middle], line, *under.lines[middle + 1 :])


def _colour(token: Token, tint: Tint | None) -> str:
    if token.blow:
        return _LIGHT
    return _TINTED.get(tint) or (_ACTING if token.acting else _SIDES[token.side])


def _small_token(token: Token, tint: Tint | None, crowded: bool) -> Line:
    """Draw a token on one line.

    At half health or less its right half goes dark. In a melee it narrows, to leave a gap.
    """
    colour, bloodied = _colour(token, tint), token.health * 2 <= HEALTH_STEPS
    filled, hollow = f"{_DARK}/{colour}", f"{colour}/{_DARK}"
    if token.blow:
        return [(token.blow[0][-2:].rjust(2), token.blow[1])]
    if cell_len(token.label[0]) > 1:
        return [(token.label, filled)]
    if not (crowded or token.affected):
        return [(token.label[0], filled), (token.label[1], hollow if bloodied else filled)]
    own = token.label[1] if token.label[1].isdigit() else token.label[0]
    return [(own, filled), ("*" if token.affected else "▖" if bloodied else "▌", hollow)]


def _token(
    token: Token, under: str, scale: int, tint: Tint | None, colourful: bool
) -> tuple[Line, ...]:
    colour, width = _colour(token, tint), scale + 1
    label = (" " if scale > 2 else "") + token.label + ("*" if token.affected else " ")
    body = (
        (clip(token.blow[0].center(width), width), token.blow[1])
        if token.blow
        else (label, f"{_DARK}/{colour}")
    )
    left = steps_of(token.health, HEALTH_STEPS, width)
    if colourful:
        bar = [("▀" * left, f"{_LIGHT}/{under}"), ("▀" * (width - left), f"{_DARK}/{under}")]
    else:
        bar = [("■" * left, colour), ("□" * (width - left), "frame")]
    gap = (" ", f"{colour}/{under}")
    if scale == 2:
        return [body, gap], [*bar, gap]
    top = ("▄" * width if colourful else " " * width, gap[1])
    return [gap, top, gap], [gap, body, gap], [gap, *bar, gap]
