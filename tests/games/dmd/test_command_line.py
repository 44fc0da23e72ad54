"""DmD through the `dungeons` command: new campaigns, seats, saves and undo."""

import tomllib
from random import Random

import pytest
import tomli_w

from dungeons_tui.engine.ai.bots import random_bot
from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.errors import DungeonsError, InvalidError
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.storage import patch
from dungeons_tui.storage.save import read_state, write_state
from tests.cli.conftest import dungeons  # noqa: F401
from tests.games.dmd.helpers import Scenario, duel, entry, room, say
from tests.storage.test_mutations import changes

PLAYERS = ("party", "Ann", "watch")
GOBLINS = [
    {"kind": "goblin", "name": "Gob", "at": [1, 1]},
    {"kind": "goblin", "name": "Xyzzy", "at": [1, 0], "hidden": True},
]
ADVENTURE = {
    "format": 1,
    "name": "Toll",
    "location": [room("hall", "1.#.. ..+..", creature=GOBLINS)],
}


@pytest.fixture
def run(dungeons, tmp_path):  # noqa: F811
    """The command, with a campaign `t` of Ann alone. Its adventure's file is gone."""
    path = tmp_path / "toll.toml"
    path.write_text(tomli_w.dumps(ADVENTURE))
    dungeons.out("new", "dmd", "t", "--seed", 1, "--hero", "Ann:fighter", "--adventure", path)
    path.unlink()
    return dungeons


def test_a_new_campaign_has_a_ready_party_in_the_first_location(run):
    run.out("new", "dmd", "mill")
    shown = run.json("show", "mill")
    assert (shown["game"], shown["phase"], shown["over"]) == ("dmd", "free", False)
    assert all({"name", "hp", "max_hp", "gold", "mana"} <= set(hero) for hero in shown["heroes"])
    assert any(action["refusal"] is None for action in shown["actions"])


def test_a_hero_is_given_scores_and_a_language(run):
    spec = "Ёж: the Bold:mage:8,12,14,10:draconic"
    run.out("new", "dmd", "u", "--hero", spec, "--adventure", "the-ember-crown")
    [hero] = run.json("show", "u", "--seat", "Ёж: the Bold")["heroes"]
    assert [hero[key] for key in ("calling", "str", "dex", "int", "cha")] == ["mage", 8, 12, 14, 10]
    assert hero["languages"] == ["common", "draconic"]


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--hero", "Ann", "is not a hero"),
        ("--hero", "Ann:wizzard", "no “wizzard”"),
        ("--hero", "Ann:mage:16,16,16,16", "too many points"),
        ("--hero", "Ann:mage:1,2", "four scores"),
        ("--hero", "gm:mage", "reserved"),
        ("--house", "rescue", "no house rules"),
        ("--adventure", "nowhere", "no “nowhere”"),
    ],
)
def test_a_bad_start_is_refused_with_its_cause(dungeons, home, option, value, cause):  # noqa: F811
    result = dungeons("new", "dmd", "u", option, value)
    assert (result.status, cause in result.err) == (2, True)
    assert not (home / "saves" / "u.toml").exists()


def test_a_value_is_set_and_a_check_is_made_with_a_real_die(run):
    for score, success in ((10, False), (12, True)):
        run.out("act", "t", f"set Ann str {score}")
        [event] = run.json("act", "t", "check Ann str 15", "--dice", 15)["events"]
        assert (event["kind"], event["success"]) == ("check", success)
    assert "must beat 15. Success." in run.out("log", "t")
    run.out("verify", "t")


def test_a_battle_in_json(run):
    run.out("act", "t", "battle", "--dice", "1,2,1")
    shown = run.json("show", "t")
    assert (shown["battle"]["turn"], shown["battle"]["order"]) == ("Ann", ["Ann", "Gob", "Xyzzy"])
    assert "odds" in next(one for one in shown["actions"] if one["text"] == "attack Ann Gob")
    shown = run.json("show", "t", "--seat", "Ann")
    [npc] = shown["npcs"]
    assert {"health", "hp", "defence"} & set(npc) == {"health"}
    assert not any("odds" in action for action in shown["actions"])


def test_no_command_tells_a_player_a_secret(run):
    for text in ("secret d6+777", "note Xyzzy", "check Xyzzy str 5", "battle", "heal Xyzzy 1"):
        run.out("act", "t", text)
    assert "Xyzzy" in run.out("log", "t", "--seat", "gm")
    assert "Xyzzy" not in run.out("log", "t")
    for seat in PLAYERS:
        commands = [("show",), ("show", "--json"), ("log",), ("act", "attack Ann Xyzz")]
        commands += [("act", "attack Ann #3"), ("act", "undo"), ("act", "redo", "--json")]
        for name, *more in commands:
            result = run(name, "t", *more, "--seat", seat)
            assert "Xyzzy" not in result.out + result.err
            assert "777" not in result.out


@pytest.mark.parametrize(
    ("before", "text"), [("say Ann hi", "open Ann 2,1"), ("battle", "attack Ann Gob")]
)
def test_after_an_undo_the_state_the_log_and_the_fog_agree(run, before, text):
    def everything():
        return [run.out(name, "t", "--seat", "Ann") for name in ("show", "log")]

    run.out("act", "t", "remove Xyzzy")
    run.out("act", "t", before)
    start = everything()
    run.out("act", "t", text, "--seat", "Ann")
    after = everything()
    run.out("act", "t", "undo")
    assert everything() == start != after
    run.out("act", "t", text, "--seat", "Ann")
    assert everything() == after


def test_a_save_holds_its_adventure_and_a_bot_plays_it(run, home):
    assert tomllib.loads((home / "saves" / "t.toml").read_text())["adventure"] == ADVENTURE
    assert "Battle!" in run.out("auto", "t", "--steps", 10)
    run.out("verify", "t")


def test_a_simulation_and_the_rules(dungeons):  # noqa: F811
    assert dungeons.json("sim", "dmd", "--runs", 1, "--jobs", 1, "--seed", 1)["runs"] == 1
    entries = dungeons.json("rules", "dmd")["entries"]
    assert {"rule", "class", "item", "spell", "monster"} <= {one["kind"] for one in entries}


def moment(name):
    """A table with much in it, stopped at an awkward point."""
    check = {"stat": "int", "difficulty": 9, "success": "a"}
    scenes = [{"id": "a"}, {"id": "ask", "option": [{"text": "Try", "check": check}]}]
    scenes += [{"id": "test", "check": check}, {"id": "ambush", "battle": "allies", "next": ["a"]}]
    more = {
        "scene": scenes,
        "effect": [entry("x")],
        "here": {"cache": [{"at": [0, 0], "coins": 1}]},
    }
    table = duel(plan=".1g+.", **more) if name.startswith("cast") else Scenario(".1g+.", **more)
    table.gm("grant Ann bolt", "grant Ann potion", "effect Ann x 2", "counter Ann luck 1")
    table.gm("paint floor 4,0", "fog 4,0", "pin 1,0 hm", "try Ann this")
    return table.play(name, RealDice(), "party" if name.startswith("try") else "gm")


def plays_on(game, state):
    rng = Random(1)
    for seat in (GM, PARTY, GM, PARTY):
        view = game.view(state, seat)
        say(game.summary(view).situation)
        game.rules.details(view)
        for question in view.questions:
            say(question.prompt(view))
        if not view.phase.over:
            [(offer.text, offer.title, offer.odds) for offer in game.offers(view)]
            try:
                play = game.act(state, random_bot(game, view, rng), Dice("1"), seat)
            except DungeonsError:
                continue
            state = state if any(game.problems(play.state())) else play.state()
            [say(event.tell(game.content)) for event in play.events]


MOMENTS = ("scene ask", "scene test", "scene ambush", "cast Ann bolt Gob", "try Ann more")


def accepted(table):
    data = write_state(table.game, table.state)
    for change in changes(data):
        try:
            yield change, read_state(table.game, patch.apply([change], data))
        except InvalidError:
            continue


@pytest.mark.parametrize("name", MOMENTS)
def test_a_save_with_one_value_changed_is_refused_or_plays_on(name):
    table = moment(name)
    for change, state in accepted(table):
        if change["at"][0] == "scenes" or Random(repr(change)).random() < 0.1:
            plays_on(table.game, state)
