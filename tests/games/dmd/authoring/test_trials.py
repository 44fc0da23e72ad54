from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.games.dmd.authoring import trials
from dungeons_tui.games.dmd.model.enums import distance
from tests.games.dmd.helpers import Scenario


def fight(table, cell):
    story, heroes = table.game.content.adventure, trials.Party(trials.LIVE, live=(table.ann,))
    foe = trials.nearest_foe(story, story.location[0], cell, 1)
    party = heroes.heroes(table.game.compendium, story, "en")
    return trials.fight(table.game.compendium, story, story.location[0], foe, party)


def test_a_rested_party_comes_through_locked_doors_to_where_it_is_noticed():
    made = fight(Scenario("1h.L.........g").edit("Ann", hp=1), (13, 0))
    ann = made.view.world.leader
    assert (ann.hp, distance(ann.at, (13, 0))) == (20, 5)


def test_those_who_are_out_of_sight_join_only_if_they_share_the_tag():
    lurker = {"kind": "dummy", "name": "Lurker", "at": [9, 0], "tag": "g", "hidden": True}
    made = fight(Scenario("1.g.+..h..", here={"creature": [lurker]}), (2, 0))
    assert [one.name.en for one in made.foes] == ["Gob", "Lurker"]


def test_a_neutral_is_a_foe_only_if_a_scene_makes_it_one():
    calm = Scenario("1n").game.content.adventure
    assert trials.nearest_foe(calm, calm.location[0], (0, 0), 1) is None
    made = fight(Scenario("1n", scene=[{"id": "rage", "hostile": ["n"]}]), (0, 0))
    assert [one.name.en for one in made.foes] == ["Ned"]


def test_a_scene_is_tried_with_its_conditions_met():
    needs = ["open", "item:key", "coins:9", "down:g", "language:cant"]
    scene = {"id": "gate", "needs": needs, "take": ["key"], "coins": -4}
    table = Scenario("1....g", scene=[scene])
    gate = table.game.content.adventure.scene[0]
    world = trials.opening(table.game, [table.ann], "hall", (3, 0), gate, Dice()).world
    ann = world.leader
    assert (ann.at, ann.coins, ann.pack, "cant" in ann.languages) == ((3, 0), 5, (), True)
    assert (world.flags, world.played, world.creatures[1].hp) == (("open",), ("gate",), 0)
