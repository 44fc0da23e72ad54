"""Several players and a GM at one campaign."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from dungeons_tui.engine.dice.sources import RealDice
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.state import GM, PARTY, THE_LEADER, WATCH, Seat
from dungeons_tui.games.expedition.combat.rounds import Everyone
from dungeons_tui.games.expedition.gm.overrides import VERBS, grantable
from tests.campaign.helpers import create
from tests.games.expedition.helpers import GAME, Scenario, say
from tests.games.random_table import RandomTable

DATA = GAME.content


def awaited(table):
    return {table.party[who].name if who else who for who in GAME.seats.awaited(table.state)}


def refusal(table, text, seat):
    view = GAME.view(table.state, seat)
    return say(GAME.refusal(view, GAME.parse(text, view)) or "")


def gm(table, text, *faces):
    return table.do(text, *faces, seat="gm")


def with_real_dice(table, text, seat=PARTY):
    play = GAME.act(table.state, GAME.parse(text, GAME.view(table.state, seat)), RealDice(), seat)
    table.state = play.state()
    return table


def test_a_players_roll_for_everyone_is_for_their_own_alone():
    table = Scenario("Ann", "Bob").equip("Bob", "pet Rex").reach("obstacles")
    assert awaited(table) == {"Ann", "Bob", "Rex"}
    assert Offer(GAME, table.view("Bob"), Everyone()).odds.success == Fraction(1, 4)
    table.do("all", 6, 6, seat="Bob")
    assert awaited(table) == {"Ann"}
    table.refuses("all", "another player", seat="Bob")


def test_the_rest_of_a_roll_for_everyone_does_not_depend_on_who_answers():
    table = Scenario("Ann", "Bob").equip("Ann", "experience", "pet Rex").reach("obstacles")
    gm(table.do("all", 1, seat="Ann"), "reroll", 6, 6)
    assert awaited(table) == {"Bob"}
    table = Scenario("Ann", "Bob").equip("Ann", "experience").reach("obstacles")
    assert gm(table, "all", 1).do("reroll", 6, 6, seat="Ann").phase == "halt"


def test_a_companions_player_does_not_spend_its_owners_coins():
    table = Scenario("Ann", "Bob").equip("Ann", "ally Max")
    ann, bob, ally = (table[name].id for name in ("Ann", "Bob", "Max"))
    runner, owner = Seat("player", (bob, ally), False), Seat("player", (ann,), True, (ally,))
    assert "purse is another player's" in refusal(table, "buy Max map", runner)
    table.reach("obstacles")
    assert refusal(table, "cross Max", runner) == ""
    assert "another player" in refusal(table, "cross Max", owner)
    assert Everyone().actors(GAME.view(table.state, owner)) == (ann,)


def test_the_leader_cannot_leave_before_the_others_have_searched():
    table = Scenario("Ann", "Bob").reach("treasure")
    table.refuses("home", "Others have yet to act: Bob", seat="Ann")
    table.do("search Bob", 1, 1, seat="Bob").refuses("home", "The Leader", seat="Bob")
    assert table.do("home", seat="Ann").phase == "town"


def test_the_table_waits_for_the_leader_and_then_the_best_pathfinder():
    table = Scenario("Ann", "Bob").equip("Bob", "spyglass")
    assert awaited(table) == {THE_LEADER}
    assert GAME.coach.stand_in(table.view("Ann"), Random(1)) is None
    assert awaited(table.reach("pathfinding")) == {"Bob"}
    assert GAME.seats.routine_roll(table.view("Bob")) is None


def test_no_choice_is_routine():
    table = Scenario("Ann", "Bob").equip("Bob", "torch").reach("traps")
    assert GAME.seats.routine_roll(table.view("Ann")) == table.offer("dodge Ann").action
    assert GAME.seats.routine_roll(table.view("Bob")) is None
    assert GAME.seats.routine_roll(table.reach("boss").view("Ann")) is None


def test_the_dead_leave_room_for_a_recruit_who_has_a_new_id():
    table = Scenario("Ann", "Bob", "Cy", "Di", "Ed", "Flo").equip("Ann", "elixir").reach("boss")
    table.refuses("recruit Gus:elf:thief", "fewer than 6", seat="gm")
    gm(table, "set Flo hp 0").refuses("recruit Flo:elf:thief", "taken", seat="gm")
    table.refuses("recruit Gus", "Name:race:class", seat="gm")
    assert gm(table, "recruit Gus:elf:thief")["Gus"].id == 7
    assert GAME.seats.living(table.party) == {1, 2, 3, 4, 5, 7}
    assert "Gus" in awaited(table)
    table.refuses("revive Ann Flo", "fewer than 6")
    table.refuses("set Flo hp 1", "fewer than 6", seat="gm")


def test_nobody_is_recruited_while_the_party_waits_for_a_bards_real_die():
    with create(heroes=("Ann:human:bard", "Bob:orc:warrior"), real_dice=True) as campaign:
        with pytest.raises(RefusedError):
            campaign.command("recruit Bob:elf:mage", GM)
        campaign.command("die 4", GM)
        campaign.command("recruit Cy:elf:mage", GM)
        assert [hero.name for hero in campaign.state.world.heroes] == ["Ann", "Bob", "Cy"]


def test_a_death_by_the_gm_goes_by_the_rules():
    table = gm(Scenario("Ann", "Bob"), "set Bob hp 0")
    assert table.told.startswith("GM: Bob dies. Ann inherits")
    assert gm(table, "set Bob hp 2").hp == [6, 2]
    table.refuses("set Bob hp 7", "at most 6", seat="gm")
    assert gm(gm(table, "set Bob hp 0"), "set Ann hp 0").phase == "defeat"


@pytest.mark.parametrize("phase", ["obstacles", "traps", "boss"])
def test_the_last_death_by_the_gm_ends_the_campaign(phase):
    assert gm(Scenario("Ann").reach(phase), "set Ann hp 0").phase == "defeat"


def test_the_gm_gives_and_takes():
    table = gm(
        gm(gm(Scenario("Ann"), "set Ann coins 40"), "grant Ann rope"), "grant Ann toughening"
    )
    assert (table.coins, table["Ann"].items, table.hp) == ([40], ("rope",), [7])
    gm(gm(table, "revoke Ann rope"), "revoke Ann toughening")
    assert (table["Ann"].items, table.hp) == ((), [6])
    table.refuses("revoke Ann rope", "does not have", seat="gm")
    assert gm(table, "narrate It rains.").told == "GM: It rains."


@pytest.mark.parametrize(
    ("override", "question", "coins"),
    [("set Ann coins 5", "may-reroll", 5), ("set Ann coins 1", None, 1),
     ("revoke Ann experience", None, 0)],
)  # fmt: skip
def test_an_open_question_is_checked_again(override, question, coins):
    table = Scenario("Ann").equip("Ann", "experience").reach("halt").do("home")
    gm(table.do("gamble Ann 3", 1), override)
    assert (table.question, table.coins) == (question, [coins])


def test_fixed_dice_are_secret_until_they_fall():
    table = gm(Scenario("Ann").reach("obstacles", face=1), "fix 1 4")
    assert (table.view("gm").fixed, table.view("Ann").fixed) == ((1, 4), ())
    assert Offer(GAME, table.view("Ann"), Everyone()).odds.success == Fraction(1, 2)
    assert table.do("cross Ann", seat="Ann").hp == [2]
    assert table.told.count("The GM chose") == 2
    assert table.state.fixed == ()


def test_the_gm_can_choose_a_real_die_that_is_waited_for():
    table = with_real_dice(Scenario("Ann").reach("pathfinding"), "path Ann")
    table.refuses("fix 1 2", "One die waits", seat="gm")
    waiting = table.state
    assert gm(table, "fix 6").phase == "halt"
    table.state = waiting
    assert gm(table, "result no-obstacles").phase == "halt"


def test_a_chosen_result_holds_whatever_the_bonuses():
    table = Scenario("Ann:elf:hunter").equip("Ann", "spyglass").reach("pathfinding")
    assert table.bonus("path Ann") >= 2  # so that no face is a deadly obstacle
    gm(gm(table, "result no-obstacles"), "result Deadly obstacle")
    assert table.view("Ann").world.chosen == table.view("party").world.chosen == ()
    before = table.party
    assert table.do("path Ann", seat="Ann").party.trip.legs[-1].row == "deadly-obstacle"
    assert table.told.startswith("The GM chose this result.")
    assert table.party.chosen == ()
    assert GAME.rules.reveals(before, table.party)


@pytest.mark.parametrize("seat", [PARTY, WATCH, Seat("player", (1,), True)])
def test_only_the_gm_is_shown_the_overrides(seat):
    state = Scenario("Ann").state
    assert not {*VERBS} & {*GAME.verbs_now(GAME.view(state, seat))}
    assert {*VERBS} <= {*GAME.verbs_now(GAME.view(state, GM))}


class ExpeditionRandomTable(RandomTable):
    WEIGHTS = {"retire": 0.01, "epic": 0.1, "home": 0.5, "flee": 0.3, "onward": 8, "depart": 3}

    def gm_actions(self):
        rng = self.rng
        one = rng.choice(self.world.characters)
        return [
            f"set {one.name} hp {rng.choice((0, 1, 4, 5, 6))}",
            f"set {one.name} hp 5",
            f"set {one.name} coins {rng.choice((0, 30))}",
            f"grant {one.name} {rng.choice(list(grantable(DATA)))}",
            f"grant {one.name} experience",
            f"revoke {one.name} {rng.choice((*one.items, *one.upgrades, 'map'))}",
            f"fix {rng.randint(1, 6)}" + rng.choice(("", " 1 6")),
            f"result {rng.choice(list(DATA.rows))}",
            f"recruit N{rng.randrange(999)}:{rng.choice(DATA.race).id}:bard",
            "narrate Wind.",
        ]

    def check_rights(self, seat, action, before):
        if before.scenes[0].agenda or action.kind in ("flee", "share", "split", "depart", "epic"):
            return  # what the rules let the Leader do with the dead, and the renewal of charges
        now = {one.id: one for one in self.world.characters}
        for one in before.world.living:
            if not seat.runs(one.id, one.owner) and (after := now.get(one.id)):
                assert after.hp >= one.hp
                assert after.coins >= one.coins
                assert not Counter(one.items) - Counter(after.items)
                assert after.spent == one.spent or self.world.trip.number > before.world.trip.number


def test_random_tables():
    seen = Counter()
    for seed in range(12):
        heroes = GAME.party.random_party(Random(seed), "en", 2 + seed % 5)
        seen += ExpeditionRandomTable(GAME, seed, heroes).play(220)
    wanted = {verb.kind for verb in VERBS} | {"under a question", "stand-in", "routine", "everyone"}
    assert wanted | {"called-off", "chosen", "face-chosen"} <= set(seen)
