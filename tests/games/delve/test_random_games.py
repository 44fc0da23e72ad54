"""Seeded random campaigns, with everything that must always hold checked at every step."""

import tomllib
from collections import Counter, defaultdict
from random import Random

import pytest
import tomli_w
from attrs import evolve

from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.play import Die, DieWanted, Play
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.delve.gm.overrides import Set
from dungeons_tui.games.delve.items.equipment import fits_at_once
from dungeons_tui.games.delve.map.grid import distance
from dungeons_tui.games.delve.model.world import Item
from dungeons_tui.games.delve.rules.stats import max_hp, max_mana
from dungeons_tui.games.delve.text.events import Entered
from dungeons_tui.games.delve.text.notes import Note
from dungeons_tui.storage.save import read_state, write_state
from tests.games.delve.helpers import GAME, NAMES, Scenario, say
from tests.games.delve.phases import test_surface

DATA = GAME.content
CALLINGS = list(DATA.callings)
HOUSE_RULES = [(), ("rescue",), ("slip-past", "rescue"), ("scarce-shop", "slip-past")]
# A blind choice would mostly shuffle packs.
WEIGHTS = {"explore": 30, "go": 8, "attack": 12, "cast": 10, "descend": 12, "cross": 8}
WEIGHTS |= {"shoot": 8, "use": 4, "pick": 8, "soothe": 8, "slip": 8, "join": 4, "retire": 0.05}
WEIGHTS |= {"choose": 12, "brace": 6, "cover": 6, "distract": 6, "outwit": 8}


def saved_and_loaded(state):
    return read_state(GAME, tomllib.loads(tomli_w.dumps(write_state(GAME, state))))


def shown(text):
    words = say(text)
    assert "{" not in words
    return words


def veteran(hero, rng):
    """Level 8, with a handful of spells and a bag of odds and ends."""
    spells = DATA.callings[hero.calling].spells
    spells = tuple(rng.sample(spells, min(8, len(spells))))
    hero = evolve(hero, level=8, xp=170 * 12, luck=8, gold=40, spells=spells)
    hero = evolve(hero, hp=max_hp(DATA, hero), mana=max_mana(DATA, hero))
    hero = evolve(hero, gear=(*hero.gear, Item("magic-bag")), asks_luck="always")
    wares = [ware.id for ware in rng.sample(DATA.ware, 4)]
    for item in map(Item, (*wares, "arrows", "lockpick", f"staff-{rng.choice(DATA.spell).id}")):
        hero = fits_at_once(DATA, hero, item) or evolve(hero, pack=(*hero.pack, item))
    return hero


class Audit:
    """One campaign, which notes in `seen` what came up."""

    def __init__(self, seed, callings, rich, real_dice=False):
        self.rng = Random(seed)
        self.dice = RealDice(seed=str(seed)) if real_dice else Dice(str(seed))
        specs = tuple(f"{name}:{calling}" for name, calling in zip(NAMES, callings, strict=False))
        state = GAME.begin(Setup(specs, HOUSE_RULES[seed % 4]), self.dice).state()
        heroes = tuple(veteran(hero, self.rng) if rich else hero for hero in state.world.heroes)
        self.state = evolve(state, world=evolve(state.world, heroes=heroes))
        self.seen = Counter()
        self._shown = set()
        self._parsed = {}  # most offers come back at every step

    def play(self, actions):
        for _ in range(actions):
            action = self.choose()
            if action is None:
                break
            play = GAME.act(self.state, action, self.dice)
            self.seen[action.verb.en] += 1
            for event in play.events:
                assert shown(event.tell(DATA))
                assert event.tone()
                if isinstance(event, Entered):
                    self._shown.add(event.spot)
                    self.seen["deep"] += distance(event.spot) >= 5
                elif isinstance(event, Note) and event.what in ("foreseen", "charted", "sensed"):
                    self._shown |= set(play.world.rooms) - set(self.state.world.rooms)
            self.state = play.state()
            assert set(self.state.world.rooms) <= self._shown
        return self.seen

    def choose(self):
        assert saved_and_loaded(self.state) == self.state  # loading also looks for problems
        view = GAME.view(self.state, PARTY)
        assert shown(GAME.summary(view).situation)
        for question in view.questions:
            assert shown(question.prompt(view))
            self.seen[question.kind] += 1
        by_verb = defaultdict(list)
        for offer in GAME.offers(view):
            if offer.action.kind != "buy" or self.rng.random() < 0.05:
                self.check(offer)
                by_verb[offer.action.verb.en] += [offer] if offer.refusal is None else []
        verbs = [verb for verb, offers in by_verb.items() if offers]
        assert bool(verbs) != view.phase.over
        if not verbs:
            return None
        if view.phase.kind == "exploring" and not view.questions:
            assert "go" in verbs or view.world.waiting
        [verb] = self.rng.choices(verbs, [WEIGHTS.get(verb, 1) for verb in verbs])
        offer = self.rng.choice(by_verb[verb])
        if odds := offer.odds:
            assert 0 <= odds.death <= 1
            assert 0 <= (odds.success or 0) <= 1
        return offer.action

    def check(self, offer):
        assert offer.refusal is None or shown(offer.refusal)
        if self._parsed.get(offer.text) != offer.action or self.rng.random() < 0.1:
            self._parsed[offer.text] = GAME.parse(offer.text, offer.view)
            assert self._parsed[offer.text] == offer.action
            assert shown(offer.title)
            shown(offer.action.explain(offer.view))


@pytest.mark.parametrize("rich", [False, True])
@pytest.mark.parametrize("seed", range(15), ids=CALLINGS)
def test_every_class_alone(seed, rich):
    Audit(seed, [CALLINGS[seed]], rich, real_dice=seed % 5 == 1).play(30)


def test_every_class_in_a_party():
    seen = Counter()
    for seed, calling in enumerate(CALLINGS):
        party = [calling, "mage", *Random(seed).sample(CALLINGS, seed % 3)]
        seen += Audit(seed, party, rich=seed % 4 > 0, real_dice=seed % 7 == 3).play(60)
    wanted = ("attack", "cast", "use", "retreat", "cross", "split", "reroll")
    assert [key for key in (*wanted, "deep", "may-use-luck", "die-wanted") if not seen[key]] == []


@pytest.mark.parametrize("seed", range(3))
def test_real_dice_typed_one_at_a_time_play_the_same_game_as_seeded_ones(seed):
    audit = Audit(seed, ["barbarian", "mage"], rich=True)
    for _ in range(60):
        if (action := audit.choose()) is None:
            break
        seeded = GAME.act(audit.state, action, audit.dice)
        typed = GAME.act(audit.state, action, RealDice(seed=str(seed)))
        events = typed.events
        for face in seeded.faces:
            assert isinstance(typed.questions[0], DieWanted)
            typed = GAME.act(saved_and_loaded(typed.state()), Die(face), RealDice(seed=str(seed)))
            events += typed.events
        audit.state = seeded.state()
        assert (typed.state(), events) == (audit.state, seeded.events)


def test_every_transition_of_the_machine_is_taken(monkeypatch):
    taken, go = set(), Play.go

    def noting(play, signal):
        taken.add((type(play.phase), signal))
        go(play, signal)

    monkeypatch.setattr(Play, "go", noting)
    for place in ("fight", "trap", "obstacle"):
        for house_rules in ((), ("rescue",)):
            test_surface.wipe_out(Scenario("warrior", house_rules=house_rules), place)
    for house_rules in ((), ("rescue",)):
        table = Scenario("warrior", house_rules=house_rules).enter(event="idle-oracle")
        table.game.act(table.state, Set(1, "hp", 0), Dice(), GM)
    table.do("leave")
    test_surface.with_the_relic("warrior").do("home").do("retire")
    Scenario("warrior").enter(obstacle="chasm").do("back").do("home").do("retire")
    assert taken == {
        (phase, signal) for phase, exits in GAME.rules.machine.items() for signal in exits
    }
