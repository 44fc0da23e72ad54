"""What a pack adds, and what it changes."""

import pytest
from attrs import evolve

from dungeons_tui.campaign import adventures
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.registry import GAMES, load_game
from tests.content.packs.helpers import YETI, packed


@pytest.mark.parametrize("game", GAMES)
def test_a_game_passes_its_own_checks_and_an_empty_pack_changes_nothing(game):
    assert packed(game, "").rulebook() == load_game(game).rulebook()


def test_a_known_id_changes_only_the_fields_that_are_given():
    goblin = load_game("dmd").compendium.kinds["goblin"]
    book = packed("dmd", 'creature = [{ id = "goblin", hp = 99, stats.str = 3 }]').compendium
    assert book.kinds["goblin"] == evolve(goblin, hp=99, stats={**goblin.stats, "str": 3})
    assert load_game("dmd").compendium.kinds["goblin"].hp != 99


def test_lists_and_damage_are_replaced_whole():
    body = 'item = [{ id = "dagger", damage.fire = 2 }]\ncreature = [{ id = "goblin", kit = [] }]'
    book = packed("dmd", body).compendium
    assert (book.items["dagger"].damage, book.kinds["goblin"].kit) == ({"fire": 2}, ())


def test_one_language_is_enough_and_a_later_pack_may_add_the_other():
    assert packed("dmd", YETI).compendium.kinds["yeti"].name.spellings("ru") == "Yeti"
    both = packed("dmd", YETI, 'creature = [{ id = "yeti", name.ru = "Йети" }]')
    assert both.compendium.kinds["yeti"].name == Localized("Yeti", "Йети")


def test_a_new_band_takes_its_place_by_distance():
    body = """[[band]]
    upto = 1
    rooms = { monster = 0, trap = 0, obstacle = 0, chest = 100, empty = 0 }
    levels = [100, 0, 0, 0]
    hazard_die = 2
    trap_xp = 0
    chest_die = 2
    chest_item = "simple"
    """
    assert [band.upto for band in packed("delve", body).content.band] == [1, 3, 6, 9, 16]


def test_a_changed_row_changes_the_table():
    body = 'table = [{ id = "boss", rows = [{ id = "boss-hit", upto = 2 }] }]'
    assert packed("expedition", body).content.tables["boss"].ranks(0) == [0, 0, 1, 1, 1, 1]


def test_names_are_added_and_a_party_comes_first_in_place_of_its_namesake():
    body = """hero_names = ["Zed", "brog"]
    ready_party = [{ name = "The Lone Blade", heroes = ["Zed:elf:mage"] }]"""
    before, after = load_game("expedition").content, packed("expedition", body).content
    assert after.hero_names == (*before.hero_names, Localized("Zed"))
    assert after.ready_party[0].heroes == (Localized("Zed:elf:mage"),)
    assert len(after.ready_party) == len(before.ready_party)


def test_a_ready_made_hero_may_be_spelt_loosely():
    game = packed("expedition", 'ready_party = [{ name = "A", heroes = ["Zed: Elf:Маг"] }]')
    [spec] = game.party.options().ready_made[0][1]
    assert game.party.hero_parts(spec.en) == ("Zed", "elf", "mage")


def test_an_adventure_for_six_is_sound_under_a_pack_that_allows_four():
    game = adventures.game_for_setup(packed("dmd", "numbers.most_heroes = 4"), "the-silent-mill")
    assert game.party.options().most_heroes == 4


def test_case_and_stray_spaces_in_ids_do_not_matter():
    clean = 'creature = [{ id = "goblin", kit = ["dagger"], affinities.fire = "immune" }]'
    untidy = 'creature = [{ id = " Goblin", kit = ["DAGGER\\u00a0"], affinities.Fire = "Immune " }]'
    assert packed("dmd", untidy).compendium == packed("dmd", clean).compendium


def test_an_adventure_keeps_its_own_entry_where_a_pack_has_the_same_id():
    own = {"id": "yeti", "name": "Yeti", "hp": 5, "defence": 5}
    bare = {"format": 1, "name": "A", "location": [{"id": "a", "name": "A"}]}
    game = packed("dmd", YETI).with_adventure({**bare, "creature": [own]})
    assert game.content.book.kinds["yeti"].hp == 5
    assert game.with_adventure(bare).content.book.kinds["yeti"].hp == 30
