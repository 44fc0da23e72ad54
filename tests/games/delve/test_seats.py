"""Several players and a GM at one campaign."""

from collections import Counter
from random import Random

import pytest

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, PARTY, THE_LEADER, WATCH, Seat
from dungeons_tui.games.delve.gm.overrides import FIELDS, VERBS
from dungeons_tui.games.delve.gm.stock_rooms import stock_of
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.phases.obstacles import Cross
from tests.games.delve.helpers import GAME, NAMES, Scenario, ScriptedDice, say
from tests.games.random_table import SEED, RandomTable

DATA = GAME.content
ANN, BOB, CY = (Seat("player", (who,), who == 1) for who in (1, 2, 3))


class HostedScenario(Scenario):
    def by(self, seat, text, rolls=""):
        script, action = (
            ScriptedDice(rolls),
            self.game.parse(text, self.game.view(self.state, seat)),
        )
        play = self.game.act(self.state, action, script, seat)
        assert not script.faces
        self.state, self.events = play.state(), play.events
        assert not list(self.game.problems(self.state))
        return self

    def not_by(self, seat, text, because):
        with pytest.raises(DungeonsError) as refused:
            self.by(seat, text)
        assert because in say(refused.value.text)
        return self

    def heard_by(self, seat):
        return " ".join(say(event.tell(self.game.content)) for event in seat.heard(self.events))

    def seen_by(self, seat):
        return self.game.view(self.state, seat)

    def walk_into(self, things, rolls=""):
        way, spot = grid.exits(self.world, self.world.group.at)[0]
        self.by(GM, f"stock {spot.replace(',', ' ')} {things}")
        return self.by(PARTY, f"go {way}", rolls)

    @property
    def awaited(self):
        return self.game.seats.awaited(self.state)


def in_a_fight(initiative):
    table = HostedScenario("warrior", "hunter +short-bow +arrows", "dwarf")
    return table.walk_into("keeper", f"{initiative}/6")


def test_a_harmless_fight_is_not_fought_out_before_the_others_have_acted():
    table = HostedScenario("warrior", "hunter +short-bow +arrows").walk_into("animal-1", "1/6")
    table.not_by(ANN, "finish", "Others have yet to act: Bob").by(BOB, "pass Bob")
    view = table.seen_by(ANN)
    assert table.game.refusal(view, table.game.parse("finish", view)) is None


def test_the_front_waits_for_whoever_could_still_act():
    table = in_a_fight(1)
    assert table.awaited == {2}  # Cy has nothing to shoot or cast
    for text in ("attack", "wait"):
        table.not_by(ANN, text, "Others have yet to act: Bob")
    table.not_by(BOB, "attack", "another player").not_by(ANN, "pass Bob", "another player")
    assert table.by(BOB, "pass Bob").awaited == {1}
    assert table.by(ANN, "wait").awaited == {2}
    table.by(BOB, "pass Bob fight").by(ANN, "wait", "1/8")
    assert table.awaited == {1}


def test_one_player_of_both_need_not_pass():
    assert in_a_fight(1).by(Seat("player", (1, 2), True), "wait").state.scenes[0].phase.round == 1


def test_nobody_spoils_the_free_step_back_before_the_leader_decides():
    table = in_a_fight(6)
    assert table.awaited == {THE_LEADER}
    table.not_by(BOB, "shoot Bob", "The Leader decides first")
    table.not_by(BOB, "engage", "The Leader").not_by(BOB, "retreat", "The Leader")
    assert table.by(ANN, "engage").awaited == {2}


def test_the_leader_decides_to_cross_and_each_player_rolls():
    table = HostedScenario("warrior", "warrior", "warrior +rope").walk_into("chasm")
    table.not_by(BOB, "cross Bob", "The Leader decides first").not_by(BOB, "cross", "The Leader")
    assert table.game.seats.routine_roll(table.seen_by(BOB)) is None
    assert table.by(ANN, "cross", "6/6").awaited == {2, 3}
    assert table.game.seats.routine_roll(table.seen_by(BOB)) == Cross(2)
    assert table.game.seats.routine_roll(table.seen_by(CY)) is None
    assert table.by(BOB, "cross", "6/6").awaited == {3}


def test_a_dead_leader_can_still_order_the_crossing():
    table = HostedScenario("warrior", "warrior").walk_into("chasm").by(GM, "set Ann hp 0")
    assert table.by(ANN, "cross").awaited == {2}


def test_gold_and_groups_are_each_players_own():
    table = HostedScenario("warrior", "warrior", "warrior").by(GM, "set Bob gold 5")
    for text in ("pool Ann", "give Bob Ann 5", "split Bob", "split Ann Bob", "luck Bob never"):
        table.not_by(ANN, text, "another player")
    table.not_by(BOB, "order Bob", "The Leader").by(ANN, "split Ann")
    table.by(CY, "switch Bob").by(ANN, "switch Ann").walk_into("chasm")
    table.not_by(CY, "switch Bob", "out of danger").by(ANN, "switch Bob")


def test_the_fallen_leave_room_for_a_recruit_who_has_a_new_id():
    table = HostedScenario(*["warrior"] * 4).not_by(GM, "recruit Ed:rogue", "fewer than 4")
    table.by(GM, "set Di hp 0").not_by(GM, "recruit Di:rogue", "taken")
    table.by(GM, "recruit Ed:rogue")
    assert table.world.group.members == (1, 2, 3, 4, 5)
    assert table.game.seats.living(table.world) == {1, 2, 3, 5}
    assert len(table["Ed"].items) == 3
    table.not_by(GM, "set Di hp 1", "fewer than 4")


def test_a_death_by_the_gm_goes_by_the_rules():
    table = HostedScenario("warrior +living-water").by(GM, "set Ann hp 0")
    assert (table["Ann"].hp, table["Ann"].pack) == (1, ())
    assert table.by(GM, "set Ann hp 0").state.scenes[0].phase.kind == "defeat"
    HostedScenario("warrior", surface=True).not_by(GM, "set Ann hp 0", "On the Surface")


def test_the_next_hero_meets_the_trap_if_the_one_who_was_asked_dies():
    table = HostedScenario("warrior", "warrior").do("luck Ann always").walk_into("pit", "1/6")
    assert table.awaited == {1}
    asked = table.state
    table.by(GM, "set Ann hp 0", "6/6")
    assert (table.world.room.trap, table.awaited) == ("", {THE_LEADER})
    table.state, hp = asked, asked.world[1].hp
    assert table.by(GM, "set Ann luck 0", "2/4")["Ann"].hp == hp - 2


def test_the_gm_gives_and_takes():
    table = (
        HostedScenario("mage")
        .by(GM, "grant Ann rope")
        .by(GM, f"grant Ann scroll-{DATA.spell[0].id}")
    )
    assert (len(table["Ann"].pack), len(table["Ann"].spells)) == (1, 1)
    table.by(GM, "revoke Ann rope").by(GM, f"revoke Ann scroll-{DATA.spell[0].id}")
    assert (table["Ann"].pack, table["Ann"].spells) == ((), ())
    assert table.heard_by(WATCH).startswith("GM: Ann loses")
    assert table.by(GM, f"set Ann xp {DATA.numbers.xp_levels[1]}")["Ann"].level == 3
    assert table.by(GM, "set Ann xp 0")["Ann"].level == 1


def test_a_stocked_room_is_secret_until_it_is_seen():
    table = HostedScenario("warrior")
    way, spot = grid.exits(table.world, "0,0")[0]
    views = [table.seen_by(seat) for seat in (ANN, PARTY, WATCH)]
    table.by(GM, f"stock {spot.replace(',', ' ')} demon-2 chest rope")
    assert [table.seen_by(view.seat) for view in views] == views
    assert table.heard_by(ANN) == table.heard_by(PARTY) == table.heard_by(WATCH) == ""
    assert table.seen_by(GM).world.unseen[spot].monster == "demon-2"
    before = table.world
    room = table.by(ANN, f"go {way}", "4/4").world.room
    assert (room.monster, room.chest, len(room.items)) == ("demon-2", "shut", 1)
    assert table.game.rules.reveals(before, table.world)
    before = table.world
    assert not table.game.rules.reveals(before, table.by(ANN, "retreat").world)


def test_what_is_put_into_the_partys_room_is_met_at_once():
    table = HostedScenario("warrior").not_by(GM, "stock 0 0 pit", "entrance").walk_into("nothing")
    here = table.world.group.at.replace(",", " ")
    assert table.by(GM, f"stock {here} keeper", "1/4").state.scenes[0].phase.kind == "fight"
    table.not_by(GM, f"stock {here} nothing", "only items").not_by(GM, "stock 99 0 pit", "so far")


def test_the_gm_sees_the_rooms_that_the_party_will_find():
    dice = Dice(SEED)
    state = GAME.begin(Setup(), dice).state()
    state = GAME.act(state, GAME.parse("descend", GAME.view(state, GM)), dice).state()
    unseen = GAME.view(state, GM).world.unseen
    assert GAME.view(state, PARTY).world.unseen == {}
    for way, spot in grid.exits(state.world, "0,0"):
        found = GAME.act(state, GAME.parse(f"go {way}", GAME.view(state, GM)), dice).world.room
        assert (found.place, found.doors, found.monster) == (
            unseen[spot].place, unseen[spot].doors, unseen[spot].monster
        )  # fmt: skip
    assert not GAME.view(state, GM).world.seed


def test_a_fixed_face_too_high_for_its_die_is_the_highest():
    table = HostedScenario("warrior").by(GM, "fix 20")
    assert table.heard_by(ANN) == ""
    table.walk_into("keeper")
    assert "The GM chose this d4: [4]." in table.heard_by(ANN)


class DelveRandomTable(RandomTable):
    WEIGHTS = {"explore": 20, "attack": 8, "cast": 8, "descend": 12, "cross": 8, "engage": 8}
    WEIGHTS |= {"retire": 0.01, "shoot": 5, "join": 4, "use": 3, "pick": 8, "die": 9}

    def gm_actions(self):
        rng, world = self.rng, self.world
        hero, (x, y) = rng.choice(world.heroes), grid.coordinates(world.group.at or "0,0")
        spells = DATA.callings[hero.calling].spells or ("none",)
        things = rng.choice(
            (list(stock_of(DATA)), [*(o.id for o in DATA.obstacle), "locked-chest"])
        )
        return [
            f"set {hero.name} hp {rng.choice((0, 0, 1, 4))}",
            f"set {hero.name} hp 4",
            f"set {hero.name} {rng.choice(list(FIELDS))} {rng.choice((0, 2, 30))}",
            f"set {hero.name} luck {rng.choice((0, 5))}",
            f"grant {hero.name} {rng.choice(DATA.ware).id}",
            f"grant {hero.name} {rng.choice(('scroll', 'staff'))}-{rng.choice(spells)}",
            f"revoke {hero.name} {rng.choice([*(item.id for item in hero.items), 'rope'])}",
            f"fix {rng.randint(1, 4)}" + rng.choice(("", " 1 20")),
            f"stock {x + rng.randint(-1, 1)} {y} {rng.choice(things)}",
            f"recruit N{rng.randrange(999)}:{rng.choice(DATA.calling).id}",
            "narrate Drip.",
        ]

    def check_rights(self, seat, action, before):
        assert not self.campaign.view(seat).world.unseen
        actors = action.actors(self.game.view(before, seat))
        if not actors or before.scenes[0].questions or action.kind in ("attack", "wait"):
            return  # the dungeon's answer to these may fall on anybody
        if action.kind in ("choose", "leave", "abstain"):
            return  # the last vote carries out whatever the table has chosen
        if self.world.group.at != before.world.group.at or action.kind in ("cast", "soothe", "use"):
            return
        for hero in before.world.heroes:
            if not seat.runs(hero.id) and hero.id in self.game.seats.roster(self.world):
                after = self.world[hero.id]
                assert min(after.hp - hero.hp, after.gold - hero.gold, after.luck - hero.luck) >= 0
                assert after.mana >= hero.mana
                assert not Counter(hero.items) - Counter(after.items)


def test_random_tables():
    seen = Counter()
    for seed in range(9):
        callings = Random(seed).sample(list(DATA.callings), 2 + seed % 3)
        heroes = tuple(f"{name}:{one}" for name, one in zip(NAMES, callings, strict=False))
        seen += DelveRandomTable(GAME, seed, heroes, ("slip-past",) * (seed % 2)).play(260)
    wanted = {verb.kind for verb in VERBS} | {"under a question", "stand-in", "routine"}
    assert wanted | {"called-off", "face-chosen", "pass", "engage", "switch"} <= set(seen)
