"""Each field of a scene, with a GM or without."""

import pytest

from dungeons_tui.engine.errors import InvalidError
from tests.games.dmd.helpers import Scenario, entry, room

WELL = {"id": "well", "name": "Well", "at": [0, 0], "about": "Deep."}
YARD = room("yard", "....")


def telling(key, text=None, **fields):
    return {"id": key, "line": [{"text": text or f"{key}!"}], **fields}


def played(plan="12n", before=(), **fields):
    """The GM has played the scene `s`."""
    scenes = [{"id": "s", **fields}, telling("a"), telling("b")]
    table = Scenario(plan, scene=scenes, rooms=[YARD], effect=[entry("x")]).gm(*before)
    return table.fight("scene s")


@pytest.mark.parametrize(
    ("on", "subject", "texts"),
    [
        ("talk", "n", [("talk Ann Ned",)]),
        ("use", "well", [("examine Ann well",)]),
        ("theft", "n", [("steal Ann Ned", 11)]),
        ("caught", "n", [("steal Ann Ned", 10)]),
        ("rest", "", [("rest",)]),
        ("craft", "gem", [("rest",), ("craft Ann gem",)]),
        ("enter", "", [("travel Ann yard",)]),
        ("victory", "n", [("battle Ned", 1, 1), ("attack Ann Ned", 11)]),
        ("defeat", "n", [("battle Ned", 1, 1), ("give-up",)]),
    ],
)
@pytest.mark.parametrize("seat", ["party", "gm"])
def test_what_sets_a_scene_off(on, subject, texts, seat):
    place = "yard" if on == "enter" else "hall"
    decoy = telling("decoy", on=on, subject=subject, location="open-field")
    scene = telling("s", on=on, subject=subject, location=place, friendly=["n"])
    here = {"structure": [WELL], "comfort": True, "exit": [{"to": "yard", "at": [1, 0]}]}
    recipe = [{"makes": "gem", "needs": []}]
    table = Scenario(".1n", seat, here=here, rooms=[YARD], scene=[decoy, scene], recipe=recipe)
    table.edit("Ann", pack=("bread",)).edit("Ned", hp=1, coins=1)
    for text in texts:
        assert "s" not in table.world.played
        table.do(*text)
    assert ("s!" in table.told, "decoy!" in table.told, table.phase) == (True, False, "free")


def test_the_first_scene_that_fits_is_played_and_once_unless_it_repeats():
    scenes = [telling("a", on="talk", subject="g"), telling("b", on="talk")]
    table = Scenario("n1#g", scene=[*scenes, telling("c", on="talk", repeats=True)])
    assert [table.do("talk Ann Ned").told for _ in range(3)] == ["b!", "c!", "c!"]


def test_an_area_stops_a_walk_and_repeats_only_after_it_is_left():
    scene = telling("s", on="enter", location="hall", area=[[2, 0], [3, 0]], repeats=True)
    table = Scenario("1....", scene=[scene])
    assert (table.do("move Ann 4,0").told, table.ann.at) == ("s!", (2, 0))
    assert [table.do(f"move Ann {x},0").told for x in (4, 3)] == ["", "s!"]


@pytest.mark.parametrize(
    ("condition", "makes_it_true"),
    [
        ("lit", "flag lit"),
        ("item:gem", "grant Bob gem"),
        ("coins:5", "grant Bob coins 3"),
        ("language:cant", "grant Bob cant"),
        ("down:g", "damage Gob 20"),
        ("played:c", "scene c"),
    ],
)
def test_conditions(condition, makes_it_true):
    scenes = [
        {"id": "s", "next": ["a", "b"]},
        telling("a", needs=[condition]),
        telling("b", unless=[condition]),
        telling("c"),
    ]
    table = Scenario("12g", scene=scenes).gm("grant Ann coins 2")
    assert table.do("scene s").told == "b!"
    assert table.do(makes_it_true).do("scene s").told == "a!"


def test_a_title_and_lines():
    lines = [{"text": "Dusk."}, {"text": "Hi", "speaker": "n"}]
    lines += [{"text": "Grr", "speaker": "n", "language": "draconic"}]
    table = played(title="One", line=lines)
    assert table.told == "One Dusk. Ned: “Hi” Ned (Draconic): “Grr”"
    assert table.heard("party").endswith("Ned says something in a language that you do not know.")


def test_flags():
    assert played(before=["flag old", "flag kept"], set=["new"], clear=["old"]).world.flags == (
        "kept",
        "new",
    )


def test_goods_are_taken_from_whoever_has_them_and_given_to_the_hero():
    before = ["grant Bob key", "grant Ann coins 2", "grant Bob coins 5"]
    table = played(before=before, take=["key", "bow"], give=["gem"], coins=-4)
    assert [(one.pack, one.coins) for one in table.world.heroes] == [(("gem",), 0), ((), 3)]
    assert played(coins=4).ann.coins == 4


def test_harm_healing_and_an_effect_touch_the_hero_or_everyone():
    table = played(harm={"cold": 5}, heal=2, effect="x")
    assert [(one.hp, len(one.effects)) for one in table.world.heroes] == [(17, 1), (20, 0)]
    assert [one.hp for one in played(harm={"cold": 99}, everyone=True).world.heroes] == [1, 1]


def test_a_level_and_comfort():
    table = played(level=3, comfort=True).gm("grant Ann bread 2").do("rest", seat="party")
    assert [one.level for one in table.world.heroes] == [3, 3]


def test_a_scene_opens_doors_and_changes_creatures():
    assert played("1L.", open=[[1, 0]]).known_map() == "./."
    assert played(before=["hide Ned"], reveal=["n"]).sees() == ["Ned"]
    assert played(hostile=["n"])["Ned"].side == "enemies"
    assert played("1g", friendly=["g"]).gob.side == "allies"
    assert played(remove=["n"]).sees() == []


def test_an_empty_tag_is_refused():
    with pytest.raises(InvalidError):
        played(remove=[""])


def test_a_follower_goes_with_the_party_and_fights_for_it():
    table = played("1g", follow=["g"], go="yard")
    assert (table.ann.place, table.gob.place) == ("yard", "yard")
    assert table.gm("create Foe 1 1").fight().order == "Ann Gob Foe"


def test_a_follower_who_is_in_a_battle_stays_in_it():
    table = Scenario("12gh", scene=[{"id": "s", "follow": ["g"]}], rooms=[YARD])
    table.gm("send yard Ann", "bench Ann", "table hall").fight().do("scene s")
    assert (table.gob.place, table.order) == ("hall", "Bob Gob Hob")


@pytest.mark.parametrize(("first", "order"), [("allies", "Ann Gob"), ("enemies", "Gob Ann")])
def test_a_scene_starts_a_battle(first, order):
    assert played("1g", battle=first).order == order


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(("face", "told"), [(13, "b!"), (14, "a!")])
def test_a_scene_ends_with_a_check(face, told, hidden):
    check = {"stat": "int", "difficulty": 17, "success": "a", "failure": "b", "hidden": hidden}
    table = Scenario(scene=[{"id": "s", "check": check}, telling("a"), telling("b")])
    heard = table.gm("set Ann int 18").do("scene s", face).heard("Ann")
    assert (heard.endswith(told), "must beat 17" in heard) == (True, not hidden)


OPTIONS = [
    {"text": "Ask", "scene": "a", "once": True},
    {"text": "Bribe", "needs": ["coins:1"]},
    {"text": "Charm", "check": {"stat": "cha", "difficulty": 12, "success": "b"}},
    {"text": "Leave", "unless": ["stuck"]},
]


def test_options_are_offered_while_they_hold_and_the_best_hero_rolls():
    table = played(before=["set Bob cha 16"], option=OPTIONS).sit("party")

    def labels():
        return [offer.label.en for offer in table.game.offers(table.view())]

    assert labels() == ["Ask", "Charm", "Leave"]
    table.refuses("choose 4", "from 1 to 3").refuses("search Ann", "Answer first")
    assert table.do("choose 1").told == "▸ Ask a!"
    table.gm("flag stuck", "grant Bob coins", "scene s")
    assert labels() == ["Bribe", "Charm"]
    assert "Bob, Charisma" in table.do("choose 2", 10).told
    assert table.told.endswith("b!")


def test_the_gm_acts_while_a_question_is_open_or_drops_it():
    table = played(option=OPTIONS).gm("remove Ned", "damage Ann 3")
    assert table.question == "choosing"
    assert table.do("dismiss").refuses("dismiss", "Nobody is waiting").question is None


@pytest.mark.parametrize("ending", ["victory", "defeat"])
def test_an_ending(ending):
    assert played(ending=ending).refuses("search Ann", "is over").phase == ending


def test_scenes_that_form_a_loop_are_refused():
    Scenario(scene=[{"id": "s", "next": ["s"]}]).refuses("scene s", "for ever")


def test_a_structure_tells_of_itself_and_its_inscription_needs_its_language():
    well = {**WELL, "inscription": "Mellon", "language": "dwarvish"}
    table = Scenario(".12", here={"structure": [well]}).gm("grant Bob dwarvish", "examine Ann well")
    assert table.heard("Bob") == "Deep. The inscription (Dwarvish): “Mellon”"
    assert "Mellon" not in table.heard("Ann")
