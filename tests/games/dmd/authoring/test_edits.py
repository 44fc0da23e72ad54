from contextlib import suppress
from random import Random

import pytest
from attrs import evolve

from dungeons_tui.content.language import translator
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.authoring import edits as authoring_edits
from dungeons_tui.games.dmd.authoring import top_left_edges, validation
from dungeons_tui.games.dmd.authoring.map_generator import generate, stocked
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.adventure import (
    NOWHERE,
    Adventure,
    Cache,
    Exit,
    Location,
    Lock,
    Note,
    Placed,
    Scene,
    Structure,
)
from tests.games.dmd.authoring.test_map_generator import BOOK

say = translator("en")

GOBLIN = Placed("goblin", (3, 1))
HALL = Location(
    "hall",
    Localized("Hall"),
    map="######\n#....#\n#....L\n######\n",
    entrance=(1, 1),
    creature=(GOBLIN,),
)
YARD = Location("yard", Localized("Yard"), map=",,,,,\n" * 5, entrance=(0, 0))
INN = Location("inn", Localized("Inn"), battle_map="yard")
STORY = Adventure(1, Localized("Story"), (HALL, YARD, INN))


def refusal(edit, *args, **changes):
    with pytest.raises(RefusedError) as caught:
        edit(*args, **changes)
    return say(caught.value.text)


def test_a_rectangle_is_filled_from_any_two_corners():
    painted, told = authoring_edits.paint(YARD, (3, 1), (1, 2), "~")
    assert painted.map == ",,,,,\n,~~~,\n,~~~,\n,,,,,\n,,,,,\n"
    assert told == ""


def test_a_room_has_walls_and_keeps_a_door_in_them():
    with_door = authoring_edits.next_door(YARD, (1, 2)).location
    rows = authoring_edits.room(with_door, (1, 1), (4, 4)).location.rows
    assert rows == (",,,,,", ",####", ",+..#", ",#..#", ",####")


def test_a_wall_goes_round_a_creature_and_the_entrance_and_says_so():
    painted, told = authoring_edits.paint(HALL, (0, 1), (5, 1), "#")
    assert (painted.rows[1], painted.creature) == ("#.#.##", (GOBLIN,))
    assert say(told) == "2 cells are left as they were: something is on them."
    assert authoring_edits.paint(HALL, (0, 1), (5, 1), "~").location.rows[1] == "~~~~~~"


def test_a_lock_goes_with_its_door():
    painted, told = authoring_edits.next_door(
        authoring_edits.place(HALL, Lock((5, 2), "gem")), (5, 2)
    )
    assert (painted.rows[2], painted.lock) == ("#....S", ())
    assert "lock is gone" in say(told)


def test_shrinking_a_map_takes_its_entrance_along():
    field = Location("field", Localized("Field"), map="...\n.#.\n...", entrance=(2, 2))
    assert authoring_edits.resize(field, 3, 2).entrance == (2, 1)


def test_resizing_moves_the_far_edges_and_cuts_nothing_off():
    assert authoring_edits.resize(HALL, 7, 5).rows == (
        "#######",
        "#....##",
        "#....L#",
        *["#######"] * 2,
    )
    assert authoring_edits.resize(HALL, 4, 2).rows == ("####", "#...")
    assert "3,1" in refusal(authoring_edits.resize, HALL, 3, 4)
    assert "200" in refusal(authoring_edits.resize, HALL, 201, 4)


def test_resizing_at_the_top_and_left_keeps_things_and_scenes_on_their_terrain():
    scenes = (
        Scene("step", on="enter", location="hall", area=((2, 1), (3, 2)), next=("creak",)),
        Scene("creak", open=((5, 2),)),
        Scene("outside", on="enter", location="yard", area=((0, 0), (1, 1))),
    )
    story = evolve(STORY, scene=scenes)
    grown = top_left_edges.resize(story, HALL, 8, 5)
    hall = grown.locations["hall"]
    assert hall.rows == ("########", "########", "###....#", "###....L", "########")
    assert (hall.entrance, hall.creature[0].at) == ((3, 2), (5, 2))
    step, creak, outside = grown.scene
    assert (step.area, creak.open, outside) == (((4, 2), (5, 3)), ((7, 3),), scenes[2])
    assert top_left_edges.resize(grown, hall, 6, 4) == story
    assert "1,1" in refusal(top_left_edges.resize, story, HALL, 4, 4)
    assert "200" in refusal(top_left_edges.resize, story, HALL, 6, 201)


@pytest.mark.parametrize(
    ("thing", "cause"),
    [
        (Placed("wolf", (0, 0)), "Wall"),
        (Placed("wolf", (3, 1)), "taken"),
        (Placed("wolf", (1, 1)), "heroes arrive"),
        (Placed("wolf", (9, 1)), "outside"),
        (Structure("well", Localized("Well"), (3, 1)), "taken"),
        (Cache((5, 2), ("gem",)), "Locked door"),
        (Lock((2, 2)), "Floor"),
    ],
)
def test_a_thing_is_refused_where_it_cannot_be(thing, cause):
    assert cause in refusal(authoring_edits.place, HALL, thing)


def test_a_moved_thing_keeps_its_place_in_the_list():
    wolf = Placed("wolf", (4, 2))
    here = authoring_edits.place(HALL, wolf)
    assert authoring_edits.alter(here, GOBLIN, at=(2, 2)).creature == (
        Placed("goblin", (2, 2)),
        wolf,
    )
    assert "taken" in refusal(authoring_edits.alter, here, GOBLIN, at=(4, 2))


def test_a_structure_cannot_turn_solid_under_a_creature():
    rug = Structure("rug", Localized("Rug"), GOBLIN.at, solid=False)
    assert "taken" in refusal(
        authoring_edits.alter, authoring_edits.place(HALL, rug), rug, solid=True
    )


def test_of_two_equal_creatures_in_a_side_view_only_the_chosen_one_changes():
    first, second = Placed("wolf"), Placed("wolf")
    here = authoring_edits.place(authoring_edits.place(INN, first), second)
    assert [one.hidden for one in authoring_edits.alter(here, second, hidden=True).creature] == [
        False,
        True,
    ]
    assert authoring_edits.erase(here, second).creature == (first,)


def test_goods_on_one_cell_make_one_heap():
    here = authoring_edits.drop(authoring_edits.drop(HALL, (2, 2), ["gem"], 3), (2, 2), ["club"], 4)
    assert here.cache == (Cache((2, 2), ("gem", "club"), 7),)


def test_a_link_leads_both_ways_and_adds_no_second_way_back():
    linked = authoring_edits.link(
        authoring_edits.link(STORY, "yard", (4, 4), "hall"), "yard", (4, 3), "hall"
    )
    assert linked.locations["yard"].exit == (Exit("hall", (4, 4)), Exit("hall", (4, 3)))
    assert linked.locations["hall"].exit == (Exit("yard", HALL.entrance),)
    assert authoring_edits.link(STORY, "hall", (4, 2), "inn").locations["inn"].exit == (
        Exit("hall"),
    )


def test_two_ways_back_do_not_share_a_cell():
    linked = authoring_edits.link(
        authoring_edits.link(STORY, "hall", (4, 2), "yard"), "inn", NOWHERE, "yard"
    )
    assert len({way.at for way in linked.locations["yard"].exit}) == 2


def test_the_id_follows_the_name_until_a_scene_mentions_it():
    linked = authoring_edits.link(STORY, "hall", (4, 2), "yard")
    hall, yard, inn = authoring_edits.rename(linked, "yard", Localized("Mill Yard!")).location
    assert yard.id == hall.exit[0].to == inn.battle_map == "mill-yard"
    told = evolve(linked, scene=(Scene("hello", "enter", "yard"),))
    assert authoring_edits.rename(told, "yard", Localized("Garden")).locations[
        "yard"
    ].name == Localized("Garden")
    assert authoring_edits.rename(linked, "yard", Localized("Hall")).location[1].id == "hall-2"


def test_a_deleted_location_takes_the_ways_to_it_along():
    hall, inn = authoring_edits.delete_location(
        authoring_edits.link(STORY, "hall", (4, 2), "yard"), "yard"
    ).location
    assert (hall.exit, inn.battle_map) == ((), "")
    assert "only" in refusal(
        authoring_edits.delete_location, evolve(STORY, location=(HALL,)), "hall"
    )


def test_what_a_scene_needs_cannot_be_taken_away():
    told = evolve(STORY, scene=(Scene("hello", "enter", "yard"),))
    assert "“hello”" in refusal(
        authoring_edits.validated, BOOK, authoring_edits.delete_location(told, "yard"), told
    )


def test_a_new_map_keeps_the_story_and_replaces_the_rabble():
    chief, note = Placed("orc", (4, 2), tag="chief"), Note(Localized("Ambush"))
    old = evolve(HALL, creature=(GOBLIN, chief), exit=(Exit("yard", (2, 2)),), note=(note,))
    fresh = stocked(generate("cave", 30, 20, 1), BOOK, 1, 1)
    new, told = authoring_edits.with_new_map(old, fresh)
    assert (new.id, new.map, new.note) == ("hall", fresh.map, (note,))
    assert new.creature[:-1] == fresh.creature and new.creature[-1].tag == "chief"
    moved, removed = "Creatures and things moved near the entrance", "Removed with the old map"
    assert say(told) == f"{moved}: 3. {removed}: 1."
    authoring_edits.validated(BOOK, authoring_edits.with_location(STORY, new))


def test_what_moves_to_a_new_map_does_not_wall_the_entrance_in():
    statues = tuple(Structure(f"s{n}", Localized("Statue")) for n in range(8))
    new = authoring_edits.with_new_map(
        evolve(INN, structure=statues), generate("hall", 12, 12, 0)
    ).location
    cells = {one.at for one in new.structure}
    assert len(cells) == 8 and all(cells.isdisjoint(authoring_edits.around(cell)) for cell in cells)


def test_a_side_view_keeps_its_creatures():
    side = authoring_edits.with_new_map(HALL, Location("", Localized())).location
    assert (side.rows, side.creature) == ((), (Placed("goblin"),))


@pytest.mark.parametrize(
    ("words", "language", "result"),
    [
        (Localized("Mill", "Мельница"), "en", Localized("new", "Мельница")),
        (Localized("Mill", "Мельница"), "ru", Localized("Mill", "new")),
        (Localized("Мельница"), "ru", Localized("new")),
        (Localized(), "ru", Localized("new")),
    ],
)
def test_only_the_present_language_is_reworded(words, language, result):
    assert authoring_edits.with_text(words, language, "new") == result


@pytest.mark.parametrize("seed", range(5))
def test_no_run_of_edits_makes_an_adventure_unsound(seed):
    rng, here = Random(seed), generate("hall", 8, 7, 0)

    def cell():
        return tuple(map(rng.randrange, authoring_edits.size_of(here)))

    def thing():
        return rng.choice(list(authoring_edits.things(here)) or [None])

    edits = (
        lambda: authoring_edits.paint(here, cell(), cell(), rng.choice([*tiles.TILES, *"....."]))[
            0
        ],
        lambda: authoring_edits.room(here, cell(), cell()).location,
        lambda: authoring_edits.next_door(here, cell()).location,
        lambda: authoring_edits.resize(here, rng.randint(5, 9), rng.randint(5, 9)),
        lambda: authoring_edits.place(here, Placed("wolf", cell())),
        lambda: authoring_edits.place(
            here, Structure(f"s{rng.random()}", Localized("Well"), cell())
        ),
        lambda: authoring_edits.place(here, rng.choice((Lock(cell()), Exit("yard", cell())))),
        lambda: authoring_edits.drop(here, cell(), ["gem"]),
        lambda: authoring_edits.set_entrance(here, cell()),
        lambda: authoring_edits.alter(here, one, at=cell()) if (one := thing()) else here,
        lambda: authoring_edits.erase(here, one) if (one := thing()) else here,
        lambda: (
            authoring_edits.with_new_map(here, generate("cave", 9, 9, rng.randrange(99))).location
        ),
    )
    for _step in range(400):
        with suppress(RefusedError):
            here = rng.choice(edits)()
        assert list(validation.problems(BOOK, authoring_edits.with_location(STORY, here))) == []
