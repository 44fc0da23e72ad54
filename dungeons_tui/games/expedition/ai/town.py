"""Advises in town: on newcomers, the tavern, the shop, and which way to set out."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from dungeons_tui.engine.ai.coach import Advice, to_one_decimal
from dungeons_tui.engine.dice.odds import odds_of, percent
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.play import Play
from dungeons_tui.engine.state import PARTY
from dungeons_tui.engine.state import View as Seen
from dungeons_tui.engine.text import Text, _, join, n_
from dungeons_tui.games.expedition.ai.trip import why_heal
from dungeons_tui.games.expedition.combat.rounds import Everyone
from dungeons_tui.games.expedition.items.shop import Buy
from dungeons_tui.games.expedition.items.trading import Give
from dungeons_tui.games.expedition.model.content import Source, Ware
from dungeons_tui.games.expedition.model.world import Character, Party, View
from dungeons_tui.games.expedition.phases.base import phase_of
from dungeons_tui.games.expedition.phases.departure import Depart, Departure, Epic, job_offers
from dungeons_tui.games.expedition.rules.party import Replace
from dungeons_tui.games.expedition.rules.stats import missing_hp, stats_of, total
from dungeons_tui.games.expedition.rules.tavern import Carouse, Gamble, Steal, TownRoll
from dungeons_tui.games.expedition.text import describe

_SAMPLES = 12  # imagined trips, which is all that a suggestion has time for
_READY = 0.65  # the share of them to win
_PATIENCE = 30  # trips, over which that share falls to nothing
_FRAIL = 4  # HP
_LOOT, _LIFE = 4, 8  # in coins: what a hero usually finds, and what losing one costs


def _fighter(options: dict[str, Source]) -> str:
    """Return the race or class that does best in a fight."""

    def might(key: str) -> int:
        effects = options[key].effects
        return 3 * effects.bonus.get("battle", 0) + 2 * effects.ward + effects.hp

    return max(options, key=might)


def newcomers(view: View) -> Iterator[Advice]:
    race, calling = _fighter(view.content.races), _fighter(view.content.classes)
    for body in (hero for hero in view.world.heroes if not hero.alive):
        why = _(
            "A newcomer is free, in full health, and brings {coins}.",
            coins=describe.coins(view.content.numbers.coins),
        )
        yield Advice(Replace(body.id, "", race, calling), why)


def tavern(game: AnyGame, view: View) -> Iterator[Advice]:
    """Advise the town rolls that cannot kill and that gain more than they lose."""
    for one in view.world.living:
        rolls: list[tuple[TownRoll, float]] = [(Carouse(one.id), 0.5), (Steal(one.id), 0.6)]
        rolls += [(Gamble(one.id, one.coins, cheat=True), 0.6)] if one.coins > 2 else []
        for roll, enough in rolls:
            if roll.refusal(view) is None:
                odds = odds_of(game, game.plausible_state(view), roll)
                if not odds.death and (odds.success or 0) >= enough:
                    why = _(
                        "It goes well {chance} of the time, and cannot kill {name}.",
                        chance=percent(odds.success or 0),
                        name=one.name,
                    )
                    yield Advice(roll, why)


def _needs(view: View) -> Iterator[tuple[Character, Ware | None, Text]]:
    """List what the party should buy, the most needed first."""
    content, world = view.content, view.world
    heroes = sorted(
        world.living_heroes,
        key=lambda one: (-total(stats_of(content, one).bonuses["battle"]), -one.hp),
    )
    potion = content.cheapest(lambda ware: ware.effects.potion_die)

    def potions(limit: int) -> Iterator[tuple[Character, Ware | None, Text]]:
        for one in sorted(heroes, key=lambda one: one.hp):
            if one.hp < limit and missing_hp(content, one) > 1:
                yield one, potion, why_heal(view, one)

    yield from potions(_FRAIL)
    for one in heroes:
        if not world.companion(one.id, "pet"):
            why = _(
                "A pet adds an attack each round, and the Boss still takes only {wounds}.",
                wounds=n_("{n} wound", "{n} wounds", len(heroes)),
            )
            yield one, content.cheapest(lambda ware: ware.kind == "pet"), why
    for one in heroes:
        if stats_of(content, one).wounds == 1 and len(heroes) > 1:
            why = _("Each hit by {name} will deal 2 wounds, not 1.", name=one.name)
            yield one, content.cheapest(lambda ware: ware.effects.extra_wounds), why
    yield from potions(max(stats_of(content, one).max_hp for one in heroes))
    for one in heroes:
        if not stats_of(content, one).armour:
            why = _("Each blow in a fight will cost {name} 1 HP less.", name=one.name)
            yield one, content.cheapest(lambda ware: ware.effects.armour), why


def shopping(view: View) -> Iterator[Advice]:
    """Advise on spending the seat's purses, pooled for the first need that they can pay for."""
    own = [one for one in view.world.living_heroes if view.seat.runs(one.id)]
    purse = sum(one.coins for one in own)
    for one, ware, why in _needs(view) if own else ():
        if ware is None or ware.price > purse or one not in own:
            continue
        if (short := ware.price - one.coins) <= 0:
            race = _fighter(view.content.races) if ware.kind == "pet" else ""
            yield Advice(Buy(one.id, ware.id, "", race), why)
        else:
            giver = max((other for other in own if other is not one), key=lambda o: o.coins)
            pooling = _(
                "{item} costs {price}, and {name} has {coins}.",
                item=ware.name,
                price=ware.price,
                name=one.name,
                coins=one.coins,
            )
            yield Advice(Give(giver.id, one.id, min(short, giver.coins)), join((pooling, why), " "))


def _imagined(game: AnyGame, view: View, departure: Departure, runs: int) -> Iterator[Party]:
    """Play trips as a party that only rolls, and yield how each ends. Real chances are higher."""
    plain, rng = game.bot("plain"), Random(0)
    for run in range(runs):
        play = Play(game, game.plausible_state(view), Dice(f"glimpse/{run}"))
        play.run(departure)
        while play.world.trip.away and not play.world.trip.won:
            seen = Seen(PARTY, play.content, play.world, play.phase, play.questions)
            rolling = phase_of(seen).waiting(seen) and not play.questions
            play.run(Everyone() if rolling else plain(game, seen, rng))
        yield play.world


def _jobs(game: AnyGame, view: View) -> Iterator[Advice]:
    """Advise on the jobs, first the one that leaves the party richest, counting lives as coins."""
    weighed, heroes = [], len(view.world.living_heroes)
    for job in job_offers(view):
        ends = list(_imagined(game, view, job, _SAMPLES))
        pay = view.content.jobs[job.quest(view).job].pay
        paid = sum(len(end.living_heroes) for end in ends if end.trip.won)
        dead = sum(heroes - len(end.living_heroes) for end in ends)
        why = _(
            "In {runs} imagined tries without help or healing, this job was won {won} times. "
            "Heroes lost on average: {dead}. Pay: {pay}.",
            runs=_SAMPLES,
            won=sum(end.trip.won for end in ends),
            dead=to_one_decimal(dead / _SAMPLES),
            pay=pay,
        )
        weighed.append((paid * (pay + _LOOT) - dead * _LIFE, Advice(job, why)))
    yield from (advice for _worth, advice in sorted(weighed, key=lambda one: -one[0]))


def setting_out(game: AnyGame, view: View) -> Iterator[Advice]:
    won = sum(end.trip.won for end in _imagined(game, view, Epic(), _SAMPLES))
    seen = _(
        "This party won {won} of {runs} imagined Epics without help or healing.",
        won=won,
        runs=_SAMPLES,
    )
    if won >= _SAMPLES * _READY * (1 - view.world.trip.number / _PATIENCE):
        yield Advice(Epic(), seen)
    yield from _jobs(game, view)
    yield Advice(Depart(), join((seen, _("An ordinary trip pays for better gear.")), " "))
