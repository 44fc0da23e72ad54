"""Puts the story of a finished run into words, for the screen and for line mode alike."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from dungeons_tui.engine.ai.coach import to_one_decimal
from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.records import Tone
from dungeons_tui.engine.run_story import Rolled
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.history.ending import Ending, HeroRecord, Leg, Luck

ROUTE, FOES, LUCK = _("The route"), _("Foes overcome"), _("The dice")
BEST, WORST = _("Best roll"), _("Worst roll")


def counted(things: Sequence[tuple[Text, int]]) -> Text:
    return join(join((name, f"×{count}" if count > 1 else ""), " ") for name, count in things)


def is_down(hero: HeroRecord) -> bool:
    return hero.member is None or not hero.member.hp


def fate(hero: HeroRecord) -> Text:
    """Say what brought a hero down: in the end, or on the way. It is "" if nothing did."""
    if is_down(hero):
        return hero.falls[-1] if hero.falls else hero.member.fallen if hero.member else ""
    named = list({repr(cause): cause for cause in hero.falls}.values())
    return _("falls on the way: {causes}", causes=join(named)) if named else ""


def happenings(leg: Leg) -> Iterator[tuple[Text, Tone]]:
    if leg.kills:
        yield join(("✓", counted(leg.kills)), " "), "good"
    for fall in leg.falls:
        yield join(("†", join((fall.who, fall.cause), ": ")), " "), "bad"
    yield from leg.milestones


def roll_odds(roll: Rolled) -> Text:
    """Say how likely it was to end as it did, if that is known."""
    if roll.needs is None:
        return ""
    if roll.success:
        return _("passed with a chance of {chance}", chance=percent(roll.chance))
    return _("failed despite a chance of {chance}", chance=percent(roll.chance))


def roll_text(roll: Rolled) -> Text:
    return join((f"[{roll.face}]", join((roll.who, roll.what, roll_odds(roll)))), " ")


def against_the_odds(luck: Luck) -> Text:
    got, expected = to_one_decimal(float(luck.got)), to_one_decimal(float(luck.expected))
    if luck.sides:
        told = _("The d{sides} averaged {got}, against {expected}. Rolls: {rolls}.")
    else:
        told = _("Checks passed: {got} of {rolls}. The odds promised {expected}.")
    return told.filled(sides=luck.sides, got=got, expected=expected, rolls=luck.rolls)


def luck_verdict(luck: Luck) -> Text:
    if (share := luck.luckier_than) is None:
        return ""
    if share >= 1 / 2:
        return _("Luckier than {share} of runs.", share=percent(share))
    return _("Unluckier than {share} of runs.", share=percent(1 - share))


def as_lines(ending: Ending) -> Iterator[Text]:
    for hero in ending.heroes:
        deeds = _(
            "foes overcome {kills}, damage dealt {dealt}, taken {taken}",
            kills=hero.kills,
            dealt=hero.dealt,
            taken=hero.taken,
        )
        told = _("the end: {cause}", cause=fate(hero)) if is_down(hero) else fate(hero)
        yield join((hero.name, join((deeds, told), "; ")), ": ")
    if ending.route:
        yield join((ROUTE, join((leg.name for leg in ending.route), "; ")), ": ")
    if ending.kills:
        yield join((FOES, counted(ending.kills)), ": ")
    for title, roll in ((BEST, ending.best), (WORST, ending.worst)):
        if roll:
            yield join((title, roll_text(roll)), ": ")
    if ending.luck:
        yield join((against_the_odds(ending.luck), luck_verdict(ending.luck)), " ")
