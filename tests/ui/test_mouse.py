"""The wheel scrolls and never acts, and a click means only the row that it is on."""

import pytest
from textual import events

from dungeons_tui.engine.state import GM
from tests.ui.pilot import playing

HEROES = {"expedition": "Ann:human:warrior", "delve": "Ann:rogue", "dmd": "Ann:fighter"}
UP, DOWN = events.MouseScrollUp, events.MouseScrollDown


async def mouse(player, pane, *kinds, y=1):
    region = player.app.screen.query_one(pane).region
    for kind in kinds:
        player.app.post_message(kind(None, region.x + 3, region.y + y, 0, 0, 1, *[False] * 3))
    await player.settle()


@pytest.mark.parametrize("game", HEROES)
async def test_the_wheel_scrolls_the_log_and_acts_nowhere(campaign, game):
    made = campaign(HEROES[game], game=game)
    for text in {"delve": ["descend"], "dmd": ["dismiss"]}.get(game, []):
        made.command(text, GM)
    for number in range(9):
        made.command(f"narrate Line {number}.", GM)
    async with playing(made) as player:
        last = made.journal.last
        await mouse(player, "#log", *[UP] * 6)
        assert "Line 3." in player.screen
        assert "Line 8." not in player.screen
        for pane in ("#picture", "#party", "#menu", "#detail", "#log"):
            await mouse(player, pane, UP, DOWN, DOWN, UP)
        assert made.journal.last == last
        await player.press("f12")  # any key brings the news back
        assert "Line 8." in player.screen


async def test_the_wheel_scrolls_a_list_or_its_text_whichever_is_under_it(campaign):
    async with playing(campaign("Ann:human:warrior")) as player:
        await player.press("r")
        top = player.highlighted
        await mouse(player, "#menu", UP, UP)
        assert player.highlighted == top
        while "▼" not in player.lines[-2][31:]:  # to an article that is longer than its pane
            await player.press("down")
        first, reader = player.highlighted, player.app.screen.reader
        await mouse(player, "#detail", DOWN)
        assert (player.highlighted, reader.top) == (first, 1)
        await mouse(player, "#menu", DOWN)
        assert (player.highlighted != first, reader.top) == (True, 0)


async def test_a_click_chooses_its_row_but_a_drag_or_a_click_on_the_frame_does_not(campaign):
    async with playing(campaign("Ann:human:warrior")) as player:
        first = player.highlighted
        await mouse(player, "#menu", events.MouseDown, y=2)
        await mouse(player, "#menu", events.MouseUp, y=1)
        await mouse(player, "#menu", events.MouseDown, events.MouseUp, y=0)
        assert (player.page, player.highlighted) == ("PlayScreen", first)
        await mouse(player, "#menu", events.MouseDown, events.MouseUp, y=1)
        await player.settle()
        assert player.page != "PlayScreen"


async def click(player, x, y):
    for kind in (events.MouseDown, events.MouseUp):
        player.app.post_message(kind(None, x, y, 0, 0, 1, *[False] * 3))
    await player.settle()
    await player.settle()


async def click_footer(player, words):
    await click(player, player.lines[-1].index(words), 23)


@pytest.mark.parametrize("moved", [{}, {"shop": "+", "help": "f9"}])
async def test_a_click_on_the_footer_presses_the_key_that_is_shown_there(campaign, moved):
    async with playing(campaign("Ann:human:warrior", "Bob:elf:mage"), keys=moved) as player:
        first = player.app.session.selected
        await click_footer(player, "→")
        assert player.app.session.selected != first
        for words, page in (("shop", "Shop"), ("help", "Help"), ("back", "Shop")):
            await click_footer(player, words)
            assert player.page == page


async def test_a_click_on_a_message_in_the_footer_only_clears_it(campaign):
    async with playing(campaign("Ann:human:warrior")) as player:
        footer = player.lines[-1]
        player.app.screen.flash("No.")
        await click(player, footer.index("shop"), 23)
        assert (player.page, player.lines[-1]) == ("PlayScreen", footer)


async def test_a_click_beside_a_dialog_closes_it_unless_something_is_typed(campaign):
    async with playing(campaign("Ann:human:warrior")) as player:
        await player.press("escape")
        await click(player, *player.app.screen.menu.region.offset)  # its frame
        assert player.page != "PlayScreen"
        await click(player, 1, 1)
        assert player.page == "PlayScreen"
        await player.press("colon", *"buy")
        await click(player, 2, 1)
        assert player.page == "CommandLine"


async def click_on(player, words, offset=0):
    y = next(y for y, line in enumerate(player.lines) if words in line)
    await click(player, player.lines[y].index(words) + offset, y)


@pytest.mark.parametrize(
    ("game", "key"),
    [("expedition", "s"), ("expedition", "c"), ("delve", "i"), ("delve", "f7"), ("dmd", "i")],
)
async def test_a_click_on_a_hero_selects_it_on_every_screen_with_the_party(campaign, game, key):
    made = campaign(HEROES[game], HEROES[game].replace("Ann", "Bob"), game=game)
    made.command("dismiss" if game == "dmd" else "narrate Dawn.", GM)
    async with playing(made) as player:
        await player.press(key)
        party = player.app.screen.query_one("#party").region
        y = next(y for y in party.line_range if "Bob" in player.lines[y][party.x : party.right])
        await click(player, party.x + 4, y)
        assert player.app.screen.member.name == "Bob"


@pytest.mark.parametrize(("game", "row"), [("delve", "Back to the Surface"), ("dmd", "Trade")])
async def test_two_clicks_choose_a_row_while_the_arrows_walk(campaign, game, row):
    made = campaign(HEROES[game], game=game)
    made.command("dismiss" if game == "dmd" else "descend", GM)
    async with playing(made, size=(100, 50)) as player:
        before = (player.page, made.journal.last)
        await click_on(player, row)
        assert (player.highlighted, player.page, made.journal.last) == (row, *before)
        await click_on(player, f"▸ {row}")
        assert (player.page, made.journal.last) != before


async def test_the_arrows_of_a_value_and_of_a_heros_heading_can_be_clicked(campaign):
    async with playing(campaign("Ann:human:warrior", "Bob:elf:mage", "Cy:orc:thief")) as player:
        await click_on(player, "◂ ▸")
        assert player.app.screen.member.name == "Cy"
        await click_on(player, "◂ ▸", 2)
        assert player.app.screen.member.name == "Ann"
        await player.press("s", "G")
        await click_on(player, "◂ 3 / 3 ▸")
        await click_on(player, "◂ 2 / 3 ▸")
        await click_on(player, "◂ 1 / 3 ▸", 8)
        assert "◂ 2 / 3 ▸" in player.screen


async def test_a_click_on_an_edge_with_an_arrow_turns_the_page(campaign):
    async with playing(campaign("Ann:human:warrior")) as player:
        await player.press("f1")
        first = player.lines[2]
        await click_on(player, "▼")
        assert player.lines[2] != first
        await click_on(player, "▲")
        assert player.lines[2] == first


async def test_a_click_on_the_log_opens_all_of_it(campaign):
    async with playing(campaign("Ann:human:warrior")) as player:
        await click(player, 5, 22)
        assert player.page == "FullLog"


async def test_a_companion_is_made_by_clicks_alone(campaign):
    async with playing(campaign("Ann:human:warrior", coins=20)) as player:
        await player.choose("Shop", "Ally")
        await click_on(player, "Dwarf")
        await click_on(player, "Name")
        await player.press("ctrl+u", *"Ida")
        await click_on(player, "Hunter")
        await click_on(player, "▸ Hunter")
        assert (player.party["Ida"].race, player.party["Ida"].hero_class) == ("dwarf", "hunter")
