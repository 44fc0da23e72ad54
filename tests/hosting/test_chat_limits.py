"""Limits on talk are for each person, and push out nobody else's words."""

import sys
import time

import pytest

from tests.hosting.test_table import Person, everyone, refusal, say


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on."""
    real, skipped = time.monotonic, []
    monkeypatch.setattr(time, "monotonic", lambda: real() + sum(skipped))
    return skipped.append


def flood(person, wait, bursts, kind="chat", **more):
    for _burst in range(bursts):
        for _message in range(8):
            person.says(kind, "noise", **more)
        wait(11)


@pytest.mark.parametrize("seat", ["watch", "Ann"])
async def test_rejoining_lifts_no_limit(host, wait, seat):
    table = host()
    bystander, talker = Person(table, "watch"), Person(table, seat)
    for _message in range(8):
        talker.says("chat", "noise")
    table.leave(talker.guest)
    again = Person(table, seat)
    assert "at most 8 messages" in refusal(again.says, "chat", "noise")
    bystander.says("chat", "I can still talk")
    wait(11)
    again.says("chat", "So can I, now")


async def test_floods_push_out_only_the_flooders_own_words(host, wait):
    _gm, ann, bob = everyone(table := host())
    ann.says("chat", "Friday at six")
    Person(table, "watch").says("chat", "May I come?")
    flood(bob, wait, 50)
    for _visit in range(100):
        flood(watcher := Person(table, "watch"), wait, 1)
        table.leave(watcher.guest)
    heard = Person(host(), "gm").heard
    assert heard[:2] == ["[Ann] Friday at six", "[Watcher] May I come?"]
    assert (heard.count("[Bob] noise"), heard.count("[Watcher] noise")) == (300, 599)


async def test_coming_and_going_pushes_out_no_talk_and_no_other_notice(host):
    gm, ann, _bob = everyone(table := host())
    ann.says("chat", "Friday at six")
    gm.admin.pause(True)
    for _visit in range(200):
        table.leave(Person(table, "Bob").guest)
    assert [say(one.tell()) for one in table.heard(ann.guest)][:4] == [
        "Bob has left the table.",
        "Bob is at the table.",
        "The GM has paused the game.",
        "[Ann] Friday at six",
    ]
    assert Person(host(), "gm").heard == ["[Ann] Friday at six"]


async def test_speech_in_the_game_has_the_same_limit_as_chat(host):
    gm, ann, bob = everyone(host("dmd"))
    ann.do(*["say Ann Hey"] * 8)
    assert "at most 8 messages" in refusal(ann.do, "say Ann Hey")
    assert "at most 8 messages" in refusal(ann.says, "chat", "Hey")
    ann.do("drop Ann ration")
    bob.do("say Bob Hush")
    gm.do(*["narrate It rains."] * 9)


async def test_reading_the_latest_talk_costs_no_more_after_others_have_whispered(host, wait):
    gm, ann, bob = everyone(table := host())
    gm.says("chat", "Hello")

    def lines_run():
        run = []

        def trace(*_where):
            run.append(1)
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        next(table.heard(gm.guest))
        sys.settrace(before)
        return len(run)

    early = lines_run()
    flood(ann, wait, 15, "whisper", to="Bob")
    flood(bob, wait, 15, "whisper", to="Ann")
    assert lines_run() == early


async def test_a_damaged_file_of_talk_is_kept(host):
    table = host()
    (table.folder / "talk.toml").write_text("[[remark]]\nFriday at six")
    Person(host(), "Ann").says("chat", "Hello")
    assert Person(host(), "Bob").heard == ["[Ann] Hello"]
    assert "Friday at six" in (table.folder / "talk.toml.damaged").read_text()


async def test_a_long_proposal_is_refused_and_not_cut(host):
    newcomer = Person(host(), "open")
    assert "at most 400" in refusal(newcomer.admin.propose, "Cy:orc:warrior" + " " * 400 + ":x")
