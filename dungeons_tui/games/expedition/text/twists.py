"""Describes twists and jobs, from the numbers that the rules use."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import astuple, frozen

from dungeons_tui.engine.records import Event, Tone
from dungeons_tui.engine.text import Text, _, join, n_, signed
from dungeons_tui.games.expedition.model.content import FURY_ROUND, Change, Content, Job, Twist
from dungeons_tui.games.expedition.text import describe

# These speak of the job's own twist, and not of risk, which its faction and Boss change too.
TERMS: dict[int, Text] = {1: _("easy terms"), 2: _("fair terms"), 3: _("harsh terms")}
_STAGES: dict[str, Text] = {
    "pathfinding": describe.SKILL_NAMES["pathfinding"],
    **describe.STAGE_NAMES,  # type: ignore[dict-item]
}


def _effects(change: Change) -> Iterator[Text]:
    if change.bonus:
        yield _("{bonus} to rolls", bonus=signed(change.bonus))
    if change.opening:
        yield _("{bonus} to attacks in round 1", bonus=signed(change.opening))
    if change.defend:
        yield _("{bonus} to Defend", bonus=signed(change.defend))
    if change.wounds > 0:
        yield n_("{n} more wound to win", "{n} more wounds to win", change.wounds)
    if change.wounds < 0:
        yield n_("{n} wound fewer to win", "{n} wounds fewer to win", -change.wounds)
    if change.damage:
        yield _("{bonus} damage taken", bonus=signed(change.damage))
    if change.fury:
        yield _(
            "{bonus} damage taken from round {round}", bonus=signed(change.fury), round=FURY_ROUND
        )
    if change.piercing:
        yield _("nothing reduces the damage")
    if change.regrowth:
        yield n_(
            "the foe heals {n} wound every second round",
            "the foe heals {n} wounds every second round",
            change.regrowth,
        )
    if change.drain:
        yield n_(
            "the foe heals {n} wound at each miss",
            "the foe heals {n} wounds at each miss",
            change.drain,
        )
    if change.theft:
        yield n_("each miss costs {n} coin", "each miss costs {n} coins", change.theft)
    if change.no_help:
        yield _("nobody can help")
    if change.hold:
        yield _("no fleeing until round {round} is over", round=1 + change.hold)


def _sentence(stage: str, change: Change) -> Text:
    told = list(_effects(change))
    return _("{stage}: {effects}.", stage=_STAGES[stage], effects=join(told)) if told else ""


def in_full(twist: Twist | Job) -> Text:
    """Describe a twist: its name, and a sentence for each stage that it changes."""
    changes: dict[Any, Change] = twist.stages
    told = (_sentence(stage, changes[stage]) for stage in _STAGES if stage in changes)
    return join((twist.name, join(told, " ")), ". ")


def at_stage(content: Content, twists: Sequence[str], stage: str) -> Text:
    """Describe what these twists together change at one stage. Some cancel each other."""
    every = (content.twists[twist].stages.items() for twist in twists)
    changes = [astuple(change) for stages in every for at, change in stages if at == stage]
    sums: list[Any] = [sum(field) for field in zip(*changes, strict=True)]
    return _sentence(stage, Change(*sums))


def by_stage(content: Content, twists: Sequence[str], passed: int = 0) -> list[Text]:
    """Describe what these twists together change, in the trip's order, after `passed` stages."""
    return [told for at in [*_STAGES][passed:] if (told := at_stage(content, twists, at))]


def pay(job: Job) -> Text:
    return n_("{n} coin a hero", "{n} coins a hero", job.pay)


def terms(job: Job) -> Text:
    return join((TERMS[job.risk], pay(job)))


@frozen
class Twisted(Event):
    """The party learns of a twist as it sets out."""

    twist: str

    def tell(self, content: Content) -> Text:
        return in_full(content.twists[self.twist])

    def tone(self) -> Tone:
        return "magic"
