"""Who is told of an undo or a redo; invites stay with the campaign that goes on."""

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.storage import paths
from tests.hosting.test_table import Person, everyone, refusal, say


def last_notice(person):
    return say(next(person.table.heard(person.guest)).tell())


async def test_undo_and_redo_are_announced_with_whose_action_it_was(host):
    gm, ann, bob = everyone(table := host("dmd"))
    ann.do("drop Ann ration")
    bob.do("say Bob Wait")
    table.undo(gm.guest)
    assert last_notice(bob) == "GM undoes an action by Ann."
    assert "only the GM can redo" in refusal(table.redo, ann.guest)
    table.redo(gm.guest)
    assert last_notice(bob) == "GM redoes an action by Ann."
    table.undo(ann.guest)
    table.redo(ann.guest)
    assert last_notice(bob) == "Ann redoes an action by Ann."


@pytest.mark.parametrize(
    ("action", "public"),
    [
        ("add wolf 1 hidden", False),
        ("check Ann int 12 secret", False),
        ("add wolf 1", True),
        ("check Ann int 12", True),
    ],
)
async def test_only_those_who_knew_of_an_action_hear_of_its_undoing(host, action, public):
    gm, ann, _bob = everyone(table := host("dmd"))
    watcher = Person(table, "watch")
    gm.do(action)
    for step, word in ((table.undo, "undoes"), (table.redo, "redoes")):
        step(gm.guest)
        heard = [word in last_notice(one) for one in (gm, ann, watcher)]
        assert heard == [True, public, public]


async def test_rolling_afresh_is_announced(host):
    gm, ann, bob = everyone(table := host("dmd"))
    ann.do("search Ann")
    table.undo(gm.guest, afresh=True)
    assert last_notice(bob) == "GM undoes an action by Ann. The dice will be rolled afresh."


async def test_after_save_as_the_invites_open_only_the_campaign_that_goes_on(host):
    _gm, ann, _bob = everyone(table := host())
    tokens, old, new = table.invites(), table.campaign.path, paths.save_path("second")
    ann.says("chat", "before")
    table.move_to(new)
    ann.do("buy Ann map")
    assert table.seat_for(tokens["Ann"]) == "Ann"
    table.close()
    table.campaign.close()
    with Campaign.open(old) as left, Campaign.open(new) as going:
        behind, ahead = HostedTable(left, remote_gm=True), HostedTable(going, remote_gm=True)
        assert {behind.seat_for(token) for token in tokens.values()} == {None}
        assert ahead.invites() == tokens
        assert (Person(behind, "Bob").heard, Person(ahead, "Bob").heard) == ([], ["[Ann] before"])
