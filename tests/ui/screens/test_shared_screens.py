"""The command line, palette, rulebook, settings, load screen and saving."""

import errno

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.profile.settings import read_settings
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import writing
from dungeons_tui.storage.journal import Journal
from dungeons_tui.storage.save import read_save
from tests.ui.pilot import playing

ANN = "Ann:human:warrior"


async def test_the_command_line_completes_and_takes_russian_words(campaign):
    async with playing(campaign(ANN, coins=9)) as player:
        await player.press("colon", *"bu", "tab", "tab", *"lant", "tab", "enter")
        await player.command("купить ann зелье")
        assert player.party["Ann"].items == ("lantern", "potion")
        await player.command("buy Ann lanturn")
        assert "Did you mean “lantern”?" in player.screen


async def test_the_palette_finds_and_takes_an_action(campaign):
    async with playing(campaign(ANN)) as player:
        await player.press("ctrl+p", *"torch", "enter")
        assert (player.page, player.party["Ann"].items) == ("PlayScreen", ("torch",))


async def test_undo_takes_back_state_and_log_and_the_footer_offers_only_what_works(campaign):
    async with playing(campaign(ANN)) as player:
        assert "undo" not in player.lines[-1]
        await player.command("buy Ann map")
        assert "undo" in player.lines[-1]
        await player.press("u")
        assert player.party["Ann"].items == ()
        assert "Ann buys" not in player.screen
        await player.press("y")
        assert "Ann buys" in player.screen


async def test_ironman_refuses_to_undo_a_roll(campaign):
    made = campaign(ANN, moves=("depart undead", "path Ann | 6"), ironman=True)
    async with playing(made) as player:
        await player.press("u")
        assert "cannot be undone" in player.lines[-1]
        assert player.app.session.view.phase.kind == "halt"


async def test_letters_work_in_a_russian_layout_and_fields_still_get_cyrillic(campaign):
    async with playing(campaign(ANN)) as player:
        await player.press("к", *"жезл")
        assert (player.page, player.highlighted) == ("Rulebook", "Holy Rod")
        await player.press("escape", "Ж")
        assert player.page == "CommandLine"


async def test_the_rulebook_marks_rulings(campaign):
    async with playing(campaign(ANN)) as player:
        await player.press("r", *"fleeing")
        assert "◆ Ruling: Fleeing costs nothing" in player.screen


async def test_the_language_switches_in_play_retells_the_log_and_is_kept(campaign):
    async with playing(campaign(ANN, moves=("buy Ann map",))) as player:
        await player.press("f2")
        assert "Ann покупает карту за 2 монеты." in player.screen
        await player.press("escape")
        await player.choose("Настройки", "Тема", "Только знаки ASCII")
        await player.press("escape")
        assert all(char.isascii() or char.isalpha() for char in player.screen)
    kept = read_settings()
    assert (kept.language, kept.theme, kept.ascii) == ("ru", "light", True)


async def test_the_full_log_scrolls_back_to_the_start(campaign):
    async with playing(campaign(ANN, moves=("buy Ann map", "sell Ann map") * 30)) as player:
        await player.press("o")
        assert "gathers" not in player.screen
        await player.press("home")
        assert "The party gathers in town." in player.screen


async def test_save_as_goes_on_in_the_copy(campaign):
    async with playing(campaign(ANN)) as player:
        await player.press("ctrl+s", *"../a/b", "enter")
        await player.command("buy Ann map")
    packs = {paths.title_of(p): read_save(p).state.world[1].items for p in paths.saves()}
    assert packs == {"test": (), "../a/b": ("map",)}


async def test_the_load_screen_describes_renames_copies_and_deletes(campaign):
    campaign(ANN, moves=("depart undead",)).close()
    async with playing() as player:
        await player.choose("Load")
        for shown in ("Expedition", "Pathfinding, trip 1", "Human Warrior", "Last played: 2"):
            assert shown in player.screen
        await player.press("n", *"one", "enter", "c", *"two", "enter")
        assert {paths.title_of(path) for path in paths.saves()} == {"one", "two"}
        await player.press("x", "enter")
        assert len(paths.saves()) == 2
        await player.press("right")
        await player.choose("Delete", "Yes")
        assert [paths.title_of(path) for path in paths.saves()] == ["one"]


async def test_a_damaged_save_names_its_line_and_offers_the_backup(campaign):
    campaign(ANN, moves=("buy Ann map",)).close()
    path = paths.save_path("test")
    path.write_text("format = 1\nid = = 2\n")
    async with playing() as player:
        await player.press("enter")
        assert "line 2" in player.words
        assert path.read_text() == "format = 1\nid = = 2\n"
        await player.choose("Restore the backup")
        assert player.party["Ann"].items == ("map",)


async def test_a_locked_save_is_refused_with_its_cause(campaign):
    with campaign(ANN):
        async with playing() as player:
            await player.press("enter")
            assert "is locked: it is open in another window or command." in player.words


async def test_on_a_full_disk_the_action_is_not_taken_and_one_can_save_elsewhere(
    campaign, monkeypatch, tmp_path
):
    def full(journal, data):
        with writing(journal.path):
            raise OSError(errno.ENOSPC, "")

    async with playing(campaign(ANN)) as player:
        with monkeypatch.context() as disk:
            disk.setattr(Journal, "_write_at_end", full)
            await player.command("buy Ann map")
        assert "disk is full" in player.words
        assert player.party["Ann"].items == ()
        await player.choose("Save elsewhere", "Choose another folder")
        await player.press(*str(tmp_path), "enter", "enter")
        await player.command("buy Ann map")
    assert Campaign.open(tmp_path / "test.toml", to_write=False).state.world[1].items == ("map",)


async def test_the_builder_asks_before_it_drops_heroes_made_by_hand():
    async with playing() as player:
        await player.choose("New game", "Brog")
        await player.press(*"Zed", "enter", "enter", "enter", "escape", "enter", "r", "enter")
        assert (player.page, player.highlighted) == ("Builder", "Zed")


async def test_continue_passes_over_a_campaign_that_has_ended(campaign):
    campaign(ANN, name="going").close()
    campaign(ANN, name="ended", moves=("depart undead", "path Ann | 6", "home", "retire")).close()
    async with playing() as player:
        await player.press("enter")
        assert player.app.session.title == "going"


async def test_the_keys_that_the_game_menu_lists_work_in_it(campaign):
    async with playing(campaign(ANN)) as player:
        await player.press("escape", "c")
        assert player.page == "Sheet"
