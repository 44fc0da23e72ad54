"""Seeded random campaigns, with everything that must always hold checked at every step."""

from collections import Counter
from functools import cache
from random import Random

import pytest
from attrs import NOTHING

from dungeons_tui.campaign import adventures
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.content.codec import Codec
from dungeons_tui.content.language import translator
from dungeons_tui.engine import grammar
from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.play import Die
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.state import GM, PARTY, WATCH, Seat
from dungeons_tui.games.dmd.authoring.map_generator import generate, stocked
from dungeons_tui.games.dmd.gm.overrides import values_of
from dungeons_tui.games.dmd.model.adventure import Location
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options, codec_of, read_state, write_state
from tests.games.dmd.helpers import GAME, say

ADVENTURES = ("the-silent-mill", "the-ember-crown", "rooms", "cave", "forest", "the-tall-tale")
TRANSLATORS = (say, translator("ru"))
TYPED = ("Zed", "Zed:mage", "Ёж 2", '[b]"x"\\', "2d6+1", "d1", "7", "3,4", "allies", "Goblin 1")
RARE = {"finish": 0.01, "retire": 0.01, "give-up": 0.1, "kill": 0.3, "peace": 0.3}


@cache
def game_of(tale, seed=0):
    if tale.startswith("the-"):
        return adventures.game_for_setup(GAME, tale)
    here = stocked(generate(tale, 20, 14, seed), GAME.compendium, 2, seed)
    location = Codec().write(here, Location)
    return GAME.with_adventure({"format": 1, "name": tale, "level": 3, "location": [location]})


def shown(text):
    for translate in TRANSLATORS:
        assert "{" not in translate(text)
    return say(text)


def _word(rng, view, slot, before):
    if isinstance(slot, arguments.At) and before[0] in ("open", "close", "unlock"):
        rows = enumerate(view.content.location(view.world.stage).rows)
        doors = [f"{x},{y}" for y, row in rows for x, sign in enumerate(row) if sign in "+/LK"]
        return rng.choice(doors or ["0,0"])
    if isinstance(slot, arguments.At):
        x, y = rng.choice(view.world.inside(view.world.stage) or view.world.heroes).at
        return f"{max(0, x + rng.randint(-3, 3))},{max(0, y + rng.randint(-3, 3))}"
    if isinstance(slot, arguments.Who):
        near = [o for o in view.world.creatures if o.hero or o.place == view.world.stage]
        if view.world.fight.turn and len(before) == 1 and rng.random() < 0.5:
            return f"#{view.world.fight.turn}"
        return f"#{rng.choice(near if rng.random() < 0.9 else view.world.creatures).id}"
    number = str(rng.choice((0, 1, 1, 2, 3, 12, 30)))
    if before[0] == "set" and len(before) == 3 and before[2] != "name":
        return rng.choice([*values_of(before[2])] or [number])
    if isinstance(slot, grammar.Number):
        return number
    return rng.choice([option.en for option in slot.options(view)] or TYPED)


def typed(rng, game, view):
    """A command of the right shape, which may well be refused."""
    verbs = game.verbs_now(view)
    [verb] = rng.choices(verbs, [RARE.get(verb.verb.en, 1) for verb in verbs])
    text = [verb.verb.en]
    for argument in grammar.arguments(verb).values():
        if argument.default is NOTHING or rng.random() < 0.5:
            text.append(_word(rng, view, argument.slot, text))
    return " ".join(map(grammar.quote, text))


class Audit:
    """One campaign, which notes in `seen` what came up."""

    def __init__(self, tale, seed, with_gm, real_dice=False):
        self.game, self.rng, self.with_gm = game_of(tale, seed % 7), Random(seed), with_gm
        self.dice = RealDice(seed=str(seed)) if real_dice else Dice(str(seed))
        self.heroes = self.game.party.random_party(self.rng, "en", 1 + seed % 4)
        self.state = self.game.begin(Setup(self.heroes), self.dice).state()
        self.seen = Counter()

    def play(self, actions):
        for _ in range(actions):
            if self.state.scenes[0].phase.over:
                break
            action, seat = self.choose()
            self.check_events(play := self.game.act(self.state, action, self.dice, seat))
            self.state = play.state()
            assert read_state(self.game, write_state(self.game, self.state)) == self.state
        return self.seen

    def check_events(self, play):
        codec = codec_of(self.game)
        for event in play.events:
            self.seen[event.kind] += 1
            assert codec.read(codec.write(event, Event), Event) == event
            for told in (event, event.masked(WATCH)):
                assert shown(told.tell(self.game.content))
                assert told.tone()

    def choose(self):
        rng, game = self.rng, self.game
        player = Seat("player", (rng.choice(self.state.world.heroes).id,))
        self.check_view(game.view(self.state, rng.choice((GM, PARTY, WATCH, player))))
        seat = rng.choices((GM, player, PARTY), (6, 2, 1))[0] if self.with_gm else PARTY
        view = game.view(self.state, seat)
        action = self.typed(view) if rng.random() < (0.6 if self.with_gm else 0.15) else None
        if action is None and seat == player:
            view = game.view(self.state, seat := GM)
        if action is None and seat == PARTY and rng.random() < 0.7:
            action = game.bot("plain")(game, view, rng)
        if action is None or (action.final and rng.random() < 0.9):
            action = self.offered(view)
        self.check_offer(Offer(game, view, action))
        self.seen[action.verb.en] += 1
        self.seen["under a question"] += bool(view.questions) and isinstance(action, GmAction)
        return action, seat

    def typed(self, view):
        for _ in range(6):
            try:
                action = self.game.parse(typed(self.rng, self.game, view), view)
            except DungeonsError as error:
                assert shown(error.text)
                continue
            if (refusal := self.game.refusal(view, action)) is None:
                return action
            assert shown(refusal)
        return None

    def offered(self, view):
        offers = self.game.offers(view)
        self.rng.shuffle(offers)
        offers.sort(key=lambda offer: self.rng.random() > RARE.get(offer.action.verb.en, 1))
        return next(offer.action for offer in offers if offer.refusal is None)

    def check_view(self, view):
        assert shown(self.game.summary(view).situation)
        for line in self.game.rules.details(view)[0]:
            shown(line)
        for question in view.questions:
            assert shown(question.prompt(view))
        offers = self.game.offers(view)
        for offer in self.rng.sample(offers, min(4, len(offers))):
            self.check_offer(offer)

    def check_offer(self, offer):
        action, view = offer.action, offer.view
        assert self.game.parse(offer.text, view) == action
        assert shown(offer.title)
        shown(action.explain(view))
        if offer.refusal is None:
            shown(action.caution(view) or "")
            assert not offer.odds or 0 <= (offer.odds.success or 0) <= 1
        else:
            assert shown(offer.refusal)


@pytest.mark.parametrize("tale", ADVENTURES)
def test_a_party_with_no_gm(tale):
    seen = Audit(tale, ADVENTURES.index(tale) + 1, with_gm=False).play(90)
    assert seen["note"]


def test_a_gm_who_types_anything():
    seen = Counter()
    for seed in range(10):
        seen += Audit(ADVENTURES[seed % 5], seed, with_gm=True, real_dice=seed > 6).play(90)
    wanted = ("attack-roll", "check", "die", "add", "set", "battle", "under a question")
    assert [key for key in wanted if not seen[key]] == []


@pytest.mark.parametrize("tale", ["the-silent-mill", "cave"])
def test_real_dice_typed_one_at_a_time_play_the_same_game_as_seeded_ones(tale):
    game, rng, rolled = game_of(tale), Random(1), 0
    state = game.begin(Setup(), Dice("1")).state()
    while rolled < 40 and not state.scenes[0].phase.over:
        action = game.bot("plain")(game, game.view(state, PARTY), rng)
        seeded = game.act(state, action, Dice("1"))
        by_hand = game.act(state, action, RealDice(seed="1"))
        events = by_hand.events
        for face in seeded.faces:
            reopened = read_state(game, write_state(game, by_hand.state()))
            by_hand = game.act(reopened, Die(face), RealDice(seed="1"))
            events += by_hand.events
        state, rolled = seeded.state(), rolled + len(seeded.faces)
        assert (by_hand.state(), events) == (state, seeded.events)
    assert rolled > 10


def journalled(tale, seed, actions):
    audit = Audit(tale, seed, with_gm=True, real_dice=seed % 3 == 2)
    path, options = paths.save_path(f"{tale} {seed}"), Options(real_dice=audit.dice.real)
    with Campaign.create(path, audit.game, Setup(audit.heroes), options, str(seed)) as campaign:
        while not campaign.over and campaign.journal.last < actions:
            audit.state = before = campaign.state
            turn = campaign.act(*audit.choose())
            if audit.rng.random() < 0.1 and campaign.next_number_for("undo") == turn.number:
                after = campaign.state
                campaign.undo(GM)
                assert campaign.state == before
                campaign.redo(GM)
                assert campaign.state == after
    assert Campaign.open(path, to_write=False).state == campaign.state
    report = verify(path)
    assert report.sound, say(report.text)


@pytest.mark.parametrize(("tale", "seed"), [("the-silent-mill", 1), ("rooms", 2)])
def test_a_random_game_is_undone_redone_saved_and_verified(tale, seed):
    journalled(tale, seed, 70)
