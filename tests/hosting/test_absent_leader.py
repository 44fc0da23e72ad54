"""The party does not wait for ever for a Leader who is offline."""

import asyncio

import pytest

from dungeons_tui.hosting import table
from tests.hosting.test_table import Person, refusal, say


@pytest.fixture(autouse=True)
def no_patience(monkeypatch):
    monkeypatch.setattr(table, "LEADER_SECONDS", 0, raising=False)


@pytest.mark.parametrize("game", ["expedition", "delve"])
async def test_a_player_who_is_here_leads_until_the_leader_is_back(host, game):
    table = host(game)
    Person(table, "gm").admin.make_leader("Ann")
    bob = Person(table, "Bob")
    assert not bob.view.seat.leads
    await asyncio.sleep(0.01)
    assert (bob.view.seat.leads, table.awaited) == (True, ["Bob"])
    told = say(next(table.heard(bob.guest)).tell())
    assert told == "Bob decides for the party until Ann is back."
    assert Person(table, "Ann").view.seat.leads
    assert not bob.view.seat.leads


async def test_a_leader_who_is_back_in_time_keeps_the_lead(host):
    table = host()
    Person(table, "gm").admin.make_leader("Ann")
    bob, _ann = Person(table, "Bob"), Person(table, "Ann")
    await asyncio.sleep(0.01)
    assert refusal(bob.do, "depart undead") == "The Leader decides that."
