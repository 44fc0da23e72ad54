"""Holds the keys of the replay and the chronicle."""

from dungeons_tui.engine.text import _
from dungeons_tui.ui import keys
from dungeons_tui.ui.toolkit.keys import Key

ON = Key("next_step", ("right",), "→", _("One step on"), _("step"))
BACK_ONE = Key("previous_step", ("left",), "←", _("One step back"))
PLAY = Key("play", ("space",), "Space", _("Play, or pause"), _("play"), id="replay_play")
REWIND = Key("rewind", ("backspace",), "Bksp", _("Play backwards, or pause"))
MOVE = Key("move", ("up", "down"), "↑↓", _("Move through the list"))
NEXT_BATTLE = Key("leap('battle', 1)", ("pagedown",), "PgDn", _("The next battle"), _("battle"))
LAST_BATTLE = Key("leap('battle', -1)", ("pageup",), "PgUp", _("The previous battle"))
NEXT_CHAPTER = Key(
    "leap('chapter', 1)",
    ("right_curly_bracket",),
    "}",
    _("The next trip or chapter"),
    id="replay_next_chapter",
)
LAST_CHAPTER = Key(
    "leap('chapter', -1)",
    ("left_curly_bracket",),
    "{",
    _("The previous trip or chapter"),
    id="replay_previous_chapter",
)
START = Key("leap('', -1)", ("home",), "Home", _("The beginning"))
END = Key("leap('', 1)", ("end",), "End", _("The last action"))
GO_TO = Key("target", ("t",), "t", _("Go to a chapter or a battle"), _("go to"), id="replay_go_to")
BRANCH = Key(
    "save_as",
    ("ctrl+s",),
    "Ctrl+S",
    _("Begin a new campaign from this point"),
    _("branch"),
    id="replay_branch",
)
COPY = Key(
    "copy", ("c",), "c", _("Copy all of it, if the terminal allows"), _("copy"), id="chronicle_copy"
)

REPLAY_SCREEN = (
    ON, BACK_ONE, PLAY, REWIND, NEXT_BATTLE, LAST_BATTLE, NEXT_CHAPTER, LAST_CHAPTER, START, END,
    GO_TO, BRANCH, keys.BACK, keys.LOG, keys.SHEET, keys.TAB_NEXT, keys.TAB_PREVIOUS, MOVE,
    keys.CHOOSE, keys.LOG_UP, keys.LOG_DOWN,
)  # fmt: skip
TRANSCRIPT_SCREEN = (COPY, keys.SCROLL, keys.BACK)
