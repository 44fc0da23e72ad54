"""This declares DmD to the engine, with the rules that hold in every phase."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.faults import MOST_PROBLEMS, InvalidContentError
from dungeons_tui.content.loader import load_content
from dungeons_tui.engine import play as engine
from dungeons_tui.engine.ai.bots import Bot
from dungeons_tui.engine.ai.coach import Coach
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.declension import HeroGender
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.figures import Figures
from dungeons_tui.engine.game import Game, Setup
from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.offers import STALE
from dungeons_tui.engine.optional_parts import (
    Adventures,
    Chapters,
    Encounter,
    EncounterRequest,
    LabMetrics,
    Notebook,
    PackFormat,
)
from dungeons_tui.engine.party import PartyRules
from dungeons_tui.engine.records import Action, Phase, modules_in
from dungeons_tui.engine.refusals import GM_ONLY, invariant_problems
from dungeons_tui.engine.reports import Article, PartyOptions, Summary, Trait
from dungeons_tui.engine.rule_set import RuleSet
from dungeons_tui.engine.run_story import RunStory
from dungeons_tui.engine.seats import SeatRules
from dungeons_tui.engine.state import GM, THE_GM, Scene, Seat, State
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd import INFO, records
from dungeons_tui.games.dmd.adventures import stocking
from dungeons_tui.games.dmd.adventures.revisions import entries_of, table_of, with_entries
from dungeons_tui.games.dmd.authoring import validation
from dungeons_tui.games.dmd.combat import secret_turns
from dungeons_tui.games.dmd.gm.checks import Respond
from dungeons_tui.games.dmd.gm.creatures import Recruit
from dungeons_tui.games.dmd.map import placement
from dungeons_tui.games.dmd.map.fog import update_fog
from dungeons_tui.games.dmd.model import invariants
from dungeons_tui.games.dmd.model.adventure import BLANK, FORMAT, Adventure
from dungeons_tui.games.dmd.model.compendium import Compendium, Entries, Item
from dungeons_tui.games.dmd.model.enums import LANGUAGES, STATS
from dungeons_tui.games.dmd.model.world import (
    Content,
    Creature,
    Play,
    View,
    World,
    revisions_in_use,
)
from dungeons_tui.games.dmd.phases.endings import Defeat, Retired, Victory
from dungeons_tui.games.dmd.phases.fight import Battle
from dungeons_tui.games.dmd.phases.free_play import Free
from dungeons_tui.games.dmd.rules import characters, free_rolls
from dungeons_tui.games.dmd.rules.counters import Count
from dungeons_tui.games.dmd.rules.visibility import for_players, for_the_gm
from dungeons_tui.games.dmd.story import requests, talking
from dungeons_tui.games.dmd.story.scenes import Cue
from dungeons_tui.games.dmd.story.writing import WRITING
from dungeons_tui.games.dmd.text import rulebook, summary
from dungeons_tui.games.dmd.text.arguments import creatures_named
from dungeons_tui.games.dmd.text.events import Note

_FILES = ("numbers", "callings", "powers", "items", "creatures")
_ENDINGS: dict[str, type[Phase]] = {"victory": Victory, "defeat": Defeat, "retired": Retired}
_TALK_ACTIONS: tuple[type[Action], ...] = (
    talking.Say,
    talking.Speak,
    free_rolls.Roll,
    Count,
    Respond,
    *WRITING,
)


class _Party(PartyRules[World, Content]):
    game: Dmd

    @cached_property
    def _options(self) -> PartyOptions:
        book = self.game.compendium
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

    def options(self) -> PartyOptions:
        return self._options

    def hero_parts(self, spec: str) -> tuple[str, ...]:
        return characters.spec_parts(self.game.compendium, spec)

    def hero_spec(self, parts: Sequence[str]) -> str:
        return characters.spec_of(parts)

    def hero_refusal(self, parts: Sequence[str]) -> Text | None:
        return characters.scores_refusal(self.game.compendium, parts[2:-1])

    def genders(self, world: World) -> Mapping[str, HeroGender]:
        return {hero.name.en: hero.gender for hero in world.heroes}

    def recruit(self, spec: str) -> Action:
        return Recruit(spec)


class _Seats(SeatRules[World, Content]):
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

    def stage(self, view: View) -> Hashable:
        fight = view.world.fight
        return (view.phase.kind, view.world.adventure, view.world.stage, fight.round, fight.turn)

    def awaited(self, state: State[World]) -> set[int]:
        """Returns who has to act. In free play nobody does."""
        world, view = state.world, Game.view(self.game, state, GM)
        waiting = {check.who for check in world.asked} | ({THE_GM} if world.requests else set())
        if questions := engine.answerable(view):
            answer = next(iter(questions[0].actions(view)))
            return waiting | ({*answer.actors(view)} or {THE_GM})
        one = world.find(world.fight.public().turn)
        turn = one.id if one and (one.hero or one.follows) else THE_GM
        return waiting | {turn} if world.fighting else waiting


def _reveals(before: World, after: World) -> bool:
    def known(world: World) -> object:
        sites = {place: (site.seen, site.recalled) for place, site in world.sites.items()}
        return sites, world.played, [one.id for one in world.creatures if one.met]

    return known(before) != known(after)


def _without_notes(world: World) -> World:
    written = world.notes or world.writings or world.evening > 1
    return evolve(world, notes=(), writings=(), evening=1) if written else world


@per_record
def _with_inventions(content: Content, inventions: tuple[Item, ...]) -> Content:
    return evolve(content, book=content.book.extended(Entries(item=inventions)))


# These parts are imported only when they are asked for.


def _plain_bot() -> Bot:
    from dungeons_tui.games.dmd.ai.plain_bot import plain_bot

    return plain_bot


def _coach(game: Game[World, Content]) -> Coach[World, Content]:
    from dungeons_tui.games.dmd.ai.coach import DmdCoach

    return DmdCoach(game)


def _lab_metrics() -> LabMetrics:
    from dungeons_tui.games.dmd.ai import lab_metrics

    return lab_metrics


def _figures() -> Figures:
    from dungeons_tui.games.dmd.text import figures

    return figures


def _run_story() -> RunStory:
    from dungeons_tui.games.dmd.text import run_story

    return run_story


def _chapters() -> Chapters:
    from dungeons_tui.games.dmd.text import chapters

    return chapters


def _notebook() -> Notebook:
    from dungeons_tui.games.dmd.text import notebook

    return notebook


def _adventures() -> Adventures:
    from dungeons_tui.games.dmd.adventures import interface

    return interface


def _pack_schema() -> PackFormat:
    from dungeons_tui.games.dmd.authoring.packs import PACK_SCHEMA

    return PACK_SCHEMA


def _describe(view: View) -> Iterable[Text]:
    from dungeons_tui.games.dmd.text.surroundings import describe

    return describe(view)


def _encounter(content: Content, view: View | None, request: EncounterRequest) -> Encounter:
    from dungeons_tui.games.dmd.ai.lab_encounter import requested_encounter

    return requested_encounter(content, view, request)


def _tidy_adventure(table: dict[str, Any]) -> tuple[dict[str, Any], list[Text]]:
    from dungeons_tui.games.dmd.authoring.packs import tidied

    table, faults = tidied(table)
    return table, [fault.text for fault in faults]


class Dmd(Game[World, Content]):
    rules = RuleSet(
        info=INFO,
        world_type=World,
        machine={
            Free: {"battle": Battle, **_ENDINGS},
            Battle: {"over": Free},
            Victory: {"on": Free},
            Retired: {"on": Free},
            Defeat: {"on": Free},
        },
        record_modules=modules_in(records),
        party=_Party,
        seats=_Seats,
        reveals=_reveals,
        without_notes=_without_notes,
        describe=_describe,
        details=summary.details,
        encounter=_encounter,
        tidy_adventure=_tidy_adventure,
        hints="hints",
        event_topic=lambda event: event.what if isinstance(event, Note) else "",
        figures=_figures,
        chapters=_chapters,
        run_story=_run_story,
        notebook=_notebook,
        plain_bot=_plain_bot,
        coach=_coach,
        lab_metrics=_lab_metrics,
        adventures=_adventures,
        revisions_in_use=revisions_in_use,
        pack_schema=_pack_schema,
    )

    def __init__(
        self,
        compendium: Compendium,
        adventure: Adventure = BLANK,
        source: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(Content(compendium.extended(adventure), adventure), source)
        self.compendium = compendium
        self._public_compendium = evolve(self.content.book, creature=compendium.creature)

    @classmethod
    def around(cls, content: Content) -> Dmd:
        return cls(content.book, content.adventure)

    def with_adventure(
        self,
        adventure: Mapping[str, Any],
        revisions: tuple[str, ...] = (),
        in_use: tuple[int, ...] = (0,),
    ) -> Dmd:
        in_play, *others = (table_of(adventure, revisions, number) for number in in_use)
        version = in_play.get("format")
        if type(version) is int and version > FORMAT:
            raise InvalidError(
                _("the adventure is in format {found}; update Dungeons to open it", found=version)
            )
        if version != FORMAT:
            raise InvalidError(
                _("an adventure begins with the line “format = {known}”", known=FORMAT)
            )
        read = with_entries(PLAIN.read(in_play, Adventure), map(entries_of, others))
        plain = self.before_adventure if isinstance(self.before_adventure, Dmd) else self
        compendium = plain.compendium.without(read)
        if problems := list(islice(validation.problems(compendium, read), MOST_PROBLEMS + 1)):
            raise InvalidContentError(problems)
        game = Dmd(compendium, read, adventure)
        game.packs, game.before_adventure = self.packs, plain
        game.revisions, game.in_use = revisions, in_use
        game.content = evolve(game.content, revised=bool(revisions))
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
        world = stocking.first_world(self.content, cast, adventure.location[0].id)
        # As the GM, so that nothing attacks before anybody has sat down.
        play = engine.Play(self, State(world, (Scene(Free()),)), dice, seat=GM)
        placement.arrive(play, world.heroes, world.stage)
        play.run(Cue("enter", world.leader.id))
        return play

    def run(self, state: State[World], action: Action, dice: Dice, view: View) -> Play:
        if (
            state.world.fight.secret
            and view.seat != GM
            and not (view.questions or action.outside_undo)
        ):
            state = evolve(state, world=secret_turns.with_public_turn(state.world))
        play = super().run(state, action, dice, view)
        if play.questions and not action.outside_undo:  # upkeep waits for the answer; sight cannot
            update_fog(play)
        return play

    def content_in(self, world: World) -> Content:
        if not world.inventions:
            return self.content
        return _with_inventions(self.content, world.inventions)

    def upkeep(self, play: Play) -> None:
        requests.drop_overtaken(play)
        update_fog(play)

    def view(self, state: State[World], seat: Seat) -> View:
        if (game := self.at(state.world)) is not self:
            return game.view(state, seat)
        last = self._last_view
        if last is None or last[0] is not state or last[1].seat != seat:
            truth, book = super().view(state, seat), self._public_compendium
            shown = for_the_gm(truth) if seat == GM else for_players(truth, book)
            self._last_view = last = (state, shown)
        return last[1]

    _last_view: tuple[State[World], View] | None = None  # an action asks for it several times

    @cached_property
    def _gm_actions(self) -> tuple[type[Action], ...]:
        return tuple(verb for verb in self.verbs if issubclass(verb, GmAction) and verb.any_time)

    def any_time(self, view: View) -> Sequence[type[Action]]:
        if view.phase.over:
            return ()
        if any(isinstance(one, engine.DieWanted) for one in view.questions):
            return WRITING
        return (*_TALK_ACTIONS, *self._gm_actions) if view.seat == GM else _TALK_ACTIONS

    def refusal(self, view: View, action: Action) -> Text | None:
        if not all(map(view.world.find, creatures_named(action))):  # gone since it was chosen
            return STALE
        asked = view.questions[0] if view.questions else None
        for_the_gm = isinstance(asked, engine.DieWanted) and not asked.step.actors(view)
        if for_the_gm and view.seat.role == "player" and isinstance(action, engine.Die):
            return GM_ONLY
        return super().refusal(view, action)

    @cached_property
    def _rulebook(self) -> Sequence[Article]:
        return rulebook.articles(self.compendium)  # without the adventure's secret entries

    def summary(self, view: View) -> Summary:
        return summary.summarise(view)

    def problems(self, state: State[World]) -> Iterable[Text]:
        if revisions_in_use(state.world) != self.in_use:
            return invariant_problems({"adventures": False})
        return invariants.problems(self.content_in(state.world), state)


def load() -> Dmd:
    return Dmd(load_content(INFO.folder, _FILES, Compendium))
