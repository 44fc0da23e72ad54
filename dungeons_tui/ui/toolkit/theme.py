"""Holds the colours: one theme and its light twin, and what stands in for signs in a poor font."""

from __future__ import annotations

from colorsys import rgb_to_hsv
from functools import lru_cache
from typing import Literal, TypeAlias

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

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
        "glare": "#ffffff",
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
        "glare": "#000000",
        "#f0e9d8": "#c4b99c",  # the white of the pictures, which would vanish on this paper
    },
}

# What a terminal can show: 256 colours or more, the basic 16, or with NO_COLOR only greys.
Shades: TypeAlias = Literal["many", "basic", "grey"]

# The colours that would be hard to read, or to tell apart, if they were only rounded.
_REPLACEMENTS: dict[tuple[str, Shades], dict[str, str]] = {
    ("dark", "basic"): {"panel": "#000000", "moss": "#00aa00", "wood": "#aa5500"},
    ("light", "basic"): {"gold": "#aa00aa", "moss": "#00aa00", "water": "#0000aa"},
    ("dark", "grey"): {"bad": "#ffffff"},
    ("light", "grey"): {"bad": "#000000"},
}
# The last degree of each hue, with its dark and bright basic colours. Dark blue is lost on black.
_HUES = (
    (18, "#aa0000", "#ff5555"),
    (70, "#aa5500", "#ffff55"),
    (165, "#00aa00", "#55ff55"),
    (200, "#00aaaa", "#55ffff"),
    (255, "#5555ff", "#5555ff"),
    (340, "#aa00aa", "#ff55ff"),
    (360, "#aa0000", "#ff5555"),
)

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
def style_of(theme: str, tone: str, shades: Shades = "many") -> Style:
    colours = PALETTES[theme] | _REPLACEMENTS.get((theme, shades), {})
    if tone in _TONES:
        ink, paper, bold = _TONES[tone]
    else:
        (ink, _slash, paper), bold = tone.partition("/"), False
    ink, paper = (
        colours.get(one) or (_basic(one) if shades == "basic" else one)
        for one in (ink, paper or "paper")
    )
    return Style(color=ink, bgcolor=paper, bold=bold)


def _basic(colour: str) -> str:
    """Return the basic colour of a pixel's hue. The nearest one is grey for most soft colours."""
    hue, saturation, value = rgb_to_hsv(*Color.parse(colour).normalized)
    if saturation < 0.3 or value < 0.25:
        return colour
    dark, bright = next(pair for last, *pair in _HUES if hue * 360 <= last)
    return bright if value > 0.75 else dark


def ink_on_dark(tone: str) -> str:
    """Return a tone's ink in the dark theme, for a ground that is dark in any theme."""
    ink = _TONES[tone][0] if tone in _TONES else tone.partition("/")[0]
    return PALETTES["dark"].get(ink, ink)


_ASCII_SUBSTITUTES = {
    "─━┄—–−╌├┤": "-",
    "│▌║¶┬┴": "|",
    "╭╮╰╯┌┐└┘╪╫": "+",  # no junctions, so that a door in Delve is a gap in its wall
    "†": "X",  # a plus would make a chance of death look like a bonus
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
    "★✦•♥♦": "*",
    "§": "?",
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
