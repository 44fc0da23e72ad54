"""Describes twists and jobs, from the numbers that the rules use."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from dungeons_tui.engine.records import Event, Tone
from dungeons_tui.engine.text import Text, _, join, n_, signed
from dungeons_tui.games.expedition.model.content import (
    FURY_ROUND,
    Change,
    Content,
    Job,
    Twist,
    TwistStage,
)
from dungeons_tui.games.expedition.text import describe

RISK_NAMES: dict[int, Text] = {1: _("low risk"), 2: _("real risk"), 3: _("deadly risk")}
_STAGES: dict[TwistStage, Text] = {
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


def effects(twist: Twist | Job) -> list[Text]:
    """Describe a twist, a sentence for each stage that it changes."""
    return [
        _("{stage}: {effects}.", stage=name, effects=join(_effects(twist.stages[stage])))
        for stage, name in _STAGES.items()
        if stage in twist.stages
    ]


def in_full(twist: Twist | Job) -> Text:
    return join((twist.name, join(effects(twist), " ")), ". ")


def at_stage(content: Content, twists: tuple[str, ...], stage: str) -> Text:
    """Describe what these twists change at one stage."""
    told = [
        _("{stage}: {effects}.", stage=twist.name, effects=join(_effects(change)))
        for twist in map(content.twists.__getitem__, twists)
        for at, change in twist.stages.items()
        if at == stage
    ]
    return join(told, " ") if told else ""


def pay(job: Job) -> Text:
    return n_("{n} coin a hero", "{n} coins a hero", job.pay)


def terms(job: Job) -> Text:
    return join((RISK_NAMES[job.risk], pay(job)))


@frozen
class Twisted(Event):
    """The party learns of a twist as it sets out."""

    twist: str

    def tell(self, content: Content) -> Text:
        return in_full(content.twists[self.twist])

    def tone(self) -> Tone:
        return "magic"
