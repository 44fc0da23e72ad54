"""The prose of DmD's rulebook follows the numbers of a pack."""

import re

import pytest

from dungeons_tui.campaign.packs import with_pack
from dungeons_tui.content.language import translator
from dungeons_tui.games.registry import load_game

_FLAT = {"numbers": {"bonus": [0] * 20}}
_VETERAN = {"calling": [{"id": "fighter", "level": [{"hp": 9, "speed": 6}] * 12}]}


def prose(pack, language):
    game = load_game("dmd")
    if pack:
        game = with_pack(game, {"format": 1, "game": "dmd", "name": "P", **pack})
    texts = (text for one in game.rulebook("rule") for text in (*one.paragraphs, *one.rulings))
    return "\n".join(map(translator(language), texts))


@pytest.mark.parametrize(
    ("pack", "english", "russian"),
    [
        ({}, "a hero within 5 cells", "героя не дальше 5 клеток"),
        ({"numbers": {"notice": 1}}, "a hero within 1 cell,", "героя не дальше 1 клетки"),
        ({"numbers": {"notice": 3}}, "a hero within 3 cells", "героя не дальше 3 клеток"),
        ({}, "each level, up to level 10", "до 10-го уровня"),
        (_VETERAN, "each level, up to level 12", "до 12-го уровня"),
        ({}, "take 10 from the score", "значение минус 10"),
        (_FLAT, "Each score has its own bonus", "У каждого значения свой бонус"),
    ],
)
def test_the_prose_follows_a_packs_numbers(pack, english, russian):
    for language, wanted in (("en", english), ("ru", russian)):
        assert wanted in (text := prose(pack, language))
        assert not re.search("[{}#|]", text)
