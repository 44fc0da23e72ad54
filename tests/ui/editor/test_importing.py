"""Import in the app, by keys alone."""

import pytest
from textual import events

from dungeons_tui.campaign import adventures, packs
from dungeons_tui.engine.state import GM
from dungeons_tui.games.registry import load_game
from dungeons_tui.ui.editor.adventure_list import AdventureList
from tests.importers.samples import PRINTED, as_bytes, hound, watabou
from tests.ui.pilot import playing
from tests.ui.screens.hosted.test_hosted import OpenApps


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def look_at(player, typed):
    await player.press(*typed, "enter")
    await player.app.workers.wait_for_complete()
    await player.settle()


async def from_the_table(player):
    await player.press("space")
    await player.choose("Import a map")


async def test_a_map_is_previewed_and_then_saved_to_the_shelf(file, tmp_path):
    (tmp_path / "maps").mkdir()
    file(watabou(), "maps/cellar.json")
    async with playing() as player:
        await player.app.push_screen(AdventureList(load_game("dmd")))
        await player.settle()
        await player.choose("Import a map", "maps/")
        await look_at(player, "cel")
        assert "8×5 squares" in player.screen
        await player.choose("What was changed")
        assert "Water outside the rooms" in player.screen
        await player.press("escape")
        await player.choose("Look at the map")
        await player.press(*["right"] * 5)
        assert "1. Barrels." in player.screen
        assert adventures.own_adventures() == []
        await player.press("escape")
        await player.choose("Save as an adventure")
        await player.press("enter")
        assert player.page == "AdventureList"
        await player.go_to("Salt Cellar")
    assert [path.name for path in adventures.own_adventures()] == ["Salt Cellar.toml"]


async def test_monsters_imported_at_the_table_can_be_added_at_once(campaign, file):
    made = campaign("Ann:fighter", game="dmd")
    made.command("dismiss", GM)
    source = file([hound()], "bog.json")
    async with playing(made, seat=GM) as player:
        await from_the_table(player)
        await look_at(player, str(source))
        await player.go_to("Bog Hound")
        assert "30 HP" in player.screen
        await player.choose("Save and add")
        await player.press("enter")
        await player.press("A", *"bog", "enter", "enter")
        assert player.app.session.view.world.creatures[-1].max_hp == 30
    assert [path.name for path in packs.own_packs()] == ["bog.toml"]


async def test_a_stat_block_pasted_into_the_add_dialog_takes_the_field(campaign):
    made = campaign("Ann:fighter", game="dmd")
    made.command("dismiss", GM)
    async with playing(made, seat=GM) as player:
        await player.press("A")
        await player.app.on_event(events.Paste(PRINTED))
        await player.app.workers.wait_for_complete()
        await player.settle()
        assert "30 HP" in player.screen
        await player.press("enter", "backspace", "2", "enter")
        added = player.app.session.view.world.creatures[-2:]
        assert [(one.kind, one.max_hp) for one in added] == [("bog-hound-5e", 30)] * 2
    assert [path.name for path in packs.own_packs()] == ["Bog Hound.toml"]


async def test_a_broken_file_says_why_and_offers_nothing_to_save(campaign, file):
    made = campaign("Ann:fighter", game="dmd")
    made.command("dismiss", GM)
    file('{"rects": [', "bad.json")
    async with playing(made, seat=GM) as player:
        await from_the_table(player)
        await look_at(player, "bad")
        assert "short at line 1" in player.screen
        assert "Save" not in player.screen


async def test_a_remote_gm_has_only_the_tables_own_files(host, file, tmp_path):
    table = host("dmd")
    files, private = table.folder / "files", file(watabou(), "private.json")
    (files / "inner").mkdir(parents=True)
    (files / "cellar.json").write_bytes(as_bytes(watabou()))
    (files / "link.json").symlink_to(private)
    async with OpenApps() as party:
        [gm] = await party.sit(table, "gm")
        await from_the_table(gm)
        assert [row.label for row in gm.app.screen.menu.rows] == ["cellar.json"]
        assert "/" not in gm.screen
        for typed in (str(private), "../", "~/"):
            await gm.type(typed)
            assert not gm.app.screen.menu.rows
            await gm.press("ctrl+u")
        await look_at(gm, "cellar")
        await gm.press("enter", "ctrl+u", *"../up", "enter")
    assert (files / "%2E.%2Fup.toml").exists()
    assert adventures.own_adventures() == []


async def test_the_gm_finds_importing_by_typing_its_name(campaign):
    made = campaign("Ann:fighter", game="dmd")
    made.command("dismiss", GM)
    async with playing(made, seat=GM) as player:
        await player.press("ctrl+p", *"import", "enter")
        assert "Type to search, or a path" in player.screen
