"""Takes random legal actions from every seat, through real campaigns."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import Any

from attrs import evolve

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine import grammar
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import GM, PARTY, WATCH, Seat, State
from dungeons_tui.history import recap
from dungeons_tui.seat.finished_run import FinishedRun
from dungeons_tui.seat.local import Session
from scripts.soak.common import assert_intact, create, game_for, in_words, offered, said, typed
from scripts.soak.sandbox import in_time

_TRIES_AT_TYPING = 4
_LOOKS = 0.1  # how often a seat's whole view is put into words


def play(seed: int, count: int) -> Counter[str]:
    """Play so many random actions, and as extras some undos, redos and moves of bots."""
    rng = Random(seed)
    seen: Counter[str] = Counter()
    while (left := count - seen["offered"] - seen["typed"]) > 0:
        seen["campaigns"] += 1
        name, real_dice = str(seen["campaigns"]), rng.random() < 0.1
        RandomPlay(create(name, game_for(seed), rng, real_dice=real_dice), rng, seen).play(left)
    return seen


class RandomPlay:
    def __init__(self, campaign: Campaign, rng: Random, seen: Counter[str]) -> None:
        self.campaign, self.game, self.rng, self.seen = campaign, campaign.game, rng, seen
        self.with_gm = rng.random() < 0.5
        self.bot = self.game.bot(rng.choice(("plain",) * 9 + ("smart",)))
        self.bots_share = rng.choice((0, 0, 0.2, 0.5))
        self.past: list[State[Any]] = []
        self.undone: list[State[Any]] = []

    def play(self, count: int) -> None:
        rng = self.rng
        while count and not self.campaign.over:
            with in_time(f"{self.campaign.path.name}, after entry {self.campaign.journal.last}"):
                luck = rng.random()
                if luck < 0.02:
                    self._step_back()
                elif luck < 0.023:
                    self._reopen()
                elif rng.random() < self.bots_share:
                    self._take(
                        self.bot(self.game, self.campaign.view(PARTY), rng), PARTY, "by bots"
                    )
                else:
                    self._take_any()
                    count -= 1
                if rng.random() < _LOOKS:
                    self._look(rng.choice((GM, PARTY, WATCH, self._player())))
        if self.campaign.over:
            self.seen[self.campaign.view(GM).phase.kind] += 1
            self._look(PARTY)
        self.campaign.close()
        assert_intact(self.campaign)

    def _player(self) -> Seat:
        heroes = self.game.seats.heroes(self.campaign.state.world)
        return Seat("player", (self.rng.choice(list(heroes)),))

    def _take_any(self) -> None:
        rng, leading = self.rng, GM if self.with_gm else PARTY
        # In a game that a GM can run, a player's action makes the rest wait for that GM.
        players = self.with_gm or not self.game.info.run_by_gm
        seat = self._player() if players and rng.random() < 0.3 else leading
        if rng.random() < (0.3 if seat == GM else 0.1) and self._take_typed(seat):
            return
        for one in (seat, leading):
            if action := offered(self.game, self.campaign.view(one), rng):
                self._take(action, one, "offered")
                return
        raise AssertionError(f"stalled: nothing is offered to {leading}")

    def _take_typed(self, seat: Seat) -> bool:
        game, view = self.game, self.campaign.view(seat)
        rare = self.rng.random() < 0.02
        verbs = [verb for verb in game.verbs_now(view) if rare or not verb.final]
        for _try in range(_TRIES_AT_TYPING if verbs else 0):
            try:
                action = game.parse(typed(game, view, self.rng, verbs), view)
            except DungeonsError as error:
                said(error.text)
                continue
            if (refusal := game.refusal(view, action)) is None:
                self._take(action, seat, "typed")
                return True
            said(refusal)
        return False

    def _take(self, action: Action, seat: Seat, how: str) -> None:
        """Take an action. One that was not refused must work, and must break no invariant."""
        before = self.campaign.state
        try:
            turn = self.campaign.act(action, seat)
        except BaseException as error:
            error.add_note(f"{seat} took {action}")
            error.add_note(said(error.text) if isinstance(error, DungeonsError) else "")
            raise
        for event in turn.events:
            in_words(event.tell(self.game.content))
        if self.campaign.journal.kind_and_top(turn.number)[0] != "permanent":
            self.past.append(before)
            self.undone.clear()
        self.seen.update((how, f"as {seat.role}"))

    def _step_back(self) -> None:
        campaign = self.campaign
        for _step in range(self.rng.randint(1, 4)):
            if campaign.undo_refusal(GM) is None:
                self.undone.append(campaign.state)
                campaign.undo(GM)
                assert self._is_back_at(self.past.pop()), "undo led to another state"
                self.seen["undo"] += 1
        for _step in range(self.rng.randint(0, len(self.undone))):
            self.past.append(campaign.state)
            campaign.redo(GM)
            assert self._is_back_at(self.undone.pop()), "redo led to another state"
            self.seen["redo"] += 1

    def _is_back_at(self, state: State[Any]) -> bool:
        """Tell whether the state is this one, but for what undo leaves alone."""
        now, bare = self.campaign.state, self.game.rules.without_notes
        return evolve(now, world=bare(now.world)) == evolve(state, world=bare(state.world))

    def _reopen(self) -> None:
        was = self.campaign
        was.close()
        self.campaign = Campaign.open(was.path)
        self.game = self.campaign.game
        assert (self.campaign.state, self.campaign.notices) == (was.state, [])
        self.seen["reopened"] += 1

    def _look(self, seat: Seat) -> None:
        game, view = self.game, self.campaign.view(seat)
        said(game.summary(view).situation)
        for text in (*game.rules.details(view)[0], *(one.prompt(view) for one in view.questions)):
            in_words(text)
        notebook = game.rules.notebook().sections(view)
        for text in (
            *recap.section_lines(notebook),
            recap.in_a_line(game, view, self.campaign.told(seat)),
        ):
            in_words(text)
        if view.phase.over:
            for text in FinishedRun(Session(self.campaign, seat)).read().lines():
                in_words(text)
        offers = game.offers(view)
        for offer in self.rng.sample(offers, min(3, len(offers))):
            _read(offer, view)


def _read(offer: Offer, view: grammar.AnyView) -> None:
    said(offer.title)
    in_words(offer.refusal or offer.action.explain(view))
    assert offer.game.parse(offer.text, view) == offer.action, offer.text
    in_words(offer.odds_text)
    if offer.odds:
        assert 0 <= offer.odds.defeat <= offer.odds.death, offer.text
        assert 0 <= (offer.odds.success or 0) <= 1 and 0 <= offer.odds.death <= 1, offer.text
