"""The colours: one theme and its light twin, and what stands in for signs in a poor font."""

from __future__ import annotations

from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

# Each stays distinct from the paper when a terminal rounds it to one of 16 colours.
PALETTES = {
    "dark": {
        "paper": "#14161d",
        "panel": "#262832",
        "plain": "#d9d4c5",
        "quiet": "#9197a8",
        "frame": "#596078",
        "gold": "#f0bd3c",
        "good": "#62cf62",
        "bad": "#f7665a",
        "magic": "#62c4f0",
        "moss": "#5c9c58",
        "wood": "#b8874f",
        "water": "#4a8fd6",
    },
    "light": {
        "paper": "#f4ecd8",
        "panel": "#e4d8ba",
        "plain": "#2b2620",
        "quiet": "#6b6354",
        "frame": "#817966",
        "gold": "#94560a",
        "good": "#1e7a22",
        "bad": "#b81f16",
        "magic": "#1553b8",
        "moss": "#4f7f3a",
        "wood": "#8a5a2b",
        "water": "#2f6fb5",
        "#f0e9d8": "#c4b99c",  # the white of the pictures, which would vanish on this paper
    },
}

# Tone: ink, paper, bold. A tone that is not here is a colour of the palette on its paper.
_TONES = {
    "strong": ("plain", "paper", True),
    "title": ("gold", "paper", True),
    "chapter": ("gold", "paper", True),
    "grave": ("bad", "paper", True),
    "cursor": ("paper", "gold", True),
    "ally": ("good", "panel", True),
    "enemy": ("bad", "panel", True),
    "neutral": ("plain", "panel", True),
    "ping": ("paper", "magic", True),
    "acting": ("paper", "good", True),
    "threat": ("paper", "bad", True),
    "cursor-idle": ("paper", "quiet", False),
    "bar": ("quiet", "panel", False),
    "bar-strong": ("gold", "panel", True),
    "bar-alarm": ("bad", "panel", True),
}

THEMES = [
    Theme(
        f"dungeons-{name}",
        primary=colours["gold"],
        foreground=colours["plain"],
        background=colours["paper"],
        surface=colours["panel"],
        panel=colours["panel"],
        dark=name == "dark",
    )
    for name, colours in PALETTES.items()
]


@lru_cache(maxsize=2048)
def style_of(theme: str, tone: str) -> Style:
    colours = PALETTES[theme]
    if tone in _TONES:
        ink, paper, bold = _TONES[tone]
    else:
        (ink, _slash, paper), bold = tone.partition("/"), False
    paper = paper or "paper"
    return Style(color=colours.get(ink, ink), bgcolor=colours.get(paper, paper), bold=bold)


def ink_on_dark(tone: str) -> str:
    """Return a tone's ink in the dark theme, for a ground that is dark in any theme."""
    ink = _TONES[tone][0] if tone in _TONES else tone.partition("/")[0]
    return PALETTES["dark"].get(ink, ink)


_ASCII_SUBSTITUTES = {
    "─━┄—–−╌": "-",
    "│▌║¶": "|",
    "╭╮╰╯├┤┌┐└┘┬┴╪╫†": "+",
    "█▀▄■▒": "#",
    "░": ":",
    "═": "=",
    "“”„": '"',
    "□·…▖": ".",
    "▸→»≥": ">",
    "◂←«≤⌂": "<",
    "↑▲": "^",
    "↓▼✓": "v",
    "◆●": "o",
    "★✦•♥♦§": "*",
    "♠♣": "%",  # trees, which must differ from the dots of a creature's reach
    "×✗": "x",
    "≈": "~",
    "±": "~",
    "’": "'",
    "¤": "$",
}
_ASCII = {
    # An adventure's pictures may use any frame or block.
    **dict.fromkeys(range(ord("─"), ord("▀")), "+"),
    **dict.fromkeys(range(ord("▀"), ord("■")), "#"),
    **{ord(sign): plain for signs, plain in _ASCII_SUBSTITUTES.items() for sign in signs},
}


class AsciiFilter(LineFilter):
    """Swaps signs one for one as lines leave, so nothing else has to know. Letters stay."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_ASCII), style) for text, style, _control in segments]
