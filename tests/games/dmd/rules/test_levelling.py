"""A level's choice waits for its player, and bots make it too."""

from random import Random

import pytest

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.game import Setup
from dungeons_tui.games import homebrew
from dungeons_tui.games.dmd.ai import levelling
from dungeons_tui.games.dmd.ai.plain_bot import plain_bot
from dungeons_tui.games.dmd.rules import stats
from dungeons_tui.games.dmd.rules.characters import open_choices
from tests.games.dmd.helpers import GAME, Scenario, adventure


def party(level, *callings):
    table = Scenario("12g")
    table.game = GAME.with_adventure(adventure("12g", level=level))
    specs = tuple(f"{name}:{key}" for name, key in zip(("Ann", "Bob"), callings, strict=False))
    table.state = table.game.begin(Setup(specs), Dice()).state()
    return table


def test_a_new_level_names_its_options_and_holds_nobody_up():
    table = party(1, "fighter", "mage").gm("level Ann")
    assert "Ann may learn one of these: Quick Hands, Athletic, Fleet-Footed." in table.told
    assert table.question is None and not table.game.seats.awaited(table.state)


def test_a_player_takes_one_option_and_only_for_their_own_hero():
    table = party(2, "fighter", "mage")
    with pytest.raises(DungeonsError):
        table.do("learn Ann fleet-footed", seat="Bob")
    table.do("learn Ann fleet-footed", seat="Ann").refuses(
        "learn Ann athletic", "nothing to choose"
    )
    assert stats.speed(table.game.content.book, table.ann) == 7


def test_a_hero_who_starts_high_has_every_earlier_choice_and_no_later_one():
    table = party(3, "fighter").refuses("learn Ann cleave", "can choose from: Quick Hands")
    table.fight("battle enemies").do("learn Ann taunt", seat="Ann")
    assert [(c.value, c.most) for c in table.ann.counters if c.name == "taunt"] == [(3, 3)]
    assert list(open_choices(table.game.content.book, table.ann)) == [2]


def test_a_gift_from_the_gm_does_not_use_the_choice_up():
    table = party(3, "fighter").edit("Ann", powers=("taunt",))
    assert open_choices(table.game.content.book, table.ann)[3] == ["shield-bash"]


@pytest.mark.parametrize("calling", GAME.compendium.callings)
def test_the_bot_makes_every_choice_up_to_level_ten(calling):
    table = party(10, calling)
    for _choice in range(8):
        view = table.view("party")
        table.state = table.game.act(
            table.state, plain_bot(table.game, view, Random(1)), Dice()
        ).state()
    assert sorted(table.ann.chosen) == [2, 3, 4, 6, 7, 8, 9, 10]


@pytest.mark.parametrize(
    ("friend", "advised"), [("fighter", "song-of-home"), ("cleric", "shattering-note")]
)
def test_healing_is_advised_if_nobody_else_has_any(friend, advised):
    table = party(6, "bard", friend).edit("Ann", chosen=(2, 3, 4))
    assert next(levelling.advice(table.view("Ann"))).action.what == advised


OLD_ENTRIES = {
    "creature": [{"id": "harpy", "name": "Harpy", "hp": 3, "defence": 9}],
    "spell": [{"id": "venom-sting", "name": "Sting", "aim": "self", "radius": 1}],
}


def test_an_older_pack_or_adventure_keeps_its_entries_whose_ids_the_game_now_uses():
    pack = {"format": 1, "game": "dmd", "name": "Old", **OLD_ENTRIES}
    packed = homebrew.schema_of(GAME).apply(GAME, GAME, pack)
    for game in (packed, GAME.with_adventure(adventure("1g", **OLD_ENTRIES))):
        book = game.content.book
        assert (book.kinds["harpy"].hp, book.kinds["harpy"].powers) == (3, ())
        assert not book.powers["venom-sting"].damage
