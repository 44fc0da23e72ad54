"""What a seat may know and do."""

import pytest

from dungeons_tui.engine import grammar
from dungeons_tui.engine.dice.sources import RealDice
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.gm_actions import GmAction
from tests.games.dmd.helpers import Scenario, duel, entry, room, say

PLAYERS = ("party", "Ann", "watch")


def everything(table, seat):
    """The view, the last events, and every offer and completion."""
    game, view = table.game, table.view(seat)
    verbs = game.verbs_now(view)
    said = [view, view.seat.heard(table.events), game.summary(view), game.rules.details(view)]
    said += [question.prompt(view) for question in view.questions]
    for offer in game.offers(view):
        said += (offer.text, offer.title, offer.refusal, offer.odds, offer.action.explain(view))
    for verb in verbs:
        said += (grammar.next_words([verb.verb.en, *["x"] * n], verbs, view) for n in range(4))
    return repr(said)


def tried(table, text, seat):
    try:
        offer = table.offer(text, seat)
    except DungeonsError as error:
        return say(error.text)
    moves = text.startswith("move") and offer.refusal is None
    return offer.refusal, offer.odds, moves and offer.action.path(offer.view)


@pytest.mark.parametrize("seat", PLAYERS)
def test_a_hidden_creatures_name_is_in_nothing_that_a_player_is_sent(seat):
    table = Scenario("1g....h").gm("set Hob name Xyzzy", "hide Xyzzy", "grant Xyzzy mend")
    steps = [
        ("battle", 9, 5, 5, 2, 1),
        ("effect Xyzzy dazed 2",),
        ("end Ann",),
        ("end Gob",),
        ("cast Xyzzy mend Gob",),
        ("move Xyzzy 4,0",),
        ("say Xyzzy boo",),
        ("check Xyzzy dex 5", 9),
        ("check Xyzzy dex", 9),
        ("yes",),
        ("damage Xyzzy 3",),
        ("counter Xyzzy rage 2",),
        ("order Xyzzy 1",),
        ("put Xyzzy 3,0",),
        ("end Xyzzy",),
        ("kill Xyzzy",),
    ]
    for step in [("bench Xyzzy",), ("involve Xyzzy",), ("grant Xyzzy gem",), *steps]:
        table.do(*step)
        assert "Xyzzy" not in everything(table, seat), step
        assert "Xyzzy" not in str([tried(table, f"study Ann {w}", seat) for w in ("Xyzz", "#3")])


def test_a_hidden_creature_is_not_in_a_players_order_and_its_turn_looks_like_its_neighbours():
    table = Scenario("12ghk").gm("hide Hob").do("battle", 9, 8, 7, 5, 5, 2, 1)
    assert "Enemies: Gob [7] Kob [5] " in table.heard("Ann")
    markers = []
    for _ in range(6):
        world = table.view("Ann").world
        assert [world.label(who).en for who in world.fight.order] == ["Ann", "Bob", "Gob", "Kob"]
        markers.append(world.fight.turn and world.label(world.fight.turn).en)
        table.end()
    assert markers == ["Ann", "Bob", "Gob", "Gob", "Kob", "Ann"]


def test_a_hidden_creature_shows_itself_by_attacking_or_by_being_walked_into():
    assert Scenario("1g").gm("hide Gob").fight("battle enemies").do("npc", 2).sees() == ["Gob"]
    table = Scenario("1.g.").gm("hide Gob").do("move Ann 3,0", seat="Ann")
    assert (table.ann.at, table.sees()) == ((1, 0), ["Gob"])


def test_an_unseen_thief_is_noticed_only_on_a_failure():
    table = Scenario("1g").gm("hide Gob", "grant Ann gem")
    assert table.do("steal Gob Ann", 11).heard("Ann") == ""
    assert table.do("steal Gob Ann", 2).heard("Ann") == "Ann notices the attempt!"


@pytest.mark.parametrize("seat", PLAYERS)
def test_an_npcs_numbers_and_pockets_are_secret_until_the_gm_discloses_them(seat):
    table = duel(gob={"hp": 7351, "max_hp": 7351, "defence": 4217, "coins": 6163})
    steps = [("attack Ann Gob", 11), ("damage Gob 10",), ("heal Gob 2",), ("set Gob mana 5519",)]
    for step in [*steps, ("grant Gob coins 3571",)]:
        shown = everything(table.do(*step), seat)
        secrets = ("7351", "7341", "7343", "4217", "6163", "5519", "3571")
        assert [number for number in secrets if number in shown] == [], step
    shown = everything(table.do("disclose Gob"), seat)
    assert "7343" in shown
    assert "4217" in shown


def test_players_are_told_whether_they_hit_and_learn_an_affinity_by_seeing_it():
    table = duel(gob={"affinities": {"slashing": "resistant", "fire": "immune"}})
    heard = table.do("attack Ann Gob", 11).heard("Ann")
    assert heard == "Ann → Gob (Sword): [11]. A hit. Gob: −2 slashing (Resistance)."
    assert table.view("Ann").world[2].affinities == {"slashing": "resistant"}


@pytest.mark.parametrize("seat", PLAYERS)
def test_the_story_and_the_places_ahead_are_in_no_view(seat):
    thing = entry("well", at=[0, 0], about="xyzzy", inscription="xyzzy")
    here = {"structure": [thing, entry("xyzzy", at=[4, 0])], "note": [{"text": "xyzzy"}]}
    here["exit"] = [{"to": "xyzzy", "at": [4, 0]}, {"to": "yard", "at": [1, 0]}]
    scene = {"id": "xyzzy", "on": "talk", "set": ["xyzzy"], "option": [{"text": "Go"}]}
    rooms = [room("xyzzy"), room("yard", "..", about="xyzzy")]
    more = {"scene": [scene], "rooms": rooms, "creature": [entry("xyzzy", hp=1, defence=1)]}
    table = Scenario(".1n#.", here=here, **more).edit("Ned", tag="xyzzy")
    assert "xyzzy" not in everything(table, seat).lower()
    assert "xyzzy" not in everything(table.do("talk Ann Ned"), seat).lower()


@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("seat", PLAYERS)
def test_two_maps_that_differ_only_under_fog_look_the_same(seat, fighting):
    loot = {"cache": [{"at": [5, 0], "items": ["gem"]}], "structure": [entry("well", at=[4, 0])]}
    loot["lock"] = [{"at": [3, 1], "key": "key"}]
    tables = [Scenario("1g.#... ...+... ...#..."), Scenario("1g.S..h ...L#_# ...#kW.", here=loot)]
    cells = [f"{x},{y}" for x in range(8) for y in range(3)]
    texts = [f"{verb} Ann {cell}" for verb in ("move", "open", "unlock", "take") for cell in cells]
    texts += ("attack Ann Hob", "attack Ann #3", "examine Ann well", "battle", "explore Ann")
    for table in tables:
        table.gm("grant Ann key", "allow battle")
        table.do("battle", 1, 1, seat="Ann") if fighting else None
    one, other = ([everything(t, seat), *(tried(t, x, seat) for x in texts)] for t in tables)
    assert one == other


def test_what_is_laid_down_out_of_sight_is_not_shown():
    table = Scenario("1/.", here={"cache": [{"at": [2, 0], "items": ["key"]}]}).do("close Ann 1,0")
    before = table.view("Ann")
    assert table.do("place gem 2,0").view("Ann") == before
    assert table.do("take Ann 2,0", seat="Ann").ann.pack == ("key", "gem")


@pytest.mark.parametrize("start", [(x, y) for x in range(3) for y in range(3) if (x, y) != (1, 1)])
def test_an_unseen_wall_stops_a_step_from_each_side(start):
    table = (
        Scenario("1.. .#. ...").edit("Ann", at=start).do("fog 1,1").do("move Ann 1,1", seat="Ann")
    )
    assert (table.ann.at, table.told) == (start, "Ann: something is in the way.")


@pytest.mark.parametrize(
    "text", ["secret d20", "check Ann int 10 secret", "check Gob int 10 secret"]
)
def test_a_secret_roll_leaves_no_trace(text):
    table = Scenario()
    before = [table.view(seat) for seat in PLAYERS]
    assert "17" in table.do(text, 17).told
    assert [table.heard(seat) for seat in PLAYERS] == ["", "", ""]
    assert [table.view(seat) for seat in PLAYERS] == before
    table.play(text, RealDice()).refuses("die 17", "Only the GM", seat="Ann")
    assert "Intellect" not in say(table.view("Ann").questions[0].prompt(table.view("Ann")))
    assert "17" in table.do("die 17").told
    assert [table.heard(seat) for seat in PLAYERS] == ["", "", ""]


@pytest.mark.parametrize(
    ("text", "seat", "reason"),
    [
        ("check Bob int 1717 hidden", "gm", "Bob: Intellect"),
        ("search Bob", "Bob", "Bob: Search"),
    ],
)
def test_a_heros_real_die_is_rolled_by_its_player(text, seat, reason):
    table = (
        Scenario("12").play(text, RealDice(), seat).refuses("die 5", "another player", seat="Ann")
    )
    view = table.view("Bob")
    assert say(view.questions[0].prompt(view)) == f"Roll a d20. {reason}"
    assert "1717" not in repr(view)
    assert table.do("die 20", seat="Bob").outcome == "critical-success"


def test_a_player_types_the_real_die_of_a_free_roll_and_of_an_attempt():
    assert "= 4" in Scenario("12").play("roll d6", RealDice(), "Bob").do("die 4", seat="Bob").told
    table = Scenario("12", seat="party").do("try Bob to sing").play("rely cha", RealDice())
    assert say(table.view().questions[0].prompt(table.view())) == "Roll a d20. Charisma"


def test_initiative_against_a_hidden_creature_can_be_typed_at_the_partys_seat():
    table = Scenario("1gh").gm("hide Gob").play("battle Gob", RealDice())
    table.do("die 5", 5, seat="party")
    assert table.phase == "battle"


def test_words_reach_only_those_who_know_the_language():
    table = Scenario("12g").gm("grant Bob cant").refuses("speak Ann cant hi", "does not know")
    table.do("speak Gob cant xyzzy")
    hearing = [
        seat for seat in ("Ann", "Bob", "watch", "party") if "xyzzy" in everything(table, seat)
    ]
    assert hearing == ["Bob", "party"]
    assert table.heard("Ann") == "Gob says something in a language that you do not know."


def test_a_player_acts_only_for_their_own_hero_and_a_watcher_for_nobody():
    table = Scenario("12g.").gm("grant Bob potion", "grant Bob sword")
    for _mode in ("free", "battle"):
        for offer in table.game.offers(table.view("party")):
            assert table.game.refusal(table.view("watch"), offer.action)
            if getattr(offer.action, "who", 0) == 2:
                table.refuses(offer.text, "another player", seat="Ann")
        table.fight().end() if table.phase == "free" else None
    table.end().refuses("end Gob", "another player", seat="Ann").refuses("npcs", "", seat="Ann")
    table.refuses("end Gob", "The GM plays", seat="party")


def test_a_player_does_not_lead_anothers_hero_away():
    assert Scenario("21.....").do("lead Ann 6,0", seat="Ann")["Bob"].at == (0, 0)


@pytest.mark.parametrize("seat", PLAYERS)
def test_the_gms_verbs_are_neither_offered_nor_read_at_another_seat(seat):
    table = duel()
    gm_actions = [verb for verb in table.game.verbs if issubclass(verb, GmAction)]
    assert not set(gm_actions) & set(table.game.verbs_now(table.view(seat)))
    assert {table.refusal(verb.verb.en, seat) for verb in gm_actions} == {
        "Only the GM can do that."
    }
