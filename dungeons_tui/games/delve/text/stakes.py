"""Describes an event's options: what each costs, and what may come of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.model.content import Content, Option, Outcome, RoomEvent
from dungeons_tui.games.delve.model.world import Hero, View
from dungeons_tui.games.delve.story import options
from dungeons_tui.games.delve.text import describe

Scale = Callable[[int], int]


def _effects(content: Content, outcome: Outcome, scale: Scale, hazard: int) -> Iterator[Text]:
    if outcome.hurt:
        die = describe.dice(*(hazard,) * outcome.hurt)
        harm = _("{die} damage to all", die=die) if outcome.everyone else _("{die} damage", die=die)
        element = describe.ELEMENTS.get(outcome.element)
        yield join((harm, " (", element, ")"), "") if element else harm
    for there, words in (
        (outcome.loses, _("an item is lost")),
        (outcome.find, _("a find")),
        (outcome.loot, _("an item")),
        (outcome.item, content.names.get(outcome.item, "")),
        (outcome.gold, describe.gold(scale(outcome.gold))),
        (outcome.xp, _("{xp} XP", xp=scale(outcome.xp))),
        (outcome.raises, _("the fallen rise")),
        (outcome.heal, _("+{hp} HP each", hp=scale(outcome.heal))),
        (outcome.mana, _("+{mana} mana each", mana=scale(outcome.mana))),
        (outcome.mends, _("armour and staffs restored")),
        (
            outcome.blessing,
            _("{spell} on the leader", spell=content.names.get(outcome.blessing, "")),
        ),
        (outcome.rumour, _("a rumour of the keeper")),
        (outcome.map, _("a map {steps} rooms deep", steps=outcome.map)),
        (outcome.move == "entrance", _("a short cut to the entrance")),
        (outcome.move == "deeper", _("a one-way trip towards the relic")),
        (outcome.next, _("a further choice")),
    ):
        if there:
            yield words
    if outcome.fight:
        yield _("a fight ({nature})", nature=content.natures[outcome.fight].name)


def _in_words(content: Content, outcome: Outcome, scale: Scale, hazard: int) -> Text:
    effects = list(_effects(content, outcome, scale, hazard))
    return join(effects) if effects else _("nothing")


def _costs(option: Option, scale: Scale) -> Iterator[Text]:
    if option.gold:
        yield describe.gold(scale(option.gold))
    if option.hp:
        yield _("{amount} HP", amount=scale(option.hp))
    if option.luck:
        yield _("Luck {luck}", luck=option.luck)


def _stakes(
    content: Content, option: Option, costs: list[Text], die: Text, scale: Scale, hazard: int
) -> Text:
    price = _("Costs {costs}.", costs=join(costs)) if costs else ""
    result = _in_words(content, option.result, scale, hazard)
    if not option.failure:
        return join((price, _("Brings: {result}.", result=result)), " ")
    roll = _(
        "{needs}+ on {die}: {result}. Otherwise: {failure}.",
        needs=content.numbers.needs,
        die=die,
        result=result,
        failure=_in_words(content, option.failure, scale, hazard),
    )
    return join((price, roll), " ")


def _die(option: Option, sides: int) -> Text:
    check = describe.bracketed(describe.CHECKS[option.check]) if option.check else ""
    return join((describe.dice(sides), check), " ")


def stakes_for(view: View, option: Option, hero: Hero) -> Text:
    """Tell an option as it stands for one hero in this room."""
    content, means = view.content, options.means_of(view, hero, option) or options.Means()
    scale = partial(options.scaled, view)
    costs = list(_costs(option, scale))
    offering = options.cheapest_item(content, hero) if option.offering else None
    for item in filter(None, (means.item if means.spent else None, offering)):
        costs.append(content.names[item.id])
    if means.spell:
        costs.append(_("a casting of {spell}", spell=content.names[means.spell]))
    die = _die(option, options.die_for(view, hero, option).sides)
    return _stakes(content, option, costs, die, scale, options.hazard_die(view))


def gist(view: View, option: Option) -> tuple[Text, Text]:
    """Tell in a few words the price of an option that needs no roll, and what it chiefly brings."""
    scale, result = partial(options.scaled, view), option.result
    gold = f"−{scale(option.gold)} ¤" if option.gold else ""
    price = _("−{hp} HP", hp=scale(option.hp)) if option.hp else gold
    effects = _effects(view.content, result, scale, options.hazard_die(view))
    return price, _("a fight") if result.fight else next(effects, "")


def _option_text(content: Content, option: Option) -> Text:
    costs = [*_costs(option, int), *([_("an item")] if option.offering or option.gives else [])]
    die = _die(option, option.die or content.numbers.base_dice[option.check or "traps"])
    who = join(("[", options.opened_by(content, option), "]"), "") if option.restricted else ""
    stakes = _stakes(content, option, costs, die, int, options.NEAREST_HAZARD)
    return join((join((option.name, "."), ""), who, stakes), " ")


def event_article(content: Content, event: RoomEvent) -> Article:
    paragraphs = [event.about, *(_option_text(content, option) for option in event.option)]
    if event.forced:
        paragraphs.append(_("There is no walking away from this one."))
    if event.regions:
        regions = join(content.regions[key].name for key in event.regions)
        paragraphs.append(_("Met in: {regions}.", regions=regions))
    return Article("event", event.id, event.name, tuple(paragraphs), rulings=(describe.OURS,))
