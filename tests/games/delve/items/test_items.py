"""Every item, with the figures of the original text."""

import pytest

from dungeons_tui.games.delve.model.world import Item
from tests.games.delve.helpers import Scenario, covers, each


def blow(hero, die, *first, **foe):
    t = Scenario(hero).meet(**foe)
    for text in first:
        t.do(text)
    assert t.do("attack", f"{die}/{die} 1/8").dealt == die


@each("sword plain master", ("iron-sword", 4, 6), ("steel-sword", 6, 8), ("mithril-sword", 8, 10))
def test_swords(sword, plain, master):
    blow(f"mage {sword}", plain)
    blow(f"warrior {sword}", master, brittle=True)


@each(
    "axe plain heavy",
    ("iron-axe", (3, 4), (6, 8)),
    ("steel-axe", (4, 6), (8, 10)),
    ("adamantine-axe", (6, 8), (10, 12)),
)
def test_axes(axe, plain, heavy):
    for at, calling in enumerate(("rogue", "warrior")):
        blow(f"{calling} {axe}", plain[at])
        blow(f"{calling} {axe}", heavy[at], brittle=True)


@each(
    "dagger plain poisoned",
    ("iron-dagger", (3, 4), (6, 8)),
    ("steel-dagger", (4, 6), (8, 10)),
    ("mithril-dagger", (6, 8), (10, 12)),
)
def test_daggers(dagger, plain, poisoned):
    for at, calling in enumerate(("mage", "rogue")):
        blow(f"{calling} {dagger}", plain[at])
        blow(f"{calling} {dagger} resin", poisoned[at], "use Ann resin")
        blow(f"{calling} {dagger} resin", plain[at], "use Ann resin", nature="undead")


@each(
    "blade strong weak",
    ("blade-fire", "humanoid undead", "demon"),
    ("blade-cold", "humanoid demon", "undead"),
    ("blade-poison", "humanoid", "undead demon"),
    ("blade-storm", "undead demon", "humanoid"),
    ("blade-vampiric", "", "humanoid undead"),
)
def test_magic_blades(blade, strong, weak):
    for natures, plain, master in ((strong, 10, 12), (weak, 6, 8)):
        for nature in natures.split():
            blow(f"mage {blade}", plain, nature=nature)
            blow(f"warrior {blade}", master, nature=nature)


def test_the_vampiric_blade_heals_half_of_what_it_takes_from_the_living():
    def hurt(hero):
        return Scenario(hero).edit("Ann", hp=2)

    assert hurt("vampire blade-vampiric").meet().do("attack", "7/8 1/8").hp == [4]
    assert hurt("warrior blade-vampiric").meet(hp=3).do("attack", "8/8 1/2").hp == [3]
    assert hurt("warrior blade-vampiric").meet(nature="undead").do("attack", "8/8 1/8").hp == [1]
    assert hurt("giant iron-sword blade-vampiric").meet().do("attack", "4/6 4/4 1/8").hp == [3]
    assert hurt("giant blade-vampiric blade-vampiric").meet().do("attack", "4/6 4/6 1/8").hp == [5]


@each(
    "bow plain poisoned",
    ("short-bow", (3, 4), (6, 8)),
    ("long-bow", (4, 6), (8, 10)),
    ("elven-bow", (6, 8), (10, 12)),
)
def test_bows(bow, plain, poisoned):
    for at, calling in enumerate(("rogue", "hunter")):
        t = Scenario(f"{calling} {bow} arrows").meet().do("shoot Ann", f"2/{plain[at]}")
        assert t.do("attack", "1/2 1/8").dealt == 3
        t = Scenario(f"{calling} {bow} arrows resin").meet().do("use Ann resin")
        t.do("shoot Ann", f"2/{poisoned[at]}")
    t = Scenario(f"mage {bow} arrows fire-arrow").meet().do("shoot Ann", f"1/{plain[0]}")
    assert (t.offer("cast Ann fire-arrow").refusal is None) == (bow == "short-bow")
    t = Scenario(f"mage {bow} arrows fire-arrow").meet().do("cast Ann fire-arrow", "1/6")
    assert (t.offer("shoot Ann").refusal is None) == (bow == "short-bow")


@covers("arrows")
def test_a_quiver_holds_three_arrows():
    t = Scenario("warrior", "mage short-bow arrows").melee()
    for _ in range(3):
        t.do("shoot Bob", "1/3").do("wait", "1/8")
    assert t.refuses("shoot Bob", "no arrows").pack("Bob") == []


@covers("resin")
def test_resin_coats_one_dagger_or_the_arrows_for_one_fight():
    t = Scenario("hunter iron-dagger +short-bow arrows resin resin").meet().do("use Ann resin")
    t.refuses("use Ann resin", "already").do("shoot Ann", "1/8").do("attack", "1/4 1/8")
    t.do("use Ann resin", "1/8").do("attack", "1/8 1/8").do("attack", "1/8 1/8")
    t.do("retreat", "1/8").meet().do("attack", "1/4 1/8")
    t = Scenario("assassin iron-dagger iron-dagger resin").meet().do("use Ann resin")
    t.do("attack", "1/6 1/3 1/8").do("attack", "1/6 1/3 1/8")


@each(
    "guard absorbs lasts",
    ("wooden-shield", 1, 4),
    ("steel-shield", 2, 8),
    ("mithril-shield", 3, 12),
    ("leather-armour", 1, 4),
    ("steel-armour", 2, 8),
    ("mithril-armour", 3, 12),
)
def test_shields_and_armour(guard, absorbs, lasts):
    t = Scenario(f"warrior {guard} +{guard}").melee()
    for _ in range(lasts // absorbs):
        assert t.gear() == [guard]
        t.do("wait", f"{absorbs + 1}/8")
    assert (t.hp, t.gear(), t.ann.pack) == ([4], [], (Item(guard),))
    assert Scenario(f"warrior {guard}").melee().do("wait", "1/8").ann.gear == (Item(guard, 1),)
    assert Scenario(f"warrior {guard}").enter("1/6 3/4", trap="pit").hp == [5]


def test_worn_armour_absorbs_only_what_is_left_of_it():
    t = Scenario("warrior").edit("Ann", gear=(Item("mithril-armour", 11),))
    assert t.melee().do("wait", "5/8").hp == [4]


@each(
    "cloak plain skilled",
    ("dark-cloak", 6, 8),
    ("elven-cloak", 8, 10),
    ("invisibility-cloak", 10, 12),
)
def test_cloaks(cloak, plain, skilled):
    Scenario(f"warrior {cloak}").meet(f"4/{plain}")
    Scenario(f"rogue {cloak}").meet(f"4/{skilled}")
    Scenario(f"warrior +{cloak}").meet("4/4")


@each("light die left", ("torch", 6, []), ("lantern", 8, ["lantern"]))
def test_lights(light, die, left):
    def lit(hero):
        return Scenario(f"{hero} {light}").do(f"light Ann {light}")

    assert lit("warrior").enter("4/8", trap="pit").pack() == left
    lit("rogue").enter("4/10", trap="pit")
    assert Scenario(f"warrior {light}").enter("4/6", trap="pit").pack() == [light]
    lit("rogue elven-cloak").meet("4/6").refuses("light Ann", "not possible")
    lit("rogue elven-cloak").do("light Ann").meet("4/10")
    t = lit("warrior").meet(nature="undead").do(f"attack {light}", f"{die}/{die} 1/8")
    assert (t.dealt, t.pack(), t.ann.lit) == (die, [], "")
    lit("warrior").meet(nature="demon").refuses(f"attack {light}", "would not help")


@each("ware plain skilled", ("rope", 8, 10), ("winged-boots", 10, 12))
def test_help_with_obstacles(ware, plain, skilled):
    for calling, die in (("warrior", plain), ("rogue", skilled)):
        t = Scenario(f"{calling} {ware}").enter(obstacle="chasm")
        t.do("cross Ann rope" if ware == "rope" else "cross", f"4/{die}")
        assert bool(t.ann.items) == (ware != "rope")


@covers("lockpick")
def test_a_lockpick_survives_success_and_breaks_on_failure():
    t = Scenario("warrior lockpick").enter(chest="locked", doors="L...")
    assert t.do("pick Ann north", "4/6").pack() == ["lockpick"]
    assert t.do("pick Ann chest", "3/6").pack() == []
    assert t.refuses("pick Ann chest", "no lockpick").world.room.chest == "locked"


@covers("talisman")
def test_a_talisman_is_one_point_of_luck():
    t = Scenario("warrior talisman").edit("Ann", luck=0, asks_luck="always").meet("1/4")
    assert t.do("reroll", "4/4").pack() == []
    assert t.do("attack", "1/2 1/8").question is None


@covers("crystal")
def test_a_crystal_restores_three_mana_or_a_staff():
    t = Scenario("mage crystal").refuses("use Ann crystal", "lacks no mana")
    assert t.edit("Ann", level=3, xp=180, mana=1).do("use Ann crystal").ann.mana == 4
    t = Scenario("mage").edit("Ann", pack=(Item("crystal"), Item("staff-slow", 3)))
    t.refuses("use Ann crystal staff-slow", "must know").edit("Ann", spells=("slow",))
    t.meet().refuses("use Ann crystal staff-slow", "Not in a fight").do("retreat")
    assert t.do("use Ann crystal staff-slow").ann.pack == (Item("staff-slow"),)


@each(
    "ware element",
    ("potion-red", "fire"),
    ("potion-green", "poison"),
    ("potion-light-blue", "cold"),
    ("amulet-fire", "fire"),
    ("amulet-poison", "poison"),
    ("amulet-cold", "cold"),
)
def test_protection_from_an_element(ware, element):
    potion = ware.startswith("potion")

    def guarded():
        t = Scenario(f"warrior {ware}")
        return t.do(f"use Ann {ware}") if potion else t

    for other in ("fire", "cold", "poison"):
        t = guarded().melee(element=other, element_die=12)
        t.do("wait", "1/8" if other == element else "1/12")
    guarded().melee(element=element).do("wait", "" if potion else "1/8")
    t = guarded().melee(element=element, element_die=12).do("retreat", "1/8")
    t.melee(element=element, element_die=12).do("wait", "1/12" if potion else "1/8")


def test_the_potion_but_not_the_amulet_stops_an_elemental_trap():
    Scenario("warrior potion-red").do("use Ann potion-red").enter("1/6", trap="flames")
    Scenario("warrior potion-red").do("use Ann potion-red").enter("1/6 1/4", trap="pit")
    Scenario("warrior amulet-fire").enter("1/6 1/4", trap="flames")


@covers("amulet-charm")
def test_the_amulet_against_charms():
    Scenario("warrior amulet-charm").melee(special="petrify").do("wait", "4/8")


@each("ware die", ("potion-yellow", 4), ("elixir-purple", 10))
def test_healing_draughts(ware, die):
    t = Scenario(f"giant {ware} {ware}").refuses(f"use Ann {ware}", "unhurt")
    t.edit("Ann", hp=7, asks_luck="always")
    assert t.do(f"use Ann {ware}", f"3/{die}").hp == [10]
    assert t.do(f"use Ann {ware}", f"4/{die}").hp == [12]
    assert t.pack() == []


@covers("elixir-golden")
def test_the_golden_elixir_is_the_drinkers_alone():
    assert Scenario("warrior elixir-golden", "mage").do("use Ann elixir-golden", "4/10").xp == [
        4,
        0,
    ]


@covers("elixir-silver")
def test_the_silver_elixir_is_free_and_gives_two_actions():
    t = Scenario("warrior elixir-silver").melee().do("use Ann elixir-silver").do("attack", "1/2")
    assert t.do("attack", "1/2 1/8").do("attack", "1/2 1/8").dealt == 3
    t = Scenario("mage fireball elixir-silver").meet().do("use Ann elixir-silver")
    t.do("cast Ann fireball", "1/8").do("cast Ann fireball", "1/8")
    t.refuses("cast Ann fireball", "has acted")


@each("bag holds", ("backpack", 8), ("magic-bag", 30))
def test_bags(bag, holds):
    t = Scenario(f"warrior {bag}", surface=True).edit("Ann", gold=99)
    for _ in range(holds):
        t.do("buy Ann rope")
    assert (t.offer("buy Ann backpack").refusal is None) == (bag == "magic-bag")
    t.refuses(f"remove Ann {bag}", "no room").refuses(f"sell Ann {bag}", "no room")


def test_a_second_backpack_adds_nothing():
    t = Scenario("warrior backpack +backpack" + " rope" * 7, surface=True).edit("Ann", gold=9)
    t.refuses("buy Ann rope", "no room")


@covers("living-water")
def test_living_water():
    def party():
        return Scenario("warrior living-water", "mage")

    assert party().edit("Ann", hp=1).do("use Ann living-water").hp == [8, 6]
    assert party().edit("Bob", hp=0).do("use Ann living-water Bob").hp == [8, 1]
    party().edit("Bob", stone=True).refuses("use Ann living-water Bob", "stone")
    t = party().melee().do("wait", "8/8")
    assert (t.hp, t.pack()) == ([1, 6], [])
    assert party().melee(special="petrify").do("wait", "1/6").ann.stone
    assert party().meet(nature="demon").do("use Ann living-water foe", "1/2").xp == [1, 1]
    party().meet().refuses("use Ann living-water foe", "only on demons")
    assert Scenario("vampire living-water").melee().do("wait", "8/8").hp == [1]


def test_a_staff_has_three_charges_needs_no_scroll_and_hits_for_d3():
    t = Scenario("warrior", "mage +staff-fireball").melee()
    for _ in range(3):
        t.do("cast Bob fireball", "1/8").do("wait", "1/8")
    t.refuses("cast Bob fireball", "charged staff")
    assert (t["Bob"].mana, t.pack("Bob")) == (3, ["staff-fireball"])
    blow("warrior staff-fireball", 3)


def test_mana_pays_before_a_staff_unless_the_staff_is_named():
    t = Scenario("mage shine levitation staff-shine staff-levitation").do("cast Ann shine")
    t.do("cast Ann levitation staff")
    assert t.ann.mana == 2
    assert set(t.ann.items) == {Item("staff-shine"), Item("staff-levitation", 1)}


def test_only_weapons_change_in_a_fight_and_only_before_acting():
    t = Scenario("warrior iron-sword +iron-axe +leather-armour dark-cloak", "mage slow +iron-sword")
    t.melee().refuses("equip Ann leather-armour", "hands").refuses("remove Ann dark-cloak", "hands")
    t.do("cast Bob slow").refuses("equip Bob iron-sword", "has acted")
    t.do("equip Ann iron-axe").do("attack", "1/4")
    t = Scenario("hunter short-bow +iron-dagger arrows").meet().do("shoot Ann", "1/4")
    t.do("equip Ann iron-dagger").do("attack", "1/4 1/8")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("leather-armour", "steel-armour"),
        ("dark-cloak", "elven-cloak"),
        ("amulet-fire", "amulet-cold"),
        ("iron-sword", "wooden-shield"),
        ("backpack", "magic-bag"),
    ],
)
def test_one_of_a_kind_is_worn(old, new):
    t = Scenario(f"priest {old} {new}")
    assert (t.gear(), t.pack()) == ([new], [old])


def test_a_change_that_would_overflow_is_refused():
    t = Scenario("warrior iron-sword wooden-shield +iron-dagger rope rope rope")
    t.refuses("equip Ann iron-dagger", "no room").refuses("remove Ann iron-sword", "no room")


def test_dropped_items_stay_in_the_room_as_worn_as_they_were():
    t = Scenario("warrior").edit("Ann", pack=(Item("arrows", 2),)).do("drop Ann arrows").enter()
    t.refuses("take Ann arrows", "not lie here").do("go south")
    assert t.do("take Ann arrows").ann.pack == (Item("arrows", 2),)
