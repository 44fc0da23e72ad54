import pytest
from attrs import evolve

from dungeons_tui.campaign import packs
from dungeons_tui.content.files import read_toml
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.authoring import homebrew
from dungeons_tui.games.dmd.authoring.homebrew import Homebrew
from dungeons_tui.games.homebrew import with_pack
from tests.games.dmd.helpers import GAME

BOOK = GAME.compendium


def played(pack):
    return with_pack(GAME, homebrew.as_table(pack, BOOK)).content.book


def test_the_example_means_the_same_when_it_is_written_again():
    table = read_toml(packs.examples(GAME)[0])
    book = with_pack(GAME, table).content.book
    assert played(homebrew.from_table(table, book)) == book


@pytest.mark.parametrize("changes", [{"kit": (), "speed": 6}, {"name": Localized("Other")}])
def test_any_of_the_games_creatures_can_be_changed_even_back_to_a_default(changes):
    own = tuple(evolve(one, **changes) for one in BOOK.creature)
    pack = Homebrew(Localized("Mine"), BOOK.numbers, creature=own)
    assert played(pack).kinds == {one.id: one for one in own}
