"""DmD as the engine sees it: its state machine, its seats' views, and who may do what."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar

import attrs

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.faults import MOST_PROBLEMS, InvalidContentError
from dungeons_tui.content.loader import load_content
from dungeons_tui.engine import play as engine
from dungeons_tui.engine.ai.bots import Bot
from dungeons_tui.engine.ai.coach import Coach
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import Game, Setup
from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.offers import STALE
from dungeons_tui.engine.records import Action, Phase
from dungeons_tui.engine.refusals import GM_ONLY
from dungeons_tui.engine.reports import Article, PartyOptions, Summary, Trait
from dungeons_tui.engine.state import GM, THE_GM, Scene, Seat, State
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.authoring import validation
from dungeons_tui.games.dmd.gm import locations, overrides  # noqa: F401 (their verbs)
from dungeons_tui.games.dmd.gm.creatures import Recruit
from dungeons_tui.games.dmd.map import placement
from dungeons_tui.games.dmd.map.fog import update_fog
from dungeons_tui.games.dmd.model import invariants
from dungeons_tui.games.dmd.model.adventure import BLANK, FORMAT, NOWHERE, Adventure
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.enums import LANGUAGES, STATS
from dungeons_tui.games.dmd.model.world import Content, Creature, Pile, Play, Site, View, World
from dungeons_tui.games.dmd.phases.modes import Battle, Defeat, Free, Retired, Victory
from dungeons_tui.games.dmd.rules import characters, visibility
from dungeons_tui.games.dmd.rules.rest_and_crafting import Count
from dungeons_tui.games.dmd.story import talking
from dungeons_tui.games.dmd.story.scenes import Cue
from dungeons_tui.games.dmd.text import rulebook, summary
from dungeons_tui.games.registry import GAMES

_FILES = ("numbers", "callings", "powers", "items", "creatures")
_ENDINGS: dict[str, type[Phase]] = {"victory": Victory, "defeat": Defeat, "retired": Retired}
_TALK_ACTIONS: tuple[type[Action], ...] = (talking.Say, talking.Speak, talking.Roll, Count)


class Dmd(Game[World, Content]):
    id = "dmd"
    name = GAMES[id]
    world_type = World
    first_adventure = "the-silent-mill"
    machine: ClassVar[Mapping[type[Phase], Mapping[str, type[Phase]]]] = {
        Free: {"battle": Battle, **_ENDINGS},
        Battle: {"over": Free},
        Victory: {},
        Retired: {},
        Defeat: {},
    }

    def __init__(
        self,
        compendium: Compendium,
        adventure: Adventure = BLANK,
        source: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(Content(compendium.extended(adventure), adventure), source)
        self.compendium = compendium
        self._public_compendium = attrs.evolve(self.content.book, creature=compendium.creature)

    @classmethod
    def around(cls, content: Content) -> Dmd:
        return cls(content.book, content.adventure)

    def with_adventure(self, adventure: Mapping[str, Any]) -> Dmd:
        version = adventure.get("format")
        if type(version) is int and version > FORMAT:
            raise InvalidError(
                _("the adventure is in format {found}; update Dungeons to open it", found=version)
            )
        if version != FORMAT:
            raise InvalidError(
                _("an adventure begins with the line “format = {known}”", known=FORMAT)
            )
        read = PLAIN.read(adventure, Adventure)
        plain = self.before_adventure if isinstance(self.before_adventure, Dmd) else self
        compendium = plain.compendium.without(read) if self.packs else plain.compendium
        if problems := list(islice(validation.problems(compendium, read), MOST_PROBLEMS + 1)):
            raise InvalidContentError(problems)
        game = Dmd(compendium, read, adventure)
        game.packs, game.before_adventure = self.packs, plain
        game.replaced = plain.compendium.shared_with(read) if self.packs else ()
        return game

    def blurb(self) -> Article:
        adventure = self.content.adventure
        return Article("adventure", "", adventure.name, (adventure.about,))

    def begin(self, setup: Setup, dice: Dice) -> Play:
        book, adventure = self.content.book, self.content.adventure
        ready_made = (party.heroes for party in book.ready_party)
        specs = setup.hero_specs(ready_made, book.numbers.most_heroes)
        if setup.house_rules:
            raise InvalidError(_("DmD has no house rules: its GM may change anything."))
        cast: list[Creature] = []
        for spec in specs:
            taken = [one.name.en for one in cast]
            cast.append(characters.new_hero(book, spec, len(cast) + 1, taken, adventure.level))
        sites = {}
        for here in adventure.location:
            for placed in (one for one in here.creature if one.is_there_for(len(specs))):
                placed = placed if here.rows else attrs.evolve(placed, at=NOWHERE)
                cast.append(characters.new_npc(book, placed, len(cast) + 1, here.id))
            piles = (Pile(c.at if here.rows else NOWHERE, c.items, c.coins) for c in here.cache)
            if here.cache:
                sites[here.id] = Site(piles=tuple(piles))
        world = World(tuple(cast), sites, adventure.location[0].id, len(cast) + 1)
        # As the GM, so that nothing attacks before anybody has sat down.
        play = engine.Play(self, State(world, (Scene(Free()),)), dice, seat=GM)
        placement.arrive(play, world.heroes, world.stage)
        play.run(Cue("enter", world.leader.id))
        return play

    def run(
        self, state: State[World], action: Action, dice: Dice, view: View, scene: int = 0
    ) -> Play:
        play = super().run(state, action, dice, view, scene)
        if play.questions and not action.outside_undo:  # upkeep waits for the answer; sight cannot
            update_fog(play)
        return play

    def without_notes(self, world: World) -> World:
        return attrs.evolve(world, notes=()) if world.notes else world

    def upkeep(self, play: Play) -> None:
        update_fog(play)

    def view(self, state: State[World], seat: Seat, scene: int = 0) -> View:
        last = self._last_view
        if last is None or last[0] is not state or last[1].seat != seat:
            truth = super().view(state, seat, scene)
            shown = visibility.with_hints(truth) if seat == GM else None
            self._last_view = last = (
                state,
                shown or visibility.for_players(truth, self._public_compendium),
            )
        return last[1]

    _last_view: tuple[State[World], View] | None = None  # an action asks for it several times

    @cached_property
    def _gm_actions(self) -> tuple[type[Action], ...]:
        return tuple(verb for verb in self.verbs if issubclass(verb, GmAction) and verb.any_time)

    def any_time(self, view: View) -> Sequence[type[Action]]:
        if view.phase.over or any(isinstance(one, engine.DieWanted) for one in view.questions):
            return ()
        return (*_TALK_ACTIONS, *self._gm_actions) if view.seat == GM else _TALK_ACTIONS

    def refusal(self, view: View, action: Action) -> Text | None:
        named = (getattr(action, field, 0) for field in ("who", "whom"))
        if not all(view.world.find(who) for who in named if who):  # gone since it was chosen
            return STALE
        asked = view.questions[0] if view.questions else None
        for_the_gm = isinstance(asked, engine.DieWanted) and not asked.step.actors(view)
        if for_the_gm and view.seat.role == "player" and isinstance(action, engine.Die):
            return GM_ONLY
        return super().refusal(view, action)

    def new_rulebook(self) -> Sequence[Article]:
        return rulebook.articles(self.compendium)

    @cached_property
    def _party_options(self) -> PartyOptions:
        book = self.compendium
        costs = zip(characters.buyable(book), book.numbers.score_costs, strict=True)
        scores = tuple(Article("", key, Localized(key), (), price=cost) for key, cost in costs)
        languages = tuple(
            Article("", k, name, ()) for k, name in LANGUAGES.items() if k != "common"
        )
        return PartyOptions(
            traits=(
                Trait(_("Calling"), tuple(rulebook.calling_article(book, c) for c in book.calling)),
                *(
                    Trait(name, scores, {c.id: str(c.stats[stat]) for c in book.calling}, True)
                    for stat, name in STATS.items()
                ),
                Trait(_("Language"), languages, {c.id: c.language for c in book.calling}, True),
            ),
            names=book.hero_names,
            ready_made=tuple((party.name, party.heroes) for party in book.ready_party),
            house_rules=(),
            most_heroes=book.numbers.most_heroes,
        )

    def party_options(self) -> PartyOptions:
        return self._party_options

    def hero_parts(self, spec: str) -> tuple[str, ...]:
        return characters.spec_parts(self.compendium, spec)

    def hero_spec(self, parts: Sequence[str]) -> str:
        return characters.spec_of(parts)

    def hero_refusal(self, parts: Sequence[str]) -> Text | None:
        return characters.scores_refusal(self.compendium, parts[2:-1])

    def summary(self, view: View) -> Summary:
        return summary.summarise(view)

    def details(self, view: View) -> tuple[Sequence[Text], Mapping[str, object]]:
        return summary.details(view)

    def describe(self, view: View) -> Iterable[Text]:
        from dungeons_tui.games.dmd.text.surroundings import describe  # the screens never need it

        return describe(view)

    def problems(self, state: State[World]) -> Iterable[Text]:
        return invariants.problems(self.content, state)

    def roster(self, world: World) -> Mapping[int, str]:
        return {one.id: one.name.en for one in world.heroes}

    def name_of(self, view: View, who: int) -> Text:
        return view.world.label(who)

    def controllers(self, world: World, actors: tuple[int, ...]) -> set[int]:
        return set(actors) or {world.leader.id}

    def living(self, world: World) -> set[int]:
        return {one.id for one in world.party}

    def companions(self, world: World) -> Mapping[int, Text]:
        followers = (one for one in world.creatures if one.follows and not (one.dead or one.hidden))
        return {one.id: one.open_label for one in followers}

    def recruit(self, spec: str) -> Action:
        return Recruit(spec)

    def stage(self, view: View) -> Hashable:
        fight = view.world.fight
        return (view.phase.kind, view.world.stage, fight.round, fight.turn)

    def awaited(self, state: State[World]) -> set[int]:
        """In free play nobody has to act."""
        world, view = state.world, super().view(state, GM)
        waiting = {THE_GM} if world.requests else set()
        if questions := engine.answerable(view):
            answer = next(iter(questions[0].actions(view)))
            return waiting | ({*answer.actors(view)} or {THE_GM})
        one = world.find(world.fight.turn)
        turn = one.id if one and (one.hero or one.follows) else THE_GM
        return waiting | {turn} if world.fighting else waiting

    def plain_bot(self) -> Bot:
        from dungeons_tui.games.dmd.ai.plain_bot import plain_bot

        return plain_bot

    def new_coach(self) -> Coach[World, Content]:
        from dungeons_tui.games.dmd.ai.coach import DmdCoach

        return DmdCoach(self)

    def reveals(self, before: World, after: World) -> bool:
        def known(world: World) -> object:
            sites = {place: (site.seen, site.recalled) for place, site in world.sites.items()}
            return sites, world.played, [one.id for one in world.creatures if one.met]

        return known(before) != known(after)

    def run_result(self, view: View) -> bool | None:
        return isinstance(view.phase, Victory) if view.phase.over else None


def load() -> Dmd:
    return Dmd(load_content(Dmd.id, _FILES, Compendium))
