"""Draws the band that lies across the picture for a critical, a death, a level or a victory."""

from __future__ import annotations

from dungeons_tui.content.language import Translator
from dungeons_tui.ui.screens.play.playback.cues import Moment
from dungeons_tui.ui.toolkit.lines import Line, cell_len, fit, prose

_LOOKS = {
    "critical": ("✦", "gold"),
    "death": ("†", "bad"),
    "level": ("▲", "magic"),
    "victory": ("✦", "good"),
    "defeat": ("†", "bad"),
}
_TALL = 8  # lines of a picture that can spare a margin round the words


def with_band(
    say: Translator, moment: Moment, lines: list[Line], width: int, height: int
) -> list[Line]:
    sign, tone = _LOOKS[moment.kind]
    band: list[Line] = []
    text = f"{sign} {say(moment.text)}"
    text += f" {sign}" * (cell_len(text) + 4 <= width)  # alone on a line, it would look lost
    for line in prose(text, max(1, width - 2)):
        words = "".join(text for text, _tone in line).strip()
        margin = " " * ((width - cell_len(words)) // 2)
        band.append(fit([(margin + words, f"paper/{tone}")], width, f"paper/{tone}"))
    if height >= _TALL:
        band = [[("▄" * width, tone)], *band, [("▀" * width, tone)]]
    lines = [*lines, *[[]] * height][:height]
    # The action is in the middle of a map, so the band lies above it.
    top = max(0, (height - len(band)) // (5 if height >= _TALL else 2))
    return [*lines[:top], *band, *lines[top + len(band) :]]
