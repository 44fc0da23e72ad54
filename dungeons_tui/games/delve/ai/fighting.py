"""Advises in a fight, by trying each action on every face of its dice and comparing the ends."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from dungeons_tui.engine.ai.coach import Advice, to_one_decimal
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.odds import percent, possible_outcomes
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import State
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.ai import exploring
from dungeons_tui.games.delve.ai.gear_values import best_bolt, best_summon
from dungeons_tui.games.delve.ai.risk import FightRisk, Outlook, current_risk, risk_before_fight
from dungeons_tui.games.delve.ai.ruses import best_ruse
from dungeons_tui.games.delve.combat.answers import Answer, Brace
from dungeons_tui.games.delve.combat.attacks import Attack, Shoot, Soothe
from dungeons_tui.games.delve.combat.moves import cycle, under_way, worst_damage
from dungeons_tui.games.delve.combat.retreat import Retreat
from dungeons_tui.games.delve.combat.ruses import RuseRoll
from dungeons_tui.games.delve.combat.state import (
    Battle,
    battle_of,
    fighting,
    foe,
    foe_target,
    lead_of,
)
from dungeons_tui.games.delve.items.shop import price_of
from dungeons_tui.games.delve.map.entering_rooms import Initiative
from dungeons_tui.games.delve.model.world import PlayOrView, View, World
from dungeons_tui.games.delve.phases.fight import Engage, Pass, Wait
from dungeons_tui.games.delve.rules import turns
from dungeons_tui.games.delve.rules.casting import Cast, MagicAction, Use
from dungeons_tui.games.delve.rules.rolls import Keep, MayUseLuck, Reroll
from dungeons_tui.games.delve.rules.stats import effect_of

# Worth is in HP.
_LIFE = 80.0
_MANA = 2.5
_ARROW = 0.5
_LUCK = 0.04  # the chance of a death that a point must take away

_TRIVIAL = FightRisk(death=0.002, damage=1.0)
_USELESS = ("aid", "teleport", "vision", "xp", "extra-action")


class _Scored(NamedTuple):
    action: Action
    worth: float
    death: float


def _imagined(game: AnyGame, view: View) -> State[World]:
    """Make a state to try actions on, with Luck declined and no loot to roll for."""
    state, world = game.plausible_state(view), view.world
    heroes = tuple(evolve(hero, asks_luck="never") for hero in world.heroes)
    return evolve(state, world=evolve(world.in_room(wanderer=True), heroes=heroes))


def _evaluate(before: World, now: PlayOrView, ahead: FightRisk) -> tuple[float, float]:
    """Return what a position is worth, and the chance that the fight costs a hero."""
    heroes = [now.world[hero.id] for hero in before.standing]
    fallen = sum(not hero.up for hero in heroes)
    hp = sum(hero.hp for hero in heroes if hero.up)
    raised = len(now.world.standing) - len(heroes) + fallen
    gold = sum(hero.gold for hero in heroes) + (battle_of(now).stolen if fighting(now) else 0)
    worth = hp + gold - ahead.damage - _LIFE * (fallen + ahead.death - raised / 2)
    return worth, 1.0 if fallen else ahead.death


def _price(view: View, action: Action) -> float:
    if isinstance(action, Use):
        return price_of(view.content, action.source)
    if isinstance(action, Attack) and action.item:
        return price_of(view.content, action.item)
    return _MANA if isinstance(action, Cast) else _ARROW * isinstance(action, Shoot)


def _score(
    game: AnyGame, view: View, state: State[World], most_faces: int, action: Action
) -> _Scored:
    worth, death = -_price(view, action), 0.0
    outlooks: dict[object, Outlook] = {}
    for chance, play in possible_outcomes(game, state, action, most_faces):
        ahead = FightRisk(0, 0)
        if isinstance(play.phase, Battle) and play.world.standing:
            if (key := (play.world.heroes, evolve(play.phase, hp=0))) not in outlooks:
                outlooks[key] = Outlook(play)
            ahead = outlooks[key].risk(play.phase.hp)
        gain, dies = _evaluate(view.world, play, ahead)
        worth, death = worth + float(chance) * gain, death + float(chance) * dies
    return _Scored(action, worth, death)


def _can_outwait(view: View) -> bool:
    """Tell whether the monster's move feeds on a blow, and another move will follow."""
    move = under_way(view)
    return move in ("parry", "echo") and set(cycle(foe(view))) != {move}


def _promising(view: View, action: Action, now: FightRisk) -> bool:
    """Narrow the actions to those worth trying, since trying them all would be slow."""
    if isinstance(action, Wait):
        return _can_outwait(view)
    if not isinstance(action, MagicAction):
        return isinstance(action, Attack | Shoot | Soothe | Answer)
    kind = effect_of(view.content, action.source).kind
    if action.against_comrade(view):
        return False
    if kind in _USELESS or (now.death < 0.01 and now.damage < _price(view, action)):
        return False
    if kind == "bolt" and isinstance(action, Cast) and under_way(view) not in ("mend", "sprout"):
        best_die, best_spell = best_bolt(view.content, view.world[action.who], foe_target(view))
        return not best_die or action.source == best_spell or action.charge(view) is not None
    if kind == "summon":
        best = best_summon(view.content, view.world[action.who])
        return best is not None and action.aim == best[1].id
    patient = view.world[action.target or action.who]
    hit = lead_of(view) == patient.id or (kind == "heal" and patient.id in worst_damage(view))
    return not action.magic(view).on_heroes or hit or not patient.up


def _why(action: _Scored, otherwise: float) -> Text:
    if percent(action.death) == percent(otherwise):
        return _(
            "It saves more HP than it costs. A hero falls in about {risk} of such fights.",
            risk=percent(action.death),
        )
    return _(
        "It takes the chance that a hero falls from about {before} to {after}.",
        before=percent(otherwise),
        after=percent(action.death),
    )


def _leaving(game: AnyGame, view: View, now: FightRisk) -> Iterator[Advice]:
    if now.death <= exploring.risk_tolerance(view.world) or game.refusal(view, Retreat()):
        return
    odds = Offer(game, view, Retreat()).odds
    death = float(odds.death) if odds else 0.0
    margin = 0 if battle_of(view).initiative else 0.08
    if now.death > death + margin + exploring.accepted_risk(view):
        why = _(
            "Fighting on costs a hero about {risk} of the time; leaving now, {death}.",
            risk=percent(now.death),
            death=percent(death),
        )
        yield Advice(Retreat(), why)


def _outwitting(view: View, now: FightRisk) -> Iterator[Advice]:
    ruse = best_ruse(view) if battle_of(view).initiative and view.world.room.relic else None
    if (
        ruse
        and ruse[0] < now.death
        and ruse[0] <= exploring.risk_tolerance(view.world) + exploring.accepted_risk(view)
    ):
        why = _(
            "A ruse costs a hero about {ruse} of the time; a fight, {fight}.",
            ruse=percent(ruse[0]),
            fight=percent(now.death),
        )
        yield Advice(ruse[1], why)


def hopeless(game: AnyGame, view: View) -> bool:
    return any(_leaving(game, view, current_risk(view)))


def moves(game: AnyGame, view: View, most_faces: int = 0) -> Iterator[Advice]:
    """Yield moves, best first. With `most_faces`, only so many of each die are tried."""
    battle, lead, now = battle_of(view), lead_of(view), current_risk(view)
    plainly = _(
        "Fought out, this costs about {damage} HP, and a hero {risk} of the time.",
        damage=to_one_decimal(now.damage),
        risk=percent(now.death),
    )
    if battle.initiative:
        yield from _outwitting(view, now)
        yield from _leaving(game, view, now)
        yield from [Advice(Engage(), plainly)] if view.seat.role == "player" else []
    actions: list[Action] = []
    if now.death > _TRIVIAL.death or now.damage > _TRIVIAL.damage:
        offered = (a for a in view.phase.actions(view) if _promising(view, a, now))
        actions = [a for a in offered if view.seat.runs(a.actors(view)[0]) and not a.refusal(view)]
    closing = [
        a
        for a in actions
        if isinstance(a, Attack | Wait)
        or ((battle.round or isinstance(a, Brace)) and a.actors(view) == (lead,))
    ]
    state = _imagined(game, view) if actions else None

    def scores(some: list[Action]) -> list[_Scored]:
        return [_score(game, view, state, most_faces, one) for one in some] if state else []

    # Only the action of the one in front ends the round, so the others go first.
    if early := scores([one for one in actions if one not in closing]):
        idle = _evaluate(view.world, view, now)[0]
        for action in sorted(early, key=lambda action: -action.worth):
            if action.worth > idle + 0.01:
                yield Advice(action.action, _why(action, now.death))
    if view.seat.role == "player" and not battle.initiative:
        why = _("Nothing that this hero could do now is worth its cost.")
        yield from (
            Advice(Pass(who), why) for who in turns.helpers(view) if not view.seat.runs(lead)
        )
    scored = scores(closing) if closing[1:] else []
    if not battle.initiative:
        answered = (one.death for one in scored if isinstance(one.action, Brace | Wait))
        yield from _leaving(game, view, now._replace(death=min([now.death, *answered])))
    if not battle.round and _can_outwait(view):
        yield Advice(Wait(), _("A blow now would only be answered."))
    if scored:
        blow, *others = scored
        for action in sorted(others, key=lambda action: -action.worth):
            if action.worth > blow.worth:
                yield Advice(action.action, _why(action, blow.death))
    yield Advice(Attack(lead), plainly)


def luck(game: AnyGame, view: View, question: MayUseLuck) -> Iterator[Advice]:
    """Advise on spending Luck. It never comes back, so it is spent only to save a life."""
    if isinstance(question.own_roll, RuseRoll):
        yield Advice(Reroll(), _("The relic hangs on this roll."))
    if isinstance(question.own_roll, Initiative):  # odds stop short of the fight itself
        ahead = risk_before_fight(view, view.world, view.world.room.monster).death
        deaths = [ahead / 4, 0.0]
    else:
        odds = (Offer(game, view, answer).odds for answer in (Keep(), Reroll()))
        deaths = [float(one.death) if one else 0.0 for one in odds]
    why = _(
        "A hero dies {keep} of the time if this stands, and {again} with Luck.",
        keep=percent(deaths[0]),
        again=percent(deaths[1]),
    )
    if isinstance(question.own_roll, Initiative):
        why = _("A hero would fall there about {risk} of the time.", risk=percent(ahead))
    yield Advice(Reroll() if deaths[0] - deaths[1] > _LUCK else Keep(), why)
