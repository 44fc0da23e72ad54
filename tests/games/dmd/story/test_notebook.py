"""The story fills the notebook, and each seat reads only its part."""

import pytest
from PIL import Image

from dungeons_tui.campaign import adventures
from dungeons_tui.content import images
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.games.dmd.model.notebook import of_kind
from tests.games.dmd.adventures.helpers import Table
from tests.games.dmd.gm.test_notebook import knows, titles
from tests.games.dmd.helpers import GAME, Scenario, entry, room, say

STORY = {
    "quest": [entry("cat"), entry("toll")],
    "handout": [entry("letter", text="Come at once.")],
    "scene": [
        {"id": "begin", "quest": ["cat"], "handout": ["letter"]},
        {"id": "found", "done": ["cat"], "failed": ["toll"]},
    ],
}


def test_scenes_give_handouts_and_open_and_close_quests():
    table = Scenario(**STORY).do("scene begin")
    assert table.heard("Ann") == "A handout: Letter Come at once. New quest: Cat"
    assert table.do("scene found").heard("Ann") == "Quest done: Cat"  # the other was never opened
    table.do("scene begin")
    pages = [(page.title.en, page.status) for page in table.view("Ann").world.notebook]
    assert pages == [("Hall", "open"), ("Letter", "open"), ("Cat", "done")]


def test_people_are_noted_when_they_speak_or_are_spoken_to():
    table = Scenario("1ng")
    assert titles(table, "person", "Ann") == []
    assert titles(table.do("talk Ann Ned").do("say Gob Boo"), "person", "Ann") == ["Ned", "Gob"]


def test_a_hidden_speaker_is_not_noted():
    assert not knows(Scenario("1g").gm("hide Gob", "say Gob Boo"), "Ann", "Gob")


def test_a_place_is_known_to_those_who_have_been_there():
    table = Scenario("12", rooms=[room("vault", about="Zugzwang")]).do("send vault Ann")
    assert (titles(table, "place", "Ann"), knows(table, "Bob", "Zugzwang")) == (
        ["Hall", "Vault"],
        False,
    )
    assert titles(table.do("send vault Bob"), "place", "Bob") == ["Hall", "Vault"]


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ({"scene": [{"id": "s", "done": ["cat"]}]}, "there is no “cat”"),
        ({"scene": [{"id": "s", "handout": ["map"]}]}, "there is no “map”"),
        ({"scene": [{"id": "s", "draw": "night"}]}, "there is no “night”"),
        ({"scene": [{"id": "s", "on": "try", "subject": "luck"}]}, "there is no “luck”"),
        ({"quest": [entry("cat")] * 2}, "used twice"),
        ({"handout": [entry("map")]}, "needs a text"),
        ({"table": [entry("night", row=[{"text": "Frogs"}])]}, "at least 2 rows"),
        ({"table": [entry("night", row=[{"text": "A", "scene": "x"}] * 2)]}, "there is no “x”"),
    ],
)
def test_an_unsound_part_is_named(part, cause):
    with pytest.raises(InvalidError) as error:
        Scenario(**part)
    assert cause in say(error.value.text)


def test_the_notebook_goes_along_to_an_adventure_with_the_same_ids():
    table = Table("1", **STORY).gm(
        "scene begin", "invent Ann Orb", "chart Sky Rain; Fog", "write Plan"
    )
    table.add("1.", name="Second", **STORY).gm("scene begin", "scene found")
    quests = [(one.adventure.en, one.status) for one in of_kind(table.world.notebook, "quest")]
    assert quests == [("Test", "open"), ("Second", "done")]
    assert [titles(table, kind, "gm") for kind in ("table", "note")] == [["Sky"], ["Plan"]]
    table.gm("revisit 1", "scene found", "drop Ann Orb")
    assert [one.status for one in of_kind(table.world.notebook, "quest")] == ["done", "done"]


def test_a_handouts_image_is_taken_in_from_beside_the_file(tmp_path):
    Image.new("RGB", (4, 4), "red").save(tmp_path / "Seal.png")
    (file := tmp_path / "tale.toml").write_text(
        'format = 1\nname = "T"\nlocation = [{ id = "a", name = "A" }]\n'
        'handout = [{ id = "seal", name = "Seal", image = "Seal.png" }]\n'
    )
    [seal] = adventures.read(GAME, file).content.adventure.handout
    assert images.pixels(seal.image, 1, 1) == (("#ff0000",),)
