"""What the GM whispered to a hero's player stays with that person."""

import pytest

from dungeons_tui.history.chronicle import ChronicleWriter
from dungeons_tui.history.export_formats import FORMATS
from dungeons_tui.history.timeline import Timeline
from tests.hosting.test_table import Person, everyone, say


def readings(person):
    """The log, the replay's last step and the chronicle, as this person gets them."""
    campaign, seat = person.table.campaign, person.view.seat
    timeline = Timeline(campaign, seat).loaded()
    chronicle = " ".join(ChronicleWriter(timeline, say, FORMATS["text"]).lines())
    past = timeline.seek(len(timeline.steps) - 1)
    logs = (
        " ".join(say(e.tell(campaign.game.content)) for t in one.history(seat) for e in t.events)
        for one in (campaign, past)
    )
    return [*logs, chronicle]


@pytest.mark.parametrize(
    ("deed", "successor"),
    [
        (lambda admin: admin.remove("Ann"), "Ann"),
        (lambda admin: admin.reissue("Ann"), "Ann"),
        (lambda admin: admin.reassign(1, "Bob"), "Bob"),
    ],
)
async def test_a_heros_next_player_reads_only_later_whispers(host, deed, successor):
    gm, ann, _bob = everyone(host("dmd"))
    gm.do("whisper Ann Old secret", "narrate It rains.")
    assert all("Old secret" in text for text in readings(ann))
    deed(gm.admin)
    table = host("dmd")
    Person(table, "gm").do("whisper Ann New secret")
    for text in readings(Person(table, successor)):
        assert [words in text for words in ("Old secret", "It rains", "New secret")] == [0, 1, 1]
