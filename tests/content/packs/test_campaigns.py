"""Packs in a campaign: on the command line, added later, and in the builder."""

import shutil

import pytest

from dungeons_tui.campaign import packs
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.registry import load_game
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.seat.files import RemoteFiles
from dungeons_tui.seat.hosted import HostedSession
from dungeons_tui.storage import paths as folders
from dungeons_tui.storage.atomic_write import WriteError
from dungeons_tui.storage.save import Options, read_save
from tests.content.packs.helpers import YETI, written
from tests.ui.pilot import playing

DEARER = 'ware = [{ id = "map", price = 3 }]'


def begun(game, *heroes):
    return Campaign.create(
        folders.save_path("tale"), load_game(game), Setup(heroes), Options(), "1"
    )


def test_a_real_die_can_choose_among_more_than_six_factions(dungeons):
    dungeons.out("new", "expedition", "tale", "--pack", "sea-wolves", "--real-dice")
    while dungeons.json("show", "tale")["questions"]:  # the heroes' coins
        dungeons.out("act", "tale", "die 1")
    assert "Roll a d7" in dungeons.out("act", "tale", "depart roll")
    dungeons.out("act", "tale", "die 7")


@pytest.mark.parametrize(
    ("game", "hero"),
    [("expedition", "Ann:merfolk:corsair"), ("delve", "Ann:shaman"), ("dmd", "Ann:witch")],
)
def test_an_example_is_played_without_its_file(dungeons, tmp_path, game, hero):
    path = shutil.copy(packs.examples(load_game(game))[0], tmp_path / "mine.toml")
    assert dungeons("new", game, "tale", "--hero", hero).status == 2
    assert dungeons.json("sim", game, "--pack", path, "--hero", hero, "--runs", 1, "--seed", 1)[
        "actions"
    ]
    dungeons.out("new", game, "tale", "--pack", path, "--hero", hero, "--seed", 1)
    path.unlink()
    dungeons.out("auto", "tale", "--steps", 60)
    assert dungeons.json("show", "tale")["heroes"][0]["name"] == "Ann"
    assert dungeons("verify", "tale").status == dungeons("check", "tale").status == 0


def test_a_spell_names_the_number_that_the_pack_asks_for(dungeons, tmp_path):
    easier = written(tmp_path, "delve", "numbers = { needs = 3 }")
    assert "on 4+ of" in dungeons.out("rules", "delve", "turns to stone")
    assert "on 3+ of" in dungeons.out("rules", "delve", "turns to stone", "--pack", easier)


def test_the_later_pack_has_the_last_word(dungeons, tmp_path, home):
    written(home / "packs", "expedition", DEARER, "dear.toml")
    dearest = written(tmp_path, "expedition", DEARER.replace("3", "9"))
    for chosen, price in (("dear", dearest), 9), ((dearest, "dear"), 3):
        found = dungeons.json("rules", "expedition", "map", *(f"--pack={one}" for one in chosen))
        assert found["entries"][0]["price"] == price


@pytest.mark.parametrize(
    ("chosen", "told"),
    [
        (["pack.toml"], "Cannot use pack.toml: it is a pack for DmD, not for Delve"),
        (["deep-frots"], "Did you mean “deep-frost”?"),
        (["none.toml"], "no such file"),
        (["deep-frost", "deep-frost"], "in use already"),
    ],
)
def test_a_bad_choice_of_packs_makes_no_campaign(dungeons, tmp_path, chosen, told):
    written(tmp_path, "dmd", YETI)
    result = dungeons("new", "delve", "tale", *(f"--pack={one}" for one in chosen))
    assert result.status == 2 and told in result.err
    assert folders.saves() == []


def test_packs_that_would_make_the_save_too_large_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(packs, "MOST_BYTES", 100)
    with pytest.raises(InvalidError):
        packs.read(load_game("dmd"), written(tmp_path, "dmd", YETI))


def test_each_action_is_verified_with_the_packs_of_its_time(tmp_path):
    with begun("expedition", "Ann:human:warrior", "Bob:elf:mage") as campaign:
        campaign.command("buy Ann map", PARTY)
        campaign.add_pack(written(tmp_path, "expedition", DEARER))
        campaign.undo(GM)  # the purchase: the pack stays
        campaign.redo(GM)
        campaign.command("buy Bob map", PARTY)
        campaign.undo(GM)
        campaign.redo(GM)
        assert [one.coins for one in campaign.state.world.characters] == [1, 0]
        assert "buy Ann map" in [turn.action for turn in campaign.history(GM)]
    assert verify(campaign.path).sound
    assert len(read_save(folders.backup_of(campaign.path)).game.packs) == 1


def test_a_pack_that_does_not_fit_the_state_changes_nothing(tmp_path):
    with begun("expedition") as campaign:
        before = campaign.path.read_bytes(), campaign.game, campaign.journal.last
        with pytest.raises(RefusedError):
            campaign.add_pack(written(tmp_path, "expedition", "numbers.hp = 3"))
        assert (campaign.path.read_bytes(), campaign.game, campaign.journal.last) == before


def test_delve_takes_a_pack_only_on_the_surface_and_keeps_its_lair(tmp_path):
    with begun("delve") as campaign:
        with pytest.raises(RefusedError):
            campaign.add_pack(written(tmp_path, "delve", "numbers.lair_distance = 5"))
        campaign.add_pack(written(tmp_path, "delve", "numbers.boon_percent = 5"))
        campaign.command("descend", PARTY)
        with pytest.raises(RefusedError):
            campaign.add_pack(written(tmp_path, "delve", "numbers.boon_percent = 6"))


def test_a_pack_that_cannot_be_saved_is_not_in_play(tmp_path, monkeypatch):
    def full(*_arguments, **_how):
        raise WriteError("full")

    with begun("dmd") as campaign:
        monkeypatch.setattr("dungeons_tui.storage.save.replace_file", full)
        with pytest.raises(WriteError):
            campaign.add_pack(written(tmp_path, "dmd", YETI))
        assert campaign.game.packs == ()


async def test_every_seat_of_a_hosted_table_follows_a_pack(tmp_path):
    table, told = HostedTable(begun("dmd", "Ann:mage"), remote_gm=False), []
    guests = [
        Guest(name, lambda n=name: told.append(n), print, name != "gm") for name in ("gm", "Ann")
    ]
    for guest in guests:
        table.join(guest)
    host, ann = (HostedSession(table, guest) for guest in guests)
    path = written(tmp_path, "dmd", YETI)
    with pytest.raises(RefusedError):
        await ann.add_pack(path)
    told.clear()
    await host.add_pack(path)
    ann.catch_up()
    assert "Ann" in told
    assert "yeti" in host.view.content.book.kinds
    assert ann.game is ann.now.game is host.game
    host.files = RemoteFiles(table, host.guest)
    with pytest.raises(RefusedError):
        await host.add_pack(written(tmp_path, "dmd", YETI.replace("yeti", "wendigo")))
    (files := table.folder / "files").mkdir()
    await host.add_pack(written(files, "dmd", YETI.replace("yeti", "wendigo")))
    assert "wendigo" in host.view.content.book.kinds
    host.close()


async def test_the_builder_follows_the_packs_that_are_ticked(home, tmp_path):
    written(home / "packs", "expedition", "numbers.hp = 0", "broken.toml")
    written(home / "packs", "dmd", YETI, "foreign.toml")
    path = written(tmp_path, "expedition", "numbers.coins = 7")
    async with playing() as player:
        await player.choose("New game", "Packs")
        assert player.words.count("Test") == 1
        await player.choose("Test")
        assert "numbers: hp: expected from 1 to 99" in player.words
        await player.choose("Close", "Sea Wolves", "Another file")
        await player.press(*f"'{path}'", "enter")
        assert player.words.count("[✓]") == 2
        await player.choose("Done")
        assert "Merfolk · Corsair" in player.screen
        await player.choose("Begin")
        assert player.party["Brog"].coins == 7


async def test_a_pack_stays_while_a_hero_made_by_hand_needs_it():
    async with playing() as player:
        await player.choose("New game", "Packs", "Sea Wolves", "Done", "Marina")
        await player.press("x", "enter", "enter", "enter")
        await player.choose("Packs", "Sea Wolves")
        assert "Change the heroes" in player.words
