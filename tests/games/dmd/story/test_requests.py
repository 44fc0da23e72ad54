"""With a GM, players ask before they leave or fight. Without one, an attempt needs a scene."""

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.games.dmd.story.requests import is_worth_trying
from tests.games.dmd.helpers import Scenario, room


def at_the_door(plan="12.g"):
    return Scenario(
        plan, "Ann", here={"exit": [{"to": "yard", "at": [0, 0]}]}, rooms=[room("yard")]
    )


def places(table):
    return [one.place for one in table.world.heroes]


def test_leaving_waits_for_the_gm_and_then_the_party_goes_together():
    table = at_the_door().do("travel Ann yard").do("travel Ann yard")
    assert (places(table), len(table.world.requests)) == (["hall", "hall"], 1)
    assert places(table.do("travel Bob yard", seat="Bob").gm("yes")) == ["yard", "yard"]
    assert table.world.requests == ()


def test_the_gm_may_refuse_or_let_one_go_alone():
    table = at_the_door().do("travel Ann yard").gm("no")
    assert places(table) == ["hall", "hall"]
    assert places(table.do("travel Ann yard alone").gm("yes")) == ["yard", "hall"]


def test_what_is_allowed_needs_no_request():
    table = at_the_door().gm("allow travel").do("battle")
    assert (table.phase, places(table.do("travel Ann yard"))) == ("free", ["yard", "yard"])
    table = at_the_door().gm("allow battle", "allow travel", "restrict travel")
    assert places(table.do("travel Ann yard")) == ["hall", "hall"]
    assert (table.play("battle", Dice()).phase, table.world.requests) == ("battle", ())


def test_a_neutral_turns_hostile_only_when_the_gm_agrees():
    table = at_the_door("1.n").do("battle Ned")
    assert (table.phase, table["Ned"].side) == ("free", "allies")
    table.gm("table yard").play("yes", Dice(), "gm")
    assert (table.phase, table["Ned"].side) == ("battle", "enemies")


def test_a_request_does_not_depend_on_who_is_hidden():
    tables = at_the_door("1.gh").gm("hide Hob"), at_the_door("1.gh").gm("remove Hob")
    assert len({(repr(t.do("battle").view().world), t.heard("Ann")) for t in tables}) == 1


def climbing():
    return Scenario("1", "party", scene=[{"id": "up", "on": "try", "subject": "dex", "coins": 5}])


def worth_trying(table, seat="party"):
    return is_worth_trying(table.view(seat), table.ann)


def test_with_no_gm_an_attempt_is_offered_only_where_a_scene_waits():
    assert [worth_trying(Scenario("1"), seat) for seat in ("party", "Ann")] == [False, True]
    table = climbing()
    assert worth_trying(table)
    assert [one.text for one in table.game.offers(table.do("try Ann climb").view())] == ["rely dex"]
    assert (table.do("rely dex", 13).ann.coins, worth_trying(table)) == (5, False)


def test_a_failed_attempt_uses_the_scene_up():
    table = climbing().do("try Ann climb").do("rely dex", 12)
    assert (table.ann.coins, worth_trying(table)) == (0, False)
