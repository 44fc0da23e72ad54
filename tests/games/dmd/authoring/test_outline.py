import pytest

from dungeons_tui.campaign import adventures
from dungeons_tui.content.codec import PLAIN
from dungeons_tui.games.dmd.authoring.outline import Outline
from dungeons_tui.games.dmd.model.adventure import Adventure
from tests.games.dmd.helpers import GAME, adventure, entry, room, say

START = {"id": "start", "on": "enter"}


def outline(*scenes, **more):
    return Outline(PLAIN.read(adventure("1g.", scene=list(scenes), **more), Adventure))


def unreachable(found):
    reasons = {one.id: found.why_unreachable(one) for one in found.adventure.scene}
    return {key: say(why) for key, why in reasons.items() if why}


def test_every_kind_of_link_is_followed_and_each_scene_is_shown_in_full_once():
    check = {"stat": "dex", "difficulty": 9, "success": "b", "failure": "start"}
    rows = [{"text": "x", "scene": "d"}, {"text": "y"}]
    found = outline(
        START | {"option": [{"text": "A", "scene": "a"}, {"text": "B", "check": check}]},
        {"id": "a", "next": ["c"]},
        {"id": "b", "draw": "t"},
        {"id": "c", "ending": "victory"},
        {"id": "d"},
        table=[entry("t", row=rows)],
    )
    assert [(b.scene.id, b.depth, b.link and b.link.how, b.again) for b in found.trees[""]] == [
        ("start", 0, None, False),
        ("a", 1, "option", False),
        ("c", 2, "next", False),
        ("b", 1, "success", False),
        ("d", 2, "draw", False),
        ("start", 1, "failure", True),
    ]
    assert unreachable(found) == {} and found.can_be_won
    assert [one.id for one in found.adventure.scene if found.is_dead_end(one)] == ["d"]


def test_each_unreachable_scene_is_told_why():
    talk = {"on": "talk", "subject": "g"}
    found = outline(
        START | {"option": [{"text": "A", "scene": "closed", "needs": ["never"]}]},
        {"id": "closed", "set": ["later"]},
        {"id": "waits", "on": "rest", "needs": ["later"], "ending": "victory"},
        {"id": "ring", "next": ["ring"]},
        {"id": "alone"},
        {"id": "always", "repeats": True, **talk},
        {"id": "shadowed", **talk},
        {"id": "away", "on": "enter", "location": "isle"},
        rooms=[room("isle")],
    )
    assert unreachable(found) == {
        "closed": "Every way to it is closed.",
        "waits": "It waits for “later”, which nothing brings about.",
        "ring": "Every way to it is closed.",
        "alone": "Nothing leads to it. Only a GM can play it.",
        "shadowed": "The scene “always” comes first, and is played every time.",
        "away": "No way leads to its location.",
    }
    assert not found.can_be_won


def test_a_trap_can_set_the_flag_that_opens_an_exit():
    here = {
        "trap": [{"name": "Bell", "at": [2, 0], "scene": "rung"}],
        "exit": [{"to": "isle", "at": [0, 0], "needs": ["rung"]}],
    }
    away = {"id": "away", "on": "enter", "location": "isle"}
    found = outline(away, {"id": "rung", "set": ["rung"]}, here=here, rooms=[room("isle")])
    assert unreachable(found) == {}


@pytest.mark.parametrize("path", adventures.bundled(GAME), ids=lambda path: path.stem)
def test_a_bundled_adventure_can_be_won_and_has_no_unreachable_scene(path):
    found = Outline(adventures.read(GAME, path).content.adventure)
    assert found.can_be_won and unreachable(found) == {}
