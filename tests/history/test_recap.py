"""Evenings are marked, and a seat that comes back is told the last one."""

import os
import time

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.content.language import translator
from dungeons_tui.engine.state import GM
from dungeons_tui.history import recap
from dungeons_tui.seat.local import Session
from dungeons_tui.textmode.interpreter import Interpreter
from tests.cli.conftest import dungeons  # noqa: F401
from tests.ui.games.dmd.test_play import hall
from tests.ui.pilot import playing

say = translator("en")
EVENING = (
    "narrate The king is dead.", "quest Find the heir", "check all dex 12", "roll d6",
    "whisper Bob Zugzwang", "handout Ann Letter Come alone.", "note Zwischenzug", "send inn",
)  # fmt: skip


def take_a_break(campaign, hours=7):
    os.utime(campaign.journal.path, (then := time.time() - hours * 3600, then))


def act(campaign, text, seat=GM):
    session = Session(campaign, seat)
    session.act(session.game.parse(text, session.view))


def previously(campaign, name):
    seat = campaign.seat(name)
    return [
        say(line)
        for line in recap.previously(campaign.game, campaign.view(seat), campaign.told(seat), say)
    ]


def test_it_tells_the_story_as_the_seat_knows_it_and_no_dice():
    with hall(*EVENING) as campaign:
        assert previously(campaign, "Ann") == [
            "Previously…", "- Hall", "- The king is dead.", "- New quest: Find the heir",
            "- A handout for Ann: Letter", "- Come alone.", "- Inn", "- A warm room.",
        ]  # fmt: skip
        assert "Zugzwang" in "".join(previously(campaign, "Bob"))


def test_a_long_evening_is_cut_to_its_turning_points_and_its_end():
    tales = (f"narrate Tale {n} {'and so on ' * 50}" for n in range(30))
    with hall(*EVENING, "evening", "quest Win the war", *tales, "evening") as campaign:
        _title, *lines = previously(campaign, "Ann")
    assert (len(lines), lines[0], lines[-1][:9]) == (10, "- New quest: Win the war", "- Tale 29")
    assert max(map(len, lines)) <= 202 and "heir" not in "".join(lines)


def test_the_first_action_after_a_break_marks_an_evening_unless_the_last_was_empty():
    with hall(*EVENING) as campaign:
        ann, evenings = campaign.seat("Ann"), []
        for hours, text in (
            (5, "narrate Soon"),
            (7, "write Prep"),
            (99, "narrate On"),
            (7, "roll"),
        ):
            take_a_break(campaign, hours)
            act(campaign, text)
            evenings.append(campaign.state.world.evening)
        assert evenings == [1, 2, 2, 3]
        assert Session(campaign, ann).is_coming_back
        act(campaign, "say Ann Hello", ann)
        assert not Session(campaign, ann).is_coming_back
    assert verify(campaign.path).sound


async def test_coming_back_opens_with_it():
    take_a_break(campaign := hall(*EVENING))
    async with playing(campaign, seat=GM) as gm:
        assert all(
            text in gm.screen for text in ("Previously…", "The king is dead.", "Open quests")
        )
        await gm.press("enter")
        assert gm.page == "PlayScreen"


def test_notes_outlast_an_undo_and_their_text_is_in_nobody_elses_history():
    with hall("quest Find the heir") as campaign:
        campaign.command("write Zugzwang", ann := campaign.seat("Ann"))
        campaign.command("background Ann An orphan", ann)
        campaign.undo(GM)
    with Campaign.open(campaign.path) as campaign:
        world = campaign.view(ann).world
        assert [page.kind for page in (*world.notebook, *world.writings)] == [
            "place",
            "note",
            "background",
        ]
        for name in ("gm", "party", "Bob", "watch"):
            assert "Zugzwang" not in repr(list(campaign.history(campaign.seat(name))))


@pytest.mark.parametrize(
    ("seat", "secrets"),
    [((), []), (("--seat", "Ann"), ["Come alone."]), (("--seat", "Bob"), ["Zugzwang"])],
)
def test_the_command_prints_it_with_quests_and_that_seats_handouts(dungeons, seat, secrets):  # noqa: F811
    hall(*EVENING, "quest Rest", "resolve 2").close()
    out = dungeons.out("recap", "test", *seat)
    assert "Open quests:\n1. Find the heir\n" in out and "2. Rest" not in out
    assert [text for text in ("Come alone.", "Zugzwang", "Zwischenzug") if text in out] == secrets


def test_line_mode_recalls_writes_searches_and_rolls_what_is_asked():
    with hall(*EVENING, "ask Ann dex 12") as campaign:
        lines = []
        interpreter = Interpreter(Session(campaign, campaign.seat("Ann")), say, lines.append)
        interpreter.open()
        assert "Previously…" in lines
        for line in ("1", "write Moll\\", "owes us money"):
            interpreter.take(line)
        assert campaign.state.world.asked == ()
        lines.clear()
        interpreter.take("/notebook money")
        assert lines == ["Your notes:", "1. Moll", "owes us money"]
