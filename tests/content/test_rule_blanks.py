"""The prose of the rulebooks of Delve and Expedition follows the numbers of a pack."""

import re
import tomllib

import pytest

from dungeons_tui.campaign.packs import with_pack
from dungeons_tui.content.language import translator
from dungeons_tui.games.registry import load_game


def prose(game_id, pack, language):
    game, say = load_game(game_id), translator(language)
    if pack:
        game = with_pack(game, {"format": 1, "game": game_id, "name": "P", **tomllib.loads(pack)})
    articles = (*game.rulebook("rule"), *game.rulebook("house-rule"))
    texts = ((*a.paragraphs, *a.rulings, *(result for _, result in a.table)) for a in articles)
    return "\n".join(say(text) for article in texts for text in article)


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("game", ["delve", "expedition"])
def test_every_blank_names_a_number(game, language):
    assert re.findall(r".*(?:[{}#|]|(?<!\d)–).*", prose(game, "", language)) == []


@pytest.mark.parametrize(
    ("game", "pack", "english", "russian"),
    [
        ("expedition", "", "6 HP changed by both, and 3 coins", "и 3 монеты"),
        (
            "expedition",
            "numbers = {hp = 9, coins = 1}",
            "9 HP changed by both, and 1 coin.",
            "и 1 монета.",
        ),
        ("expedition", "numbers.coins = 12", "and 12 coins.", "и 12 монет."),
        ("expedition", "", "all damage is doubled", "весь урон удваивается"),
        (
            "expedition",
            "numbers.epic_damage = 3",
            "damage is multiplied by 3",
            "урон умножается на 3",
        ),
        (
            "expedition",
            'table = [{id = "horde-luck", rows = [{id = "horde", times = 3}]}]',
            "3 wounds for each hero",
            "по 3 раны на героя",
        ),
        (
            "expedition",
            'hero_class = [{id = "mage", effects.spells = 2}]',
            "2 times a trip a Mage, or once a trip one of",
            "2 раза за поход Маг или 1 раз герой",
        ),
        ("delve", "", "Up to four heroes", "До четырёх героев"),
        ("delve", "numbers.staff_charges = 5", "holds 5 charges", "В посохе 5 зарядов"),
        ("delve", "numbers.needs = 3", "3 or more passes", "выбросить 3 или больше"),
        ("delve", "numbers.base_dice.lockpick = 8", "start at d6/6/8/6", "с д6/6/8/6"),
        (
            "delve",
            "numbers.xp_levels = [4, 9, 21]",
            "Levels 2 to 4 come at 4, 9 and 21 XP",
            "по 4-й даются за 4, 9 и 21 очко",
        ),
        ("delve", "price.rare.sell = 3", "costs 5 and sells for 3", "стоит 5, продаётся за 3"),
        ("delve", 'calling = [{id = "monk", blows = []}]', "bare hands deal d–", "наносит д–"),
        (
            "delve",
            'rule = [{id = "x", name = "X", text = ["{a.b} {0}"]}]',
            "{a.b} {0}",
            "{a.b} {0}",
        ),
    ],
)
def test_the_prose_follows_a_pack(game, pack, english, russian):
    assert english in prose(game, pack, "en")
    assert russian in prose(game, pack, "ru")
