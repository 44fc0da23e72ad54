"""What a terminal shows after many small repaints, read by an emulator."""

import pyte
import pytest
from rich.console import COLOR_SYSTEMS, Console
from rich.segment import Segment
from rich.style import Style
from textual.app import App

from dungeons_tui.ui.toolkit.strip import CompactStrip
from dungeons_tui.ui.toolkit.theme import style_of
from tests.ui.pilot import playing

SYSTEMS = ("truecolor", "256", "standard")


def looks(screen):
    """Every cell. A blank has no ink to see."""
    rows = ([screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines))
    return [[c.bg if c.data == " " else (c.data, c.fg, c.bg, c.bold) for c in row] for row in rows]


def shown(codes, size=(20, 1)):
    screen = pyte.Screen(*size)
    pyte.Stream(screen).feed(codes)
    return looks(screen)


async def painted(player):
    await player.pilot.pause()
    while player.app._unsent:
        await player.pilot.pause()


def spelt_out(segments, system):
    """By Rich, with styles made afresh because one keeps the codes of its first colour system."""
    codes = ""
    for text, style, _control in segments:
        fresh = Style(color=style.color, bgcolor=style.bgcolor, bold=style.bold) if style else None
        codes += fresh.render(text, color_system=COLOR_SYSTEMS[system]) if fresh else text
    return codes


def test_a_terse_line_looks_as_one_spelt_out_in_each_colour_system():
    spans = [("a", "title"), (" ", "plain"), ("b", "gold"), (" ", "bar"), ("c", "cursor")]
    segments = [Segment(text, style_of("dark", tone)) for text, tone in spans]
    segments += [Segment("d"), Segment("界", style_of("dark", "bad"))]
    strip = CompactStrip(segments)
    for system in SYSTEMS:
        for line in (strip, strip.crop(0, 3)):
            terse, whole = line.render(Console(color_system=system)), spelt_out(line, system)
            assert shown(terse + "x") == shown(whole + "x")
            assert len(terse) < len(whole)


@pytest.mark.parametrize(
    ("game", "move"),
    [("expedition", "depart undead"), ("delve", "descend"), ("dmd", "choose 1")],
)
async def test_repaints_add_up_to_the_whole_picture(campaign, monkeypatch, game, move):
    size, console = (120, 42), Console(color_system="truecolor")
    async with playing(campaign(moves=[move], game=game), size) as player:
        screen = pyte.Screen(*size)
        stream = pyte.Stream(screen)

        def whole():
            lines = player.app.screen._compositor.render_strips()
            return "\r\n".join(spelt_out(line, "truecolor") for line in lines)

        def display(_app, _screen, update):
            stream.feed(update.render_segments(console) if update else "")

        stream.feed(whole())
        first = looks(screen)
        monkeypatch.setattr(App, "_display", display)
        for key in ("right", "down", "tab", "down", "2", "u", "down", "escape", "escape", "left"):
            await player.press(key)
            await painted(player)
            repainted = looks(screen)
            player.app.screen.redraw(everything=True)
            assert repainted == shown(whole(), size), key
            await painted(player)
        assert repainted != first


async def test_a_move_in_a_list_is_sent_without_the_compositor(campaign, monkeypatch):
    async with playing(campaign()) as player:
        sent, composed = [], []
        console = Console(color_system="truecolor")
        await painted(player)
        monkeypatch.setattr(player.app.screen, "_compositor_refresh", lambda: composed.append(1))
        monkeypatch.setattr(
            App,
            "_display",
            lambda _app, _page, update: sent.append(update.render_segments(console)),
        )
        await player.press("down")
        await painted(player)
        assert len(sent) == 1 and "▸ Shop…" in sent[0] and not composed
