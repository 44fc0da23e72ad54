"""Depths, the party's size, rumours of the keeper, and what a pack may say of them."""

import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from attrs import evolve

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.delve.authoring.packs import PACK_SCHEMA
from dungeons_tui.games.delve.game import Delve
from dungeons_tui.games.delve.map.bands import band_of
from dungeons_tui.games.delve.map.draws import Draws
from dungeons_tui.games.delve.map.encounters import Encounters
from dungeons_tui.games.delve.map.generator import DungeonGenerator
from dungeons_tui.games.delve.map.grid import distance
from dungeons_tui.games.delve.model.monsters import Danger, Stage
from dungeons_tui.games.delve.model.world import XP_PARTS, Room
from dungeons_tui.games.delve.rules.danger import as_met
from dungeons_tui.games.delve.rules.rumours import rumours_heard
from tests.games.delve.helpers import GAME, Scenario, say

DATA = GAME.content
PAGE = Path(__file__).parents[3] / "docs" / "delve-monsters.md"


def begin(depth=0, heroes=("Ann:warrior",), game=GAME):
    return game.begin(Setup(heroes, depth=depth), Dice("1"))


def test_a_campaign_begins_at_the_chosen_depth_and_by_default_at_the_first():
    assert [begin(depth).world.depth for depth in (0, 1, 5)] == [1, 1, 5]
    with pytest.raises(DungeonsError) as refused:
        begin(6)
    assert "from 1 to 5" in say(refused.value.text)


@pytest.mark.parametrize(("depth", "following"), [(0, 2), (1, 2), (4, 5), (5, 5)])
def test_the_relic_opens_the_next_depth(depth, following):
    t = Scenario("warrior", surface=True)
    t.put(evolve(t.world, depth=depth)).refuses("anew", "First bring back")
    assert t.put(evolve(t.world, relics=1)).do("anew").world.depth == following


def test_the_depth_and_the_partys_size_both_change_a_monster_but_not_at_depth_0():
    deep = evolve(DATA.depth[0], danger=Danger((100, 150, 100, 100, 100), (0, 1, 0, 0, 5)))
    pair = Danger((100, 200, 100, 100, 100), (0, 1, 0, 0, 0))
    content = evolve(DATA, depth=(deep,), party_size=(Danger(), pair, Danger(), Danger()))
    world = begin(heroes=("Ann:warrior", "Bob:mage")).world
    orc = as_met(content, world, "orc-raider")
    assert (orc.hp, orc.die) == (8 * 3, 10)
    assert as_met(content, world, "lake-hydra").die == 20
    orc = as_met(content, evolve(world, depth=0), "orc-raider")
    assert (orc.hp, orc.die, orc.moves) == (8, 6, ())


@pytest.mark.parametrize(("depth", "lair", "bands"), [(0, 12, [3, 6, 9]), (1, 8, [2, 4, 6])])
def test_a_dungeon_is_two_thirds_the_size_from_depth_1(depth, lair, bands):
    assert distance(DungeonGenerator(DATA, Dice("1"), 1, depth, 2).lair()) == lair
    ends = [n for n in range(1, 16) if band_of(DATA, depth, n) != band_of(DATA, depth, n + 1)]
    assert ends == bands


@pytest.mark.parametrize(("depth", "xp", "gold"), [(0, 1, 2), (1, 5, 6)])
def test_the_partys_size_multiplies_a_monsters_xp_and_gold_but_not_the_rooms_xp(depth, xp, gold):
    t = Scenario("warrior iron-sword").melee(hp=1)
    t.game = Delve(evolve(t.game.content, party_size=(Danger(xp=5, gold=3),) * 4))
    t.put(evolve(t.world, depth=depth)).do("attack", "1/6 2/2")
    assert (t["Ann"].xp, t["Ann"].gold) == ((xp + 1) * XP_PARTS, gold)
    assert ("[2] ×3" in t.told) == bool(depth)


def test_no_monster_is_weaker_deeper_down():
    for monster in DATA.monsters:
        met = [as_met(DATA, begin(depth).world, monster) for depth in range(1, 6)]
        for figures in ([one.hp for one in met], [one.die for one in met]):
            assert figures == sorted(figures)


def test_every_region_has_several_monsters_of_each_level():
    common = [one for one in DATA.monster if not one.boss]
    homes = Counter((region, one.level) for one in common for region in one.regions)
    assert len(common) >= 75
    assert min(homes[region.id, level] for region in DATA.region for level in (1, 2, 3, 4)) >= 3


def test_every_keeper_is_drawn_but_at_depth_0_only_the_first():
    def drawn(depth):
        draws = (Draws(Dice(str(seed)), 1) for seed in range(60))
        return {Encounters(DATA, one, depth, 2).keeper().id for one in draws}

    assert drawn(1) == {one.id for one in DATA.keepers}
    assert drawn(0) == {"relic-keeper"}


def test_rumours_come_one_at_the_start_and_one_for_each_twelve_rooms():
    play = begin()
    first, second, _third = (one.en for one in DATA.monsters[play.world.keeper].rumours)
    assert first in " ".join(say(event.tell(DATA)) for event in play.events)

    def heard_after(rooms):
        seen = {f"0,{-y}": Room(DATA.room[2].id, "####", True) for y in range(1, rooms)}
        state = evolve(play.state(), world=evolve(play.world, rooms=seen))
        for text in ("descend", "home"):
            state = GAME.act(state, GAME.parse(text, GAME.view(state, PARTY)), Dice("1")).state()
        return " ".join(map(say, GAME.rules.describe(GAME.view(state, PARTY))))

    assert second not in heard_after(11)
    assert second in heard_after(12)


def example():
    return tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE.read_text(), re.DOTALL)[1])


def test_the_pack_of_the_docs_adds_a_keeper():
    goose = PACK_SCHEMA.apply(GAME, GAME, example()).content.keepers[-1]
    assert (goose.stages[0].moves, goose.ruse.bait) == (("sweep", "strike"), "potion-yellow")


def test_a_pack_may_add_a_depth():
    depth = {"id": "pit", "name": "The Pit", "about": "Worse.", "danger": {"hp": [200] * 5}}
    game = PACK_SCHEMA.apply(GAME, GAME, {**example(), "depth": [depth]})
    assert begin(6, game=game).world.depth == 6


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": ["crsh"]}, "crsh"),
        ({"shifts": ["holy"]}, "holy"),
        ({"boss": False}, "would do nothing"),
        ({"min_depth": 6}, "min_depth"),
        ({"stages": [{"hp": 50, "about": "More.", "moves": []}]}, "moves"),
        ({"ruse": {"name": "A", "about": "B", "checks": ["traps"] * 2, "bait": "cake"}}, "cake"),
    ],
)
def test_a_mistake_in_a_pack_is_named(change, cause):
    pack = example()
    pack["monster"][0] |= change
    with pytest.raises(DungeonsError) as refused:
        PACK_SCHEMA.apply(GAME, GAME, pack)
    assert cause in say(refused.value.text)


@pytest.mark.parametrize("depth", [1, 3, 5])
def test_a_ward_is_of_use_against_every_monster_with_two_dice(depth):
    world = evolve(begin(heroes=[f"{name}:warrior" for name in "ABCD"]).world, depth=depth)
    met = (as_met(DATA, world, one.id) for one in DATA.monster if one.element_die > one.die)
    assert [one.id for one in met if one.die >= one.element_die] == []


def test_the_rumours_give_all_the_lives_that_the_keeper_has_against_this_party():
    t = Scenario("warrior", "mage")
    stage = Stage(Localized("Up."), 50, ("strike",), rises=True)
    t.place_foe(hp=30, hp_per_hero=10, die=10, stages=(stage,), boss=True)
    t.put(evolve(t.world, keeper="foe"))
    assert say(rumours_heard(t.view)[0]).endswith("40 + 20 HP, damage d10.")
