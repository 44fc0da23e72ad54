"""Declares Hoard, with its party, its seats and its bot."""

from collections.abc import Iterable, Mapping
from random import Random

from dungeons_tui.content.loader import load_content
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import AnyGame, Game, Setup
from dungeons_tui.engine.naming import look_up
from dungeons_tui.engine.party import PartyRules
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.refusals import invariant_problems
from dungeons_tui.engine.reports import Article, Member, PartyOptions, Summary, Trait
from dungeons_tui.engine.rule_set import RuleSet
from dungeons_tui.engine.seats import SeatRules
from dungeons_tui.engine.state import Scene, State
from dungeons_tui.engine.text import Text, _, tidy_text
from examples.hoard import INFO, lair
from examples.hoard.lair import Defeat, Grab, Lair, Leave, Retired, Victory
from examples.hoard.model import Calling, Content, Hero, Play, View, World


def _article(one: Calling) -> Article:
    about = _("{hp} HP. Quiet on a roll of {face} or more.", hp=one.hp, face=one.quiet_from)
    return Article("class", one.id, one.name, (about,))


def _plain_bot(game: AnyGame, view: View, rng: Random) -> Action:
    """Grab with the healthiest hero until the party has enough."""
    if view.world.coins >= view.content.goal:
        return Leave()
    return Grab(max(view.world.heroes, key=lambda one: one.hp).id)


class _Party(PartyRules[World, Content]):
    def options(self) -> PartyOptions:
        content = self.game.content
        return PartyOptions(
            traits=(Trait(_("Calling"), self.game.rulebook("class")),),
            names=content.hero_names,
            ready_made=tuple((party.name, party.heroes) for party in content.ready_party),
            house_rules=(),
            most_heroes=content.most_heroes,
        )


class _Seats(SeatRules[World, Content]):
    def roster(self, world: World) -> Mapping[int, str]:
        return world.names()

    def living(self, world: World) -> set[int]:
        return {one.id for one in world.heroes if one.hp}


class Hoard(Game[World, Content]):
    rules = RuleSet(
        info=INFO,
        world_type=World,
        machine={Lair: {"rich": Victory, "poor": Retired, "burnt": Defeat}},
        record_modules=(lair,),
        party=_Party,
        seats=_Seats,
        rulebook=lambda content: [_article(one) for one in content.calling],
        plain_bot=lambda: _plain_bot,
    )

    def begin(self, setup: Setup, dice: Dice) -> Play:
        setup.house_rule_ids({})  # refuses any: there are none
        ready_made = (party.heroes for party in self.content.ready_party)
        specs = setup.hero_specs(ready_made, self.content.most_heroes)
        heroes = tuple(self._new_hero(who, spec) for who, spec in enumerate(specs, 1))
        return Play(self, State(World(heroes), (Scene(Lair()),)), dice)

    def _new_hero(self, who: int, spec: str) -> Hero:
        name, _colon, word = spec.rpartition(":")
        callings = self.content.callings
        calling = look_up(word, {key: one.name for key, one in callings.items()}, _("Calling"))
        return Hero(who, tidy_text(name), calling, callings[calling].hp)

    def summary(self, view: View) -> Summary:
        world, callings, ending = view.world, self.content.callings, view.phase.ending
        members = tuple(
            Member(one.id, one.name, callings[one.calling].name, one.hp, callings[one.calling].hp)
            for one in world.heroes
        )
        coins = _("Coins: {coins} of {goal}", coins=world.coins, goal=self.content.goal)
        score = 0 if ending == "defeat" else world.coins
        return Summary(coins, view.phase.title, members, ending, score, {"coins": world.coins})

    def problems(self, state: State[World]) -> Iterable[Text]:
        heroes, callings = state.world.heroes, self.content.callings
        sound = (
            one.id == who and one.calling in callings and 0 <= one.hp <= callings[one.calling].hp
            for who, one in enumerate(heroes, 1)
        )
        return invariant_problems(
            {"heroes": heroes and all(sound), "coins": state.world.coins >= 0}
        )


def load() -> Hoard:
    return Hoard(load_content(INFO.folder, ["content"], Content))
