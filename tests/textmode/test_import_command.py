import pytest

from dungeons_tui.campaign import packs
from dungeons_tui.content.language import translator
from dungeons_tui.engine.state import GM, Seat
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.seat.hosted import HostedSession
from dungeons_tui.textmode.interpreter import Interpreter
from tests.campaign.test_revising import begun
from tests.textmode.test_whole_games import Reader

BLOCK = ("Eft", "AC 13", "HP 9", "", "quit", "Actions", "Jab. +4 to hit. Hit: 1d6+2 fire damage.")


def paste(reader, lines):
    reader.type("/import")
    assert not any(map(reader.type, lines))
    return reader.type(".")


@pytest.mark.parametrize("ending", ["", "\\", "\r\n"], ids=["plain", "browser", "windows"])
def test_a_pasted_stat_block_is_read_out_and_then_added(ending):
    with begun() as campaign:
        gm = Reader(campaign, GM)
        told = paste(gm, [line + ending for line in BLOCK])
        assert "5 fire" in told and "+4 to hit" in told and not gm.interpreter.done
        assert not campaign.game.packs
        assert "eft-5e" in gm.type("yes")
        assert "Eft" in gm.type("add eft-5e")
        assert [path.stem for path in packs.own_packs()] == ["Eft"]


def test_undo_passes_over_an_added_monster_as_the_question_says():
    with begun() as campaign:
        gm = Reader(campaign, GM)
        gm.type("flag rain")
        assert "stays after an undo" in gm.type("/import Eft: AC 13, HP 9")
        gm.type("yes")
        assert "Undone" in gm.type("/undo") and campaign.game.packs


def test_a_paste_that_is_refused_or_declined_adds_nothing():
    with begun() as campaign:
        gm = Reader(campaign, GM)
        assert "no known format" in paste(gm, ["A newt."])
        assert "longer than 8500" in paste(gm, [*BLOCK, *["word " * 200] * 9]).replace(",", "")
        gm.type("/import Eft: AC 13, HP 9")
        assert "not done" in gm.type("no")
        assert "/import" not in Reader(campaign, Seat("player", (1,))).type("?")
        assert not campaign.game.packs and not packs.own_packs()


async def test_a_remote_gms_monster_is_kept_with_the_tables_files():
    with begun() as campaign:
        table = HostedTable(campaign, remote_gm=True)
        table.join(guest := Guest("gm", lambda: None, print, True))
        gm = Interpreter(HostedSession(table, guest), translator("en"), [].append)
        gm.take("/import ../Eft: AC 13, HP 9")
        gm.take("yes")
        assert len(campaign.game.packs) == len([*(table.folder / "files").iterdir()]) == 1
        assert not packs.own_packs()
