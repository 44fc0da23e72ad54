"""Keeps a numbered list short enough to listen to: a long one is folded by verb, then by name."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence

from attrs import frozen

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.text import Localized, Text, _, join, n_

_SHORT = 12
_GROUPED_FROM = 4


@frozen
class ChoiceGroup:
    title: Text
    offers: Sequence[Offer]


Choice = Offer | ChoiceGroup


def _verb(offer: Offer) -> Text:
    verb = offer.action.verb
    return Localized(verb.en.capitalize(), verb.ru.capitalize())


def _actor(offer: Offer) -> Text:
    actors = offer.action.actors(offer.view)
    return offer.game.seats.name_of(offer.view, actors[0]) if actors else _("Party")


def _grouped(offers: Sequence[Offer], title: Callable[[Offer], Text]) -> list[Choice]:
    groups: dict[Hashable, list[Offer]] = {}
    for offer in offers:
        groups.setdefault(repr(title(offer)), []).append(offer)
    if len(groups) == 1:
        return list(offers)
    return [
        choice
        for group in groups.values()
        for choice in (
            [ChoiceGroup(title(group[0]), group)] if len(group) >= _GROUPED_FROM else group
        )
    ]


def listed(offers: Sequence[Offer]) -> list[Choice]:
    if len(offers) <= _SHORT:
        return list(offers)
    one_verb = len({type(offer.action) for offer in offers}) == 1
    return _grouped(offers, _actor if one_verb else _verb)


def choice_text(number: int, choice: Choice, explained: bool) -> Text:
    if isinstance(choice, ChoiceGroup):
        what: Text = join((choice.title, n_("{n} choice", "{n} choices", len(choice.offers))), ": ")
    else:
        about = choice.action.explain(choice.view) if explained else ""
        what = join((join((choice.title, choice.odds_text, about), "; "), f"[{choice.text}]"), " ")
    return join((number, what), ". ")
