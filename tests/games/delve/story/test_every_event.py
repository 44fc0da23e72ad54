"""Every option of every event, won and lost with scripted dice, against what its data promises."""

from itertools import product

import pytest
from attrs import evolve

from dungeons_tui.engine.dice.sources import RealDice
from tests.games.delve.helpers import CONTENT, GAME, Scenario, say

EVENTS = GAME.content.event
SPARE = "potion-white"
OF_KIND = {ware.kind: ware.id for ware in reversed(CONTENT.for_sale.values())}


def scaled(amount):
    return amount * 4 // 3  # the test dungeon's hazard die is a d4


def at(event, *heroes, **changes):
    """The party in the event's room, far from the entrance, with nobody near death."""
    t = Scenario(*heroes)
    for hero in t.world.heroes:
        t.edit(hero.name, **{"level": 10, "xp": 3600, "hp": 12, "gold": 20, "mana": 0, **changes})
    return t.enter(event=event, paid=True)


def able_hero(option):
    if option.classes:
        return f"{option.classes[0]} +{SPARE}"
    if option.items:
        return f"warrior +{SPARE} +{OF_KIND.get(option.items[0], option.items[0])}"
    return f"mage +{SPARE} {' '.join(option.spells[:1])}"


def sides_of(t, option):
    odds = t.offer(f"choose {option.id} Ann").odds
    return int(3 / (1 - odds.success))  # three faces fail


def play_out(event, option, failed):
    t = at(event.id, able_hero(option), "warrior")
    casts = bool(option.spells and not option.classes and not option.items)
    t.edit("Ann", mana=int(casts))
    before, outcome = t.world, option.outcome(failed)
    rolls = [f"{3 if failed else 4}/{sides_of(t, option)}"] if option.failure else []
    rolls += ["2/4"] * outcome.hurt * (1 + outcome.everyone)
    choose(t, f"choose {option.id} Ann", rolls)

    assert say(outcome.text) in t.told
    tough = CONTENT.callings[t.ann.calling].toughness
    harm = 2 * outcome.hurt
    ann = 12 - scaled(option.hp) - max(0, harm - tough) + scaled(outcome.heal)
    bob = 12 - harm * outcome.everyone + scaled(outcome.heal)
    calling = CONTENT.callings[t.ann.calling]
    assert t.hp == [min(ann, calling.hp + 9 * calling.hp_per_level), bob]
    assert t.ann.gold + t["Bob"].gold == 40 - scaled(option.gold) + scaled(outcome.gold)
    assert sum(t.xp) == 600 + scaled(outcome.xp) + (outcome.move == "deeper")  # a new room
    assert t.ann.luck == 1 - option.luck
    assert t.ann.mana == (scaled(outcome.mana) if calling.mana else 0)
    assert [buff.source for buff in t.ann.buffs] == [outcome.blessing] * bool(outcome.blessing)
    assert ("guardian is" in t.told) == outcome.rumour

    def owned(world):
        return [thing for h in world.heroes for thing in (*(i.id for i in h.items), *h.spells)]

    opener = None if option.classes or not option.items else CONTENT.wares[owned(before)[1]]
    spent = bool(opener and (option.gives or opener.kind == "consumable"))
    gained = bool(outcome.item) + outcome.loot + outcome.find
    assert len(owned(t.world)) - len(owned(before)) == (
        gained - spent - option.offering - outcome.loses
    )
    assert not outcome.item or {outcome.item, outcome.item.removeprefix("scroll-")} & {
        *owned(t.world)
    }
    assert bool(CONTENT.finds.keys() & owned(t.world)) == outcome.find

    room = t.world.rooms["0,1"]
    assert room.event == outcome.next
    assert t.phase == ("fight" if outcome.fight else "at-event" if outcome.next else "exploring")
    if outcome.fight and outcome.fight != "horror":  # the test dungeon has no horrors
        assert t.game.content.monsters[room.monster].nature == outcome.fight
    assert (t.at == "0,0", t.at == "0,1") == (outcome.move == "entrance", not outcome.move)
    assert (len(t.world.rooms) > 2) == bool(outcome.map or outcome.move == "deeper")


def choose(t, text, rolls):
    """A fight that follows begins with an initiative of 4, on whichever die it takes."""
    wanted = t._act(text, RealDice(int(roll.split("/")[0]) for roll in rolls)).questions
    t.do(text, " ".join([*rolls, *(f"4/{one.sides}" for one in wanted)]))


@pytest.mark.parametrize("event", EVENTS, ids=lambda event: event.id)
def test_each_outcome_does_what_it_says(event):
    for option in event.option:
        for failed in (False, True) if option.failure else (False,):
            play_out(event, option, failed)


def test_there_are_forty_and_each_class_matters_in_several():
    assert sum(not event.fleeting for event in EVENTS) >= 40
    options = [option for event in EVENTS for option in event.option]
    assert len(GAME.rulebook("event")) == len(EVENTS)
    for calling in CONTENT.callings:
        assert sum(calling in option.classes for option in options) >= 3, calling
    assert all(any(not option.restricted for option in event.option) for event in EVENTS)
    assert {e.id for e in EVENTS if e.follows} == {o.result.next for o in options} - {""}


def parties():
    """Parties of every class, fresh or battered, rich or poor, with and without tools."""
    kits = ("", "+rope +lockpick +torch")
    for calling, kit, hp, gold in product(CONTENT.callings, kits, (3, 12), (0, 20)):
        yield at("idle-oracle", f"{calling} {kit}", "warrior", hp=hp, gold=gold)


def test_no_event_has_an_answer_that_is_always_best():
    views = [t.view for t in parties()]
    one_sided = {}
    for event in EVENTS:
        best = set()
        for view in views:
            here = evolve(view, world=view.world.in_room(event=event.id))
            best.add(getattr(GAME.coach.advise(here, None).action, "option", "leave"))
            if len(best) > 1:
                break
        else:
            one_sided[event.id] = best
    assert not one_sided


@pytest.mark.parametrize(("language", "chance"), [("en", " success 63%"), ("ru", " успех 63%")])
def test_the_name_of_an_option_leaves_room_for_its_odds_on_a_small_screen(language, chance):
    for option in (option for event in EVENTS for option in event.option):
        odds = " †23%" * bool(option.failure.hurt) + chance if option.failure else ""
        assert len(getattr(option.name, language) + odds) <= 36, option.name
