"""Advises on a trip: who rolls first, who helps, defends or heals, and when to turn back."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod

from dungeons_tui.engine.ai.coach import Advice, to_one_decimal
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.odds import odds_of, percent
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.expedition.ai.risk import RollRisk, roll_risk
from dungeons_tui.games.expedition.combat.rounds import Help, round_of
from dungeons_tui.games.expedition.model.world import Character, View
from dungeons_tui.games.expedition.phases.base import own_waiting
from dungeons_tui.games.expedition.phases.fight import Attack, Boss, Defend, Flee, fight_of
from dungeons_tui.games.expedition.phases.halt import Onward
from dungeons_tui.games.expedition.phases.pathfinding import Path
from dungeons_tui.games.expedition.phases.traps import Cover, Traps
from dungeons_tui.games.expedition.phases.treasure import Search
from dungeons_tui.games.expedition.phases.trip import Home
from dungeons_tui.games.expedition.rules.healing import Heal, Potion, Revive, Touch, healing_offers
from dungeons_tui.games.expedition.rules.rolls import CheckRoll, with_consumables
from dungeons_tui.games.expedition.rules.spells import Cast
from dungeons_tui.games.expedition.rules.stats import missing_hp, spells_left, stats_of, total

_WOUND = 4.0  # what a wound to the foe is worth, in HP
_WIPE_OUT = 0.03  # the chance of losing every hero in one round that is too much
_LOW = 3  # HP, at which a potion is worth its price


def healing(view: View, in_town: bool = False) -> Iterator[Advice]:
    """Advise healing as soon as none of the die is wasted, since charges return with every trip."""
    content, world = view.content, view.world
    offers = [offer for offer in healing_offers(view) if offer.refusal(view) is None]
    for revive in (offer for offer in offers if isinstance(offer, Revive)):
        why = _("{name} is dead, and an Elixir still works.", name=world[revive.target].name)
        yield Advice(revive, why)

    def patient(cure: Heal | Touch | Potion) -> Character:
        return world[cure.target or cure.who]

    cures = [offer for offer in offers if isinstance(offer, Heal | Touch | Potion)]
    cures.sort(key=lambda c: (patient(c).role != "hero", patient(c).hp, isinstance(c, Potion)))
    for cure in cures:
        one = patient(cure)
        missing = missing_hp(content, one)
        if isinstance(cure, Potion):
            wanted = missing > 1 and one.role == "hero" and (in_town or one.hp <= _LOW)
        else:
            wanted = in_town or (missing >= content.numbers.healing_die and one.role == "hero")
        if wanted:
            yield Advice(cure, why_heal(view, one))


def why_heal(view: View, one: Character) -> Text:
    full = stats_of(view.content, one).max_hp
    return _("{name} is down to {hp} HP of {full}.", name=one.name, hp=one.hp, full=full)


def pathfinding(game: AnyGame, view: View) -> Iterator[Advice]:
    paths = (roll for one in view.world.living for roll in _variants(view, Path(one.id)))
    for path in sorted(paths, key=lambda path: -total(path.bonuses(view))):
        chance = odds_of(game, game.plausible_state(view), path).success or 0
        why = _(
            "{name} avoids a deadly obstacle {chance} of the time.",
            name=view.world[path.who].name,
            chance=percent(chance),
        )
        yield Advice(path, why)


def _variants(view: View, roll: CheckRoll) -> list[CheckRoll]:
    """List the ways to make a roll, those with a consumable first."""
    rolls = reversed(with_consumables(view, roll))
    return [one for one in rolls if isinstance(one, CheckRoll) and one.refusal(view) is None]


def treasure(view: View) -> Iterator[Advice]:
    most = max(row.die * row.times for row in view.content.tables["treasure"].rows)
    most *= view.content.numbers.epic_treasure if view.world.on_epic else 1
    why = _("A search is safe, and always finds coins: up to {most}.", most=most)
    for who in own_waiting(view):
        for search in _variants(view, Search(who)):
            yield Advice(search, why)
    yield Advice(
        Home(), _("The Boss is beaten. Coins found: {coins}.", coins=view.world.trip.coins)
    )


def _wipe_out(game: AnyGame, view: View) -> float:
    """Return the chance that a round of attacks kills every hero."""
    return prod(roll_risk(game, view, Attack(one.id)).death for one in view.world.living_heroes)


def _may_recover(view: View) -> bool:
    """Tell whether the town has anything for the party: newcomers, or an affordable potion."""
    content, heroes = view.content, view.world.heroes
    prices = (ware.price for ware in content.ware if ware.effects.potion_die)
    potion = any(price <= sum(one.coins for one in heroes) for price in prices)
    return any(not one.alive or (potion and missing_hp(content, one) > 1) for one in heroes)


def halt(game: AnyGame, view: View) -> Iterator[Advice]:
    risk = _wipe_out(game, evolve(view, phase=Boss(needed=len(view.world.living_heroes))))
    why = _(
        "One round against the Boss would kill every hero {risk} of the time.", risk=percent(risk)
    )
    if risk > _WIPE_OUT and _may_recover(view):
        yield Advice(Home(), why)
    yield Advice(Onward(), why)


def flight(game: AnyGame, view: View) -> Iterator[Advice]:
    """Advise fleeing if the risk is too high. More is risked when one hit would end the fight."""
    fight = fight_of(view)
    if Flee().refusal(view) is None and _may_recover(view):
        risk = _wipe_out(game, view)
        if risk > _WIPE_OUT * (1 if fight.needed - fight.wounds > 1 else 4):
            why = _("This round would kill every hero {risk} of the time.", risk=percent(risk))
            yield Advice(Flee(), why)


def _spells(view: View, roll: CheckRoll, now: RollRisk) -> Iterator[Advice]:
    """Advise on spells, which are kept for the Boss."""
    if not isinstance(view.phase, Boss) or now.success == 1 or not isinstance(roll, Attack):
        return
    for caster in view.world.living:
        if spells_left(view.content, caster):
            why = _(
                "{name} hits only {chance} of the time, and a miss costs about {damage} HP.",
                name=view.world[roll.who].name,
                chance=percent(now.success),
                damage=to_one_decimal(now.damage),
            )
            yield Advice(Cast(caster.id, roll.who), why)


def _aid(game: AnyGame, view: View, roll: CheckRoll, now: RollRisk) -> Iterator[Advice]:
    """Advise help or a Trailblazer's cover, from whoever risks less than it saves."""
    stage, name = round_of(view), view.world[roll.who].name
    trapped = isinstance(stage, Traps)
    helped = roll_risk(
        game, evolve(view, phase=evolve(stage, helped=(*stage.helped, roll.who))), roll
    )
    saved = now.cost - helped.cost + (helped.success - now.success) * _gain(view, roll)
    options = []
    for who in stage.rolled if trapped else stage.helpers:
        aid = Cover(who, roll.who) if trapped else Help(who, roll.who)
        if aid.refusal(view) is None:
            own = roll_risk(game, view, aid)
            options.append(((now.cost if trapped else own.success * saved) - own.cost, aid, own))
    for gain, aid, own in sorted(options, key=lambda option: -option[0]):
        if gain > 0.05:
            why = _(
                "{helper} succeeds {chance} of the time, and risks less than {name}, "
                "who would fail {failure} of the time and die {death}.",
                helper=view.world[aid.who].name,
                chance=percent(own.success),
                name=name,
                failure=percent(1 - now.success),
                death=percent(now.death),
            )
            yield Advice(aid, why)


def _gain(view: View, roll: CheckRoll) -> float:
    if not isinstance(roll, Attack):
        return 0.0
    fight = fight_of(view)
    wounds = stats_of(view.content, view.world[roll.who]).wounds
    return _WOUND * min(wounds, fight.needed - fight.wounds) * (1 + view.world.on_epic)


def _net_cost(view: View, roll: CheckRoll, now: RollRisk) -> float:
    return now.cost - now.success * _gain(view, roll)


def _best_roll(game: AnyGame, view: View, who: int, may_defend: bool) -> tuple[CheckRoll, RollRisk]:
    rolls = _variants(view, round_of(view).roll_for(view, who) or Attack(who))
    rolls += [Defend(who)] if may_defend else []
    weighed = [(roll, roll_risk(game, view, roll)) for roll in rolls]
    return min(weighed, key=lambda option: _net_cost(view, *option))


def round_advice(game: AnyGame, view: View) -> Iterator[Advice]:
    """Advise who rolls next. The best goes first, and may then help or finish the foe."""
    stage, waiting = round_of(view), round_of(view).waiting(view)
    options = [_best_roll(game, view, who, stage.fighting) for who in waiting]
    if not stage.rolled and all(isinstance(roll, Defend) for roll, _now in options):
        # Somebody has to strike, or the fight never ends.
        options = [_best_roll(game, view, who, may_defend=False) for who in waiting]
    options.sort(key=lambda option: (isinstance(option[0], Defend), _net_cost(view, *option)))
    for roll, now in options:
        yield from _aid(game, view, roll, now)
        yield from _spells(view, roll, now)
        yield Advice(roll, _reason(game, view, roll, now))


def _reason(game: AnyGame, view: View, roll: CheckRoll, now: RollRisk) -> Text:
    name, chance, death = view.world[roll.who].name, percent(now.success), percent(now.death)
    if not isinstance(roll, Defend):
        return _(
            "{name} is best placed to go next: {chance} to succeed, {death} to die.",
            name=name,
            chance=chance,
            death=death,
        )
    return _(
        "Defending, {name} is unhurt {chance} of the time; attacking, only {attack}.",
        name=name,
        chance=chance,
        attack=percent(roll_risk(game, view, Attack(roll.who)).success),
    )
