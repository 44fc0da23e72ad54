"""Declares Expedition, and the rules that hold in every phase."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping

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
from dungeons_tui.engine.genders import with_gender
from dungeons_tui.engine.optional_parts import Chapters, LabMetrics, PackFormat
from dungeons_tui.engine.party import PartyRules
from dungeons_tui.engine.records import Action, modules_in
from dungeons_tui.engine.refusals import name_refusal
from dungeons_tui.engine.reports import PartyOptions, Summary, Trait
from dungeons_tui.engine.rule_set import RuleSet
from dungeons_tui.engine.run_story import RunStory
from dungeons_tui.engine.seats import SeatRules
from dungeons_tui.engine.state import GM, PARTY, Scene, Seat, State
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.expedition import INFO, records
from dungeons_tui.games.expedition.gm import overrides
from dungeons_tui.games.expedition.items.inheritance import hand_out
from dungeons_tui.games.expedition.model import invariants
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.model.world import Party, Play, View
from dungeons_tui.games.expedition.phases.base import phase_of
from dungeons_tui.games.expedition.phases.departure import Epic
from dungeons_tui.games.expedition.phases.endings import Defeat, Retired, Victory
from dungeons_tui.games.expedition.phases.fight import Boss, Fight, Minions
from dungeons_tui.games.expedition.phases.halt import Halt
from dungeons_tui.games.expedition.phases.obstacles import Obstacles
from dungeons_tui.games.expedition.phases.pathfinding import Pathfinding
from dungeons_tui.games.expedition.phases.town import Town, post_jobs
from dungeons_tui.games.expedition.phases.traps import Traps
from dungeons_tui.games.expedition.phases.treasure import Treasure
from dungeons_tui.games.expedition.rules import turns
from dungeons_tui.games.expedition.rules.hall_of_fame import standing
from dungeons_tui.games.expedition.rules.heroes import read_hero
from dungeons_tui.games.expedition.rules.party import Join
from dungeons_tui.games.expedition.rules.stats import carried
from dungeons_tui.games.expedition.text import rulebook
from dungeons_tui.games.expedition.text.events import Met
from dungeons_tui.games.expedition.text.notes import Note
from dungeons_tui.games.expedition.text.summary import summarise

_FILES = ("tables", "heroes", "shop", "factions", "tale", "jobs", "feats", "rulebook")


class _Party(PartyRules[Party, Content]):
    def options(self) -> PartyOptions:
        return PartyOptions(
            traits=(
                Trait(_("Race"), self.game.rulebook("race")),
                Trait(_("Class"), self.game.rulebook("class")),
            ),
            names=self.game.content.hero_names,
            ready_made=tuple((party.name, party.heroes) for party in self.game.content.ready_party),
            house_rules=self.game.rulebook("house-rule"),
            most_heroes=self.game.content.numbers.most_heroes,
        )

    def hero_parts(self, spec: str) -> tuple[str, ...]:
        hero = read_hero(self.game.content, spec)  # a pack may spell a race or a class by its name
        return with_gender(hero.name, hero.gender), hero.race, hero.hero_class

    def house_rules(self, world: Party) -> tuple[str, ...]:
        return world.house_rules

    def genders(self, world: Party) -> Mapping[str, HeroGender]:
        return {one.name: one.gender for one in world.graves} | {
            one.name: one.gender for one in world.characters
        }

    def recruit(self, spec: str) -> Action:
        return overrides.Recruit(spec)


class _Seats(SeatRules[Party, Content]):
    def roster(self, world: Party) -> Mapping[int, str]:
        return {one.id: one.name for one in world.characters}

    def controllers(self, world: Party, actors: tuple[int, ...]) -> set[int]:
        return {world[who].payer for who in actors} or {world.leader.id}

    def living(self, world: Party) -> set[int]:
        return {hero.id for hero in world.living_heroes}

    def companions(self, world: Party) -> Mapping[int, Text]:
        return {one.id: one.name for one in world.living if one.owner}

    def stage(self, view: View) -> Hashable:
        round_ = view.phase.round if isinstance(view.phase, Fight) else 0
        trip = view.world.trip
        return view.phase.kind, round_, trip.number, len(trip.legs)

    def awaited(self, state: State[Party]) -> set[int]:
        view = self.game.view(state, PARTY)
        return self.asked(view) or turns.awaited(view)

    def routine_roll(self, view: View) -> Action | None:
        return turns.routine(view)


def _reveals(before: Party, after: Party) -> bool:
    """Tell whether something was learnt with no die rolled: a chosen result, or a Boss's twist."""
    trip = after.trip
    twisted = trip.number > before.trip.number and bool(trip.twists) and not trip.job
    return twisted or not {*before.chosen} <= {*after.chosen}


def _run_result(view: View) -> bool | None:
    trip = view.world.trip
    return trip.won if trip.number and not trip.away else None


# These parts are imported only when they are asked for.


def _plain_bot() -> Bot:
    from dungeons_tui.games.expedition.ai.plain_bot import plain_bot

    return plain_bot


def _coach(game: Game[Party, Content]) -> Coach[Party, Content]:
    from dungeons_tui.games.expedition.ai.coach import ExpeditionCoach

    return ExpeditionCoach(game)


def _lab_metrics() -> LabMetrics:
    from dungeons_tui.games.expedition.ai import lab_metrics

    return lab_metrics


def _figures() -> Figures:
    from dungeons_tui.games.expedition.text import figures

    return figures


def _run_story() -> RunStory:
    from dungeons_tui.games.expedition.text import run_story

    return run_story


def _chapters() -> Chapters:
    from dungeons_tui.games.expedition.text import chapters

    return chapters


def _pack_schema() -> PackFormat:
    from dungeons_tui.games.expedition.authoring.packs import PACK_SCHEMA

    return PACK_SCHEMA


class Expedition(Game[Party, Content]):
    rules = RuleSet(
        info=INFO,
        world_type=Party,
        machine={
            Town: {"depart": Pathfinding, "retire": Retired, "lost": Defeat},
            Pathfinding: {"obstacle": Obstacles, "clear": Halt, "lost": Defeat},
            Obstacles: {"passed": Halt, "lost": Defeat},
            Halt: {"traps": Traps, "minions": Minions, "boss": Boss, "home": Town, "lost": Defeat},
            Traps: {"passed": Halt, "lost": Defeat},
            Minions: {"won": Halt, "flee": Town, "lost": Defeat},
            Boss: {"won": Treasure, "flee": Town, "lost": Defeat},
            Treasure: {"home": Town, "epic won": Victory, "lost": Defeat},
            Victory: {},
            Retired: {},
            Defeat: {},
        },
        record_modules=modules_in(records),
        party=_Party,
        seats=_Seats,
        gm_actions=overrides.VERBS,
        reveals=_reveals,
        rulebook=rulebook.articles,
        run_result=_run_result,
        hardest_start=Epic(),
        standing=standing,
        hints="hints",
        event_topic=lambda event: event.what if isinstance(event, Note | Met) else "",
        figures=_figures,
        chapters=_chapters,
        run_story=_run_story,
        plain_bot=_plain_bot,
        coach=_coach,
        lab_metrics=_lab_metrics,
        pack_schema=_pack_schema,
    )

    def begin(self, setup: Setup, dice: Dice) -> Play:
        content = self.content
        ready_made = (party.heroes for party in content.ready_party)
        specs = setup.hero_specs(ready_made, content.numbers.most_heroes)
        heroes = [read_hero(content, spec) for spec in specs]
        for at, hero in enumerate(heroes):
            if refusal := name_refusal(hero.name, (other.name for other in heroes[:at])):
                raise InvalidError(refusal)
        house_rules = setup.house_rule_ids({rule.id: rule.name for rule in content.house_rule})
        party = Party(house_rules=house_rules, language=setup.language)
        play = engine.Play(self, State(party, (Scene(Town()),)), dice)
        play.emit(Note("gathered"))
        post_jobs(play)
        first, *others = (Join(hero, at) for at, hero in enumerate(heroes))
        play.then(*others)
        play.run(first)
        return play

    def upkeep(self, play: Play) -> None:
        party = play.world
        if play.phase.over or not party.has_dead:
            return
        if not party.living_heroes and not self._elixir_within_reach(party):
            play.go("lost")
        elif not phase_of(play).fighting:
            hand_out(play)

    def _elixir_within_reach(self, party: Party) -> bool:
        """Tell whether the party can get at an elixir.

        One on a body counts: the ally inherits it, in a fight by winning.
        """
        return any(one.role == "ally" for one in party.living) and any(
            carried(self.content, one, "revives_with") for one in party.characters
        )

    def summary(self, view: View) -> Summary:
        return summarise(view)

    def problems(self, state: State[Party]) -> Iterable[Text]:
        return invariants.problems(self.content, state)

    def censor(self, world: Party, seat: Seat) -> Party:
        return evolve(world, chosen=()) if world.chosen and seat != GM else world


def load() -> Expedition:
    return Expedition(load_content(INFO.folder, _FILES, Content))
