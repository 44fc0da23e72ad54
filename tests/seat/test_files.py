"""A remote GM has one folder of the host's, and other guests have none."""

import pytest

from dungeons_tui.seat.hosted import HostedSession
from tests.hosting.test_table import Person, refusal


def seated(table, name):
    return HostedSession(table, Person(table, name).guest)


async def test_a_remote_gm_copies_only_into_the_tables_folder(host):
    seated(table := host(), "gm").save_copy("../../elsewhere")
    assert [file.parent for file in table.folder.parents[1].rglob("*elsewhere.toml")] == [
        table.folder / "files"
    ]


async def test_a_remote_gm_exports_and_reads_only_there(host, tmp_path):
    files, own = seated(table := host(), "gm").files, table.folder / "files"
    assert files.export("../tale", ".md").parent == own
    assert files.may_read(own / "pack.toml")
    assert not files.may_read(tmp_path / "pack.toml")
    assert not files.may_read(own / ".." / "invites.toml")


@pytest.mark.parametrize("name", ["Ann", "watch", "open"])
async def test_other_guests_have_no_files(host, name):
    session = seated(table := host(), name)
    assert refusal(session.save_copy, "mine") == "Only the GM can do that."
    assert not session.files.may_read(table.folder / "files" / "pack.toml")


async def test_a_gm_whose_seat_was_taken_up_loses_the_folder(host):
    old = seated(table := host(), "gm")
    seated(table, "gm")
    assert refusal(old.save_copy, "mine") == "Only the GM can do that."
