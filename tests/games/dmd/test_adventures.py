"""The bundled adventures: whole, readable in both languages, and winnable."""

import re
import tomllib
from collections import Counter
from random import Random

import attrs
import pytest

from dungeons_tui.content.codec import Codec
from dungeons_tui.content.files import DATA, read_toml
from dungeons_tui.content.loader import load_content
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.authoring import validation
from dungeons_tui.games.dmd.game import Dmd
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.adventure import Adventure
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.story.scenes import Choose, Choosing
from dungeons_tui.simulation.runner import Experiment, play_one
from scripts.screens import ROOT
from tests.games.dmd.helpers import Scenario, say
from tests.ui.editor.test_editor import editing, saved

BOOK = load_content("dmd", ("numbers", "callings", "powers", "items", "creatures"), Compendium)
MILL, CROWN, TALE = "the-silent-mill", "the-ember-crown", "the-tall-tale"
ADVENTURES = {
    key: Codec().read(read_toml(DATA / "dmd" / "adventures" / f"{key}.toml"), Adventure)
    for key in (MILL, CROWN, TALE)
}
SIZES = range(1, BOOK.numbers.most_heroes + 1)


@pytest.fixture(params=ADVENTURES)
def tale(request):
    return ADVENTURES[request.param]


def texts(value, field=""):
    """Every text in a record, with the name of its field."""
    if isinstance(value, Localized):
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
    controllers = (*tale.scene, *options(tale), *everywhere(tale, "exit"))
    return {condition for one in controllers for condition in (*one.needs, *one.unless)}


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
    assert list(validation.problems(BOOK, tale)) == []


def test_the_example_in_the_manual_loads_clean():
    page = (ROOT / "docs" / "adventures.md").read_text(encoding="utf-8")
    example = tomllib.loads(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    assert list(validation.problems(BOOK, Codec().read(example, Adventure))) == []


def test_every_text_is_in_both_languages(tale):
    for _, text in texts(tale):
        assert not re.search("[а-яё]", text.en, re.IGNORECASE), text
        assert re.search("[а-яё]", text.ru, re.IGNORECASE), text
        assert not re.search("[a-z]", text.ru), text


def test_texts_and_pictures_fit_a_small_terminal(tale):
    titles = {one.name for one in (*tale.quest, *tale.handout, *tale.table)}
    limited = [
        (30 if text in titles else 21 if field == "name" else 200, text)
        for field, text in texts(tale)
    ]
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
    assert {tiles.LOCKED, tiles.SECRET} <= set("".join(here.map for here in tale.location))
    assert any("ration" in one.sells for one in everywhere(tale, "creature"))
    assert any(here.comfort for here in tale.location)
    assert all(here.note for here in tale.location)
    endings = [scene.ending for scene in tale.scene]
    assert endings.count("victory") >= 2
    assert "defeat" in endings


def test_the_one_shot_reaches_level_2_and_the_campaign_level_5_in_three_chapters():
    assert [scene.level for scene in ADVENTURES[MILL].scene if scene.level] == [2]
    assert [scene.level for scene in ADVENTURES[CROWN].scene if scene.level] == [2, 3, 4, 5]
    assert sum(bool(scene.title.en) for scene in ADVENTURES[CROWN].scene) == 3
    assert any(scene.follow for scene in ADVENTURES[CROWN].scene)


def test_the_tall_tale_begins_where_the_crown_ends():
    crown, tale = ADVENTURES[CROWN], ADVENTURES[TALE]
    assert tale.level == max(scene.level for scene in crown.scene)
    assert [scene.level for scene in tale.scene if scene.level] == [6]
    assert [one.id for one in tale.item if one in crown.item] == ["oath-plate"]


def test_every_scene_and_location_can_be_reached(tale):
    events = [scene.id for scene in tale.scene if scene.on != "call"]
    events += [row.scene for table in tale.table for row in table.row if row.scene]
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
    found |= {one.id for one in ADVENTURES[CROWN].item if tale is ADVENTURES[TALE]}
    assert wanted <= found


def test_every_choice_has_an_option_that_is_always_open(tale):
    for scene in tale.scene:
        free = [one for one in scene.option if not (one.needs or one.unless or one.once)]
        assert free or not scene.option, scene.id


def test_no_exit_needs_a_lock_or_a_secret_door_and_nothing_is_walled_in(tale):
    for here in filter(lambda one: one.rows, tale.location):
        assert {way.at for way in here.exit} <= walkable(tale, here, tiles.WALKABLE), here.id
        cells = walkable(tale, here, tiles.WALKABLE | {tiles.LOCKED, tiles.SECRET})
        for one in (*here.structure, *here.creature, *here.cache):
            assert around(one.at) & cells, (here.id, one)


@pytest.mark.parametrize(("key", "runs"), [(MILL, 5), (CROWN, 3), (TALE, 3)])
def test_the_plain_bot_wins_on_most_seeds(key, runs):
    experiment = Experiment("dmd", Setup(adventure=key), "plain", "1")
    assert sum(play_one(experiment, run).wins for run in range(runs)) > runs / 2


def party(size):
    callings = ("fighter", "cleric", "rogue", "mage", "ranger", "bard")
    return Setup(
        tuple(f"{name}:{one}" for name, one in zip("ABCDEF", callings[:size], strict=False))
    )


def cast(tale, size):
    return [
        one for one in Dmd(BOOK, tale).begin(party(size), Dice()).world.creatures if not one.hero
    ]


@pytest.mark.parametrize(
    ("plan", "there"), [("1..", ["Few"]), ("12.", ["Few", "Many"]), ("123", ["Many"])]
)
def test_a_creature_is_there_only_for_its_sizes_of_party(plan, there):
    few = {"kind": "dummy", "name": "Few", "at": [3, 0], "most_heroes": 2}
    many = {"kind": "dummy", "name": "Many", "at": [4, 0], "heroes": 2}
    assert Scenario(plan + "..", here={"creature": [few, many]}).sees("gm") == there


@pytest.mark.parametrize(
    ("sizes", "problem"),
    [
        ({"heroes": 0}, "heroes is 0, but must be from 1 to 6"),
        ({"heroes": 7}, "heroes is 7, but must be from 1 to 6"),
        ({"most_heroes": 7}, "most_heroes is 7, but must be from 1 to 6"),
        ({"heroes": 4, "most_heroes": 3}, "most_heroes is 3, but must be from 4 to 6"),
    ],
)
def test_a_size_that_no_party_has_is_refused(sizes, problem):
    with pytest.raises(InvalidError) as refused:
        Scenario("1.", here={"creature": [{"kind": "dummy", "at": [1, 0], **sizes}]})
    assert say(refused.value.text) == f"location hall: creature dummy: {problem}"


@pytest.mark.parametrize("size", SIZES)
def test_every_party_meets_whom_the_story_names(tale, size):
    """`down:` holds from the start for a tag that is absent, and its victory never comes."""
    named = {one.removeprefix("down:") for one in conditions(tale) if one.startswith("down:")}
    named |= {scene.subject for scene in tale.scene if scene.on not in ("use", "craft", "try")}
    named |= {line.speaker for scene in tale.scene for line in scene.line}
    named |= {tag for scene in tale.scene for tag in scene.follow}
    assert named - {""} <= {one.tag for one in cast(tale, size)}


@pytest.mark.parametrize("size", SIZES)
def test_nobody_is_numbered_alone_and_no_boss_comes_twice(tale, size):
    everyone = cast(tale, size)
    numbered = Counter((one.place, one.name.en) for one in everyone if one.nameless)
    assert [key for key, count in numbered.items() if count == 1] == []
    bosses = [one.tag for one in everyone if one.tag in ("hush", "stone", "skarna", "peerless")]
    assert sorted(bosses) in (["hush", "stone"], ["skarna"], ["peerless"])


def test_a_larger_party_meets_more(tale):
    strength = [sum(one.hp for one in cast(tale, size)) for size in SIZES[1:]]
    assert strength == sorted(set(strength))


def played_out(key, start, size, script, until="", flags=()):
    """Heroes who cannot fall begin at `start`, and the bot does what the script leaves to it.

    A step is an option's text, with the faces of its dice if it has a check, or else a command.
    """
    tale, steps = ADVENTURES[key], list(script)
    places = sorted(tale.location, key=lambda here: here.id != start)
    game = Dmd(BOOK, attrs.evolve(tale, location=tuple(places), level=5))
    dice, rng = Dice("1"), Random(1)
    state = game.begin(party(size), dice).state()
    state = attrs.evolve(state, world=attrs.evolve(state.world, flags=flags))
    for hero in state.world.heroes:
        tough = attrs.evolve(hero, hp=999, max_hp=999)
        state = attrs.evolve(state, world=state.world.put(tough))
    for _ in range(2000):
        view = game.view(state, PARTY)
        if view.phase.over or until in state.world.played:
            break
        text, *faces = steps[0] if steps else ("",)
        asked = [one for one in view.questions if isinstance(one, Choosing)]
        answers = [answer.text.en for one in asked for answer in one.answers]
        if text in answers:
            play = game.act(state, Choose(answers.index(text) + 1), LoadedDice(faces))
            steps.pop(0)
        elif text.startswith("examine") and not asked:
            play = game.act(state, game.parse(text, view), dice)
            steps.pop(0)
        else:
            play = game.act(state, game.bot("plain")(game, view, rng), dice)
        state = play.state()
    assert steps == []
    assert list(game.problems(state)) == []
    return state.world, view.phase.kind


class LoadedDice(Dice):
    """These faces first, and seeded ones for whatever follows."""

    def __init__(self, faces):
        super().__init__("1")
        self._faces = iter(faces)

    def roll(self, position, sides, alike):
        return next(self._faces, None) or super().roll(position, sides, alike)


def endings(key, world):
    return [
        scene.id for scene in ADVENTURES[key].scene if scene.ending and scene.id in world.played
    ]


@pytest.mark.parametrize("size", [1, 4])
def test_hush_leaves_without_a_fight_once_odo_knows(size):
    script = [
        ("Odo, that is not Marta",),
        ("Your daughter",),
        ("Look us in the eye and trust us", 20),
        ("False goods void a contract", 20),
    ]
    world, phase = played_out(MILL, "wheel-pit", size, script)
    assert "hush-leaves" in world.played
    assert [one.tag for one in world.inside("wheel-pit") if not one.hero] == ["odo"]
    assert (phase, endings(MILL, world)) == ("victory", ["end-lullaby"])


@pytest.mark.parametrize(
    ("size", "to_greta", "to_voss", "ending"),
    [
        (2, ("Your crown is a stolen child", 20), ("Let the princess speak", 20), "end-oath"),
        (4, ("Your crown is a stolen child", 20), ("You will have to get past us",), "end-oath"),
        (2, ("It is all in hand, Highness",), ("You will have to get past us",), "end-cold"),
        (6, ("Your crown is a stolen child", 1, 1), ("You will have to get past us",), "end-cold"),
    ],
)
def test_with_the_furnace_cold_the_end_depends_on_greta(size, to_greta, to_voss, ending):
    script = [to_greta, ("It is spring. Give back the egg.",), to_voss]
    world, phase = played_out(CROWN, "camp", size, script)
    assert (phase, endings(CROWN, world)) == ("victory", [ending])
    assert [one.name.en for one in world.creatures if one.follows] == []


def test_a_small_party_can_slay_its_own_dragon():
    world, phase = played_out(CROWN, "lair", 3, [("The city needs your heart",)])
    assert (phase, endings(CROWN, world)) == ("victory", ["dragon-slain"])


@pytest.mark.parametrize(("face", "fought"), [(20, False), (1, True)])
def test_the_crown_is_swapped_for_a_coal_or_else_fought_for(face, fought):
    script = [
        ("examine A brazier",),  # Marra stops them on the way
        ("Let us think",),
        ("examine A brazier",),
        ("Swap the crown for a coal", face),
    ]
    world, _ = played_out(CROWN, "fort", 2, script, until="crown-won")
    assert [item for one in world.heroes for item in one.pack].count("ember-crown") == 1
    assert ("crown-swapped" in world.played, "marra-beaten" in world.played) == (not fought, fought)
    assert "marra-friend" not in world.flags


async def test_the_editor_keeps_the_sizes_of_party_in_order():
    async with editing() as gm:
        await gm.press("right", "A", *"wolf", "enter", "enter", "enter")
        await gm.choose("Fewest heroes")
        await gm.press("backspace", "3", "enter", "down", *["left"] * 5, "up", "right")
        await gm.press("escape", "down", "full_stop", "enter", "enter")
        await gm.choose("Most heroes")
        await gm.press("backspace", "6", "enter", "escape")
    sizes = [(one.heroes, one.most_heroes) for one in saved().location[0].creature]
    assert sizes == [(3, 3), (3, 0)]


CAP, OAKUM = ("Give him a line to cap",), ("“The dam is leaking. Here's the oakum”",)
STRIKE, SLUICE = ("Cut him down to size",), "Force the sluice open"
DEEDS = ("coals", "roof", "sluice")


@pytest.mark.parametrize(
    ("size", "flags", "script", "ending"),
    [
        (1, ("knows-rhyme",), [CAP, OAKUM, ("Sir Peerless: one true deed?",)], "end-true"),
        (4, ("knows-rhyme",), [CAP, OAKUM, (SLUICE, 20)], "end-bedtime"),
        (2, DEEDS, [("Call the three who really did it", 20)], "end-bedtime"),
        (2, DEEDS, [STRIKE, ("This town has done it before",)], "end-plain"),
        (1, ("warned",), [STRIKE, (SLUICE, 1)], "end-warned"),
        (1, (), [STRIKE, (SLUICE, 1)], "end-drowned"),
    ],
)
def test_the_end_of_the_tall_tale_follows_from_what_the_party_did(size, flags, script, ending):
    world, phase = played_out(TALE, "dam", size, script, flags=flags)
    assert endings(TALE, world) == [ending]
    assert (phase == "defeat") == (ending == "end-drowned")
    assert ("peerless-beaten" in world.played) == (STRIKE in script)


def test_each_deed_goes_back_to_the_one_who_bears_its_marks():
    tale = ADVENTURES[TALE]
    for deed, name in zip(
        DEEDS, ("Hobb the smith", "Miss Wren", "Lord Mayor Pomfret"), strict=True
    ):
        asked = tale.scenes[f"{deed}-asked"].option
        assert [o.text.en for o in asked if o.scene and deed in tale.scenes[o.scene].set] == [name]
