"""Tells the story of a DmD adventure: each location and titled scene is a stop on its route."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from dungeons_tui.engine.play import FaceChosen
from dungeons_tui.engine.records import Event, Tone
from dungeons_tui.engine.run_story import Dealt, Fact, Fall, Kill, Milestone, Rolled, Stop, Taken
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.model.compendium import NO_TEXT
from dungeons_tui.games.dmd.model.enums import DAMAGE_TYPES, DIE, STATS
from dungeons_tui.games.dmd.model.world import Creature, View
from dungeons_tui.games.dmd.text.events import AttackRoll, Check, Hurt, Narration, Note

_NUMBER = re.compile(r" \d+$")  # as in “Wolf 2”
_CONSEQUENCES = ("knocked-out", "prone", "gains", "changes", "wears-off")


class _Source(NamedTuple):
    """Names what the harm that follows comes from."""

    name: Text = ""
    hero: str = ""
    target: Localized = NO_TEXT  # if it can harm only one


def facts(events: Iterable[Event], view: View) -> list[Fact]:
    """Read the facts of the story off the events.

    A roll's target is left out, since a player seldom knows it. So luck is judged by faces.
    """
    heroes, found = {hero.label.en for hero in view.world.heroes}, list[Fact]()
    source, blame, friend, previous = _Source(), _Source(), False, Event()
    for event in events:
        match event:
            case Note(what="sets-out"):  # on the next adventure
                found = []
            case Narration(heading=True) if Stop(event.text) not in found[-1:]:
                found.append(Stop(event.text))
            case Note(what="quest-done" | "quest-failed" | "retreat" | "lost"):
                tone: Tone = "gold" if event.what == "quest-done" else "bad"
                found.append(Milestone(event.tell(view.content), tone))
            case AttackRoll() | Check() if event.throw and event.who.en in heroes:
                if not isinstance(previous, FaceChosen):
                    found.append(_rolled(event))
            case Hurt():
                amount = sum(wound.amount for wound in event.wounds)
                unknown = _Source(join(DAMAGE_TYPES[wound.type] for wound in event.wounds))
                known = source.name and source.target in (NO_TEXT, event.who)
                blame, friend = source if known else unknown, event.friend
                if event.who.en in heroes:
                    found.append(Taken(event.who.en, amount))
                elif not friend:
                    found.append(Dealt(blame.hero, amount))
            case Note(what="knocked-out" | "kills"):
                by = blame if isinstance(previous, Hurt) else _Source(_("GM"))
                if event.who.en in heroes:
                    found.append(Fall(event.who.en, by.name))
                elif isinstance(previous, Hurt) and not friend:
                    found.append(Kill(_kind(event.who), by.hero))
        source, previous = _source_after(event, source, heroes), event
    return found


def _source_after(event: Event, source: _Source, heroes: set[str]) -> _Source:
    match event:
        case AttackRoll() | Note(what="casts" | "uses"):
            hero = event.who.en if event.who.en in heroes else ""
            return _Source(_kind(event.who), hero, event.whom)
        case Note(what="springs"):
            return _Source(event.thing)
        case Note(what="hazard-acts"):
            return _Source(event.text)
        case Note():
            return source if event.what in _CONSEQUENCES else _Source()
    return source


def _kind(label: Localized) -> Localized:
    return Localized(_NUMBER.sub("", label.en), _NUMBER.sub("", label.ru))


def _rolled(roll: AttackRoll | Check) -> Rolled:
    assert roll.throw is not None
    if isinstance(roll, AttackRoll):
        what: Text = _("Attack: {name}", name=roll.whom)
    else:
        what = STATS[roll.stat] if roll.stat else ""
    return Rolled(roll.who.en, what, DIE, roll.throw.face, roll.throw.faces[0], roll.success)


def founders(view: View) -> list[tuple[str, ...]]:
    return [
        (hero.name.en, hero.kind, *_scores(view, hero), _language(hero))
        for hero in view.world.heroes
    ]


def _scores(view: View, hero: Creature) -> list[str]:
    """Take back what the hero was given for an adventure that begins above the first level."""
    levels = view.content.book.callings[hero.kind].level[: hero.level]
    return [str(hero.stats[s] - sum(level.stats.get(s, 0) for level in levels)) for s in STATS]


def _language(hero: Creature) -> str:
    return next((one for one in hero.languages if one != "common"), "common")
