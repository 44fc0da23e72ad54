"""Typed and pasted text is kept whole, with its paragraphs, or the player is told why not."""

import pytest
from rich.cells import cell_len
from textual import events

from dungeons_tui.engine.state import GM
from dungeons_tui.ui.toolkit.lines import prose
from tests.ui.pilot import playing

FIRST, SECOND = "The gate creaks. " * 16 + "Silence.", "A torch gutters. " * 16 + "Darkness."
HEROES = {"expedition": "Ann:human:warrior", "delve": "Ann:rogue", "dmd": "Ann:fighter"}


async def paste(player, text):
    player.app.post_message(events.Paste(text))
    await player.settle()


def narrated(player):
    session = player.app.session
    return player.app.say(next(session.history()).events[-1].tell(session.view.content))


@pytest.mark.parametrize("game", HEROES)
@pytest.mark.parametrize("way", ["dialog", "command"])
async def test_narrate_keeps_pasted_paragraphs(campaign, game, way):
    made, dialog = campaign(HEROES[game], game=game), ("T",) if game == "dmd" else ("g", "enter")
    if game == "dmd":
        made.command("dismiss", GM)
    async with playing(made, seat=GM) as player:
        await player.press(*dialog if way == "dialog" else ("colon", *"narrate "))
        await paste(player, f"{FIRST}\r\r{SECOND}")  # a terminal sends line ends as CR
        assert "\n" not in "".join(player.lines)
        await player.press("tab" if way == "dialog" else "enter")
        assert narrated(player) == f"{FIRST}\n\n{SECOND}"
        await player.press("o")
        lines = [line.strip("│▌ ") for line in player.lines]
        end = next(at for at, line in enumerate(lines) if line.endswith("Silence."))
        assert lines[end + 1] == ""
        assert lines[end + 2].startswith("A torch gutters.")


async def test_narrate_takes_4000_characters_and_says_why_it_takes_no_more(campaign):
    text = "word " * 799 + "last."
    async with playing(campaign("Ann:human:warrior"), seat=GM) as player:
        await player.press("g", "enter")
        await paste(player, text + "!!")
        assert "too long by 2. The limit is 4000" in player.screen
        await paste(player, text + "\r\n")
        assert "4000/4000" in player.screen
        await player.press("!")
        assert "the limit is 4000" in player.screen
        await player.press("tab")
        assert narrated(player) == text


async def test_a_short_field_says_that_it_is_full(campaign):
    async with playing(campaign("Ann:human:warrior")) as player:
        await player.press("r", *"x" * 61)
        assert "the limit is 60" in player.lines[-1]
        await player.press("backspace")
        assert "limit" not in player.lines[-1]


async def test_the_cursor_stays_in_sight_after_many_line_breaks(campaign):
    async with playing(campaign("Ann:human:warrior"), seat=GM) as player:
        await player.press("colon")
        await paste(player, "line\n" * 40 + "end")
        assert "line¶end" in player.screen
        assert {cell_len(line) for line in player.lines} == {80}


def test_a_line_break_starts_a_line_under_the_indent():
    lines = prose("one two three\n\nfour", 9, indent=2)
    texts = ["".join(text for text, _tone in line).rstrip() for line in lines]
    assert texts == ["one two", "  three", "", "  four"]


def test_a_room_s_place_is_not_split_between_lines():
    assert prose("It is at (−5 : 3).", 15) == [[("It is at ", "plain")], [("(−5 : 3).", "plain")]]


def test_a_dash_never_begins_a_line():
    texts = [
        "".join(text for text, _tone in line).rstrip() for line in prose("А в углу — стол.", 9)
    ]
    assert texts == ["А в", "углу —", "стол."]
