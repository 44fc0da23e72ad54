"""Long text keeps its paragraphs from the keyboard to the chronicle."""

import pytest

from dungeons_tui.content.language import translator
from dungeons_tui.engine import grammar
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.gm_actions import Narrate, Narration
from dungeons_tui.engine.text import Localized, prose
from dungeons_tui.history.export_formats import FORMATS


def parsed(text):
    return grammar.parse(text, [Narrate], None)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("One.\n\nTwo.", "One.\n\nTwo."),
        ("One.\r\nTwo.\rThree.\u2029Four.", "One.\nTwo.\nThree.\nFour."),
        ('"One.  \n\n\n\n\tTwo.\n"', "One.\n\nTwo."),
        ("a\x1b[2J\x07\nb\u202e", "a[2J\nb"),
        ("C:\\new\\\nline", "C:\\new\\\nline"),
    ],
)
def test_narration_keeps_line_breaks_and_no_other_control_code(typed, kept):
    action = parsed(f"narrate {typed}")
    assert action.text == kept
    assert parsed(grammar.write(action, None)) == action


@pytest.mark.parametrize("sign", ['"', "\\", "я"])
def test_any_4000_characters_fit_and_are_read_back(sign):
    action = Narrate(sign * 1999 + "\n\n" + sign * 1999)
    assert parsed(grammar.write(action, None)) == action
    with pytest.raises(InvalidError):
        parsed(grammar.write(Narrate(action.text + sign), None))


def test_only_prose_is_shown_on_several_lines():
    say = translator("ru")
    assert say(prose("a\x1b\n\nb")) == "a\n\nb"
    assert say(Narration(Localized("a\nb"), paragraphs=True).tell(None)) == "a\nb"
    assert say(Narration(Localized("a\nb")).tell(None)) == say("a\nb") == "a b"
    assert grammar.FreeText("NAME").read("a\nb", None) == "a b"


@pytest.mark.parametrize(
    ("form", "lines"),
    [
        ("text", ["a", "", "- [b]", "1. c"]),
        ("markdown", ["a", "", "\\- \\[b\\]", "", "1\\. c", ""]),
        ("bbcode", ["a", "", "- [\u200bb]", "1. c"]),
    ],
)
def test_every_line_of_a_chronicles_paragraph_is_inert(form, lines):
    assert FORMATS[form].paragraph("a\n\n- [b]\n1. c") == lines
