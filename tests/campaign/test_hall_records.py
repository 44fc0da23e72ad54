"""Records by class and depth, and feats."""

import pytest
from attrs import evolve

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.hall_of_fame import FameEntry
from dungeons_tui.campaign.hall_records import class_records, deepest_open
from dungeons_tui.content.language import translator
from dungeons_tui.content.records import Named
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.delve.phases.endings import Defeat, Victory
from dungeons_tui.games.homebrew import with_pack
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from scripts.soak.common import dungeons
from tests.games.expedition.helpers import GAME, Scenario

say = translator("en")


def entry(ending, score, depth, *classes):
    named = tuple(Named(one, Localized(one)) for one in classes)
    return FameEntry("", "", "delve", ending, score, "", Localized(), (), named, depth=depth)


def test_a_record_is_the_best_victory_or_else_the_best_score_at_each_depth():
    entries = [
        entry("defeat", 90, 1, "mage", "rogue"),
        entry("victory", 60, 1, "mage"),
        entry("victory", 50, 1, "mage"),
        entry("defeat", 10, 2, "mage"),
        entry("victory", 999, 0),  # from before records were kept
    ]
    found = {
        one.hero_class.id: (one.won, one.played, {d: best.score for d, best in one.best.items()})
        for one in class_records(entries)
    }
    assert found == {"mage": (2, 4, {1: 60, 2: 10}), "rogue": (0, 1, {1: 90})}


@pytest.mark.parametrize(
    ("endings", "deepest"),
    [
        ([], 1),
        ([("defeat", 1), ("retired", 1)], 1),
        ([("victory", 0)], 2),  # from before there were depths
        ([("victory", 2), ("victory", 1)], 3),
        ([("defeat", 2)], 2),  # they took the first relic, and went on
    ],
)
def test_a_victory_opens_the_next_depth(endings, deepest):
    entries = [entry(ending, 0, depth) for ending, depth in endings]
    assert (deepest_open("delve", entries), deepest_open("dmd", entries)) == (deepest, 1)


def feats(table):
    return set(GAME.rules.standing(table.view()).feats)


def test_expeditions_feats_follow_from_how_it_ended():
    lone = Scenario("Ann").do("epic undead").reach("treasure").do("home")
    assert feats(lone) == {"first-boss", "epic", "straight-there", "alone", "no-warriors"}
    band = Scenario("Ann:orc:warrior", "Bob", "Cat")
    for faction in GAME.content.factions:
        band.do(f"depart {faction}").reach("treasure").do("home")
    band.do("epic undead").reach("treasure").do("home")
    assert feats(band) == {"first-boss", "epic", "six-banners", "everyone-home", "no-step-back"}
    assert feats(Scenario("Ann").reach("boss").do("all", 1, 6)) == set()


@pytest.mark.parametrize(
    ("phase", "relics", "dungeon", "depth", "counted", "deep"),
    [
        (Victory(), 1, 1, 3, 3, True),
        (Victory(), 1, 2, 3, 2, False),  # they went on to depth 3, and retired without its relic
        (Defeat(), 0, 1, 3, 3, False),
        (Victory(), 1, 1, 0, 1, False),  # begun before there were depths
    ],
)
def test_a_victory_in_delve_counts_where_its_relic_was(
    phase, relics, dungeon, depth, counted, deep
):
    game = load_game("delve")
    view = game.view(game.begin(Setup(), Dice()).state(), PARTY)
    world = evolve(view.world, relics=relics, dungeon=dungeon, depth=depth, last_depth=2)
    standing = game.rules.standing(evolve(view, world=world, phase=phase))
    assert (standing.depth, "depth-3" in standing.feats) == (counted, deep)


def test_a_feat_is_announced_once_and_listed_until_its_ending_is_undone():
    moves = ("fix 6 6 6 6", "depart undead", "path Ann", *["onward"] * 3, "all", "home", "retire")
    told = []
    for name in ("one", "two"):
        setup = Setup(("Ann:orc:warrior",))
        with Campaign.create(paths.save_path(name), GAME, setup, Options()) as campaign:
            for move in moves:
                campaign.command(move, GM)
            told.append(list(map(say, campaign.news)))
    assert told == [["New feats: First blood."], []]
    printed = dungeons("hall", "expedition").out
    assert "[x] First blood." in printed and "[ ] A party of one." in printed
    assert "Warrior · won 0 of 2 · best score: 13" in printed  # a Boss, and the first 3 coins
    for name in ("one", "two"):
        dungeons("act", name, "undo")
    assert "[x]" not in dungeons("hall", "expedition").out


@pytest.mark.parametrize("game", ["expedition", "delve"])
def test_a_pack_adds_a_feat_and_is_told_of_a_count_that_does_not_exist(game):
    def packed(count):
        feat = {"id": "duet", "name": "Duet", "about": "Two.", "at_most": {count: 2}}
        return with_pack(load_game(game), {"format": 1, "game": game, "name": "P", "feat": [feat]})

    assert packed("heroes").rulebook("feat")[-1].id == "duet"
    with pytest.raises(InvalidError) as refused:
        packed("heros")
    assert "heroes" in say(refused.value.text)
