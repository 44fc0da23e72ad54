import pytest
from attrs import evolve

from dungeons_tui.campaign import revising
from dungeons_tui.engine.errors import RefusedError
from tests.games.dmd.adventures.helpers import Table, say
from tests.games.dmd.helpers import adventure, entry, room


def refusal(table, plan, **more):
    with pytest.raises(RefusedError) as refused:
        table.add(plan, **more)
    return say(refused.value.text)


def rats(*cells, hp=10):
    placed = [{"kind": "rat", "at": [x, 0]} for x in cells]
    return {"here": {"creature": placed}, "creature": [entry("rat", hp=hp, defence=5)]}


def caches(*held):
    return {"here": {"cache": [{"at": [x, 0], "items": items} for x, items in held]}}


def lying(table):
    return sorted(
        (pile.at[0], item) for pile in table.world.site("hall").piles for item in pile.items
    )


def test_the_same_version_changes_nothing():
    assert Table("1g").gm("kill Gob").prepared("1g") is None


def test_new_places_creatures_and_scenes_arrive():
    table = Table("1g.").add("1gh", rooms=[room("vault", "k")], scene=[{"id": "pay", "coins": 3}])
    assert table.names == ["Ann", "Gob", "Hob", "Kob"]
    assert "New locations: Vault" in table.told
    assert table.gm("scene pay", "send vault").ann.coins == 3


def test_players_hear_nothing_of_a_merge_and_see_none_of_it_out_of_sight():
    table = Table("1.#..")
    before = table.view("Ann")
    table.add("1.#.g", rooms=[room("vault")])
    assert (table.heard("Ann"), table.view("Ann").world) == ("", before.world)
    assert table.view("Ann").content.adventure == before.content.adventure


def test_a_remembered_room_changes_for_players_only_when_they_see_it_again():
    table = Table("1+...").gm("put Ann 3,0", "put Ann 0,0")
    table.add("1+..~", here={"structure": [entry("idol", at=[3, 0], solid=False)]})
    assert (table.known_map(), table.view("party").content.location("hall").structure) == (
        ".+...",
        (),
    )
    table.gm("put Ann 2,0")
    assert table.known_map() == ".+..~"
    assert len(table.view("party").content.location("hall").structure) == 1


def test_the_slain_stay_slain_when_a_creature_is_put_before_them_in_the_file():
    table = Table("1...", **rats(2, 3))
    table.gm(f"kill #{table.world.creatures[1].id}").add("1...", **rats(1, 2, 3))
    assert {one.at[0]: one.hp for one in table.world.creatures[1:]} == {1: 10, 2: 0, 3: 10}


def test_new_numbers_arrive_and_wounds_stay_even_for_what_the_gm_added():
    table = Table("1...", **rats(1, 2)).gm("damage #2 4", "add rat 3,0")
    table.add("1...", **rats(1, 2, hp=30))
    assert [(one.hp, one.max_hp) for one in table.world.creatures[1:]] == [
        (26, 30),
        (30, 30),
        (30, 30),
    ]


def test_a_creature_moves_with_the_file_unless_play_has_moved_it():
    table = Table("1gh...").gm("put Hob 3,0").add("1...gh")
    assert (table.gob.at, table["Hob"].at) == ((4, 0), (3, 0))


def test_a_removed_creature_goes_unless_play_has_changed_it():
    table = Table("1gh").gm("damage Hob 1").add("1..")
    assert table.names == ["Ann", "Hob"]
    assert "stays since play has changed it: Hob" in table.told


def test_a_creature_that_play_has_removed_does_not_come_back():
    assert Table("1g.").gm("remove Gob").add("1.g").names == ["Ann"]


def test_a_hero_in_a_new_wall_moves_to_known_ground():
    table = Table("1..#...").gm("put Ann 2,0").add("1.##...")
    assert table.ann.at == (1, 0)
    assert "Ann has no room on the new map, and moves to 1,0" in table.told


def test_a_hero_is_kept_on_the_entrances_side_of_a_new_wall_or_else_the_gm_is_told():
    assert Table("1....").gm("put Ann 2,0").add("1.#..").ann.at == (1, 0)
    assert "Ann can no longer walk" in Table("1....").gm("put Ann 3,0").add("1.#..").told


def test_a_new_creature_gives_way_to_the_hero_on_its_cell():
    table = Table("1..").gm("put Ann 2,0").add("1.g")
    assert (table.ann.at, table.gob.at) == ((2, 0), (1, 0))


def test_a_smaller_map_keeps_its_heroes_and_what_was_dropped():
    table = Table("1... ....").gm("put Ann 3,1", "place gem 3,0", "paint pit 2,1").add("1.")
    assert (table.ann.at, lying(table), table.known_map()) == ((1, 0), [(1, "gem")], "..")


def test_a_larger_map_keeps_its_fog():
    assert Table("1# ##").add("1#. ##. ...").known_map() == ".#? ##? ???"


def test_what_play_has_done_moves_with_a_map_that_grows_on_top_and_at_the_left():
    table = Table("1.g#. ...#.").gm(
        "put Ann 1,1", "put Gob 2,1", "place gem 0,1", "paint water 1,0"
    )
    assert table.known_map() == ".~.#? ...#?"
    table.add("####### .#1.g#. .#...#.")
    assert (table.ann.at, table["Gob"].at, lying(table)) == ((3, 2), (4, 2), [(2, "gem")])
    assert table.known_map() == "?#####? ?#.~.#? ?#...#?"
    assert table.names == ["Ann", "Gob"]


def test_a_seen_map_that_is_cut_on_top_or_at_the_left_is_refused():
    table = Table("####### .#1..#. .#...#.")
    known = table.known_map()
    assert "cut on top or at the left" in refusal(table, "1..#. ...#.")
    assert table.known_map() == known


def test_pinned_notes_stay_with_their_terrain_and_can_be_erased():
    def pins():
        return [(note.text.en, note.at) for note in table.world.notes_on("hall")]

    table = Table("1.g#. ...#.").gm("pin 1,1 Early", "note Loose")
    sites = table.world.sites
    table.add("####### .#1.g#. .#...#.").gm("pin 4,2 Late", "pin 0,1 Outside")
    assert pins() == [("Early", (3, 2)), ("Loose", (-1, -1)), ("Late", (4, 2)), ("Outside", (0, 1))]
    undone = evolve(table.world, sites=sites)  # an undo of the merge passes beneath the notes
    assert [note.at for note in undone.notes_on("hall")] == [(1, 1), (-1, -1), (2, 1), (-1, -1)]
    table.gm("erase 1", "erase 3")
    assert pins() == [("Loose", (-1, -1)), ("Late", (4, 2))]


def test_a_map_can_become_a_side_view_and_a_map_again():
    table = Table("1.g").gm("place gem 1,0").add("")
    assert (table.ann.at, lying(table)) == ((-1, -1), [(-1, "gem")])
    assert table.add("..1").ann.at == (2, 0)


def test_a_map_with_no_room_for_the_party_is_refused():
    assert "no room" in refusal(Table("12"), "1#")


def test_a_cell_that_play_has_changed_stays_and_the_gm_is_told():
    table = Table("1+.").do("open Ann 1,0").add("1#.")
    assert table.known_map() == "./."
    assert "stay as play has changed them: 1,0" in table.told


def test_caches_follow_the_file_but_nothing_is_taken_twice():
    table = Table("1...", **caches((0, ["gem"]), (2, ["key"]), (3, ["bow"]))).do("take Ann 0,0")
    table.add("1...", **caches((0, ["gem", "bread"]), (1, ["key"])))
    assert (table.ann.pack, lying(table)) == (("gem",), [(0, "bread"), (1, "key")])


def test_a_removed_place_goes_unless_play_has_reached_it():
    rooms = [room("yard", "g."), room("vault", "h"), room("attic")]
    table = (
        Table("1", rooms=rooms).gm("send yard", "send hall", "table attic", "note mine").add("1")
    )
    assert (table.places, table.names) == (["hall", "yard", "attic"], ["Ann", "Gob"])
    assert "stays since play has reached it: Yard" in table.told
    assert table.prepared("1") is None


def test_removing_the_place_where_a_hero_is_is_refused():
    table = Table("1", rooms=[room("yard")]).gm("send yard")
    assert "where Ann is: Yard" in refusal(table, "1")


def test_a_place_with_a_new_id_is_still_the_same_place():
    table = Table("1", rooms=[room("yard", ".g")]).gm("send yard", "damage Gob 4")
    table.add("1", rooms=[room("court", ".g")])
    assert (table.game.content.location(table.ann.place).name.en, table.gob.hp) == ("Court", 16)


def test_a_removed_item_stays_with_its_power_while_somebody_has_it():
    more = {
        "item": [entry("wand", kind="consumable", power="zap"), entry("junk")],
        "spell": [entry("zap")],
    }
    book = Table("1", **more).edit("Ann", pack=("wand",)).add("1").game.content.book
    assert ("wand" in book.items, "zap" in book.powers, "junk" in book.items) == (True, True, False)


def test_an_option_that_was_taken_stays_taken_when_the_options_are_reordered():
    old, new = {"text": "Old", "once": True}, {"text": "New", "once": True}
    table = Table("1", scene=[{"id": "ask", "option": [old]}]).gm("scene ask")
    reordered = [{"id": "ask", "option": [new, old]}]
    assert "Let it answer first" in refusal(table, "1", scene=reordered)
    table.gm("choose 1").add("1", scene=reordered).gm("scene ask")
    assert [one.text.en for one in table.state.scenes[0].questions[0].answers] == ["New"]


def test_a_battle_goes_on_through_a_merge_unless_its_map_is_resized():
    table = Table("1g.").fight()
    assert "Finish the battle first" in refusal(table, "1g..")
    table.add("1..", rooms=[room("vault")])
    assert (table.phase, table.order) == ("battle", "Ann Gob")


def test_an_adventure_that_the_party_has_left_is_merged_too():
    table = Table("1g.").gm("damage Gob 4").add("1", name="Second").add("1gh")
    assert table.names == ["Ann"]
    table.gm("revisit 1")
    assert (table.names, table.gob.hp) == (["Ann", "Gob", "Hob"], 16)


def test_a_renamed_item_keeps_its_new_id_through_later_versions():
    def second(price):
        return {"name": "Second", "item": [entry("orb", price=price)]}

    table = Table("1", item=[entry("orb", price=1)]).add("1", **second(2)).add("1", **second(3))
    items = table.game.content.book.items
    assert {key: one.price for key, one in items.items() if "orb" in key} == {"orb": 1, "orb-2": 3}


def test_a_version_with_another_name_is_merged_if_it_is_said_to_be_one():
    table = Table("1.")
    table.adopt(revising.from_table(table.game, table.world, adventure("1g", name="New"), into="1"))
    assert [one.name.en for one in table.world.adventures] == ["New"]


def test_what_was_edited_at_the_table_outlasts_the_file_until_the_file_changes_it():
    table = Table("1", rooms=[room("yard", "..")]).edited("1", rooms=[room("yard", ".g")])
    table.adopt(revising.with_location(table.game, table.world, "hall", "Inn"))
    assert table.world.stage == "inn"
    table.add("1", rooms=[room("yard", ".."), room("vault")])
    assert (table.places, table.names) == (["hall", "yard", "vault", "inn"], ["Ann", "Gob"])
    table.add("1", rooms=[room("yard", "...")])
    assert (table.places, table.names) == (["hall", "yard", "inn"], ["Ann"])
    assert "replaces what was edited at the table: location yard" in table.told
