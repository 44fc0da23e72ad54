"""The toolkit's widgets in a bare app, with no game, settings or campaign."""

from contextlib import asynccontextmanager

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick, SearchDialog, confirm
from dungeons_tui.ui.toolkit.menu import Heading, Menu, Row
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.page_app import PageApp
from dungeons_tui.ui.toolkit.pane import Panel, ScrollPane
from tests.ui.pilot import KeyboardUser


class ListPage(Page):
    def __init__(self, rows):
        super().__init__()
        self.rows = rows
        self.menu = Menu(lambda: self.rows, id="list")
        lines = [[(f"line {n}", "plain")] for n in range(1, 11)]
        self.text = ScrollPane(lambda _width, _height: Panel(lines), id="text", classes="boxed")
        self.menu.styles.height, self.text.styles.height = 7, 5

    def body(self):
        yield from (self.menu, self.text)


@asynccontextmanager
async def showing(*pages):
    app = PageApp()
    async with app.run_test(size=(80, 24)) as pilot:
        for page in pages:
            await app.push_screen(page)
        await pilot.pause()
        yield KeyboardUser(pilot)


async def test_a_menu_skips_headings_and_visits_a_refused_row_which_says_why():
    chosen = []
    shut = Row("b", "Shut", lambda: chosen.append("b"), refusal="It is locked.")
    rows = [shut, Heading("Others"), Row("a", "Open", lambda: chosen.append("a"))]
    async with showing(ListPage(rows)) as user:
        assert user.highlighted == "Open"
        await user.press("enter", "up", "enter")
        assert chosen == ["a"] and "It is locked." in user.lines[-1]


async def test_the_cursor_stays_on_its_row_and_in_sight_when_the_list_changes():
    page = ListPage([Row(n, f"row {n}") for n in range(20)])
    async with showing(page) as user:
        await user.press("end", "up")
        page.rows = [Row(n, f"row {n}") for n in range(10, 40)]
        user.app.redraw()
        await user.settle()
        assert "▸ row 18" in user.screen and "row 39" not in user.screen


async def test_a_scroll_pane_stops_at_its_last_line():
    page = ListPage([])
    async with showing(page) as user:
        for _step in range(20):
            page.text.move("down")
        user.app.redraw()
        await user.settle()
        assert [n for n in range(1, 11) if f"line {n} " in user.screen] == [8, 9, 10]


async def test_keys_that_arrive_together_reach_the_dialog_that_the_first_one_opens():
    done = []
    question = confirm("Sure?", "It is for good.", "Yes", lambda: done.append(True))
    page = ListPage([Row("ask", "Delete", lambda: page.open(question))])
    async with showing(page) as user:
        await user.press("enter", "down", "enter")
        assert done == [True] and user.app.screen is page


async def test_a_search_narrows_the_list_and_puts_beginnings_first():
    rows = [Row(name, name) for name in ("Hobgoblin", "Wolf", "Goblin")]
    async with showing(ListPage([]), SearchDialog("Add", rows)) as user:
        await user.type("gob")
        assert [row.key for row in user.app.screen.menu.choices] == ["Goblin", "Hobgoblin"]


async def test_a_refused_text_stays_in_its_dialog():
    def accept(text):
        raise InvalidError(f"{text} is taken.")

    async with showing(ListPage([]), Ask("Name", "", "", 20, accept)) as user:
        await user.press(*"Ann", "enter")
        assert "Ann is taken." in user.screen and user.app.screen.field.value == "Ann"


async def test_what_looks_like_markup_is_shown_as_it_is():
    async with showing(ListPage([]), Pick("[b]Title", [Row(1, "[/][red]x")])) as user:
        assert "[b]Title" in user.screen and "[/][red]x" in user.screen
