"""The fifteen classes: figures, skills, masteries, restrictions and specials."""

import pytest

from tests.games.delve.helpers import CONTENT, Scenario, each


@each(
    "calling hp growth mana slots",
    ("warrior", 8, 2, 0, 4),
    ("rogue", 6, 1, 0, 4),
    ("mage", 6, 1, 3, 4),
    ("priest", 6, 1, 3, 6),
    ("bard", 6, 1, 3, 4),
    ("hunter", 6, 1, 0, 4),
    ("assassin", 6, 1, 0, 4),
    ("barbarian", 8, 2, 0, 4),
    ("monk", 8, 2, 3, 4),
    ("halfling", 4, 1, 0, 4),
    ("dwarf", 8, 2, 0, 4),
    ("giant", 12, 3, 0, 6),
    ("druid", 6, 1, 3, 4),
    ("vampire", 8, 2, 0, 4),
    ("necromancer", 6, 1, 3, 4),
)
def test_figures(calling, hp, growth, mana, slots):
    t = Scenario(f"{calling} elixir-golden", surface=True)
    assert (t.ann.hp, t.ann.mana, t.ann.luck, t.ann.gold) == (hp, mana, 1, 0)
    t.do("use Ann elixir-golden", "5/10").edit("Ann", gold=50)
    assert (t.ann.level, t.ann.hp, t.ann.mana, t.ann.luck) == (2, hp + growth, mana and 4, 2)
    for _ in range(slots):
        t.do("buy Ann crystal")
    t.refuses("buy Ann crystal", "no room")


@each(
    "calling initiative traps obstacles locks charms",
    *(
        (plain, 4, 6, 6, 6, 6)
        for plain in ("warrior", "mage", "priest", "barbarian", "druid", "vampire", "necromancer")
    ),
    ("rogue", 6, 8, 8, 8, 6),
    ("bard", 4, 6, 6, 8, 6),
    ("hunter", 6, 8, 8, 6, 6),
    ("assassin", 6, 8, 8, 6, 6),
    ("monk", 6, 8, 8, 6, 6),
    ("halfling", 12, 8, 8, 8, 6),
    ("dwarf", 4, 6, 6, 6, 8),
    ("giant", 4, 4, 4, 4, 6),
)
def test_check_dice(calling, initiative, traps, obstacles, locks, charms):
    Scenario(calling).meet(f"4/{initiative}", special="charm").do("wait").do("wait", f"4/{charms}")
    Scenario(calling).enter(f"4/{traps}", trap="pit")
    Scenario(calling).enter(obstacle="chasm").do("cross", f"4/{obstacles}")
    Scenario(f"{calling} lockpick").enter(chest="locked").do("pick Ann", f"4/{locks}")


@each(
    "calling dagger sword axe bow",  # of steel, and the Long Bow; 0 where it is barred
    *((plain, 4, 6, 4, 4) for plain in ("mage", "druid", "necromancer")),
    *((fighter, 4, 8, 6, 4) for fighter in ("warrior", "priest", "barbarian")),
    ("rogue", 6, 6, 4, 4),
    ("bard", 6, 6, 4, 4),
    ("hunter", 6, 6, 4, 6),
    ("assassin", 6, 8, 4, 4),
    ("vampire", 6, 8, 4, 4),
    ("monk", 4, 6, 4, 0),
    ("halfling", 4, 0, 0, 0),
    ("dwarf", 4, 6, 6, 0),
    ("giant", 0, 6, 6, 0),
)
def test_masteries(calling, dagger, sword, axe, bow):
    for weapon, die in (("steel-dagger", dagger), ("steel-sword", sword), ("steel-axe", axe)):
        t = Scenario(f"{calling} {weapon}").meet()
        if die:
            assert t.do("attack", f"{die}/{die} 1/8").dealt == die
        else:
            t.refuses(f"equip Ann {weapon}", ": no ")
    t = Scenario(f"{calling} long-bow arrows").meet()
    if bow:
        assert t.do("shoot Ann", f"{bow}/{bow}").dealt == bow
    else:
        t.refuses("shoot Ann", "cannot draw")


ARMOUR, CLOAK, SHIELD, BOOTS = "leather-armour", "dark-cloak", "wooden-shield", "winged-boots"
BARRED = {
    "barbarian": {ARMOUR, CLOAK},
    "monk": {ARMOUR},
    "halfling": {ARMOUR, CLOAK, "staff-seep"},
    "giant": {ARMOUR, CLOAK, SHIELD, BOOTS},
}


@pytest.mark.parametrize("calling", CONTENT.callings)
def test_what_may_be_worn(calling):
    wares = (ARMOUR, CLOAK, SHIELD, BOOTS, "staff-seep", "amulet-fire", "backpack")
    barred = {ware for ware in wares if not Scenario(f"{calling} {ware}").gear()}
    assert barred == BARRED.get(calling, set())


BOTH_HANDS = {
    ("iron-sword", SHIELD): {"warrior": "1/4"},
    ("steel-axe", SHIELD): {"warrior": "1/4", "dwarf": "1/4"},
    ("iron-dagger", SHIELD): {},
    ("iron-sword", "iron-sword"): {"barbarian": "1/4 1/4", "giant": "1/4 1/4"},
    ("iron-axe", "iron-sword"): {"barbarian": "1/3 1/4", "giant": "1/3 1/4"},
    ("iron-dagger", "iron-dagger"): {"barbarian": "1/3 1/3", "assassin": "1/3 1/3"},
    ("iron-dagger", "iron-sword"): {"barbarian": "1/3 1/4"},
}


@pytest.mark.parametrize(("held", "dice"), BOTH_HANDS.items())
def test_who_fills_both_hands_and_hits_more_weakly(held, dice):
    for calling in CONTENT.callings:
        t = Scenario(" ".join((calling, *held)))
        assert (len(t.gear()) == 2) == (calling in dice), calling
        if calling in dice:
            assert t.meet().do("attack", f"{dice[calling]} 1/8").dealt == len(dice[calling].split())


LISTS = {
    "priest": "heal-scratches holy-arrow magic-shield haste heal-wounds lightning resurrection "
    "banish invulnerability",
    "bard": "invisibility magic-shield summon-familiar foresight slow summon-guardian enslave",
    "monk": "seep levitation magic-shield heal-scratches stoneskin haste dragon-form",
    "druid": "heal-scratches invisibility magic-shield summon-familiar heal-wounds stoneskin "
    "beast-form summon-guardian summon-champion dragon-form resurrection invulnerability",
    "necromancer": "fire-arrow magic-shield summon-familiar ice-arrow acid-arrow fireball "
    "summon-guardian ice-ball acid-ball fire-hail ice-hail poison-fog summon-champion",
    "mage": " ".join(CONTENT.spells),
}


@pytest.mark.parametrize("calling", CONTENT.callings)
def test_spell_lists(calling):
    t = Scenario(f"{calling} magic-bag", surface=True).edit("Ann", gold=500)
    for spell in CONTENT.spells:
        t.do(f"buy Ann scroll-{spell}")
    assert set(t.ann.spells) == set(LISTS.get(calling, "").split())


def test_a_staff_serves_only_a_class_that_has_its_spell():
    Scenario("warrior staff-fire-arrow").meet().refuses("cast Ann fire-arrow", "closed")
    Scenario("priest staff-fire-arrow").meet().refuses("cast Ann fire-arrow", "closed")


@pytest.mark.parametrize("calling", ["mage", "bard", "druid", "necromancer"])
def test_armour_stops_magic_but_not_potions(calling):
    t = Scenario(f"{calling} magic-shield staff-magic-shield {ARMOUR} potion-blue")
    t.refuses("cast Ann magic-shield", "armour").refuses("cast Ann magic-shield staff", "armour")
    t.do("use Ann potion-blue")


def test_a_priest_casts_in_armour():
    Scenario(f"priest magic-shield {ARMOUR}").do("cast Ann magic-shield")


def test_armour_but_not_a_shield_hinders_a_rogue_alone():
    Scenario(f"rogue {ARMOUR}").meet("4/4")
    Scenario(f"rogue {ARMOUR} {CLOAK}").meet("4/6")
    Scenario(f"rogue {ARMOUR}").enter("4/6", trap="pit")
    Scenario(f"rogue {ARMOUR}").enter(obstacle="chasm").do("cross", "4/6")
    Scenario(f"rogue {ARMOUR} lockpick").enter(chest="locked").do("pick Ann", "4/8")
    Scenario(f"rogue {SHIELD}").meet("4/6")
    Scenario(f"assassin {ARMOUR}").meet("4/6")


@pytest.mark.parametrize(("paid", "die"), [(0, 3), (1, 6), (2, 8), (3, 10)])
def test_the_monk_pays_for_blows_and_nothing_absorbs_it(paid, die):
    t = Scenario("monk stoneskin").do("cast Ann stoneskin").meet()
    t.do(f"attack {paid}", f"{die}/{die} 1/8")
    assert (t.dealt, t.hp) == (die, [8 - paid])


def test_limits_of_the_monks_blows():
    Scenario("monk").meet().refuses("attack 4", "at most 3")
    Scenario("monk").edit("Ann", hp=2).meet().refuses("attack 2", "last HP")
    Scenario("monk iron-sword").meet().refuses("attack 1", "unarmed")
    Scenario("warrior").meet().refuses("attack 1", "Monk")


GOLD = {1: "1/2", 2: "1/4", 3: "1/6", 4: "1/6 1/6"}


@pytest.mark.parametrize(("calling", "nature"), [("bard", "humanoid"), ("druid", "animal")])
@pytest.mark.parametrize(("level", "needs", "xp"), [(1, 3, 1), (2, 4, 2), (3, 5, 4), (4, 6, 6)])
def test_charming_and_calming(calling, nature, level, needs, xp):
    t = Scenario("warrior", calling).meet(nature=nature, level=level)
    assert t.do("soothe Bob", f"{needs - 1}/6 2/8").hp == [8, 4]
    t.do("soothe Bob", f"{needs}/6 {GOLD[level]}")
    assert (t.phase, sum(t.xp), t.world.room.monster) == ("exploring", xp + 1, "")


@pytest.mark.parametrize(
    ("calling", "nature"),
    [("bard", "animal"), ("bard", "undead"), ("druid", "humanoid"), ("mage", "humanoid")],
)
def test_others_cannot_be_soothed(calling, nature):
    Scenario(calling).meet(nature=nature).refuses("soothe Ann", "no power")


@pytest.mark.parametrize(
    ("calling", "natures"),
    [("bard", {"humanoid"}), ("druid", {"animal"}), ("necromancer", {"demon", "undead"})],
)
def test_what_a_class_may_summon(calling, natures):
    t = Scenario(f"{calling} summon-guardian").meet()
    aims = {offer.action.aim for offer in t.game.offers(t.view) if offer.action.kind == "cast"}
    assert aims == {f"{nature}-2" for nature in natures}


@pytest.mark.parametrize("calling", ["vampire", "necromancer"])
@pytest.mark.parametrize(("level", "drained"), [(1, 1), (2, 2), (3, 4), (4, 6)])
def test_draining_the_slain(calling, level, drained):
    for nature, gain in (("animal", drained), ("undead", 0), ("construct", 0)):
        t = Scenario(calling).edit("Ann", hp=1, level=4, xp=30 * 12)
        t.meet(hp=1, level=level, nature=nature).do("attack", f"1/2 {GOLD[level]}")
        assert t.hp == [1 + gain]


@pytest.mark.parametrize("calling", ["vampire", "necromancer"])
def test_undead_heroes_are_not_healed_and_fear_only_the_holy(calling):
    t = Scenario(f"{calling} potion-yellow elixir-purple living-water", "priest heal-wounds")
    t.edit("Ann", hp=1).refuses("cast Bob heal-wounds Ann", "cannot be healed")
    for ware in t.pack():
        t.refuses(f"use Ann {ware}", "cannot be healed")
    assert t.do("home").ann.hp > 1
    Scenario(calling).melee(element="holy", element_die=12).do("wait", "1/12")
    Scenario("warrior").melee(element="holy", element_die=12).do("wait", "1/8")
    Scenario(calling).melee(element="poison", element_die=12).do("wait", "1/12")


def test_the_dwarf_takes_one_less_from_everything():
    assert Scenario("dwarf").melee().do("wait", "1/8").do("wait", "3/8").hp == [6]
    assert Scenario("dwarf").enter("3/6 3/4", trap="pit").hp == [6]
    assert Scenario("dwarf").enter(obstacle="chasm").do("cross", "3/6 1/4").hp == [8]


def test_the_halfling_rolls_to_flee_and_cannot_swing_a_torch():
    assert Scenario("halfling").melee().do("retreat", "4/12").hp == [4]
    assert Scenario("halfling").melee().do("retreat", "3/12 2/8").hp == [2]
    Scenario("halfling torch").meet().refuses("attack torch", "would not help")


def test_the_giant_uses_a_light_but_no_rope():
    Scenario("giant torch").do("light Ann torch").enter("4/8", trap="pit")
    Scenario("giant rope").enter(obstacle="chasm").refuses("cross Ann rope", "would not help")


def test_a_living_barbarian_never_leaves_a_fight():
    Scenario("barbarian").meet().refuses("retreat", "never").refuses("retreat leave", "never")
    t = Scenario("mage teleport", "barbarian").melee()
    t.refuses("retreat", "never").refuses("cast Ann teleport", "never")
    assert t.edit("Bob", hp=0).do("retreat", "1/8").at == "0,0"


def test_the_others_may_leave_a_barbarian_behind():
    t = Scenario("warrior", "barbarian").meet().do("attack", "2/2 1/8").do("retreat leave", "1/8")
    assert (t.at, t.world.group.members) == ("0,0", (1,))
    t.refuses("go north", "Another group").refuses("travel 0 1", "Another group").do("switch Bob")
    assert (t.at, t.phase, t.dealt) == ("0,1", "fight", 2)
