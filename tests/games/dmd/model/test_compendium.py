"""The starter compendium and the rulebook: what they must cover, and that they hold together."""

import re
from typing import get_args

import attrs
import pytest

from dungeons_tui.content.files import DATA, read_toml
from dungeons_tui.content.language import translator
from dungeons_tui.content.loader import load_content
from dungeons_tui.content.rulebook import KINDS
from dungeons_tui.engine.text import Localized, join
from dungeons_tui.games.dmd.authoring import validation
from dungeons_tui.games.dmd.model.compendium import Compendium, Effect, Item, Power
from dungeons_tui.games.dmd.model.enums import MAX_STAT, STATS, Affinity, DamageType
from dungeons_tui.games.dmd.text import describe, rulebook

BOOK = load_content("dmd", ("numbers", "callings", "powers", "items", "creatures"), Compendium)
POWERS = tuple(BOOK.powers.values())
LEVELS = [level for calling in BOOK.calling for level in calling.level]
english, russian = translator("en"), translator("ru")
each_calling = pytest.mark.parametrize("calling", BOOK.calling, ids=lambda one: one.id)


@pytest.fixture(scope="module")
def articles():
    return {(one.kind, one.id): one for one in rulebook.articles(BOOK)}


def test_references_are_sound_and_ids_unique_across_kinds():
    assert list(validation.entry_problems(BOOK, BOOK)) == []
    entries = (*BOOK.effect, *POWERS, *BOOK.item, *BOOK.creature, *BOOK.calling)
    assert len(BOOK.names) == len(entries)


def test_there_is_enough_of_everything():
    assert len(BOOK.calling) >= 6
    assert len(BOOK.spell) >= 24
    assert len(BOOK.recipes) == len(BOOK.recipe) >= 8
    assert len(BOOK.creature) >= 70
    assert {spell.level for spell in BOOK.spell} == {1, 2, 3, 4, 5, 6}
    assert {"weapon", "armour", "ration", "consumable"} <= {item.kind for item in BOOK.item}


def test_every_level_has_creatures_and_every_boss_changes():
    for level in range(1, 11):
        assert sum(kind.level == level for kind in BOOK.creature) >= 5, level
    bosses = [kind for kind in BOOK.creature if kind.boss]
    assert len(bosses) >= 5 and all(kind.stage for kind in bosses)


def test_weapons_and_spells_use_all_fourteen_damage_types():
    used = {kind for one in (*BOOK.item, *BOOK.spell) for kind in one.damage}
    assert used == set(get_args(DamageType)) and len(used) == 14


def test_creatures_use_all_four_affinities():
    used = {one for kind in BOOK.creature for one in kind.affinities.values()}
    assert used == set(get_args(Affinity)) and len(used) == 4


def test_spells_cover_every_kind_of_magic():
    for field in ("damage", "heal", "radius", "prone", "bonus"):
        assert any(getattr(spell, field) for spell in BOOK.spell), field
    effects = [BOOK.effects[spell.effect] for spell in BOOK.spell if spell.effect]
    assert any(effect.advantage or effect.exposed for effect in effects)
    assert any(effect.reroll for effect in effects)
    assert any(effect.bonus for effect in effects)


@pytest.mark.parametrize("entries", [BOOK.effect, POWERS], ids=["effects", "powers"])
def test_every_field_is_used(entries):
    for field in attrs.fields(type(entries[0])):
        assert len({repr(getattr(one, field.name)) for one in entries}) > 1, field.name


def test_nothing_is_out_of_everybodys_reach():
    learnt = {key for level in LEVELS for key in (*level.powers, *level.choice)}
    assert {spell.id for spell in BOOK.spell} <= learnt
    owned = {key for kind in BOOK.creature for one in (kind, *kind.stage) for key in one.powers}
    owned |= {key for power in POWERS for key in power.routine}
    assert BOOK.powers.keys() <= learnt | owned | {item.power for item in BOOK.item}


def test_no_free_power_can_make_a_fight_endless():
    bottled = {item.power for item in BOOK.item}
    for power in POWERS:
        effect = BOOK.effects.get(power.effect)
        stuns = effect and effect.stuns and power.recharge <= 2 * power.rounds
        stalls = power.heal or power.mana or power.drain or stuns
        assert not stalls or power.level or power.uses or power.id in bottled, power.id


def test_crafting_bought_materials_for_sale_makes_no_money():
    for recipe in BOOK.recipe:
        earned = BOOK.items[recipe.makes].price // 2 * recipe.count
        assert earned <= sum(BOOK.items[key].price for key in recipe.needs), recipe.makes


def test_the_bonus_table():
    assert BOOK.numbers.bonus == tuple((score - 10) // 2 for score in range(1, 21))


@each_calling
def test_suggested_stats_spend_every_point_and_never_pass_twenty(calling):
    costs = dict(enumerate(BOOK.numbers.score_costs, BOOK.numbers.lowest_score))
    assert sum(costs[calling.stats[stat]] for stat in STATS) == BOOK.numbers.points
    for stat in STATS:
        assert max(costs) + sum(level.stats.get(stat, 0) for level in calling.level) <= MAX_STAT


@each_calling
def test_a_calling_is_playable_at_each_of_its_ten_levels(calling):
    assert len(calling.level) == 10
    assert sum(len(level.choice) > 1 for level in calling.level) >= 8
    assert "weapon" in {BOOK.items[key].kind for key in calling.kit}
    assert calling.kit.count("ration") == 2
    mana = 0
    for level in calling.level:
        mana += level.mana
        assert level.hp > 0
        assert all(BOOK.powers[key].level <= mana for key in level.powers)
        assert all(BOOK.powers[key].level <= mana for key in level.choice if key in BOOK.powers)
        assert set(level.traits) <= BOOK.effects.keys()


def test_each_calling_has_abilities_of_its_own():
    abilities = [key for level in LEVELS for key in level.powers if not BOOK.powers[key].level]
    assert len(abilities) == len(set(abilities))
    assert all(set(calling.level[0].powers) & set(abilities) for calling in BOOK.calling)


def test_ready_parties_match_in_both_languages_and_differ_in_initials():
    for party in BOOK.ready_party:
        en, ru = ([one.spellings(code).split(":") for one in party.heroes] for code in ("en", "ru"))
        assert [calling for _name, calling in en] == [calling for _name, calling in ru]
        for heroes in (en, ru):
            assert {calling for _name, calling in heroes} <= BOOK.callings.keys()
            assert len({name[0] for name, _calling in heroes}) == len(heroes)


def test_pictures_exist():
    figures = read_toml(DATA / "figures.toml")
    pictures = {one.picture for one in (*BOOK.calling, *BOOK.creature)}
    assert pictures <= figures["small"].keys() & figures["large"].keys()


def test_every_article_is_whole_in_both_languages(articles):
    for (kind, key), article in articles.items():
        assert kind in KINDS
        for text in (article.name, *article.paragraphs, *article.rulings):
            en, ru = english(text), re.sub("DmD|Dungeons Micro Dragons", "", russian(text))
            assert re.search("[a-z]", en) and not re.search("[а-я]", en), key
            assert re.search("[а-я]", ru) and not re.search("[a-z]", ru), key


def test_an_entry_opens_with_its_gist_and_keeps_figures_out_of_its_about(articles):
    for (kind, key), article in articles.items():
        if kind != "rule":
            gist, about = map(english, article.paragraphs[:2])
            assert not gist.endswith(".") and not re.search("[0-9]", about), key


def test_the_rulebook_says_whose_the_compendium_is(articles):
    assert {("rule", "checks"), ("rule", "battle")} <= articles.keys()
    assert "this project's own" in english(articles["rule", "overview"].rulings[0])


def test_the_rulebook_tabulates_bonuses_and_costs(articles):
    rows = [tuple(map(english, row)) for row in articles["rule", "characters"].table]
    assert {("1", "−5"), ("10–11", "+0"), ("20", "+5"), ("8", "0"), ("16", "10")} <= set(rows)


def test_mixed_damage_in_words():
    assert english(describe.damage({"slashing": 5, "fire": 2})) == "5 slashing + 2 fire"


def test_a_spell_in_words():
    assert english(describe.power_summary(BOOK, BOOK.powers["fireball"])) == (
        "costs 3 mana; everyone within 2 m of a point up to 10 m away; rolls Intellect to hit; "
        "10 fire damage; Burning for 1 round"
    )


def test_a_creatures_facts_count_its_kit():
    facts = english(join(describe.kind_facts(BOOK, BOOK.kinds["guard"]), "; "))
    assert f"Defence {BOOK.kinds['guard'].defence + 1};" in facts
    assert "4 piercing damage" in facts


def test_an_adventures_bare_entries_still_have_a_gist():
    name = Localized("Odd")
    assert (
        english(describe.power_summary(BOOK, Power("odd", name))) == "at will; an enemy within 1 m"
    )
    assert english(describe.effect_summary(BOOK, Effect("odd", name))) == "odd"
    article = rulebook.item_article(BOOK, Item("odd", name))
    assert ([*map(english, article.paragraphs)], article.price) == (["not for sale"], None)
