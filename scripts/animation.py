"""Make the README's animated picture: the real app plays the coach's moves in each game."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Sequence
from html import escape
from types import SimpleNamespace
from typing import TypeAlias
from unittest.mock import patch

from textual.strip import Strip

from dungeons_tui.ui.screens.play.playback import playback
from dungeons_tui.ui.screens.play.screen import PlayScreen
from dungeons_tui.ui.toolkit.theme import PALETTES
from scripts.screen_gallery import SHOTS
from scripts.screens import ROOT, opened, settle

PICTURE = ROOT / "docs/play.svg"
SIZE = (136, 42)
SCENES = (("dmd-battle", 14), ("delve-fight", 3), ("combat", 2))  # a shot, and so many moves
_WIDTH, _HEIGHT = 8, 16  # of a cell
_TICK, _PAUSE = 0.1, 0.6  # seconds
_BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 0.5)}  # the top and the height of each

Frame: TypeAlias = tuple[float, list[Strip]]  # with how long it stays


async def _frames(name: str, moves: int) -> list[Frame]:
    frames: list[Frame] = []
    clock = SimpleNamespace(monotonic=lambda: len(frames) * _TICK)
    shot = next(shot for shot in SHOTS if shot.name == name)
    with patch.object(playback, "time", clock):
        async with opened(shot, SIZE) as (app, pilot):
            app.change_settings(pace="normal")
            page = app.screen
            assert isinstance(page, PlayScreen)
            page.session.notices.clear()
            playing = page.game_view.playback
            for move in range(moves + 1):
                page.redraw()
                await settle(pilot)
                while playing.frame:
                    frames.append((_TICK, page._compositor.render_strips()))
                    playing.next_frame()
                    await settle(pilot)
                frames.append((_PAUSE if move else 2 * _PAUSE, page._compositor.render_strips()))
                if move < moves and (advice := page.session.now.advice):
                    page.session.act(advice.action)
    return frames


def _shapes(line: Strip) -> Iterator[str]:
    """Blocks are drawn as rectangles, since no font makes them meet exactly."""
    x = 0
    for segment in line.simplify():
        text, style, width = segment.text, segment.style, segment.cell_length
        ink, paper = (
            colour.get_truecolor().hex if colour else "none"
            for colour in ((style.color, style.bgcolor) if style else (None, None))
        )
        if paper != PALETTES["dark"]["paper"]:
            yield f'<path fill="{paper}" d="M{x} 0h{width * _WIDTH}v{_HEIGHT}H{x}z"/>'
        blocks = "".join(
            f"M{x + at * _WIDTH} {top * _HEIGHT:g}h{_WIDTH}v{height * _HEIGHT:g}h-{_WIDTH}z"
            for at, sign in enumerate(text)
            for top, height in ([_BLOCKS[sign]] if sign in _BLOCKS else [])
        )
        if blocks:
            yield f'<path fill="{ink}" d="{blocks}"/>'
        signs = text.translate(dict.fromkeys(map(ord, _BLOCKS), " "))
        if words := signs.strip():
            left, bold = (
                x + signs.index(words) * _WIDTH,
                ' class="b"' if style and style.bold else "",
            )
            place = f'x="{left}" y="12" textLength="{len(words) * _WIDTH}"'
            yield f'<text {place} fill="{ink}"{bold}>{escape(words)}</text>'
        x += width * _WIDTH


def as_svg(frames: Sequence[Frame]) -> str:
    """Lay the frames one below another, and let a CSS animation slide them past."""
    width, height = frames[0][1][0].cell_length * _WIDTH, len(frames[0][1]) * _HEIGHT
    lines: dict[str, int] = {}  # each different one is drawn once
    uses, steps, elapsed, total = [], [], 0.0, sum(seconds for seconds, _strips in frames)
    for number, (seconds, strips) in enumerate(frames):
        steps.append(f"{elapsed / total:.3%}{{transform:translateY({-number * height}px)}}")
        elapsed += seconds
        for y, strip in enumerate(strips):
            line = lines.setdefault("".join(_shapes(strip)), len(lines))
            uses.append(f'<use href="#l{line}" y="{number * height + y * _HEIGHT}"/>')
    style = (
        "text{font:13.3px 'DejaVu Sans Mono',Menlo,Consolas,monospace;white-space:pre}"
        ".b{font-weight:bold}path{shape-rendering:crispEdges}"
        f"#frames{{animation:play {total:.1f}s step-end infinite}}"
        f"@keyframes play{{{''.join(steps)}}}"
        "@media(prefers-reduced-motion:reduce){#frames{animation:none}}"
    )
    drawn = "\n".join(f'<g id="l{number}">{shapes}</g>' for shapes, number in lines.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">\n'
        f"<style>{style}</style>\n<defs>\n{drawn}\n</defs>\n"
        f'<rect width="{width}" height="{height}" fill="{PALETTES["dark"]["paper"]}"/>\n'
        f'<svg width="{width}" height="{height}">'  # it hides the other frames
        f'<g id="frames">{"".join(uses)}</g></svg>\n</svg>\n'
    )


def main() -> None:
    frames = [frame for scene in SCENES for frame in asyncio.run(_frames(*scene))]
    PICTURE.write_text(as_svg(frames), encoding="utf-8")


if __name__ == "__main__":
    main()
