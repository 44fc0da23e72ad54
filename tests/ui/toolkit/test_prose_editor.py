"""The editor of several lines edits like any other, and never loses a text by accident."""

from textual import events

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.ui.toolkit.prose_editor import ProseEditor
from tests.ui.pilot import playing


async def test_lines_are_typed_edited_undone_and_handed_over_as_text():
    accepted = []
    async with playing() as user:
        await user.app.push_screen(ProseEditor("Title", "", "one", 40, accepted.append))
        await user.press("enter", *"[b]два?", "up", "home", "ctrl+k", "ctrl+z")
        user.app.post_message(events.Paste("\x1b\x07鍵\r\n"))
        await user.settle()
        assert "[b]два?" in user.screen
        await user.press("tab")
        assert (accepted, user.page) == (["鍵\none\n[b]два?"], "Title")


async def test_a_refusal_or_a_stray_escape_keeps_the_text():
    def refuse(_text):
        raise InvalidError("Not so.")

    async with playing() as user:
        await user.app.push_screen(editor := ProseEditor("Title", "", "", 5, refuse))
        await user.press(*"abcdef", "enter", "tab")
        assert "Not so." in user.screen
        await user.press("escape", "enter")
        assert (user.app.screen, editor.area.text) == (editor, "abcde")
        await user.press("escape", "down", "enter")
        assert user.page == "Title"
