"""What a rule set tells the engine, and what the engine does for every rule set."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic

from attrs import frozen

from dungeons_tui.engine import grammar
from dungeons_tui.engine.ai.bots import Bot, random_bot
from dungeons_tui.engine.ai.coach import Coach, smart_bot
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.naming import closest
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.play import Play, answerable
from dungeons_tui.engine.records import Action, Choice, Phase, Record, records_of
from dungeons_tui.engine.refusals import GM_ONLY, party_limit
from dungeons_tui.engine.reports import Article, PartyOptions, Summary
from dungeons_tui.engine.state import GM, PARTY, THE_LEADER, WATCH, C, Scene, Seat, State, View, W
from dungeons_tui.engine.text import Localized, Text, _, fold

SEATS = {"gm": GM, "party": PARTY, "watch": WATCH}


@frozen
class Setup:
    """How a campaign begins. With no heroes the party is ready-made."""

    heroes: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()
    language: str = "en"  # of the ready-made names
    adventure: str = ""  # an id or a file, in a game that has adventures
    packs: tuple[str, ...] = ()  # files, or names in the packs folder

    def hero_specs(self, ready_made: Iterator[Sequence[Localized]], most: int) -> tuple[str, ...]:
        """The heroes that were named, or else the first ready-made party."""
        specs = self.heroes or tuple(hero.spellings(self.language) for hero in next(ready_made))
        if len(specs) > most:
            raise InvalidError(party_limit(most))
        return specs

    def house_rule_ids(self, known: Mapping[str, Localized]) -> tuple[str, ...]:
        ids = {grammar.look_up(rule, known, _("House rule")) for rule in self.house_rules}
        return tuple(sorted(ids))


class Game(ABC, Generic[W, C]):
    id: ClassVar[str]
    name: ClassVar[Localized]
    # For each phase, where each of its signals leads.
    machine: ClassVar[Mapping[type[Phase], Mapping[str, type[Phase]]]]
    gm_actions: ClassVar[Sequence[type[GmAction]]] = ()  # what the GM may do at any moment
    world_type: type[W]
    # A game with adventures names the one to play unless another is chosen. A GM can run it.
    first_adventure: ClassVar[str] = ""
    packs: tuple[Mapping[str, Any], ...] = ()  # those in its content, as plain data for the save
    before_adventure: Game[W, C] | None = None  # the same game, as it was given its adventure
    replaced: tuple[str, ...] = ()  # ids of entries that give way to the adventure's own

    def __init__(self, content: C, adventure: Mapping[str, Any] | None = None) -> None:
        self.content = content
        self.adventure = adventure  # as plain data, for the save

    @classmethod
    def around(cls, content: C) -> Game[W, C]:
        """These rules with a view's content, and so with no secret of the campaign."""
        return cls(content)

    @abstractmethod
    def begin(self, setup: Setup, dice: Dice) -> Play[W, C]:
        """A new campaign, run up to its first decision."""

    @abstractmethod
    def party_options(self) -> PartyOptions: ...

    @abstractmethod
    def summary(self, view: View[W, C]) -> Summary: ...

    @abstractmethod
    def new_rulebook(self) -> Sequence[Article]: ...

    @cached_property
    def _rulebook(self) -> Sequence[Article]:
        return self.new_rulebook()

    def rulebook(self, kind: str = "") -> tuple[Article, ...]:
        """Every article, or those of one kind."""
        return tuple(article for article in self._rulebook if kind in ("", article.kind))

    @abstractmethod
    def problems(self, state: State[W]) -> Iterable[Text]:
        """Broken invariants. Play never makes any; an edited save may."""

    @abstractmethod
    def roster(self, world: W) -> Mapping[int, str]:
        """The party's characters by id."""

    @abstractmethod
    def controllers(self, world: W, actors: tuple[int, ...]) -> set[int]:
        """The heroes whose players speak for these characters; with none, the Leader."""

    @abstractmethod
    def run_result(self, view: View[W, C]) -> bool | None:
        """Whether one short run of a simulation is won, or None while it goes on."""

    def name_of(self, view: View[W, C], who: int) -> Text:
        return self.roster(view.world)[who]

    def with_adventure(self, adventure: Mapping[str, Any]) -> Game[W, C]:
        """The same rules with this adventure, which is checked first."""
        raise InvalidError(_("{game} has no adventures.", game=self.name))

    def blurb(self) -> Article | None:
        """The adventure's name, and what players may know of it beforehand."""
        return None

    def describe(self, view: View[W, C]) -> Iterable[Text]:
        """The map in words, for play without a screen."""
        return ()

    def details(self, view: View[W, C]) -> tuple[Sequence[Text], Mapping[str, object]]:
        """For `show`, which has no picture: lines that stand in for one, and more JSON keys."""
        return (), {}

    def hero_refusal(self, parts: Sequence[str]) -> Text | None:
        """Why these options do not go together."""
        return None

    def any_time(self, view: View[W, C]) -> Sequence[type[Action]]:
        """The verbs that this seat has in every phase, and while a question is open."""
        return self.gm_actions if view.seat.role == "gm" and not view.phase.over else ()

    def stage(self, view: View[W, C]) -> Hashable:
        """The turn that an action answers. One chosen at another stage is stale."""
        return view.phase.kind

    def heroes(self, world: W) -> dict[int, str]:
        """The characters that each have a seat. The rest of the roster are companions."""
        roster = self.roster(world).items()
        return {who: name for who, name in roster if self.controllers(world, (who,)) == {who}}

    @abstractmethod
    def living(self, world: W) -> set[int]:
        """The heroes who have not died."""

    def companions(self, world: W) -> Mapping[int, Text]:
        """The living ones that a player whose hero has died could run."""
        return {}

    def awaited(self, state: State[W]) -> set[int]:
        """The characters who must act before play goes on, or THE_LEADER, or THE_GM."""
        return {THE_LEADER}

    def asked(self, view: View[W, C]) -> set[int]:
        """Whose answers the open questions wait for."""
        answers = (next(iter(question.actions(view))) for question in answerable(view))
        return {who for answer in answers for who in answer.actors(view) or (THE_LEADER,)}

    def routine_roll(self, view: View[W, C]) -> Action | None:
        """A roll that this player's characters have to make anyway."""
        return None

    def stand_in(self, view: View[W, C], rng: Random) -> Action | None:
        """A sensible move for an absent player's characters, while the game waits for them."""
        return self.coach.stand_in(view, rng)

    @abstractmethod
    def new_coach(self) -> Coach[W, C]:
        """It is imported only when it is first asked."""

    @cached_property
    def coach(self) -> Coach[W, C]:
        return self.new_coach()

    @abstractmethod
    def plain_bot(self) -> Bot:
        """The yardstick of the game's balance. Like the coach, it is imported when asked for."""

    @cached_property
    def bots(self) -> Mapping[str, Bot]:
        return {"plain": self.plain_bot(), "random": random_bot, "smart": smart_bot}

    @abstractmethod
    def recruit(self, spec: str) -> Action:
        """The GM's action that brings a new hero into the party."""

    def reveals(self, before: W, after: W) -> bool:
        """Whether the party has learnt something that an undo could not take back."""
        return False

    def without_notes(self, world: W) -> W:
        """The world without what actions outside undo write, which must not change a roll."""
        return world

    def hardest_start(self, view: View[W, C]) -> Action | None:
        """The action that begins the game's hardest adventure at once."""
        return None

    def upkeep(self, play: Play[W, C]) -> None:
        """Rules that hold in every phase, applied before the phase's own transition."""

    def censor(self, world: W, seat: Seat) -> W:
        """The world without what this seat may not know."""
        return world

    def plausible_state(self, view: View[W, C]) -> State[W]:
        """A state that would look like this view, for odds and bots to try things on.

        It has no agenda, so the odds of an answer are those of its own roll alone.
        """
        return State(view.world, (Scene(view.phase, (), view.questions),), fixed=view.fixed)

    def view(self, state: State[W], seat: Seat, scene: int = 0) -> View[W, C]:
        shown = state.scenes[scene]
        world = self.censor(state.world, seat)
        fixed = state.fixed if seat.role == "gm" else ()
        return View(seat, self.content, world, shown.phase, shown.questions, shown.agenda, fixed)

    def seat(self, state: State[W], name: str) -> Seat:
        seats = {**SEATS}
        for who, known in self.heroes(state.world).items():
            seats[known] = Seat("player", (who,))
        if found := closest(name, seats, lambda known: (known,)):
            return seats[found[0]]
        raise grammar.unknown(name, _("Seat"), list(seats))

    def offers(self, view: View[W, C]) -> list[Offer]:
        choices: Sequence[Choice] = answerable(view) or (view.phase,)
        return [Offer(self, view, action) for choice in choices for action in choice.actions(view)]

    def refusal(self, view: View[W, C], action: Action) -> Text | None:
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
        if view.seat.role == "player" and not self.speaks_for(view, actors := action.actors(view)):
            return _("That is for another player.") if actors else _("The Leader decides that.")
        return action.refusal(view)

    def speaks_for(self, view: View[W, C], actors: tuple[int, ...]) -> bool:
        """Whether a player's seat may act for these characters or, with none, for the party."""
        seat = view.seat
        if not actors and seat.leads is not None:
            return seat.leads
        others = tuple(who for who in actors if who not in seat.heroes)
        if any(who in seat.lent for who in others):
            return False
        return bool(actors and not others) or self.controllers(view.world, others) <= {*seat.heroes}

    def act(
        self, state: State[W], action: Action, dice: Dice, seat: Seat = PARTY, scene: int = 0
    ) -> Play[W, C]:
        """The one path that play, bots and simulation all take."""
        view = self.view(state, seat, scene)
        self.require_allowed(view, action)
        return self.run(state, action, dice, view, scene)

    def require_allowed(self, view: View[W, C], action: Action) -> None:
        if (refusal := self.refusal(view, action)) is not None:
            raise RefusedError(refusal)

    def run(
        self, state: State[W], action: Action, dice: Dice, view: View[W, C], scene: int = 0
    ) -> Play[W, C]:
        """Run an action that is allowed in this view."""
        play = Play(self, state, dice, scene, view.seat)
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

    def hero_parts(self, spec: str) -> tuple[str, ...]:
        return tuple(spec.rsplit(":", len(self.party_options().traits)))

    def hero_spec(self, parts: Sequence[str]) -> str:
        return ":".join(parts)

    def random_party(self, rng: Random, language: str, size: int) -> tuple[str, ...]:
        options = self.party_options()
        specs = []
        for name in rng.sample(options.names, size):
            first, *rest = (rng.choice(trait.options).id for trait in options.traits)
            rest = [
                t.suggested.get(first, key) for t, key in zip(options.traits[1:], rest, strict=True)
            ]
            story = [""] if options.story_limit else []
            specs.append(self.hero_spec((name.spellings(language), first, *rest, *story)))
        return tuple(specs)

    @cached_property
    def records(self) -> list[type[Record]]:
        return records_of(type(self).__module__.rpartition(".")[0])

    @cached_property
    def verbs(self) -> list[type[Action]]:
        """Sorted, or their order would depend on that of the imports."""
        verbs = (cls for cls in self.records if issubclass(cls, Action) and hasattr(cls, "verb"))
        return sorted(verbs, key=lambda verb: verb.verb.en)


AnyGame = Game[Any, Any]
