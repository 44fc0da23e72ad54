"""Plays a game, along the one path from a state and an action to the next state."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic

from attrs import frozen

from dungeons_tui.engine import grammar
from dungeons_tui.engine.ai.bots import Bot, random_bot
from dungeons_tui.engine.ai.coach import Coach, smart_bot
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.figures import Figures
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.play import Play, answerable
from dungeons_tui.engine.records import Action, Choice
from dungeons_tui.engine.refusals import GM_ONLY, party_limit
from dungeons_tui.engine.reports import Article, Summary
from dungeons_tui.engine.rule_set import RuleSet
from dungeons_tui.engine.state import PARTY, C, Scene, Seat, State, View, W
from dungeons_tui.engine.text import Localized, Text, _, fold

_SIBLINGS_KEPT = 6


@frozen
class Setup:
    """Describes how a campaign begins. With no heroes the party is ready-made."""

    heroes: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()
    language: str = "en"  # of the ready-made names
    adventure: str = ""  # an id or a file, in a game that has adventures
    packs: tuple[str, ...] = ()  # files, or names in the packs folder
    depth: int = 0  # from 1, in a game that has depths; by default the first

    def depth_among(self, depths: int) -> int:
        if not 0 <= self.depth <= depths:
            raise InvalidError(_("The depth is from 1 to {limit}.", limit=depths))
        return self.depth or 1

    def hero_specs(self, ready_made: Iterator[Sequence[Localized]], most: int) -> tuple[str, ...]:
        """Return the heroes that were named, or else the first ready-made party."""
        specs = self.heroes or tuple(hero.spellings(self.language) for hero in next(ready_made))
        if len(specs) > most:
            raise InvalidError(party_limit(most))
        return specs

    def house_rule_ids(self, known: Mapping[str, Localized]) -> tuple[str, ...]:
        ids = {grammar.look_up(rule, known, _("House rule")) for rule in self.house_rules}
        return tuple(sorted(ids))


class Game(ABC, Generic[W, C]):
    """Joins a rule set to its content. A game subclasses it, and declares its parts in `rules`."""

    rules: RuleSet[W, C]
    packs: tuple[Mapping[str, Any], ...] = ()  # those in its content, as plain data for the save
    before_adventure: Game[W, C] | None = None  # the same game, as it was given its adventure
    replaced: tuple[str, ...] = ()  # ids of entries that give way to the adventure's own
    # Each later adventure or changed version of one, as a text that only its game reads. They are
    # numbered from 1, since 0 is `adventure`.
    revisions: tuple[str, ...] = ()
    in_use: tuple[int, ...] = (0,)  # those that `content` is made of, the one in play first

    def __init__(self, content: C, adventure: Mapping[str, Any] | None = None) -> None:
        self.content = content
        self.adventure = adventure  # the campaign's first, as plain data for the save
        self._siblings: dict[tuple[int, ...], Game[W, C]] = {}  # with other revisions in use
        self.info = self.rules.info
        self.id, self.name = self.info.id, self.info.name
        self.party, self.seats = self.rules.party(self), self.rules.seats(self)

    @classmethod
    def around(cls, content: C) -> Game[W, C]:
        """Make the game anew from a view's content, and so with no secret of the campaign."""
        return cls(content)

    @abstractmethod
    def begin(self, setup: Setup, dice: Dice) -> Play[W, C]:
        """Begin a new campaign, and run it up to its first decision."""

    @abstractmethod
    def summary(self, view: View[W, C]) -> Summary:
        """Return the party and its progress, for trackers, lists of saves and `show`."""

    @cached_property
    def _rulebook(self) -> Sequence[Article]:
        return self.rules.rulebook(self.content)

    def rulebook(self, kind: str = "") -> tuple[Article, ...]:
        """Return every article, or those of one kind."""
        return tuple(article for article in self._rulebook if kind in ("", article.kind))

    def problems(self, state: State[W]) -> Iterable[Text]:
        """List a state's broken invariants. Play never breaks any; an edited save may."""
        return ()

    def with_adventure(
        self,
        adventure: Mapping[str, Any],
        revisions: tuple[str, ...] = (),
        in_use: tuple[int, ...] = (0,),
    ) -> Game[W, C]:
        """Return the same rules with this adventure and its successors.

        The one in play is checked.
        """
        raise InvalidError(_("{game} has no adventures.", game=self.name))

    def using(self, in_use: tuple[int, ...]) -> Game[W, C]:
        """Return the same game with others of its revisions in use."""
        if in_use == self.in_use or not self.revisions:
            return self
        if (found := self._siblings.get(in_use)) is None:
            found = self.with_adventure(self.adventure or {}, self.revisions, in_use)
            if len(self._siblings) >= _SIBLINGS_KEPT:
                self._siblings.clear()
            found._siblings = self._siblings
            self._siblings |= {self.in_use: self, in_use: found}
        return found

    def at(self, world: W) -> Game[W, C]:
        """Return the game with the content that this world is played in."""
        return self.using(self.rules.revisions_in_use(world))

    def blurb(self) -> Article | None:
        """Return the adventure's name, and what players may know of it beforehand."""
        return None

    def any_time(self, view: View[W, C]) -> Sequence[type[Action]]:
        """Return the verbs that this seat has in every phase, and while a question is open."""
        return self.rules.gm_actions if view.seat.role == "gm" and not view.phase.over else ()

    @cached_property
    def coach(self) -> Coach[W, C]:
        return self.rules.coach(self)

    @property
    def figures(self) -> Figures:
        """Return the figures afresh, since a module cannot be sent to the lab's processes."""
        return self.rules.figures()

    @cached_property
    def bots(self) -> Mapping[str, Bot]:
        return {"plain": self.rules.plain_bot(), "random": random_bot, "smart": smart_bot}

    def upkeep(self, play: Play[W, C]) -> None:
        """Apply the rules that hold in every phase, before the phase's own transition."""

    def content_in(self, world: W) -> C:
        """Return the content, with whatever play has added to it in this world."""
        return self.content

    def censor(self, world: W, seat: Seat) -> W:
        """Return the world without what this seat may not know."""
        return world

    def plausible_state(self, view: View[W, C]) -> State[W]:
        """Return a state that would look like this view, for odds and bots to try things on.

        It has no agenda, so the odds of an answer are those of its own roll alone.
        """
        return State(view.world, (Scene(view.phase, (), view.questions),), fixed=view.fixed)

    def view(self, state: State[W], seat: Seat) -> View[W, C]:
        """Return what one seat may know of a state."""
        shown = state.scenes[0]
        world = self.censor(state.world, seat)
        fixed = state.fixed if seat.role == "gm" else ()
        content = self.content_in(state.world)
        return View(seat, content, world, shown.phase, shown.questions, shown.agenda, fixed)

    def offers(self, view: View[W, C]) -> list[Offer]:
        """Return the actions to show at this point, refused ones included."""
        choices: Sequence[Choice] = answerable(view) or (view.phase,)
        return [Offer(self, view, action) for choice in choices for action in choice.actions(view)]

    def refusal(self, view: View[W, C], action: Action) -> Text | None:
        """Say why this seat may not take the action now. Every right is checked here."""
        if action.gm_only and view.seat.role != "gm":
            return GM_ONLY
        if type(action) in self.any_time(view):
            pass
        elif view.questions:
            if not any(type(action) in question.verbs for question in answerable(view)):
                return _("Answer first: {question}", question=view.questions[0].prompt(view))
        elif type(action) not in view.phase.verbs:
            if view.phase.over:
                return _("The campaign is over.")
            return _(
                "“{verb}” is not possible now: {phase}.", verb=action.verb, phase=view.phase.title
            )
        if view.seat.role == "watch":
            return _("A watcher cannot act.")
        if view.seat.role == "player" and not self.seats.speaks_for(
            view, actors := action.actors(view)
        ):
            return _("That is for another player.") if actors else _("The Leader decides that.")
        return action.refusal(view)

    def act(self, state: State[W], action: Action, dice: Dice, seat: Seat = PARTY) -> Play[W, C]:
        """Take an action. This is the one path that play, bots and simulation all take."""
        view = self.view(state, seat)
        if (refusal := self.refusal(view, action)) is not None:
            raise RefusedError(refusal)
        return self.run(state, action, dice, view)

    def run(self, state: State[W], action: Action, dice: Dice, view: View[W, C]) -> Play[W, C]:
        """Run an action that is allowed in this view."""
        play = Play(self, state, dice, view.seat)
        if action.outside_undo:  # so it must set nothing else in motion
            play.step(action.step_for(view))
        else:
            play.run(action.step_for(view))
        return play

    def parse(self, text: str, view: View[W, C]) -> Action:
        if view.seat.role == "gm":
            return grammar.parse(text, self.verbs, view)
        # Before its arguments are read: a complaint about them could tell a secret.
        barred = {fold(w) for v in self.verbs if v.gm_only for w in (v.verb.en, v.verb.ru)}
        if barred.intersection(map(fold, grammar.split(text[: grammar.MAX_LENGTH])[:1])):
            raise RefusedError(GM_ONLY)
        return grammar.parse(text, [verb for verb in self.verbs if not verb.gm_only], view)

    def verbs_now(self, view: View[W, C]) -> list[type[Action]]:
        choices: Sequence[Choice] = view.questions or (view.phase,)
        verbs = (*(verb for choice in choices for verb in choice.verbs), *self.any_time(view))
        return [verb for verb in verbs if view.seat.role == "gm" or not verb.gm_only]

    def bot(self, name: str) -> Bot:
        if name not in self.bots:
            raise grammar.unknown(name, _("Bot"), list(self.bots))
        return self.bots[name]

    @cached_property
    def private_verbs(self) -> frozenset[str]:
        return frozenset(verb.verb.en for verb in self.verbs if verb.private)

    @cached_property
    def verbs(self) -> list[type[Action]]:
        """Return every action that can be typed, in alphabetical order."""
        verbs = (
            cls for cls in self.rules.records if issubclass(cls, Action) and hasattr(cls, "verb")
        )
        return sorted(verbs, key=lambda verb: verb.verb.en)


AnyGame = Game[Any, Any]
