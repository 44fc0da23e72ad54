"""Seeded random campaigns, with everything that must always hold checked at every step."""

import tomllib
from random import Random

import pytest
import tomli_w
from attrs import evolve

from dungeons_tui.content.codec import Codec
from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.play import Die, DieWanted
from dungeons_tui.engine.state import PARTY, State
from dungeons_tui.games.expedition.model.world import Party
from tests.games.expedition.helpers import GAME, Scenario, say

CODEC = Codec(GAME.rules.records)
HOUSE_RULES = [(), ("jobs", "town-rest"), ("jobs",), ("stake-limit", "town-rest")]
ITEM_MODES = ("strong", "second")  # a spell with the Staff, a split healing with the Rod
MOST_ACTIONS = 120


def saved_and_loaded(record, as_type):
    return CODEC.read(tomllib.loads(tomli_w.dumps(CODEC.write(record, as_type))), as_type)


def shown(text):
    words = say(text)
    assert "{" not in words
    return words


class Audit:
    """Plays on from a state, and notes which kinds of action came up."""

    def __init__(self, seed, real_dice=False):
        self.rng = Random(seed)
        self.dice = RealDice(seed=str(seed)) if real_dice else Dice(str(seed))
        self.verbs = set()
        self._parsed = {}  # most offers come back at every step

    def play(self, state):
        for _ in range(MOST_ACTIONS):
            view = self.check(state)
            if view.phase.over:
                return
            action = GAME.bot("random")(GAME, view, self.rng)
            play = GAME.act(state, action, self.dice)
            self.verbs.add(action.verb.en)
            self.verbs |= {mode for mode in ITEM_MODES if getattr(action, mode, None)}
            for event in play.events:
                assert shown(event.tell(GAME.content))
                assert event.tone()
            state = play.state()

    def check(self, state):
        assert [say(problem) for problem in GAME.problems(state)] == []
        assert saved_and_loaded(state, State[Party]) == state
        view = GAME.view(state, PARTY)
        assert shown(GAME.summary(view).situation)
        assert all(shown(question.prompt(view)) for question in view.questions)
        offers = GAME.offers(view)
        assert any(offer.refusal is None for offer in offers) != view.phase.over
        for offer in offers:
            self.check_offer(offer)
        if offers:
            self.check_odds(self.rng.choice(offers))
        return view

    def check_offer(self, offer):
        if self._parsed.get(offer.text) != offer.action:
            self._parsed[offer.text] = GAME.parse(offer.text, offer.view)
        assert self._parsed[offer.text] == offer.action
        assert shown(offer.title)
        shown(offer.action.explain(offer.view))
        assert offer.refusal is None or shown(offer.refusal)

    def check_odds(self, offer):
        odds = (offer.prepared or offer).odds
        if odds:
            assert 0 <= odds.death <= 1
            assert not odds.outcomes or sum(chance for _, chance in odds.outcomes) == 1


@pytest.mark.parametrize("seed", range(12))
def test_random_parties(seed):
    audit = Audit(seed, real_dice=seed % 5 == 1)
    heroes = GAME.party.random_party(audit.rng, "ru" if seed % 2 else "en", 1 + seed % 6)
    audit.play(GAME.begin(Setup(heroes, HOUSE_RULES[seed % 4]), audit.dice).state())


def rich_party():
    table = Scenario("Ann:demon:mage", "Bob:angel:priest").reach("town")
    table.equip("Ann", "staff", "experience", "elixir", "amulet", "torch", "pet Rex dryad")
    table.equip("Bob", "rod", "experience", "potion", "weapon", "ally Al goblin bard")
    return table.equip("Al", "elixir", "map", "ale").edit("Ann", coins=40, hp=3).edit("Bob", hp=3)


def test_rich_parties_use_nearly_every_action():
    verbs = set()
    for seed, phase in enumerate(["town", "obstacles", "traps", "minions", "boss"] * 2):
        audit, table = Audit(seed, real_dice=seed == 4), rich_party()
        audit.play((table if phase == "town" else table.reach(phase)).state)
        verbs |= audit.verbs
    assert verbs.issuperset(ITEM_MODES)
    open_to_all = {verb.verb.en for verb in GAME.verbs if not verb.gm_only}
    assert open_to_all - verbs <= {"retire", "take", "replace", "split", "job"}


@pytest.mark.parametrize("seed", range(4))
def test_real_dice_typed_one_at_a_time_play_the_same_game_as_seeded_ones(seed):
    state, rng = rich_party().reach("minions").state, Random(seed)
    for _ in range(40):
        view = GAME.view(state, PARTY)
        if view.phase.over:
            break
        action = GAME.bot("random")(GAME, view, rng)
        seeded = GAME.act(state, action, Dice(str(seed)))
        typed = GAME.act(state, action, RealDice(seed=str(seed)))
        events = typed.events
        for face in seeded.faces:
            assert isinstance(typed.questions[0], DieWanted)
            waiting = saved_and_loaded(typed.state(), State[Party])
            typed = GAME.act(waiting, Die(face), RealDice(seed=str(seed)))
            events += typed.events
        state = seeded.state()
        assert (typed.state(), events) == (state, seeded.events)


@pytest.mark.parametrize("seed", range(6))
def test_the_plain_bot_takes_over_any_game_and_ends_it(seed):
    state, dice, rng = rich_party().state, Dice(str(seed)), Random(seed)
    for turn in range(1000):
        view = GAME.view(state, PARTY)
        if view.phase.over:
            return
        bot = GAME.bot("random" if turn < 30 else "plain")
        state = GAME.act(state, bot(GAME, view, rng), dice).state()
    pytest.fail("the campaign never ended")


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"hp": 7}, "hp"),
        ({"hp": -1}, "hp"),
        ({"coins": -1}, "coins"),
        ({"race": "ent"}, "race"),
        ({"items": ("toughening",)}, "items"),
        ({"owner": 9}, "owner"),
        ({"buried": True}, "buried"),
    ],
)
def test_an_impossible_hero_is_a_problem_that_names_the_field(changes, field):
    (problem,) = GAME.problems(Scenario("Ann").edit("Ann", **changes).state)
    assert say(problem).startswith(f"Ann: “{field}”")


def test_a_phase_that_does_not_fit_the_trip_is_a_problem():
    state = evolve(Scenario("Ann").state, scenes=Scenario("Ann").reach("boss").state.scenes)
    assert list(GAME.problems(state))


def test_the_whole_rulebook_can_be_shown():
    for article in GAME.rulebook():
        texts = (*article.paragraphs, *article.rulings, *(text for _, text in article.table))
        assert all(shown(text) for text in (article.name, *texts))
