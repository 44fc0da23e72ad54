"""The data against the counts and prices of the rules, and against the tests themselves."""

from collections import Counter
from typing import get_args

import pytest

from dungeons_tui.games.delve.model.content import EffectKind
from dungeons_tui.games.delve.model.world import Item
from dungeons_tui.games.delve.rules.magic_effects import MAGIC_EFFECTS
from tests.games.delve.helpers import COVERED, GAME, Scenario, say
from tests.games.delve.items import test_items  # noqa: F401 (they fill COVERED)
from tests.games.delve.rules import test_classes, test_spells  # noqa: F401 (they fill COVERED)

DATA = GAME.content
RARE = {
    *("steel-dagger", "steel-sword", "steel-axe", "steel-shield", "steel-armour", "long-bow"),
    *("amulet-fire", "amulet-cold", "amulet-poison", "amulet-charm", "backpack", "elven-cloak"),
    *("lantern", "elixir-purple", "elixir-golden", "elixir-black", "elixir-silver"),
    *("fireball", "magic-key", "heal-wounds", "slow", "lightning", "stoneskin", "beast-form"),
    *("summon-guardian", "ice-ball", "acid-ball", "double", "haste"),
}
PRECIOUS = {
    *("mithril-dagger", "mithril-sword", "mithril-shield", "mithril-armour", "adamantine-axe"),
    *("blade-fire", "blade-cold", "blade-poison", "blade-vampiric", "blade-storm", "elven-bow"),
    *("invisibility-cloak", "magic-bag", "living-water", "winged-boots"),
    *("fire-hail", "summon-champion", "resurrection", "teleport", "petrify", "ice-hail"),
    *("dragon-form", "knowledge", "poison-fog", "enslave", "banish", "invulnerability"),
}


def test_every_class_item_spell_and_effect_has_a_scripted_test():
    assert {thing.id for thing in (*DATA.calling, *DATA.ware, *DATA.spell)} == COVERED
    effects = {thing.effect.kind for thing in (*DATA.ware, *DATA.spell) if thing.effect}
    assert effects == set(MAGIC_EFFECTS) == set(get_args(EffectKind))


def test_counts():
    assert (len(DATA.calling), len(DATA.for_sale)) == (15, 126)
    assert Counter(spell.tier for spell in DATA.spell) == {"simple": 12, "rare": 12, "precious": 12}
    assert len(DATA.monster) >= 40


def test_no_two_things_share_an_id():
    places = (*DATA.room, *DATA.trap, *DATA.obstacle, *DATA.boon)
    assert len(DATA.names) == sum(
        map(len, (DATA.calling, DATA.spell, DATA.monster, places, DATA.wares, DATA.event))
    )


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_each_level_has_every_sort_of_monster(level):
    monsters = [one for one in DATA.monster if one.level == level and not one.boss]
    assert {one.nature for one in monsters} >= {"humanoid", "animal", "undead", "demon"}
    assert any(one.brittle for one in monsters)
    assert level >= 3 or all(one.special != "petrify" for one in monsters)


def test_the_prices_of_all_wares():
    t = Scenario("warrior", surface=True)
    for key, ware in DATA.for_sale.items():
        thing = ware.spell or key
        buy, sell = (10, 5) if thing in PRECIOUS else (5, 2) if thing in RARE else (2, 1)
        t.edit("Ann", gold=buy - 1).refuses(f"buy Ann {key}", str(buy)).edit("Ann", gold=buy)
        assert t.do(f"buy Ann {key}").do(f"sell Ann {key}").ann.gold == sell, key


def test_every_spell_has_a_staff_that_pays_for_it():
    t = Scenario("mage").meet()
    for spell in DATA.spells:
        t.edit("Ann", mana=0, pack=(Item(f"staff-{spell}"),))
        action = t.offer(f"cast Ann {spell}").action
        assert action.cannot_pay(t.view) is None


def test_the_whole_rulebook_can_be_shown():
    for article in GAME.rulebook():
        texts = (*article.paragraphs, *article.rulings, *(text for _, text in article.table))
        assert all("{" not in say(text) for text in (article.name, *texts))


def test_the_keeper_of_the_relic_is_tougher_for_each_hero_after_the_first():
    keeper = next(monster for monster in GAME.content.monster if monster.boss)
    assert keeper.against(1).hp == keeper.hp
    assert keeper.against(4).hp == keeper.hp + 3 * keeper.hp_per_hero > keeper.hp
