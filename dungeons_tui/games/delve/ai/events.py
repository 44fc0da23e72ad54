"""Values an event's options in coins, and says which one each bot takes."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from dungeons_tui.engine.ai.coach import Advice, to_one_decimal
from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import _
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.bands import band_at
from dungeons_tui.games.delve.model.content import Option, Outcome
from dungeons_tui.games.delve.model.world import Hero, View
from dungeons_tui.games.delve.phases.at_event import Choose, Leave, yet_to_vote
from dungeons_tui.games.delve.rules.rumours import more_to_hear
from dungeons_tui.games.delve.rules.stats import max_hp, max_mana
from dungeons_tui.games.delve.story import options
from dungeons_tui.games.delve.story.outcomes import mendable

# In coins.
_FIND = 10
_LIFE = 80
_LUCK = 3
_FULL_HP = 7  # all of one hero's
_SMALL = 1.5  # a cheap item, a casting, a rumour or a blessing


class Prospect(NamedTuple):
    choice: Choose
    gain: float  # on average, not counting a death
    death: float


def _share(view: View, hero: Hero, hp: float) -> float:
    return hp / max_hp(view.content, hero)


def _health(view: View) -> float:
    return _share(view, view.world.leader, view.world.leader.hp)


def _benefits(view: View, outcome: Outcome) -> Iterator[float]:
    content, world = view.content, view.world
    heal, mana = options.scaled(view, outcome.heal), options.scaled(view, outcome.mana)
    yield options.scaled(view, outcome.gold) + options.scaled(view, outcome.xp)
    yield _FIND * outcome.find
    yield 0.6 * outcome.loot * content.price[band_at(content, world).chest_item].buy
    yield 0.6 * content.price[content.wares[outcome.item].tier].buy if outcome.item else 0
    yield _SMALL * (bool(outcome.blessing) + (outcome.rumour and more_to_hear(view)))
    yield 0.6 * outcome.map - _SMALL * outcome.loses + bool(outcome.next)
    yield _LIFE * outcome.raises * (len(world.company) - len(world.standing))
    for hero in world.standing:
        yield _FULL_HP * _share(view, hero, min(heal, max_hp(content, hero) - hero.hp))
        yield 0.6 * min(mana, max_mana(content, hero) - hero.mana)
        worn = (item.worn for item in hero.items if mendable(content.wares[item.id]))
        yield 0.5 * sum(worn) * outcome.mends
    if outcome.move == "entrance":
        way = grid.distance(world.group.at)
        yield way if world.group.relic or _health(view) < 0.7 else -way / 4
    yield -_FIND * 2 * (outcome.move == "deeper")  # it loses the known way home
    yield -_FULL_HP * (1.3 - _health(view)) * 1.5 * bool(outcome.fight)


def _weigh(view: View, hero: Hero, outcome: Outcome, paid: int) -> tuple[float, float]:
    """Return an outcome's worth, and the chance that it kills."""
    worth, survive = sum(_benefits(view, outcome)), 1.0
    throws = [*map(sum, product(range(1, options.hazard_die(view) + 1), repeat=outcome.hurt))]
    for one in (view.world.standing if outcome.everyone else [hero]) if outcome.hurt else ():
        hp = one.hp - paid * (one is hero) + view.content.callings[one.calling].toughness
        survive *= sum(throw < hp for throw in throws) / len(throws)
        worth -= _FULL_HP * _share(view, one, sum(throws) / len(throws))
    return worth, 1 - survive


def _prospect(view: View, option: Option, hero: Hero) -> Prospect:
    means, paid = options.means_of(view, hero, option), options.scaled(view, option.hp)
    cost: float = options.scaled(view, option.gold) + _LUCK * option.luck
    cost += _SMALL * (option.offering + bool(means and (means.spent or means.spell)))
    cost += _FULL_HP * paid / hero.hp
    sides = options.die_for(view, hero, option).sides
    fails = (view.content.numbers.needs - 1) / sides if sides else 0
    (won, fatal_win), (lost, fatal_loss) = (
        _weigh(view, hero, option.outcome(failed), paid) for failed in (False, True)
    )
    gain = (1 - fails) * won + fails * lost - cost
    return Prospect(Choose(option.id, hero.id), gain, (1 - fails) * fatal_win + fails * fatal_loss)


def prospects(view: View) -> list[Prospect]:
    return [
        _prospect(view, option, hero)
        for option in options.event_here(view).option
        for hero in view.world.standing
        if options.obstacle_to(view, hero, option) is None
    ]


def wasteful_options(view: View) -> set[str]:
    """List the options that cost more than they bring now, whoever carries them out."""
    known = prospects(view)
    worthwhile = {one.choice.option for one in known if one.gain > 0}
    return {one.choice.option for one in known} - worthwhile


def cautious_answers(view: View) -> Iterator[Action]:
    """Yield the plain bot's answers: the best gain that cannot kill, or else to walk on."""
    ranked = sorted(prospects(view), key=lambda one: (one.death, -one.gain))
    yield from (one.choice for one in ranked if not one.death and one.gain > 0)
    yield Leave()
    yield from (one.choice for one in ranked)


def advice(view: View) -> Iterator[Advice]:
    """Yield the coach's answers, which weigh the risk of a death against the gain."""
    waiting = yet_to_vote(view)
    if waiting and not any(map(view.seat.runs, waiting)):
        return
    answers = [(0.0, Advice(Leave(), _("Nothing here is worth its price or its risk now.")))]
    for one in prospects(view):
        why = _(
            "On average it is worth {gain} in coins, and it kills {death} of the time.",
            gain=to_one_decimal(one.gain),
            death=percent(one.death),
        )
        answers.append((one.gain - _LIFE * one.death, Advice(one.choice, why)))
    yield from (answer for _worth, answer in sorted(answers, key=lambda pair: -pair[0]))
