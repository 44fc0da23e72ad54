"""All thirty-six spells, and the potions that copy them."""

import pytest

from tests.games.delve.helpers import CONTENT, Scenario, covers, each


def caster(source, *others):
    """A table and the words that work a spell as a Mage, or a potion as a Warrior in armour."""
    if source in CONTENT.spells:
        return Scenario(f"mage {source}", *others), f"cast Ann {source}"
    return Scenario(f"warrior {source} {source} leather-armour", *others), f"use Ann {source}"


@each(
    "spell living undead demon",
    ("fire-arrow", 6, 6, 0),
    ("fireball", 8, 8, 0),
    ("fire-hail", 12, 12, 0),
    ("ice-arrow", 6, 0, 6),
    ("ice-ball", 8, 0, 8),
    ("ice-hail", 12, 0, 12),
    ("acid-arrow", 6, 0, 0),
    ("acid-ball", 8, 0, 0),
    ("poison-fog", 12, 0, 0),
    ("holy-arrow", 4, 8, 8),
    ("lightning", 6, 12, 12),
)
def test_attack_spells(spell, living, undead, demon):
    for nature, die in (("animal", living), ("undead", undead), ("demon", demon)):
        t, cast = caster(spell)
        t.refuses(cast, "Only in a fight").meet(nature=nature)
        t.do(cast, f"{die}/{die}" if die else "")
        assert (t.dealt, t.ann.mana) == (die, 2)
        t.do("wait").refuses(cast, "opening or the back row")


@each("spell die", ("heal-scratches", 4), ("heal-wounds", 10))
def test_healing(spell, die):
    t, cast = caster(spell, "giant")
    assert t.edit("Bob", hp=1).do(f"{cast} Bob", f"{die}/{die}").hp == [6, 1 + die]
    assert t.edit("Ann", hp=5).melee().do(cast, f"4/{die} 2/8").ann.hp == 4
    t.edit("Bob", hp=0).refuses(f"{cast} Bob", "dead").edit("Ann", mana=0).refuses(cast, "no mana")


@each("source", ("invisibility",), ("potion-grey",))
def test_invisibility_is_good_for_one_roll(source):
    t, cast = caster(source)
    t.do(cast).refuses(cast, "already").meet("4/10").do("retreat").meet("1/4").do(cast)
    assert "Unhurt" in t.do("retreat", "4/10").told
    t.meet("1/4").do("retreat", "1/8")


@each("source", ("magic-shield",), ("potion-blue",))
def test_magic_shield(source):
    t, cast = caster(source, "warrior")
    t.do("order Bob").do(f"{cast} Bob").melee(special="charm").do("wait", "4/10")
    t.do("retreat", "1/8").melee(special="charm").do("wait", "4/6")


@each("source", ("levitation",), ("potion-white",))
def test_levitation(source):
    t, cast = caster(source, "warrior")
    assert not t.enter(obstacle="chasm").do(cast).do("cross", "4/10 4/6").ann.buffs


@covers("shine")
def test_shine_finds_a_trap_and_cancels_cloaks():
    t = Scenario("mage shine elven-cloak").do("cast Ann shine").meet("4/4").do("retreat")
    t.enter("4/10", trap="pit").do("go south").meet("4/8")


@covers("foresight")
def test_foresight_shows_a_monster_or_what_a_chest_will_give():
    t = Scenario("mage foresight").enter(doors=".L.#").do("cast Ann foresight north")
    assert (t.at, t.world.rooms["0,2"].visited) == ("0,1", False)
    t.refuses("cast Ann foresight west", "Aim it").refuses("cast Ann foresight north", "known")
    seen = t.chart("0,2", chest="shut").do("cast Ann foresight north").told
    t.do("go north")
    assert f"holds {t.ann.gold} coin" in seen
    assert CONTENT.names[(t.pack() or t.ann.spells)[-1]].en in seen


@each("source", ("seep",), ("potion-clear",))
def test_seep_takes_a_hero_through_a_door_that_stays_locked(source):
    t, cast = caster(source, "warrior")
    t.enter(doors="L...", chest="locked").chart("0,2", "..L.").refuses(f"{cast} chest", "Aim it")
    assert not t.offer(f"{cast} north").odds
    assert (t.do(f"{cast} north").at, t.world.group.members) == ("0,2", (1,))
    t.do("go south").refuses("go north", "locked")


@covers("magic-key")
def test_magic_key_opens_chests_and_doors():
    t = Scenario("mage magic-key").enter(doors="L...", chest="locked")
    assert t.do("cast Ann magic-key chest", "3/10").world.room.chest == "locked"
    assert t.do("cast Ann magic-key chest", "4/10").ann.gold
    t.do("cast Ann magic-key north", "4/10").do("go north").do("go south", "2/6")


@each("spell level", ("summon-familiar", 1), ("summon-guardian", 2), ("summon-champion", 3))
def test_a_summon_takes_the_front_for_one_fight(spell, level):
    t, cast = caster(spell)
    t.meet(hp=9).refuses(f"{cast} animal-{level + 1}", "Aim it").do(f"{cast} animal-{level}")
    t.do("attack", "3/4 4/8").refuses(f"{cast} undead-{level}", "Only one")
    assert (t.do("attack", "3/4 8/8").hp, t.dealt) == ([6], 6)
    assert t.do("attack", "1/2 1/8").do(f"{cast} demon-{level}", "1/8").hp == [5]
    assert t.do("attack", "2/4 1/2").xp == [2]
    assert not t.do("go south").meet().view.phase.stand_ins


def test_behind_a_summon_every_hero_is_the_back_row():
    t = Scenario("necromancer summon-familiar fire-arrow").meet()
    t.do("cast Ann summon-familiar undead-1").do("wait").do("cast Ann fire-arrow", "2/6")
    assert t.do("attack", "1/4 1/8").dealt == 3


@covers("slow")
def test_slow_costs_the_monster_one_attack():
    t = Scenario("mage slow", "mage slow").meet().do("cast Ann slow")
    t.refuses("cast Bob slow", "already").do("attack", "1/2").do("attack", "1/2 1/8")


@covers("stoneskin")
def test_stoneskin_absorbs_two_a_hit_and_six_in_all():
    t = Scenario("giant", "mage stoneskin").meet().do("cast Bob stoneskin Ann").do("wait")
    hp = [t.do("wait", f"{face}/8").ann.hp for face in (3, 1, 3, 3, 3)]
    assert hp == [11, 11, 10, 8, 5]


@each("source", ("double",), ("elixir-black",))
def test_a_double_takes_one_blow_on_four_or_more(source):
    t, cast = caster(source)
    hp = t.meet().do(cast).do("wait").do("wait", "3/6 2/8").hp
    assert t.do("wait", "4/6").hp == hp
    t.do("wait", "1/8")


@covers("haste")
def test_haste_gives_the_caster_two_blows_a_round():
    t = Scenario("priest haste iron-sword", "mage").meet().refuses("cast Ann haste Bob", "another")
    t.do("cast Ann haste").do("attack", "1/6 2/6 1/8")
    assert t.do("attack", "3/6 4/6 1/8").dealt == 10
    Scenario("mage haste").meet(hp=2).do("cast Ann haste").do("attack", "2/2 1/2")
    t = Scenario("monk haste").edit("Ann", hp=5).meet().do("cast Ann haste")
    assert t.do("attack 3", "1/10 1/3 1/8").hp == [1]


@each("spell aim die hp growth", ("beast-form", "", 8, 8, 2), ("dragon-form", "fire", 12, 12, 3))
def test_forms(spell, aim, die, hp, growth):
    cast = f"cast Ann {spell} {aim}"
    t = Scenario(f"mage {spell} slow potion-yellow wooden-shield").edit("Ann", hp=3, level=2, xp=60)
    t.melee().refuses(cast, "opening").do("retreat", "1/8").meet(die=20).do(cast)
    t.do("attack", f"{die}/{die} {hp + growth - 1}/20")
    t.refuses("cast Ann slow", "another shape").refuses("use Ann potion-yellow", "another shape")
    assert t.do("attack", f"1/{die} 20/20").hp == [2]
    t.refuses("cast Ann slow", "until the fight ends").do("attack", "1/2 1/20")
    t.do("retreat", "1/20").do("use Ann potion-yellow", "1/4")


@pytest.mark.parametrize(("element", "die"), [("fire", 12), ("cold", 8), ("poison", 8)])
def test_a_dragon_goes_to_the_front_and_deals_d8_to_the_immune(element, die):
    t = Scenario("warrior", "monk dragon-form").meet(nature="undead")
    assert t.do(f"cast Bob dragon-form {element}").do("attack", f"1/{die} 8/8").hp == [8, 8]


@covers("resurrection")
def test_resurrection_raises_the_dead_and_the_petrified():
    t = (
        Scenario("priest resurrection", "warrior", "warrior")
        .edit("Bob", hp=0)
        .edit("Cy", stone=True)
    )
    t.do("cast Ann resurrection Bob").do("cast Ann resurrection Cy")
    assert (t.hp, len(t.world.standing)) == ([6, 1, 1], 3)
    t.refuses("cast Ann resurrection Bob", "alive")


@pytest.mark.parametrize("means", ["resurrection", "+staff-resurrection"])
def test_resurrection_on_oneself_fires_while_it_can_be_paid_for(means):
    t = Scenario(f"priest {means}").melee(special="petrify").do("wait", "1/6")
    assert t.do("wait", "8/8").do("wait", "8/8").hp == [1]
    assert t.do("wait", "8/8").phase == "defeat"


def test_whoever_stepped_up_stays_in_front_of_the_raised():
    t = Scenario("warrior", "priest resurrection").melee().do("wait", "8/8")
    assert t.do("cast Bob resurrection Ann", "2/8").hp == [1, 4]


@covers("teleport")
def test_teleport_jumps_a_room_or_gives_d12_to_flee():
    t = Scenario("mage teleport", "warrior").enter(doors="##.#")
    assert not t.offer("cast Ann teleport east").odds
    assert (t.do("cast Ann teleport east").at, "1,1" in t.world.rooms) == ("2,1", False)
    t = Scenario("mage teleport").melee().do("cast Ann teleport", "4/12")
    assert (t.at, t.hp) == ("0,0", [6])
    assert (t.melee().do("cast Ann teleport", "3/12 2/8").at, t.hp) == ("0,0", [4])


@covers("petrify")
def test_petrify_gives_loot_and_only_the_rooms_xp():
    t = Scenario("mage petrify").melee(level=2).do("cast Ann petrify", "3/6 1/8")
    t.do("cast Ann petrify", "4/6 3/4")
    assert (t.phase, t.xp, t.ann.gold) == ("exploring", [1], 3)


@covers("enslave")
def test_an_enslaved_monster_strikes_itself_instead():
    t = Scenario("mage enslave").melee(hp=9).do("cast Ann enslave", "3/6 1/8")
    assert (t.do("cast Ann enslave", "4/6 5/8").dealt, t.hp) == (5, [5])
    assert t.do("cast Ann enslave", "4/6 4/8 1/2").xp == [2]


@covers("banish")
def test_banish_evil():
    Scenario("priest banish").meet().refuses("cast Ann banish", "only on demons")
    for nature in ("demon", "undead"):
        t = Scenario("priest banish").meet(nature=nature).do("cast Ann banish", "3/6").do("wait")
        assert t.do("cast Ann banish", "4/6 1/2").xp == [2]


@covers("invulnerability")
def test_invulnerability_lasts_one_round():
    t = Scenario("warrior", "priest invulnerability").melee().do("cast Bob invulnerability Ann")
    assert t.do("attack", "1/2").do("attack", "1/2 3/8").hp == [5, 6]


@covers("knowledge")
def test_knowledge_of_the_future_restores_everything_once():
    t = Scenario("mage knowledge", "warrior").place_foe().refuses("recall", "No moment")
    heroes = t.do("cast Ann knowledge").world.heroes
    t.do("split Bob").melee().do("wait", "3/8").do("recall")
    assert (t.at, t.world.heroes, t.world.waiting, t.ann.mana) == ("0,0", heroes, (), 2)
    assert (t.world.rooms["0,1"].visited, t.state.dice) == (False, 2)
    t.refuses("recall", "No moment").do("cast Ann knowledge").do("forget")
    t.refuses("recall", "No moment")


@pytest.mark.parametrize(
    ("answer", "phase"), [("recall", "exploring"), ("accept", "defeat"), ("forget", "defeat")]
)
def test_the_fixed_moment_is_offered_on_death(answer, phase):
    t = Scenario("mage knowledge").do("cast Ann knowledge").melee().do("wait", "8/8")
    assert (t.question, t.do(answer).phase) == ("doom", phase)


@pytest.mark.parametrize("spell", ["slow", "beast-form", "summon-familiar animal-1"])
def test_a_covered_retreat_costs_no_blow(spell):
    t = Scenario(f"mage {spell.split()[0]}").meet("1/4").do(f"cast Ann {spell}").do("retreat")
    assert (t.at, t.hp) == ("0,0", [6])


@each("source", ("invisibility",), ("potion-grey",))
def test_invisibility_in_melee_can_be_the_retreat_itself(source):
    t, cast = caster(source)
    t.meet().refuses(f"{cast} flight", "nothing here")  # unnoticed, stepping back is free
    hp = t.do("wait").hp
    t.do(f"{cast} flight", "4/10")
    assert (t.at, t.hp, t.ann.buffs) == ("0,0", hp, ())
    t.melee().do(f"{cast} flight", "3/10 3/8")  # one blow in the back, and no other
    assert (t.at, t.ann.hp < hp[0]) == ("0,0", True)


def test_invisibility_does_not_get_a_barbarians_group_out():
    t, cast = caster("invisibility", "barbarian")
    t.melee().refuses(f"{cast} flight", "never turns away")
