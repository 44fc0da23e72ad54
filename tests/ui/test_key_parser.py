"""What a terminal sends is read as the keys that were pressed."""

import pytest
from textual import constants

from dungeons_tui.ui.key_parser import KeyParser


@pytest.fixture
def read(monkeypatch):
    """One read of the terminal, and then silence."""
    monkeypatch.setattr(constants, "ESCAPE_DELAY", 0)

    def read(data):
        parser = KeyParser()
        found = [*parser.feed(data), *parser.tick()]
        return [getattr(one, "key", None) or ("paste", one.text) for one in found]

    return read


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        ("\r", ["enter"]),
        ("\t", ["tab"]),
        ("\x11", ["ctrl+q"]),
        (":", ["colon"]),
        ("\x1b[A", ["up"]),
        ("\x1bOB", ["down"]),
        ("\x1b", ["escape"]),
        ("\x1b\r", ["escape", "enter"]),
        ("O\r", ["O", "enter"]),
        ("[\r", ["left_square_bracket", "enter"]),
        *((letter, [letter]) for letter in "abfuAOя1"),
    ],
)
def test_esc_and_a_key_in_one_read_are_esc_and_that_key(read, sent, keys):
    assert read("\x1b" + sent) == ["escape", *keys]


def test_the_sequences_of_single_keys_stay_single(read):
    sent = "\x1b[A\x1bOP\x1b[13~\x1b[1;5D\x1b[27u\x1b[[A\x1b[Z\x1b\x7f"
    assert read(sent) == ["up", "f1", "f3", "ctrl+left", "escape", "f1", "shift+tab", "ctrl+w"]


def test_an_unknown_report_presses_no_key(read):
    assert read("\x1b[?1uz") == ["z"]


def test_a_paste_that_holds_an_esc_presses_no_key(read):
    assert read("\x1b[200~red\x1b[31m\ru\x1b[201~") == [("paste", "red\x1b[31m\ru")]
