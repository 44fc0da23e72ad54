import pytest
from attrs import evolve

from dungeons_tui.campaign import adventures
from dungeons_tui.content.codec import PLAIN
from dungeons_tui.games.dmd.authoring import edits, record_edits
from dungeons_tui.games.dmd.model.adventure import Adventure, Scene
from tests.games.dmd.helpers import GAME, adventure, entry

STORY = PLAIN.read(
    adventure(
        "1g.",
        here={"cache": [{"at": [2, 0], "items": ["gem", "key"]}]},
        recipe=[{"makes": "gem", "needs": ["key"]}],
        quest=[entry("gem")],
        scene=[
            {"id": "a", "on": "talk", "subject": "g", "repeats": True, "next": ["b"]},
            {"id": "b", "needs": ["item:gem", "played:a", "down:g", "gem"], "quest": ["gem"]},
        ],
    ),
    Adventure,
)
GEM = ("item", [one.id for one in STORY.item].index("gem"))


def test_a_new_id_is_followed_everywhere_but_not_by_a_namesake_of_another_kind():
    new = record_edits.changed(STORY, GEM, {"id": "ruby"})
    assert (new.location[0].cache[0].items, new.recipe[0].makes) == (("ruby", "key"), "ruby")
    assert new.scene[1] == evolve(STORY.scene[1], needs=("item:ruby", "played:a", "down:g", "gem"))


def test_scenes_follow_the_only_bearer_of_a_tag():
    new = record_edits.changed(STORY, ("location", 0, "creature", 0), {"tag": "chief"})
    assert (new.scene[0].subject, new.scene[1].needs[2]) == ("chief", "down:chief")


def test_a_deleted_entry_takes_its_mentions_and_its_recipe_along():
    users = [type(one).__name__ for one in record_edits.users_of(STORY, GEM)]
    assert users == ["Recipe", "Location", "Scene"]
    new = record_edits.deleted(STORY, GEM)
    assert (new.location[0].cache[0].items, new.recipe) == (("key",), ())
    assert new.scene[1].needs == ("played:a", "down:g", "gem")


@pytest.mark.parametrize(("on", "subject"), [("theft", "g"), ("use", ""), ("enter", "")])
def test_a_subject_stays_only_with_an_event_that_can_have_it(on, subject):
    assert record_edits.changed(STORY, ("scene", 0), {"on": on}).scene[0].subject == subject


def test_a_cone_is_aimed_at_a_cell():
    cone = record_edits.changed(STORY, ("spell", 0), {"shape": "cone"})
    assert cone.spell[0].aim == "cell"
    assert record_edits.changed(cone, ("spell", 0), {"aim": "self"}).spell[0].shape == "burst"


def test_a_new_scene_goes_before_one_that_would_always_be_played():
    assert record_edits.with_scene(STORY, Scene("c", "talk", subject="g"))[1] == ("scene", 0)
    assert record_edits.with_scene(STORY, Scene("c", "rest"))[1] == ("scene", 2)


def test_a_bundled_adventure_stays_sound_when_its_ids_change():
    story = adventures.read(GAME, adventures.bundled(GAME)[0]).content.adventure
    for field in ("scene", "quest", "handout", "item", "ability", "creature", "location"):
        for at in range(len(getattr(story, field)))[:4]:
            story = record_edits.changed(story, (field, at), {"id": f"{field}-{at}"})
    assert edits.validated(GAME.compendium, story)
