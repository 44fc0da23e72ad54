"""Each find, with scripted dice."""

import pytest
from attrs import evolve

from dungeons_tui.games.delve.model.world import Item, Room
from tests.games.delve.helpers import GAME, Scenario

FINDS = GAME.content.finds
PROOFS = {}


def proves(find):
    def register(test):
        PROOFS[find] = test
        return test

    return register


@proves("spellwoven-mail")
def test_a_mage_casts_in_spellwoven_mail():
    t = Scenario("mage fire-arrow spellwoven-mail").meet()
    assert t.do("cast Ann fire-arrow", "5/6").dealt == 5


@proves("troll-hide-coat")
def test_troll_hide_regrows_in_new_rooms_only():
    t = Scenario("warrior").edit("Ann", gear=(Item("troll-hide-coat", 5),)).enter()
    assert t.do("go south").do("go north", "2/6").ann.gear == (Item("troll-hide-coat", 3),)


@proves("two-faced-cloak")
def test_the_two_faced_cloak_gives_the_leader_a_double():
    assert Scenario("warrior two-faced-cloak").melee().do("wait", "4/6").hp == [8]
    assert not Scenario("warrior", "rogue two-faced-cloak").meet()["Bob"].buffs


@proves("gargoyle-heart")
def test_the_gargoyles_heart_takes_1_hp_for_stoneskin_but_never_the_last():
    assert Scenario("warrior gargoyle-heart").melee().do("wait", "3/8").hp == [8 - 1 - 1]
    assert not Scenario("warrior gargoyle-heart").edit("Ann", hp=1).meet().ann.buffs


@proves("quicksilver-spurs")
def test_quicksilver_spurs_take_3_hp_for_two_blows_a_round():
    t = Scenario("warrior iron-sword quicksilver-spurs").meet().do("attack", "2/6 3/6 1/8")
    assert (t.dealt, t.hp) == (5, [4])


@pytest.mark.parametrize(
    ("find", "sensed"),
    [
        ("spys-ear-trumpet", {"monster": "keeper"}),
        ("clockwork-canary", {"trap": "pit"}),
        ("misers-twig", {"chest": "locked"}),
    ],
)
@proves("spys-ear-trumpet")
@proves("clockwork-canary")
@proves("misers-twig")
def test_a_find_senses_its_own_kind_of_room(find, sensed):
    t = Scenario(f"warrior +{find}")
    hidden = {"0,2": Room("crypt", "....", **sensed), "1,1": Room("crypt", "....")}
    t.put(evolve(t.world, unseen=hidden)).enter(doors="...#")
    assert ("0,2" in t.world.rooms, "1,1" in t.world.rooms) == (True, False)


@proves("butlers-slippers")
def test_no_wanderer_is_rolled_for_in_the_butlers_slippers():
    assert Scenario("warrior butlers-slippers").enter().do("go south").do("go north").at == "0,1"


@proves("homesick-yarn")
def test_the_yarn_leads_home_with_no_way_there_but_not_with_the_relic():
    t = Scenario("warrior +homesick-yarn").enter(doors=".###")
    t.put(t.world.in_group(relic=True)).refuses("home", "No safe way")
    assert t.put(t.world.in_group(relic=False)).do("home").phase == "surface"


@proves("curious-moth")
def test_the_moth_gives_mana_in_a_new_room_while_it_is_worn():
    assert Scenario("mage curious-moth").edit("Ann", mana=0).enter().ann.mana == 1
    assert Scenario("mage +curious-moth").edit("Ann", mana=0).enter().ann.mana == 0


@proves("pilgrims-sandals")
def test_the_sandals_heal_even_a_vampire():
    assert Scenario("vampire pilgrims-sandals").edit("Ann", hp=3).enter().hp == [4]


@proves("debtors-garnet")
def test_the_garnet_casts_for_2_hp_but_not_the_last():
    t = Scenario("mage fire-arrow shine debtors-garnet").edit("Ann", mana=0, hp=4).meet()
    assert t.do("cast Ann fire-arrow", "5/6").hp == [2]
    t.do("wait").refuses("cast Ann shine", "no mana")


@proves("faithful-arrow")
def test_with_the_faithful_arrow_no_arrow_is_spent():
    t = Scenario("hunter +short-bow +arrows +faithful-arrow").meet()
    before = t.ann.pack
    assert (t.do("shoot Ann", "3/4").dealt, t.ann.pack) == (3, before)


@proves("tame-rope")
def test_the_tame_rope_helps_unasked_and_stays_but_not_a_giant():
    t = Scenario("warrior +tame-rope", "giant +tame-rope").enter(obstacle="chasm")
    assert t.do("cross", "4/8 4/4").pack() == ["tame-rope"]


@proves("biting-key")
def test_the_biting_key_costs_2_hp_instead_of_breaking():
    t = Scenario("warrior +biting-key").edit("Ann", hp=4).enter(chest="locked")
    assert (t.do("pick Ann", "1/6").hp, t.pack()) == ([2], ["biting-key"])
    t.refuses("pick Ann", "no lockpick")


@proves("taxmans-seal")
def test_the_seal_adds_2_gold():
    assert Scenario("warrior taxmans-seal").meet(hp=1).do("attack", "1/2 1/2").ann.gold == 3


@proves("thiefs-glowworm")
def test_the_glowworm_lights_traps_and_leaves_cloaks_working():
    t = Scenario("warrior dark-cloak +thiefs-glowworm").do("light Ann thiefs-glowworm")
    assert t.enter("4/8", trap="pit").do("go south").meet("4/6").phase == "fight"


@proves("sleepless-eye")
def test_with_the_sleepless_eye_an_ambusher_does_not_strike_first():
    assert Scenario("warrior", "mage sleepless-eye").meet("1/4", ambush=True).hp == [8, 6]


@proves("tinkers-pliers")
def test_the_pliers_make_3_gold_of_a_dodged_trap():
    assert Scenario("warrior +tinkers-pliers").enter("4/6", trap="pit").ann.gold == 3
    assert Scenario("warrior +tinkers-pliers").enter("3/6 1/4", trap="pit").ann.gold == 0


@proves("weighted-knucklebone")
def test_the_knucklebone_makes_an_events_d6_a_d8():
    t = Scenario("warrior +weighted-knucklebone").enter(event="idle-oracle")
    assert t.do("choose money", "4/8").ann.gold == 6


@proves("players-mask")
def test_the_mask_opens_a_class_option_and_no_other():
    t = Scenario("warrior players-mask").enter(event="troll-toll")
    assert t.do("choose loom").ann.gold == 4
    t.do("go south").enter(event="dark-chute").refuses("choose float", "Levitation")


@proves("leech-knife")
def test_the_leech_knife_heals_a_halfling():
    t = Scenario("halfling leech-knife").edit("Ann", hp=2).meet()
    assert t.do("attack", "4/4 1/8").hp == [2 + 2 - 1]


@proves("dawn-bow")
def test_the_bow_of_dawn_is_holy_and_quick():
    t = Scenario("priest holy-arrow +dawn-bow +arrows").meet(nature="undead")
    assert t.do("shoot Ann", "9/10").do("cast Ann holy-arrow", "8/8").dealt == 17


@proves("hares-boots")
def test_hares_boots_give_anybody_a_roll_to_flee():
    assert Scenario("warrior hares-boots").melee().do("retreat", "4/12").hp == [8]


@proves("muster-horn")
def test_anybody_summons_with_the_horn():
    t = Scenario("warrior +muster-horn").meet().do("use Ann muster-horn animal-2")
    assert [one.source for one in t.view.phase.stand_ins] == ["animal-2"]


@proves("sticky-hourglass")
def test_the_hourglass_costs_the_monster_an_attack():
    t = Scenario("warrior", "dwarf +sticky-hourglass").melee().do("use Bob sticky-hourglass")
    assert t.do("wait").hp == [8, 8]


@proves("grandmothers-flask")
def test_the_flask_heals_twice_and_refills_on_the_surface():
    t, drink = (
        Scenario("warrior +grandmothers-flask").edit("Ann", hp=1),
        "use Ann grandmothers-flask",
    )
    assert t.do(drink, "2/6").do(drink, "2/6").refuses(drink, "refills").hp == [5]
    assert t.do("home").ann.pack == (Item("grandmothers-flask"),)


@proves("bottled-squall")
def test_the_squall_is_a_bolt_for_a_hero_without_magic():
    t = Scenario("warrior", "giant +bottled-squall").melee()
    assert t.do("use Bob bottled-squall", "6/6").dealt == 6


def test_every_find_has_its_test():
    assert PROOFS.keys() == FINDS.keys()
    assert len(FINDS) >= 20


def test_no_shop_sells_a_find_but_it_buys_one():
    t = Scenario("warrior +homesick-yarn", surface=True).edit("Ann", gold=10)
    for find in FINDS:
        t.refuses(f"buy Ann {find}", "no shop")
    assert t.do("sell Ann homesick-yarn").ann.gold == 15


def test_a_locked_chest_may_hold_a_find():
    t = Scenario("rogue +lockpick", find_percent=100, locked_chest_percent=100)
    assert t.enter(chest="locked").do("pick Ann", "4/8").pack()[-1] in FINDS
