"""The Epic adventure, retirement, and every way from one phase to another."""

import pytest

from dungeons_tui.engine.play import Play
from tests.games.expedition.helpers import GAME, Scenario


def epic(*wares, hero="Ann:human:warrior"):
    return Scenario(hero).equip("Ann", *wares).do("epic greenskins")


def score(table):
    return GAME.summary(table.view()).score


def test_the_epic_takes_1_off_every_check_but_treasure():
    table = Scenario("Ann", "Bob").do("epic greenskins")
    assert table.bonus("path Ann") == -1
    assert table.reach("obstacles").bonus("cross Ann") == -1
    assert table.do("cross Ann", 5).bonus("help Ann Bob") == -1
    assert table.reach("traps").bonus("dodge Ann") == -1
    assert table.do("dodge Ann", 5).bonus("cover Ann Bob") == -1
    assert table.reach("minions").bonus("attack Ann") == -1
    assert table.reach("boss").bonus("attack Ann") == -1
    assert table.bonus("defend Ann") == 0
    assert table.reach("treasure").bonus("search Ann") == 0


@pytest.mark.parametrize(
    ("stage", "damage"), [("obstacles", 4), ("traps", 4), ("minions", 4), ("boss", 6)]
)
def test_epic_damage_is_doubled_and_takes_no_penalty(stage, damage):
    assert epic().reach(stage, 4).do("all", 1, 3).hp == [7 - damage]


def test_epic_damage_is_doubled_first_and_reduced_afterwards():
    table = epic("armour", hero="Ann:golem:warrior").reach("boss").do("attack Ann", 1, 3)
    assert table.hp == [3]


@pytest.mark.parametrize("healing", ["heal Ann Ann", "potion Ann"])
@pytest.mark.parametrize(("face", "hp"), [(1, 1), (3, 2), (6, 3)])
def test_the_epic_takes_1_off_healing_down_to_0(healing, face, hp):
    assert epic("potion", hero="Ann").edit("Ann", hp=1).do(healing, face).hp == [hp]


@pytest.mark.parametrize(("face", "coins"), [(2, 30), (3, 50), (5, 100)])
def test_epic_treasure_is_tenfold(face, coins):
    assert epic().reach("treasure").do("search Ann", face, 5).coins == [3 + coins]


def test_after_fleeing_the_epic_the_town_is_as_ever_and_the_epic_is_open_again():
    table = epic().reach("boss").do("defend Ann", 6).do("flee")
    assert table.bonus("steal Ann") == 0
    assert table.do("steal Ann", 1, 1).hp == [6]
    assert table.do("epic greenskins").bonus("path Ann") == -1
    assert table.reach("halt").do("home").reach("pathfinding").bonus("path Ann") == 0


def test_coming_home_from_the_epic_victorious_ends_the_campaign():
    table = epic("rope").reach("treasure").do("search Ann", 3, 2).do("home")
    assert GAME.summary(table.view()).ending == "victory"
    assert score(table) == 10 + 100 + 23 + 5
    assert GAME.offers(table.view()) == []
    table.refuses("depart", "The campaign is over")


def test_the_party_may_retire_in_town_after_a_trip():
    table = Scenario("Ann").equip("Ann", "toughening")
    table.refuses("retire", "first trip")
    table.reach("halt").refuses("retire", "not possible now")
    table.reach("town").reach("town").do("retire")
    assert (GAME.summary(table.view()).ending, score(table)) == ("retired", 20 + 3 + 10)


def test_a_lost_campaign_scores_its_bosses_alone():
    table = Scenario("Ann").reach("town").edit("Ann", hp=1).do("steal Ann", 1, 1)
    assert (GAME.summary(table.view()).ending, score(table)) == ("defeat", 10)


# From, signal, to; then the action and dice that take a hero with 1 HP that way.
TRANSITIONS = [
    ("town", "depart", "pathfinding", "depart", 1),
    ("town", "retire", "retired", "retire"),
    ("town", "lost", "defeat", "steal Ann", 1, 1),
    ("pathfinding", "obstacle", "obstacles", "path Ann", 4),
    ("pathfinding", "clear", "halt", "path Ann", 5),
    ("obstacles", "passed", "halt", "cross Ann", 4),
    ("obstacles", "lost", "defeat", "cross Ann", 1, 1),
    ("halt", "traps", "traps", "onward", 4),
    ("halt", "minions", "minions", "onward", 4),
    ("halt", "boss", "boss", "onward"),
    ("halt", "home", "town", "home"),
    ("traps", "passed", "halt", "dodge Ann", 4),
    ("traps", "lost", "defeat", "dodge Ann", 1, 1),
    ("minions", "won", "halt", "attack Ann", 4),
    ("minions", "flee", "town", "flee"),
    ("minions", "lost", "defeat", "attack Ann", 1, 1),
    ("boss", "won", "treasure", "attack Ann", 5),
    ("boss", "flee", "town", "flee"),
    ("boss", "lost", "defeat", "attack Ann", 1, 1),
    ("treasure", "home", "town", "home"),
    ("treasure", "epic won", "victory", "home"),
    *((phase, "lost", "defeat", "set Ann hp 0") for phase in ("pathfinding", "halt", "treasure")),
]


def test_the_listed_transitions_are_the_whole_state_machine():
    machine = {
        (phase.kind, signal, target.kind)
        for phase, exits in GAME.rules.machine.items()
        for signal, target in exits.items()
    }
    assert machine == {transition[:3] for transition in TRANSITIONS}


@pytest.mark.parametrize("transition", TRANSITIONS, ids=lambda row: " ".join(row[:2]))
def test_every_transition_can_be_played(transition, monkeypatch):
    start, signal, end, *action = transition
    table = (epic() if signal == "epic won" else Scenario("Ann")).edit("Ann", hp=1).reach(start)
    for _ in range({"minions": 1, "boss": 2}.get(signal, 0)):
        table.do("onward", 6)
    if signal == "flee":
        table.do("defend Ann", 6)
    signals, go = [], Play.go
    monkeypatch.setattr(Play, "go", lambda play, signal: (signals.append(signal), go(play, signal)))
    assert (table.do(*action, seat="gm").phase, signals) == (end, [signal])
