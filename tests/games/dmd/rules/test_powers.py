"""Each field of an effect, a power and an item."""

import pytest

from dungeons_tui.games.dmd.rules import stats
from tests.games.dmd.helpers import Scenario, duel, entry


def under(who="Ann", plan="1g", ann=None, **fields):
    """Ann's turn, with the effect `x` on one of the two."""
    return duel(plan=plan, ann=ann, effect=[entry("x", **fields)]).do(f"effect {who} x")


@pytest.mark.parametrize(
    ("who", "fields", "faces", "damage"),
    [
        ("Ann", {"attack": 2}, (9,), 5),
        ("Ann", {"attack": -2}, (12,), 0),
        ("Ann", {"checks": 2}, (10,), 0),
        ("Ann", {"damage": 2}, (20,), 14),
        ("Ann", {"damage": -9}, (11,), 0),
        ("Gob", {"defence": 2}, (12,), 0),
        ("Gob", {"defence": 2}, (13,), 5),
        ("Ann", {"advantage": ["attack"]}, (20, 2), 10),
        ("Ann", {"advantage": ["str"]}, (2,), 0),
        ("Ann", {"disadvantage": ["attack"]}, (20, 11), 5),
        ("Ann", {"reroll": ["attack"]}, (2, 20), 10),
        ("Ann", {"reroll": ["attack"]}, (2, 3), 0),
        ("Ann", {"reroll": ["attack"]}, (11,), 5),
        ("Ann", {"reroll": ["attack"], "reroll_on": "success"}, (20, 2), 0),
        ("Ann", {"reroll": ["attack"], "reroll_on": "success"}, (2,), 0),
        ("Gob", {"exposed": True}, (2, 11), 5),
        ("Gob", {"guarded": True}, (2, 11), 0),
        ("Gob", {"guarded": True, "exposed": True}, (11,), 5),
        ("Gob", {"affinities": {"slashing": "resistant"}}, (11,), 2),
    ],
)
def test_an_effect_on_an_attack(who, fields, faces, damage):
    assert under(who, **fields).do("attack Ann Gob", *faces).gob.hp == 20 - damage


@pytest.mark.parametrize(
    ("fields", "faces", "outcome"),
    [
        ({"checks": 2}, (9,), "success"),
        ({"attack": 2}, (10,), "failure"),
        ({"advantage": ["cha"]}, (2, 11), "success"),
        ({"disadvantage": ["cha"]}, (2, 11), "failure"),
        ({"disadvantage": ["int"]}, (11,), "success"),
        ({"reroll": ["cha"]}, (1, 11), "success"),
    ],
)
def test_an_effect_on_a_check(fields, faces, outcome):
    assert under(**fields).do("check Ann cha 10", *faces).outcome == outcome


def test_an_effect_that_works_once_ends_with_the_first_roll_that_it_changes():
    table = under(once=True, attack=1).do("check Ann str 10", 5)
    assert table.effects("Ann") == ["x"]
    assert table.do("attack Ann Gob", 5).effects("Ann") == []
    table = under(once=True, reroll=["str"]).do("check Ann str 10", 11)
    assert table.do("check Ann str 10", 2, 2).effects("Ann") == []


def test_an_effect_does_not_stack_with_itself():
    assert under(attack=2).do("effect Ann x").do("attack Ann Gob", 8).outcome == "miss"


def test_an_effect_on_speed_counts_at_once():
    assert under(speed=2).movement == 8
    assert under(speed=-9).end(2).movement == 0


def test_the_stunned_only_move():
    table = under(plan=".1g", stuns=True, bonus=["dash"])
    table.refuses("attack Ann Gob", "stunned").refuses("dash Ann", "stunned").do("move Ann 0,0")


@pytest.mark.parametrize(
    ("deed", "text", "faces"),
    [
        ("attack", "attack Ann Gob", (2,)),
        ("cast", "cast Ann mend", ()),
        ("dash", "dash Ann", ()),
        ("swap", "swap Ann potion", ()),
        ("steal", "steal Ann Gob", (2,)),
        ("shove", "shove Ann Gob", (2,)),
        ("item", "use Ann potion", ()),
    ],
)
def test_a_bonus_action_exists_only_where_it_is_granted(deed, text, faces):
    ann = {"powers": ("mend",), "pack": ("potion",) * 3}
    duel(ann=ann).do(text, *faces).refuses(text, "main action is spent")
    table = under(ann=ann, bonus=[deed]).do(text, *faces).do(text, *faces)
    table.refuses(text, "is spent").end(2).do(text, *faces)
    assert table.world.fight.action


def test_an_effect_harms_or_heals_as_its_bearers_turn_begins():
    table = under("Gob", harm={"poison": 3})
    assert [table.gob.hp, table.end().gob.hp, table.end().gob.hp] == [20, 17, 17]
    assert under("Gob", heal=3).edit("Gob", hp=10).end().gob.hp == 13
    assert under("Gob", plan="1gh", harm={"poison": 30}).end().turn == "Hob"


def caster(plan="1g", kind="spell", fight=True, **fields):
    """Ann knows the power `p`. The effect `x` does nothing, and `bad` is harmful."""
    effects = [entry("x"), entry("bad", harmful=True)]
    table = Scenario(plan, effect=effects, **{kind: [entry("p", **fields)]})
    table.edit("Ann", hand="sword").gm("grant Ann p")
    return table.fight() if fight else table


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_spell_costs_the_main_action_and_its_level_in_mana_whatever_its_school(level):
    table = caster(level=level, school="Pyre", damage={"fire": 3}).do("cast Ann p Gob")
    assert (table.ann.mana, table.gob.hp, table.world.fight.action) == (5 - level, 17, False)
    table.end(2).do(f"set Ann mana {level - 1}").refuses("cast Ann p Gob", f"needs {level} mana")
    table.refuses("cast Ann bolt Gob", "does not know")


def test_an_ability_has_its_uses_between_rests_or_else_is_free_to_repeat():
    table = caster("1", "ability", False, aim="self", uses=2).do("cast Ann p").do("cast Ann p")
    table.refuses("cast Ann p", "used up").refuses("counter Ann p 2", "Only the GM", seat="Ann")
    table.gm("grant Ann bread", "rest", "cast Ann p")
    assert caster("1", "ability", False, aim="self").gm(*["cast Ann p"] * 9).ann.mana == 5


def test_a_bonus_power_leaves_the_main_action():
    table = caster(bonus=True, aim="self").do("cast Ann p")
    table.refuses("cast Ann p", "bonus action is spent").do("attack Ann Gob", 2)


def test_what_a_power_may_be_aimed_at():
    caster(aim="self").refuses("cast Ann p Gob", "only on its user")
    caster().refuses("cast Ann p", "Choose a target").refuses("cast Ann p 1,0", "at a creature")
    caster("1..g", range=2).refuses("cast Ann p Gob", "the reach is 2")
    caster("1#g", range=2).refuses("cast Ann p Gob", "no line of sight")
    caster(fight=False, damage={"fire": 1}).refuses("cast Ann p Gob", "Start a battle first")


@pytest.mark.parametrize(
    ("only", "hps"),
    [("all", [17, 17, 20, 20]), ("enemies", [20, 17, 20, 20]), ("allies", [17, 20, 20, 20])],
)
def test_an_area_touches_those_in_its_radius_but_not_round_corners(only, hps):
    plan = "1.2.g.h ...#... ...k..."
    table = caster(plan, aim="cell", range=6, radius=2, only=only, damage={"fire": 3})
    assert bool(table.offer("cast Ann p 3,0").action.caution(table.view())) == (only != "enemies")
    table.do("cast Ann p 3,0")
    assert [table[name].hp for name in ("Bob", "Gob", "Hob", "Kob")] == hps


def test_a_burst_around_its_user_spares_the_user_and_rolls_for_each():
    table = caster("g1h", aim="self", radius=1, attack=True, damage={"cold": 3})
    table.do("cast Ann p", 10, 20)
    assert (table.ann.hp, table.gob.hp, table["Hob"].hp) == (20, 20, 14)


def test_a_spell_attack_uses_the_stat_that_it_names_and_a_miss_does_nothing():
    for face, hit in ((7, False), (8, True)):
        table = caster(level=1, attack=True, stat="cha", prone=True, damage={"acid": 1})
        table.do("set Ann cha 16").do("cast Ann p Gob", face)
        assert (table.gob.prone, table.gob.hp, table.ann.mana) == (hit, 20 - hit, 4)


def test_a_weapon_power_adds_to_a_blow_at_the_weapons_range():
    power = {"weapon": True, "damage": {"slashing": 1, "fire": 2}}
    assert caster(**power).do("cast Ann p Gob", 11).gob.hp == 12
    table = caster("1..g", **power).refuses("cast Ann p Gob", "the reach is 1")
    assert table.edit("Ann", hand="bow").do("cast Ann p Gob", 11).gob.hp == 14


def test_draining_heals_half_of_the_damage():
    table = caster(drain=True, damage={"necrotic": 7}).edit("Ann", hp=5).do("cast Ann p Gob")
    assert (table.ann.hp, table.gob.hp) == (8, 13)


def test_healing_and_mana_stop_at_the_maximum_and_healing_wakes_the_fallen():
    table = caster("21g", aim="ally", heal=6, mana=2).edit("Bob", hp=0, mana=0)
    assert (table.do("cast Ann p Bob")["Bob"].hp, table["Bob"].mana) == (6, 2)
    table.end(3).edit("Ann", hp=18, mana=4).do("cast Ann p")
    assert (table.ann.hp, table.ann.mana) == (20, 5)


def test_a_cure_ends_only_harmful_effects():
    table = caster(aim="ally", cures=True).gm("effect Ann x", "effect Ann bad", "cast Ann p")
    assert table.effects("Ann") == ["x"]


def test_a_powers_effect_ends_as_its_users_turns_begin():
    table = caster(effect="x", rounds=2).do("cast Ann p Gob")
    assert [bool(table.end().effects("Gob")) for _ in range(4)] == [True, True, True, False]


def test_an_effect_gained_before_a_battle_lasts_no_longer_than_it():
    table = caster(fight=False, aim="self", effect="x", rounds=9).do("cast Ann p").fight()
    assert (table.effects("Ann"), table.do("peace").effects("Ann")) == (["x"], [])


def test_a_blink_crosses_a_pit_to_a_free_cell():
    table = caster("1_.g", aim="cell", range=4, blink=True)
    table.refuses("cast Ann p 1,0", "taken").refuses("cast Ann p 3,0", "taken")
    assert (table.do("cast Ann p 2,0").ann.at, table.movement) == ((2, 0), 6)


def test_a_consumable_is_used_up_and_costs_no_mana():
    table = duel(ann={"pack": ("potion", "gem"), "hp": 5}).refuses("use Ann gem", "cannot be used")
    table.do("use Ann potion")
    assert (table.ann.hp, table.ann.mana, table.ann.pack) == (11, 5, ("gem",))


def test_a_weapon_adds_its_bonus_and_its_trait_only_while_held():
    axe = entry("axe", kind="weapon", damage={"slashing": 1}, attack=2, trait="x")
    more = {"item": [axe], "effect": [entry("x", attack=1)]}
    assert duel(ann={"hand": "axe"}, **more).do("attack Ann Gob", 8).outcome == "hit"
    assert duel(ann={"pack": ("axe",)}, **more).do("attack Ann Gob", 10).outcome == "miss"


def test_one_piece_of_armour_is_worn_in_each_slot_and_changed_outside_battle():
    plate = entry("plate", kind="armour", defence=5, speed=-1)
    ring = entry("ring", kind="armour", slot="charm", trait="x")
    table = Scenario(item=[plate, ring], effect=[entry("x", defence=1)])
    table.edit("Ann", pack=("mail", "plate", "ring", "gem")).refuses("wear Ann gem", "be worn")

    def after(text):
        book, ann = table.game.content.book, table.do(text).ann
        return stats.defence(book, ann), stats.speed(book, ann)

    steps = ("swap Ann ring", "swap Ann", "wear Ann mail", "wear Ann ring", "wear Ann plate")
    assert list(map(after, steps)) == [(10, 6), (10, 6), (13, 6), (14, 6), (16, 5)]
    assert after("doff Ann plate") == (11, 6)
    table.fight().refuses("wear Ann mail", "not possible now")
