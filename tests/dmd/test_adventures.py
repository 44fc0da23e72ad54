"""The bundled adventures: whole, readable in both languages, and winnable."""

import re
import tomllib

import attrs
import pytest

from dungeons_tui.campaign.simulation import Experiment, play_one
from dungeons_tui.content.codec import Codec
from dungeons_tui.content.files import DATA, read_toml
from dungeons_tui.content.loader import load_content
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.text import Words
from dungeons_tui.games.dmd import checking, terrain
from dungeons_tui.games.dmd.adventure import Adventure
from dungeons_tui.games.dmd.compendium import Compendium
from scripts.screens import ROOT

BOOK = load_content("dmd", ("numbers", "callings", "powers", "items", "creatures"), Compendium)
MILL, CROWN = "the-silent-mill", "the-ember-crown"
TALES = {
    key: Codec().read(read_toml(DATA / "dmd" / "adventures" / f"{key}.toml"), Adventure)
    for key in (MILL, CROWN)
}


@pytest.fixture(params=TALES)
def tale(request):
    return TALES[request.param]


def texts(value, field=""):
    """Every text in a record, with the name of its field."""
    if isinstance(value, Words):
        yield from [(field, value)] if value.en else []
    elif attrs.has(type(value)):
        for one in attrs.fields(type(value)):
            yield from texts(getattr(value, one.name), one.name)
    elif isinstance(value, tuple):
        for one in value:
            yield from texts(one, field)


def everywhere(tale, table):
    return [one for here in tale.location for one in getattr(here, table)]


def options(tale):
    return [option for scene in tale.scene for option in scene.option]


def conditions(tale):
    holders = (*tale.scene, *options(tale), *everywhere(tale, "exit"))
    return {condition for one in holders for condition in (*one.needs, *one.unless)}


def calls(scene):
    checks = [one.check for one in (scene, *scene.option) if one.check]
    after = (key for check in checks for key in (check.success, check.failure))
    return {*scene.next, *(option.scene for option in scene.option), *after} - {""}


def flood(start, neighbours):
    found, edge = set(start), list(start)
    while edge:
        new = set(neighbours(edge.pop())) - found
        found |= new
        edge += new
    return found


def around(cell):
    x, y = cell
    return {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}


def walkable(tale, here, signs):
    """A neutral creature that no scene sends away stands in the way like a wall."""
    cells = {(x, y) for y, row in enumerate(here.rows) for x, s in enumerate(row) if s in signs}
    leaving = {tag for scene in tale.scene for tag in (*scene.remove, *scene.follow)}
    cells |= {cell for scene in tale.scene for cell in scene.open}
    cells -= {one.at for one in here.structure if one.solid}
    cells -= {one.at for one in here.creature if one.bystander and one.tag not in leaving}
    return flood([here.entrance], lambda cell: around(cell) & cells)


def test_it_loads_clean(tale):
    assert list(checking.problems(BOOK, tale)) == []


def test_the_example_in_the_manual_loads_clean():
    page = (ROOT / "docs" / "adventures.md").read_text(encoding="utf-8")
    example = tomllib.loads(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    assert list(checking.problems(BOOK, Codec().read(example, Adventure))) == []


def test_every_text_is_in_both_languages(tale):
    for _, text in texts(tale):
        assert not re.search("[а-яё]", text.en, re.IGNORECASE), text
        assert re.search("[а-яё]", text.ru, re.IGNORECASE), text
        assert not re.search("[a-z]", text.ru), text


def test_texts_and_pictures_fit_a_small_terminal(tale):
    limited = [(21 if field == "name" else 200, text) for field, text in texts(tale)]
    limited += [(39, option.text) for option in options(tale)]
    assert [text for most, text in limited if max(len(text.en), len(text.ru)) > most] == []
    assert all(len(scene.line) <= 4 for scene in tale.scene)
    for here in tale.location:
        rows = here.picture.splitlines()
        assert bool(rows) != bool(here.rows), here.id
        assert len(rows) <= 10, here.id
        assert all(len(row) <= 36 for row in rows), here.id
        assert set("".join(rows)) - {" "} <= set("".join(here.colours)), here.id


def test_it_uses_the_whole_game(tale):
    assert {bool(here.rows) for here in tale.location} == {True, False}
    assert {scene.on for scene in tale.scene} >= {
        "enter", "talk", "use", "victory", "defeat", "theft", "caught", "rest", "craft",
    }  # fmt: skip
    checks = [one.check for one in (*tale.scene, *options(tale)) if one.check]
    assert {check.hidden for check in checks} == {True, False}
    assert {check.stat for check in checks} == {"str", "dex", "int", "cha"}
    assert len({one.language for one in everywhere(tale, "structure")}) >= 5
    assert any(line.language != "common" for scene in tale.scene for line in scene.line)
    assert {terrain.LOCKED, terrain.SECRET} <= set("".join(here.map for here in tale.location))
    assert any("ration" in one.sells for one in everywhere(tale, "creature"))
    assert any(here.comfort for here in tale.location)
    assert all(here.note for here in tale.location)
    endings = [scene.ending for scene in tale.scene]
    assert endings.count("victory") >= 2
    assert "defeat" in endings


def test_the_one_shot_reaches_level_2_and_the_campaign_level_5_in_three_chapters():
    assert [scene.level for scene in TALES[MILL].scene if scene.level] == [2]
    assert [scene.level for scene in TALES[CROWN].scene if scene.level] == [2, 3, 4, 5]
    assert sum(bool(scene.title.en) for scene in TALES[CROWN].scene) == 3
    assert any(scene.follow for scene in TALES[CROWN].scene)


def test_every_scene_and_location_can_be_reached(tale):
    events = [scene.id for scene in tale.scene if scene.on != "call"]
    assert flood(events, lambda key: calls(tale.scenes[key])) == set(tale.scenes)
    places = flood([tale.location[0].id], lambda key: (way.to for way in tale.locations[key].exit))
    assert places == {here.id for here in tale.location}


def test_the_flags_that_are_read_are_the_flags_that_are_set(tale):
    read = {condition for condition in conditions(tale) if ":" not in condition}
    assert read == {flag for scene in tale.scene for flag in scene.set}


def test_every_key_and_every_item_asked_for_can_be_had(tale):
    wanted = {one.removeprefix("item:") for one in conditions(tale) if one.startswith("item:")}
    wanted |= {lock.key for lock in everywhere(tale, "lock")}
    found = {item for scene in tale.scene for item in scene.give}
    found |= {item for cache in everywhere(tale, "cache") for item in cache.items}
    found |= {item for one in everywhere(tale, "creature") for item in (*one.pack, *one.sells)}
    assert wanted <= found


def test_every_choice_has_an_option_that_is_always_open(tale):
    for scene in tale.scene:
        free = [one for one in scene.option if not (one.needs or one.unless or one.once)]
        assert free or not scene.option, scene.id


def test_no_exit_needs_a_lock_or_a_secret_door_and_nothing_is_walled_in(tale):
    for here in filter(lambda one: one.rows, tale.location):
        assert {way.at for way in here.exit} <= walkable(tale, here, terrain.WALKABLE), here.id
        cells = walkable(tale, here, terrain.WALKABLE | {terrain.LOCKED, terrain.SECRET})
        for one in (*here.structure, *here.creature, *here.cache):
            assert around(one.at) & cells, (here.id, one)


@pytest.mark.parametrize(("key", "runs"), [(MILL, 5), (CROWN, 3)])
def test_the_plain_bot_wins_on_most_seeds(key, runs):
    experiment = Experiment("dmd", Setup(adventure=key), "plain", "1")
    assert sum(play_one(experiment, run).wins for run in range(runs)) > runs / 2
