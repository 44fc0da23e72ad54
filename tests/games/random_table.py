"""A random game at a table: each action is a random player's, a stand-in's, or the GM's."""

from collections import Counter, defaultdict
from random import Random

from attrs import evolve

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.content.language import translator
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, PARTY, THE_LEADER, WATCH, Seat
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options, read_save

say = translator("en")
SEED = "an-unguessable-seed"


class RandomTable:
    """A game's tests say what the GM tries, and what a player must not do to the others."""

    WEIGHTS = {}

    def __init__(self, game, seed, heroes, house_rules=()):
        self.game, self.rng, self.seen = game, Random(seed), Counter()
        options = Options(real_dice=seed % 3 == 2)
        setup, path = Setup(heroes, house_rules), paths.save_path(f"crowd-{seed}")
        self.campaign = Campaign.create(path, game, setup, options, f"{SEED}-{seed}")
        self.named_leader = seed % 2  # the GM's choice, who keeps the lead when dead or away

    @property
    def world(self):
        return self.campaign.state.world

    def gm_actions(self):
        raise NotImplementedError

    def check_rights(self, seat, action, before):
        raise NotImplementedError

    def seats(self):
        heroes = self.game.seats.heroes(self.world)
        [leader] = (
            [min(heroes)] if self.named_leader else self.game.seats.controllers(self.world, ())
        )
        return {who: Seat("player", (who,), who == leader) for who in heroes}

    def allowed(self, seat):
        by_verb = defaultdict(list)
        for offer in self.game.offers(self.campaign.view(seat)):
            skipped = offer.action.kind == "buy" and self.rng.random() < 0.95
            assert not offer.action.gm_only
            if not skipped and offer.refusal is None:
                by_verb[offer.action.kind].append(offer)
        return by_verb

    def play(self, actions):
        with self.campaign as campaign:
            for _ in range(actions):
                if campaign.over:
                    assert not self.game.seats.awaited(campaign.state)
                    break
                self.turn()
        assert say(verify(campaign.path).text).startswith("The journal leads")
        assert read_save(campaign.path).state == campaign.state
        return self.seen

    def turn(self):
        stand_ins, luck = self.check_awaited(), self.rng.random()
        asked = self.campaign.state.scenes[0].questions
        if luck < (0.4 if asked else 0.12):
            self.gm_action(bool(asked))
        elif luck < 0.6 and stand_ins:
            self.take(*self.rng.choice(stand_ins))
            self.seen["stand-in"] += 1
        elif by_verb := self.allowed(seat := self.rng.choice(list(self.seats().values()))):
            [verb] = self.rng.choices(list(by_verb), [self.WEIGHTS.get(v, 1) for v in by_verb])
            offer = self.rng.choice(by_verb[verb])
            assert not offer.odds or 0 <= offer.odds.death <= 1
            self.take(seat, offer.action)

    def check_awaited(self):
        """Everybody who is waited for can move the game on, and a stand-in would."""
        game, state, seats, moves = self.game, self.campaign.state, self.seats(), []
        awaited = game.seats.awaited(state)
        assert awaited
        if THE_LEADER in awaited:
            leader = next(seat for seat in seats.values() if seat.leads)
            offers = (offer for offers in self.allowed(leader).values() for offer in offers)
            assert any(not offer.action.actors(offer.view) for offer in offers)
        waited_for = {
            min(game.seats.controllers(self.world, (who,))) for who in awaited - {THE_LEADER}
        }
        for who, seat in seats.items():
            view = self.campaign.view(seat)
            routine_roll = game.seats.routine_roll(view)
            if who not in waited_for:
                assert routine_roll is None
                continue
            move = game.coach.stand_in(view, self.rng)
            assert move is not None, (awaited, state.scenes)
            for action in filter(None, (move, routine_roll)):
                assert action.actors(view)
                assert game.act(state, action, Dice(), seat).state() != state
            assert not (routine_roll and routine_roll.optional)
            moves.append((seat, move))
            self.seen["routine"] += routine_roll is not None
        return moves

    def gm_action(self, under_a_question):
        view = self.campaign.view(GM)
        try:
            action = self.game.parse(self.rng.choice(self.gm_actions()), view)
        except InvalidError:
            return
        for seat in (PARTY, WATCH, *self.seats().values()):
            assert "Only the GM" in say(self.game.refusal(self.campaign.view(seat), action))
        if self.game.refusal(view, action) is None:
            assert "{" not in say(action.label(view))
            turn = self.take(GM, action)
            assert "GM" in say(turn.events[0].tell(self.game.content))
            self.seen["under a question"] += under_a_question

    def take(self, seat, action):
        before = self.campaign.state
        turn = self.campaign.act(action, seat)  # which refuses to break an invariant
        self.seen[action.kind] += 1
        for event in turn.events:
            assert "{" not in say(event.tell(self.game.content))
            self.seen[getattr(event, "what", event.kind)] += 1
        if seat != GM:
            self.check_rights(seat, action, before)
        for view in map(self.campaign.view, (seat, WATCH, GM)):
            assert view.content is self.game.content  # which is the same for every seed
            assert SEED not in repr(evolve(view, content=None))
            assert view.seat == GM or not view.fixed
        return turn
