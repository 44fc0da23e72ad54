"""What must not reach a player by a side door, and what one player must not take from another."""

import pytest

from dungeons_tui.engine import grammar
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.profile import hints
from tests.games.dmd.helpers import Scenario, entry, say


def all_that_is_shown(table, seat="Ann"):
    """The offers, the lines of `show`, and the answer to every name or id that could be typed."""
    game, view = table.game, table.view(seat)
    lines, facts = game.rules.details(view)
    shown = [offer.text for offer in game.offers(view)]
    shown += [
        *map(say, (game.summary(view).situation, *lines, *game.rules.describe(view))),
        repr(facts),
    ]
    for word in ("Mudman", "Dummy", *(f"#{n}" for n in range(1, 9))):
        try:
            shown.append(say(table.offer(f"study Ann {word}", seat).label))
        except DungeonsError as error:
            shown.append(say(error.text))
    return shown


@pytest.mark.parametrize(
    "secret", ["add dummy 2 8,0 hidden", "add dummy 8,0", "create Mudman 5 5 1 8,0 hidden"]
)
def test_a_creature_that_is_added_unseen_leaves_no_gap_in_ids_or_names(secret):
    later = ("create Mudman 5 5 1 2,0", "add dummy 3,0", "recruit Di:plain", "set #1 hp 9")
    plain, sly = Scenario("1....#...").gm(*later), Scenario("1....#...").gm(secret, *later)
    assert all_that_is_shown(sly) == all_that_is_shown(plain)


def test_the_gms_ids_and_those_of_an_adventures_creatures_mean_what_they_did():
    table = Scenario("1g...").gm("add dummy 2,0 hidden", "add dummy 3,0", "damage #4 3")
    assert table["Dummy 1"].hp == 17
    assert table.offer("study Ann #2", "Ann").action.whom == table.gob.id


def test_namesakes_are_told_apart_without_their_ids():
    guards = [{"kind": "dummy", "name": "Guard", "at": [x, 0], "hidden": x == 2} for x in (1, 2, 3)]
    table = Scenario("1...", here={"creature": guards})
    offers = [o for o in table.game.offers(table.view("Ann")) if o.text.startswith("study")]
    assert [offer.text for offer in offers] == ["study Ann Guard#1", "study Ann Guard#2"]
    assert [table.offer(offer.text, "Ann").action.whom for offer in offers] == [2, 4]


def test_a_creature_that_opens_a_door_into_sight_is_not_named_by_its_id():
    table = Scenario("1+..").gm("add dummy 2,0", "move #2 1,0")
    assert "Dummy opens a door" in table.heard("Ann")


@pytest.mark.parametrize("hidden", ["Gob", "Hob", "Kob"])
def test_the_turn_of_a_hidden_creature_looks_like_that_of_a_seen_one(hidden):
    sly, plain = (
        Scenario("1ghk").gm(f"hide {hidden}").fight(),
        Scenario("1ghk").gm(f"remove {hidden}"),
    )
    plain.fight()

    def turns(table):
        shown = []
        while table.round < 3:
            view = table.view("Ann")
            now = (say(table.game.summary(view).situation), table.game.seats.awaited(table.state))
            shown += [now] if [now] != shown[-1:] else []
            table.end()
        return shown

    assert turns(sly) == turns(plain)


def test_a_player_is_told_only_of_recipes_that_the_party_has_discovered():
    more = {
        "item": [entry("xyzzy"), entry("plugh")],
        "recipe": [{"makes": "xyzzy", "needs": ["plugh", "gem"]}],
    }
    table = Scenario("1", **more).edit("Ann", pack=("bread",)).do("rest")

    def shown(seat):
        view = table.view(seat)
        words = grammar.next_words(["craft", "Ann"], table.game.verbs, view)
        offers = [offer.text for offer in table.game.offers(view)]
        return str([words, offers, *(table.refusal(f"craft Ann {w}", seat) for w in ("q", "xyzz"))])

    assert "xyzzy" in shown("gm")
    assert "xyzzy" not in shown("Ann") + shown("party")
    table.edit("Ann", pack=("plugh", "gem"))
    assert table.do("craft Ann xyzzy", seat="Ann").ann.pack == ("xyzzy",)


def test_one_players_requests_push_out_nobody_elses():
    table = Scenario("12").do("try Bob to climb", seat="Bob")
    for number in range(20):
        table.do(f"try Ann plan {number}", seat="Ann")
    table.refuses("try Ann one more", "20 requests", seat="Ann").do("try Bob to swim", seat="Bob")
    texts = [request.text for request in table.world.requests]
    assert texts == ["to climb", *(f"plan {number}" for number in range(20)), "to swim"]


def test_asking_again_for_a_rest_adds_no_request():
    table = Scenario("1").edit("Ann", pack=("bread",)).do("rest", seat="Ann").do("rest", seat="Ann")
    assert len(table.world.requests) == 1


@pytest.mark.parametrize(("seat", "by_itself"), [("party", True), ("Ann", False)])
def test_only_a_party_with_no_gm_is_told_that_enemies_attack_by_themselves(seat, by_itself):
    table = Scenario("1+g").do("open Ann 1,0")
    given = {f"dmd/{one.id}" for one in hints.hints_of("dmd") if "phase:free" in one.when}
    hint = hints.next_hint("dmd", table.view(seat), table.events, given)
    assert ("Enemies attack when you come close" in hint.en) == by_itself


@pytest.mark.parametrize("verb", ["say Ann", "speak Gob elvish", "whisper Ann", "note", "pin 0,0"])
def test_speech_whispers_and_notes_keep_their_paragraphs_up_to_4000_characters(verb):
    text = "a" * 1999 + "\n\n" + "b" * 1999
    table = Scenario().do(f"{verb} {text}")
    assert text in table.told
    table.refuses(f"{verb} {text}b", "4000")


@pytest.mark.parametrize("seat", ["Ann", "party"])
@pytest.mark.parametrize("secret", [{"at": [8, 0]}, {"at": [4, 0], "hidden": True}])
def test_a_creature_that_the_adventure_places_unseen_leaves_no_gap_in_ids(secret, seat):
    def table(*first):
        placed = [{"kind": "dummy", **one} for one in (*first, {"at": [1, 0]})]
        return Scenario("1....#...", here={"creature": placed}).gm(
            "add dummy 2,0", "recruit Di:plain"
        )

    assert all_that_is_shown(table(secret), seat) == all_that_is_shown(table(), seat)
    assert table(secret).gm("damage #3 3")["Dummy 1"].hp == 17


def test_a_save_from_before_aliases_keeps_the_ids_that_its_players_knew():
    table = Scenario("1h#g").edit("Gob", alias=None).edit("Hob", alias=None)
    assert table.offer("study Ann #3", "Ann").action.whom == table["Hob"].id
