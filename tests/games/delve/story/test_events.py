"""The rules of events: odds, costs, who may answer, walking on, and a table's vote."""

from fractions import Fraction
from random import Random

from attrs import evolve

from dungeons_tui.engine.state import GM, PARTY, THE_LEADER
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.world import Item
from dungeons_tui.storage.save import read_state, write_state
from scripts.table_share import decisions
from tests.games.delve.helpers import Scenario, say
from tests.games.delve.test_seats import ANN, BOB, CY, HostedScenario


def test_the_odds_are_those_of_the_best_hero_and_count_deaths():
    t = Scenario("warrior", "rogue").enter(event="hungry-altar")
    assert t.offer("choose steal").odds.success == Fraction(5, 8)
    assert t.offer("choose steal Ann").odds.success == Fraction(1, 2)
    assert t.edit("Ann", hp=3).offer("choose steal Ann").odds.death == Fraction(1, 4)
    assert say(t.offer("choose steal").explanation) == (
        "Bob. 4+ on d8 (Traps): 6 coins. Otherwise: d4 damage."
    )


def test_line_mode_tells_the_stakes_of_every_option():
    t = Scenario("warrior").enter(event="hungry-altar")
    assert list(map(say, t.game.rules.describe(t.view))) == [
        "Feed it blood — Costs 4 HP. Brings: an item, 1 XP.",
        "Gather the coins — 4+ on d6 (Traps): 6 coins. Otherwise: d4 damage.",
        "Dine with it, as a colleague — It takes one of: Vampire.",
    ]


def test_a_fight_that_follows_is_no_part_of_the_odds():
    assert Scenario("warrior").enter(event="troll-toll").offer("choose refuse").odds is None


def test_an_option_says_what_opens_it_and_no_price_takes_the_last_hp():
    t = Scenario("warrior").enter(event="hungry-altar").refuses("choose dine", "Vampire")
    t.edit("Ann", hp=4).refuses("choose bleed", "too few HP")
    Scenario("warrior").enter(event="troll-toll").refuses("choose pay", "It costs 2")


def test_a_spell_costs_mana_and_is_tried_before_a_potion_is_spent():
    t = Scenario("monk levitation +potion-white").enter(event="dark-chute").do("choose float")
    assert (t.ann.mana, t.pack()) == (2, ["potion-white"])
    t = Scenario("mage levitation leather-armour").enter(event="dark-chute")
    t.refuses("choose float", "Levitation")


def test_luck_works_on_traps_but_not_on_charms():
    t = Scenario("warrior").edit("Ann", asks_luck="always").enter(event="hungry-altar")
    assert t.do("choose steal", "1/6").question == "may-use-luck"
    assert t.do("reroll", "6/6").ann.gold == 6
    t = Scenario("warrior").edit("Ann", asks_luck="always").enter(event="chained-grimoire")
    assert t.do("choose read", "1/6 1/4").question is None


def test_a_potion_stops_elemental_harm():
    t = Scenario("warrior +potion-green").enter(event="murky-fountain").do("use Ann potion-green")
    assert t.do("choose drink", "1/6").hp == [8]


def test_an_event_that_is_walked_past_waits_without_stopping_the_party():
    t = Scenario("warrior").enter(event="idle-oracle").do("leave").do("go south")
    assert (t.do("go north").phase, t.xp) == ("exploring", [1])
    t.do("approach").do("choose keeper").refuses("approach", "Nothing here")


def test_a_forced_event_cannot_be_left_and_a_wandering_one_does_not_wait():
    Scenario("warrior").enter(event="sagging-roof").refuses("leave", "no walking away")
    t = Scenario("warrior", wandering_event_percent=100).enter().do("go south")
    assert t.game.content.events[t.do("go north", "1/6").world.room.event].wanders
    assert not t.do("leave").world.room.event


def test_the_fallen_rise_and_gear_is_mended():
    t = Scenario("warrior", "mage").edit("Bob", hp=0).enter(event="tongueless-bell")
    assert t.do("choose ring", "4/8").hp == [8, 5]
    t = Scenario("warrior").edit("Ann", gear=(Item("steel-armour", 7),))
    assert t.enter(event="tireless-smith").do("choose mend").ann.gear == (Item("steel-armour"),)


def test_a_shortcut_goes_three_rooms_nearer_the_lair_but_never_into_it():
    for lair, lands in (("0,12", "0,4"), ("0,3", "0,2")):
        t = Scenario("warrior")
        t.put(evolve(t.world, lair=lair)).enter(event="blind-ferryman")
        assert t.do("choose downstream").at == lands


def test_future_knowledge_takes_an_answer_back():
    t = Scenario("mage knowledge").chart(event="hungry-altar").do("cast Ann knowledge")
    t.do("go north").edit("Ann", hp=1).do("choose steal", "1/6 4/4").do("recall")
    assert (t.at, t.hp, t.world.rooms["0,1"].event) == ("0,0", [6], "hungry-altar")


def test_a_group_answers_before_another_is_played():
    t = Scenario("warrior", "mage").do("split Bob").enter(event="idle-oracle")
    t.refuses("switch Ann", "not possible now").do("leave").do("switch Ann")


def test_the_gm_stocks_an_event_in_secret_and_the_doors_sign_follows():
    table = HostedScenario("warrior", sign_percent=100)
    way, spot = grid.exits(table.world, "0,0")[0]
    table.by(GM, f"stock {spot.replace(',', ' ')} idle-oracle")
    assert spot not in table.seen_by(PARTY).world.rooms
    assert "an event" in say(table.offer(f"go {way}").explanation)
    assert table.by(PARTY, f"go {way}").phase == "at-event"


class Vote(HostedScenario):
    @property
    def answer(self):
        return next(event.option for event in self.events if event.kind == "chosen")


def voting(event="idle-oracle"):
    return Vote("warrior", "monk", "rogue").enter(event=event)


def test_the_most_votes_win_and_a_vote_survives_a_save():
    table = voting().by(ANN, "choose way").by(BOB, "choose keeper")
    assert (table.awaited, read_state(table.game, write_state(table.game, table.state))) == (
        {3},
        table.state,
    )
    assert table.by(CY, "choose keeper").answer == "keeper"


def test_the_player_whose_turn_it_is_breaks_a_tie():
    table = voting()
    table.put(evolve(table.world, guide=2)).by(ANN, "choose way").by(CY, "abstain")
    assert table.by(BOB, "choose keeper").answer == "keeper"


def test_nobody_sends_another_players_hero_or_gold_unasked():
    table = voting().not_by(ANN, "choose silence", "Bob could")
    table.by(BOB, "choose silence").by(ANN, "choose silence")
    table = voting("troll-toll").edit("Bob", gold=5).not_by(ANN, "choose pay", "It costs 2")
    table.by(BOB, "choose pay").by(ANN, "choose pay").by(CY, "abstain")
    assert table["Bob"].gold == 3


def test_the_leader_need_not_wait_for_a_vote():
    table = voting().not_by(ANN, "decide", "Nobody has voted").by(BOB, "choose keeper")
    assert table.not_by(BOB, "decide", "Leader").by(ANN, "decide").answer == "keeper"


def test_when_all_abstain_the_leader_is_awaited():
    table = voting().by(ANN, "abstain").by(BOB, "abstain").by(CY, "abstain")
    assert table.awaited == {THE_LEADER}
    assert table.by(ANN, "leave").phase == "exploring"


def test_players_choose_new_rooms_in_turn_and_the_leader_always_may():
    table = HostedScenario("warrior", "monk", "rogue")
    for y in range(1, 5):
        table.chart(f"0,{y}")
    assert table.not_by(BOB, "go north", "Leader").by(ANN, "go north").awaited == {2}
    assert table.game.seats.leader_may_go_on(table.state)
    assert table.game.coach.advise(table.seen_by(ANN), Random(0)) is None
    assert table.not_by(CY, "go north", "another player").by(BOB, "go north").awaited == {3}
    assert table.by(ANN, "go north").awaited == {1}
    assert table.by(ANN, "defer").awaited == {2}


def test_a_fight_counts_as_the_turn_of_the_player_in_front():
    table = HostedScenario("warrior", "monk").place_foe(hp=1).chart("0,2").chart("0,3")
    table.by(ANN, "go north", "1/6").by(BOB, "pass Bob").by(ANN, "attack", "1/2 1/2")
    assert table.by(BOB, "go north").awaited == {2}
    assert table.by(BOB, "go north").awaited == {1}


def test_a_bot_in_a_seat_leaves_the_way_and_events_to_people():
    table = HostedScenario("warrior", "monk").chart(event="idle-oracle").by(ANN, "go north")
    assert table.game.coach.stand_in(table.seen_by(BOB), Random(0)).kind == "abstain"
    table.by(BOB, "abstain").by(ANN, "leave")
    assert table.game.coach.stand_in(table.seen_by(BOB), Random(0)).kind == "defer"


def test_of_two_players_who_follow_the_coach_neither_decides_more_than_65_percent():
    made = decisions(("warrior", "mage"), 0, 400) + decisions(("dwarf", "priest"), 1, 400)
    assert made.total() > 200
    assert max(made.values()) <= 0.65 * made.total()
