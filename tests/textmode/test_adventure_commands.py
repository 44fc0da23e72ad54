from dungeons_tui.campaign import adventures
from dungeons_tui.content.language import translator
from dungeons_tui.engine.state import GM, Seat
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.seat.hosted import HostedSession
from dungeons_tui.textmode.interpreter import Interpreter
from tests.campaign.test_revising import begun, in_play, tale
from tests.textmode.test_whole_games import Reader


def test_a_lone_player_goes_on_after_an_ending():
    with begun() as campaign:
        campaign.command("finish victory", GM)
        reader = Reader(campaign)
        assert "/adventure" in reader.lines[-2]
        assert "the-ember-crown" in reader.type("/adventure")
        assert "The camp" in reader.type("/adventure random cave")
        assert "First's start" in reader.type("revisit 1")


def test_a_gm_adds_a_location_and_a_player_cannot():
    with begun() as campaign:
        assert "Choose from" in Reader(campaign, Seat("player", (1,))).type("/adventure random")
        assert "Новые локации: Трактир" in Reader(campaign, GM, "ru").type("/локация hall Трактир")
        assert in_play(campaign) == ("First", 2)


async def test_a_remote_gm_names_only_the_tables_files_and_is_told_no_path(tmp_path):
    with begun() as campaign:
        table, lines = HostedTable(campaign, remote_gm=True), []
        table.join(guest := Guest("gm", lambda: None, print, True))
        gm = Interpreter(HostedSession(table, guest), translator("en"), lines.append)
        adventures.write(elsewhere := tmp_path / "elsewhere.toml", tale("Elsewhere"))
        adventures.write(table.folder / "files" / "bad.toml", tale("Bad") | {"level": 0})
        adventures.write(table.folder / "files" / "good.toml", tale("Good"))
        gm.take(f"/adventure {elsewhere}")
        assert in_play(campaign) == ("First", 1)
        gm.take("/adventure bad")
        assert lines[-1].startswith("bad.toml is damaged: level")
        gm.take("/adventure good")
        assert in_play(campaign) == ("Good", 1)
        table.close()


def test_adventures_are_listed_by_level():
    adventures.own_folder().mkdir(parents=True, exist_ok=True)
    adventures.write(adventures.own_folder() / "zed.toml", tale("Zed") | {"level": 2})
    with begun() as campaign:
        listed = Reader(campaign).type("/adventure")
    assert listed.index("level 1") < listed.index("zed, level 2") < listed.index("level 5")
