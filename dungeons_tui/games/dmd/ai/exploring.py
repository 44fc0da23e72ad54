"""In free play the coach does the plain bot's errands, with more care for wounds and supplies."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from dungeons_tui.engine.ai.coach import Advice
from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.ai import plain_bot
from dungeons_tui.games.dmd.ai.fighting import wounded
from dungeons_tui.games.dmd.combat import flow
from dungeons_tui.games.dmd.items import crafting, equipment, inventory, shop
from dungeons_tui.games.dmd.map.grid import has_grid
from dungeons_tui.games.dmd.map.movement import Errand, Explore, Stand, Travel, frontier
from dungeons_tui.games.dmd.model.enums import distance
from dungeons_tui.games.dmd.model.world import Creature, View, own_heroes
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.phases.endings import Retire
from dungeons_tui.games.dmd.rules import resting
from dungeons_tui.games.dmd.rules.powers import AimedPower, Use
from dungeons_tui.games.dmd.story.scenes import Choose, Choosing
from dungeons_tui.games.dmd.text import describe

_POTIONS = 2  # for each hero
_GOOD_CHECK = 0.6
_BLIND_CHECK = 0.5  # one whose difficulty is hidden


def answers(game: AnyGame, view: View, question: Choosing) -> Iterator[Advice]:
    """Ranks a scene's options by their odds: a good check, then no roll, then a bad check."""
    options, untried = [], sum(not answer.taken for answer in question.answers)
    for number, answer in enumerate(question.answers, 1):
        odds = Offer(game, view, Choose(number)).odds
        promise = _GOOD_CHECK if answer.stat is None else _BLIND_CHECK
        why: Text = _("Options not yet tried: {untried}. This is the first.", untried=untried)
        if odds and odds.success is not None:
            promise, name = float(odds.success), view.world.label(answer.roller)
            why = _(
                "{name} passes this check {chance} of the time.", name=name, chance=percent(promise)
            )
        elif answer.stat is None and any(other.stat for other in question.answers):
            why = _(
                "It needs no roll, and no check here passes {chance} of the time.",
                chance=percent(_GOOD_CHECK),
            )
        if answer.taken:  # the last option is usually the way out
            promise, why = number - len(question.answers) - 1, _("Every option has been tried.")
        options.append((-promise, answer.stat is None, Advice(Choose(number), why)))
    yield from (option[-1] for option in sorted(options, key=lambda option: option[:2]))


def _healing(view: View, party: list[Creature]) -> Iterator[Advice]:
    hp, full = sum(one.hp for one in party), sum(one.max_hp for one in party)
    mana, most = sum(one.mana for one in party), sum(one.max_mana for one in party)
    if hp < 0.85 * full or mana < 0.7 * most:
        why = _(
            "The party has {hp} HP of {full}, and {mana} mana of {most}.",
            hp=hp,
            full=full,
            mana=mana,
            most=most,
        )
        yield Advice(resting.Rest(), why)
    cures: list[AimedPower] = [
        aimed
        for healer in party
        for bare in offers.usable(view, healer)
        if bare.power(view).heal and not bare.unpaid(view, healer)
        for aimed in offers.aimed_uses(view, bare)
    ]
    # Healing in a battle costs a turn, so it is better done now, when none of it is wasted.
    for cure in sorted(
        cures,
        key=lambda c: (
            not isinstance(c, Use) and c.power(view).level,
            view.world[c.whom or c.who].hp,
        ),
    ):
        one = view.world[cure.whom or cure.who]
        whole = one.max_hp - one.hp >= cure.power(view).heal and not cure.power(view).level
        if one.hero and (whole or one.hp * 2 <= one.max_hp):
            yield Advice(cure, wounded(one))
    yield from (
        Advice(Stand(one.id), _("Lying down, nobody can move.")) for one in party if one.prone
    )


def _shopping(view: View, party: list[Creature]) -> Iterator[Advice]:
    """Advises spending spare coins on whatever heals the most for its price."""
    book = view.content.book
    for one in party:
        wares = {key for merchant in shop.merchants(view, one.place) for key in merchant.sells}
        powers = {key: book.powers[p] for key in sorted(wares) if (p := book.items[key].power)}
        carried = sum(book.powers[p].heal for key in one.pack if (p := book.items[key].power))
        cures = (
            key for key, power in powers.items() if power.heal and carried < one.max_hp * _POTIONS
        )
        for key in sorted(cures, key=lambda key: book.items[key].price / powers[key].heal):
            price = book.items[key].price
            why = _("It heals {hp} HP for {price} coins.", hp=powers[key].heal, price=price)
            yield Advice(shop.Buy(one.id, key), why)


def _why(view: View, action: Action) -> Text:
    if isinstance(action, shop.Buy | crafting.Craft):
        return _("The party is short of it. Rations: {food}.", food=len(resting.rations(view)))
    if isinstance(action, shop.Sell):
        name, item = view.world.label(action.who), view.content.book.items[action.item]
        price = describe.coins(shop.resale(item))
        return _("{name} has no use for it, and it fetches {price}.", name=name, price=price)
    if isinstance(action, equipment.Swap | equipment.Wear | inventory.Give):
        one = view.world[action.whom if isinstance(action, inventory.Give) else action.who]
        name, gain = one.label, plain_bot.gain(view, one, action.item)
        if view.content.book.items[action.item].kind == "weapon":
            return _("{name} gains {gain} in damage and attack together.", name=name, gain=gain)
        return _("{name} gains {gain} in Defence and speed together.", name=name, gain=gain)
    if isinstance(action, Travel):
        visits = view.world.site(action.to).visits
        return _("Nothing new is left here. Visits there so far: {visits}.", visits=visits)
    if isinstance(action, Explore) and (edge := frontier(view, one := view.world[action.who])):
        return _("The unseen part begins {metres} m away.", metres=distance(one.at, edge))
    if isinstance(action, Errand) and has_grid(view, (one := view.world[action.who]).place):
        metres = distance(one.at, action.spot(view))
        return _("There is something new {metres} m away.", metres=metres)
    return _("There is something new to find here.")


def _explained(view: View, actions: Iterator[Action]) -> Iterator[Advice]:
    return (Advice(action, _why(view, action)) for action in actions)


def plans(view: View, rng: Random) -> Iterator[Advice]:
    party = own_heroes(view)
    if standing := [one for one in party if one.up]:
        yield from _healing(view, party)
        yield Advice(start := flow.StartBattle(), start.explain(view))
        yield from _explained(view, plain_bot.gear_changes(view, standing))
        yield from _shopping(view, standing)
        yield from _explained(view, plain_bot.things_to_do(view, standing))
        yield from _explained(view, plain_bot.explore(view, standing[0], rng))
    if view.seat.role == "party":
        yield Advice(Retire(), _("Every way on has been tried."))
