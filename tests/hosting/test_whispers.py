"""A whisper is for a person, not for a seat."""

import pytest

from tests.hosting.test_table import Person, everyone


@pytest.mark.parametrize("deed", ["remove", "reissue"])
@pytest.mark.parametrize("connected", [True, False])
@pytest.mark.parametrize("restart", [True, False])
async def test_a_seats_next_holder_reads_no_old_whisper(host, deed, connected, restart):
    gm, ann, bob = everyone(table := host())
    ann.says("whisper", "from Ann", to="Bob")
    gm.says("whisper", "to Ann", to="Ann")
    ann.says("chat", "aloud")
    if not connected:
        table.leave(ann.guest)
    getattr(gm.admin, deed)("Ann")
    table = host() if restart else table
    successor, bob = Person(table, "Ann"), Person(table, "Bob")
    bob.says("whisper", "welcome", to="Ann")
    assert successor.heard == ["[Ann] aloud", "[Bob → Ann] welcome"]
    assert bob.heard[0] == "[Ann → Bob] from Ann"
    assert Person(host(), "Ann").heard == ["[Ann] aloud", "[Bob → Ann] welcome"]


async def test_who_stays_after_a_reissue_keeps_whispers_and_passes_none_on(host):
    gm, ann, _bob = everyone(table := host())
    gm.says("whisper", "before", to="Ann")
    gm.admin.reissue("Ann")
    gm.says("whisper", "after", to="Ann")
    assert ann.heard == ["[GM → Ann] before", "[GM → Ann] after"]
    assert Person(table, "Ann").heard == []


async def test_a_whisper_waits_for_a_holder_who_has_not_come_yet(host):
    gm, _ann, _bob = everyone(table := host())
    gm.admin.remove("Ann")
    gm.says("whisper", "welcome", to="Ann")
    assert Person(table, "Ann").heard == ["[GM → Ann] welcome"]


async def test_a_watchers_whisper_reaches_no_other_watcher(host):
    table = host()
    gm, first, second = (Person(table, name) for name in ("gm", "watch", "watch"))
    first.says("whisper", "psst", to="gm")
    assert first.heard == gm.heard == ["[Watcher → GM] psst"]
    table.leave(first.guest)
    assert second.heard == Person(table, "watch").heard == Person(host(), "watch").heard == []
