"""Reads what a client says about its terminal, and holds the codes that take its screen."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from attrs import frozen

from dungeons_tui.content.language import LANGUAGES

Depth = Literal["standard", "256", "truecolor"]

# The alternate screen, no cursor, no wrapping, clicks, bracketed paste. Mouse moves are not asked
# for: they would fill the line, and nothing uses them.
TAKE_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
RESTORE_SCREEN = "\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"

# OpenSSH does not send COLORTERM unless it is asked to, so these are known by name.
_TRUE_COLOUR = ("direct", "truecolor", "kitty", "alacritty", "wezterm", "foot", "ghostty")


@frozen
class Terminal:
    """Describes what a client's terminal can show, and in which language."""

    depth: Depth
    no_colour: bool
    language: str  # or "" if it names none of ours
    ascii: bool = False  # its locale names an encoding other than UTF-8, which is what we send


def describe(term: str, environment: Mapping[str, str]) -> Terminal:
    """Work out a terminal from the `TERM` and the other variables that its client sends."""
    depth: Depth = "256" if "256" in term else "standard"
    if environment.get("COLORTERM") in ("truecolor", "24bit") or any(
        name in term for name in _TRUE_COLOUR
    ):
        depth = "truecolor"
    locales = (environment.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = (*environment.get("LANGUAGE", "").split(":"), next(filter(None, locales), ""))
    language = next((name[:2].lower() for name in wanted if name[:2].lower() in LANGUAGES), "")
    no_colour = bool(environment.get("NO_COLOR"))
    if not _reads_utf8(environment):
        return Terminal(depth, no_colour, "en", ascii=True)
    return Terminal(depth, no_colour, language)


def _reads_utf8(environment: Mapping[str, str]) -> bool:
    locales = (environment.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    encoding = next(filter(None, locales), "").partition(".")[2]
    return not encoding or encoding.lower().startswith("utf")
