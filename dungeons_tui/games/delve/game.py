"""Declares Delve, and the rules that hold in every phase."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence

import attrs

from dungeons_tui.content.loader import load_content
from dungeons_tui.engine import play as engine
from dungeons_tui.engine.ai.bots import Bot
from dungeons_tui.engine.ai.coach import Coach
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.declension import HeroGender
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.figures import Figures
from dungeons_tui.engine.game import Game, Setup
from dungeons_tui.engine.optional_parts import Chapters, LabMetrics, PackFormat
from dungeons_tui.engine.party import PartyRules
from dungeons_tui.engine.records import Action, Phase, modules_in
from dungeons_tui.engine.reports import Article, PartyOptions, Summary, Trait
from dungeons_tui.engine.rule_set import RuleSet
from dungeons_tui.engine.run_story import RunStory
from dungeons_tui.engine.seats import SeatRules
from dungeons_tui.engine.state import PARTY, Scene, Seat, State
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.delve import INFO, records
from dungeons_tui.games.delve.combat.finishing import FightOn
from dungeons_tui.games.delve.combat.state import fighting
from dungeons_tui.games.delve.gm import overrides
from dungeons_tui.games.delve.items.shop import acquire
from dungeons_tui.games.delve.model import invariants
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import Group, Play, View, World
from dungeons_tui.games.delve.phases.at_event import AtEvent
from dungeons_tui.games.delve.phases.endings import Defeat, Retired, Victory
from dungeons_tui.games.delve.phases.exploring import Exploring
from dungeons_tui.games.delve.phases.fight import Fight
from dungeons_tui.games.delve.phases.obstacles import Obstacle
from dungeons_tui.games.delve.phases.surface import Surface, hear_rumour
from dungeons_tui.games.delve.rules import heroes, turns, visibility
from dungeons_tui.games.delve.rules.groups import switch_to_group
from dungeons_tui.games.delve.rules.hall_of_fame import standing
from dungeons_tui.games.delve.text import rulebook
from dungeons_tui.games.delve.text.events import Check
from dungeons_tui.games.delve.text.notes import Note
from dungeons_tui.games.delve.text.summary import summarise

_FILES = (
    "tables",
    "classes",
    "items",
    "spells",
    "monsters",
    "danger",
    "places",
    "regions",
    "events",
    "finds",
    "feats",
    "rulebook",
)
_WIPED_OUT: dict[str, type[Phase]] = {"lost": Defeat, "rescued": Surface}


class _Party(PartyRules[World, Content]):
    def options(self) -> PartyOptions:
        content, simple = self.game.content, heroes.starting_wares(self.game.content)
        # The first items are free, whatever the shop asks for them.
        wares = tuple(attrs.evolve(a, price=None) for a in self.game.rulebook() if a.id in simple)
        kits = [{c.id: c.kit[at] for c in content.calling} for at in range(heroes.KIT_SIZE)]
        return PartyOptions(
            traits=(
                Trait(_("Class"), self.game.rulebook("class")),
                *(
                    Trait(_("Item {number}", number=n), wares, kit, minor=True)
                    for n, kit in enumerate(kits, 1)
                ),
                Trait(
                    _("Sign"),
                    tuple(Article("", g, Localized(g), ()) for g in heroes.GLYPHS),
                    minor=True,
                ),
                Trait(
                    _("Colour"),
                    tuple(Article("", *pair, ()) for pair in heroes.COLOURS.items()),
                    minor=True,
                ),
            ),
            names=content.hero_names,
            ready_made=tuple((party.name, party.heroes) for party in content.ready_party),
            house_rules=self.game.rulebook("house-rule"),
            most_heroes=content.numbers.most_heroes,
            story_limit=heroes.MAX_STORY,
            depths=tuple(Article("", one.id, one.name, (one.about,)) for one in content.depth),
        )

    def hero_parts(self, spec: str) -> tuple[str, ...]:
        return heroes.spec_parts(self.game.content, spec)

    def hero_spec(self, parts: Sequence[str]) -> str:
        return heroes.spec_of(parts)

    def house_rules(self, world: World) -> tuple[str, ...]:
        return world.house_rules

    def genders(self, world: World) -> Mapping[str, HeroGender]:
        return {hero.name: hero.gender for hero in world.heroes}

    def recruit(self, spec: str) -> Action:
        return overrides.Recruit(spec)


class _Seats(SeatRules[World, Content]):
    def roster(self, world: World) -> Mapping[int, str]:
        return {hero.id: hero.name for hero in world.heroes}

    def controllers(self, world: World, actors: tuple[int, ...]) -> set[int]:
        return set(actors) or {world.leader.id}

    def living(self, world: World) -> set[int]:
        return {hero.id for hero in world.heroes if hero.up}

    def stage(self, view: View) -> Hashable:
        round_ = view.phase.round if isinstance(view.phase, Fight) else 0
        group = view.world.group
        return view.phase.kind, group.at, group.members, round_

    def awaited(self, state: State[World]) -> set[int]:
        view = self.game.view(state, PARTY)
        return self.asked(view) or turns.awaited(view)

    def leader_may_go_on(self, state: State[World]) -> bool:
        [scene] = state.scenes
        return isinstance(scene.phase, Exploring | AtEvent) and not scene.questions

    def routine_roll(self, view: View) -> Action | None:
        return turns.routine(view)


def _run_result(view: View) -> bool | None:
    return True if view.world.relics else False if view.phase.over else None


# These parts are imported only when they are asked for.


def _plain_bot() -> Bot:
    from dungeons_tui.games.delve.ai.plain_bot import plain_bot

    return plain_bot


def _coach(game: Game[World, Content]) -> Coach[World, Content]:
    from dungeons_tui.games.delve.ai.coach import DelveCoach

    return DelveCoach(game)


def _lab_metrics() -> LabMetrics:
    from dungeons_tui.games.delve.ai import lab_metrics

    return lab_metrics


def _figures() -> Figures:
    from dungeons_tui.games.delve.text import figures

    return figures


def _run_story() -> RunStory:
    from dungeons_tui.games.delve.text import run_story

    return run_story


def _chapters() -> Chapters:
    from dungeons_tui.games.delve.text import chapters

    return chapters


def _pack_schema() -> PackFormat:
    from dungeons_tui.games.delve.authoring.packs import PACK_SCHEMA

    return PACK_SCHEMA


def _describe(view: View) -> Iterable[Text]:
    from dungeons_tui.games.delve.text.surroundings import describe

    return describe(view)


class Delve(Game[World, Content]):
    rules = RuleSet(
        info=INFO,
        world_type=World,
        machine={
            Surface: {"down": Exploring, "retire": Retired, "retire with a relic": Victory},
            Exploring: {
                "monster": Fight,
                "obstacle": Obstacle,
                "event": AtEvent,
                "up": Surface,
                **_WIPED_OUT,
            },
            Obstacle: {"over": Exploring, **_WIPED_OUT},
            AtEvent: {"over": Exploring, **_WIPED_OUT},
            Fight: {"over": Exploring, **_WIPED_OUT},
            Victory: {},
            Retired: {},
            Defeat: {},
        },
        record_modules=modules_in(records),
        party=_Party,
        seats=_Seats,
        gm_actions=overrides.VERBS,
        reveals=visibility.reveals,
        rulebook=rulebook.articles,
        describe=_describe,
        run_result=_run_result,
        standing=standing,
        hints="hints",
        event_topic=lambda event: event.what if isinstance(event, Note | Check) else "",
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
        made = heroes.new_heroes(content, specs)
        house_rules = setup.house_rule_ids({rule.id: rule.name for rule in content.house_rule})
        depth = setup.depth_among(len(content.depth))
        party = tuple(hero for hero, _kit in made)
        group = Group(tuple(hero.id for hero in party))
        world = World(
            party, group, house_rules=house_rules, depth=depth, party=len(party), seed=dice.seed
        )
        play = engine.Play(self, State(world, (Scene(Surface()),)), dice)
        for hero, kit in made:
            for ware in kit:
                acquire(play, hero.id, ware)
        hear_rumour(play)
        return play

    def plausible_state(self, view: View) -> State[World]:
        """Return a state that fits the view, for working out odds.

        In a fight, the risk of an answer includes the monster's blow that waits behind it.
        """
        waiting = view.agenda if fighting(view) else ()
        agenda = tuple(step for step in waiting if not isinstance(step, FightOn))
        return State(view.world, (Scene(view.phase, agenda, view.questions),), fixed=view.fixed)

    def upkeep(self, play: Play) -> None:
        world = play.world
        if play.phase.over or world.standing:
            return
        others = (one for one in world.waiting if world.anyone_up(one.group))
        if other := next(others, None):
            switch_to_group(play, other, Exploring())  # the fallen lie there until somebody comes
        elif "rescue" in world.house_rules:
            self._rescue(play)
        else:
            play.go("lost")

    def _rescue(self, play: Play) -> None:
        world = play.world
        for group in world.groups:
            if group.relic:  # it is not worn, so it goes back to its place
                world = world.chart(world.lair, evolve(world.rooms[world.lair], relic=True))
        saved = world.heroes[-self.content.numbers.most_heroes :]  # not those long replaced
        robbed = (evolve(one, hp=1, stone=False, gold=0, pack=(), lit="") for one in saved)
        everyone = Group(tuple(hero.id for hero in saved))
        play.world = evolve(world, heroes=tuple(robbed), group=everyone, waiting=())
        play.emit(Note("rescued"))
        play.go("rescued")

    def summary(self, view: View) -> Summary:
        return summarise(view)

    def problems(self, state: State[World]) -> Iterable[Text]:
        return invariants.problems(self.content, state)

    def refusal(self, view: View, action: Action) -> Text | None:
        refusal = super().refusal(view, action)
        if refusal is None and view.seat.role == "player":
            return turns.out_of_turn(view, action)
        return refusal

    def censor(self, world: World, seat: Seat) -> World:
        if seat.role == "gm":
            return visibility.for_the_gm(world, self.content)
        return visibility.for_players(world)


def load() -> Delve:
    return Delve(load_content(INFO.folder, _FILES, Content))
