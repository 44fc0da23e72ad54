"""What the first release kept beside the saves opens whole."""

import os
import shutil
from hashlib import blake2b
from pathlib import Path

import pytest

from dungeons_tui.campaign import hall_of_fame
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.text import Localized
from dungeons_tui.hosting.invites import GuestList, Invite
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.profile.settings import Settings, read_settings
from tests.hosting.test_table import Person

STORED = Path(__file__).parents[1] / "formats/1/home"


@pytest.fixture
def save(home):
    """The release named a table's folder after its save's id and a hash of its path."""
    shutil.copytree(STORED, home)
    path, [folder] = home / "saves/club.toml", (home / "tables").iterdir()
    place = blake2b(os.fsencode(path.resolve()), digest_size=4).hexdigest()
    folder.rename(folder.with_name(f"{folder.name.split('-')[0]}-{place}"))
    return path


async def test_invites(save):
    with Campaign.open(save) as campaign:
        seats = HostedTable(campaign, remote_gm=True).seating.list
    own = Settings("ru", "light", keys={"undo": "z"})
    assert seats == GuestList(
        {
            "gm": Invite("gm", "70567709472165367668929bace5ba7f"),
            "watch": Invite("watch", "88aae85209b9cc904355af62f45b1d41"),
            "open": Invite("open", "5e9840cd581de3bac3ef99db2dc436f5"),
            "Ann": Invite(
                "player", "ab3e827460a33278d4e314a3a6833e04", (1,), own, True, hints=("move",)
            ),
            "Bob": Invite("player", "c14b1e32bcd360aca67329b1f9cb3ab3", (2,), bot=True),
        },
        leader="Ann",
        paused=True,
        port=2345,
        address="relay.example.org",
    )


async def test_talk_reaches_those_it_was_for_and_is_saved_again_whole(save):
    first = ["[Ann] See you on Friday", "Bob: “Вперёд!”"]
    last = ["GM rolls 1d20+2: [20] + 2 = 22", "Bob points at the door."]
    whispers = {
        "Ann": ["[Ann → Bob] I have the map", "[GM → Ann] Bob is lying"],
        "Bob": ["[Ann → Bob] I have the map"],
        "gm": ["[GM → Ann] Bob is lying", "[Watcher → GM] May I play next time?"],
        "watch": [],
    }
    for since in ([], ["[Ann] Again"]):
        with Campaign.open(save) as campaign:
            table = HostedTable(campaign, remote_gm=True)
            for seat, own in whispers.items():
                assert Person(table, seat).heard == [*first, *own, *last, *since]
            Person(table, "Ann").says("chat", "Again")
            table.close()


def test_settings(save):
    assert read_settings() == Settings("ru", "light", True, False, False, False, keys={"undo": "z"})


def test_the_hall_of_fame(save):
    [one] = hall_of_fame.read_entries()
    facts = (one.campaign, one.game, one.ending, one.score, one.day)
    assert facts == ("won", "dmd", "victory", 128, "2026-12-29")
    assert one.progress == Localized("The Silent Mill · Victory", "Немая мельница · Победа")
    assert one.heroes == (Localized("Cy, Bard, level 1", "Cy, Бард, ур. 1"),)
