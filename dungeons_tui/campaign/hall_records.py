"""Adds up the hall of fame: records by class and depth, feats, and a result to paste."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dungeons_tui.campaign.hall_of_fame import FameEntry
from dungeons_tui.content.feats import Feat
from dungeons_tui.content.records import Named
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.registry import GAMES


class ClassRecord(NamedTuple):
    """Counts how the parties with a hero of one class have done."""

    hero_class: Named
    played: int
    won: int
    best: dict[int, FameEntry]  # by depth, which is 0 in a game that has none


class FeatStatus(NamedTuple):
    id: str
    name: Localized
    about: Text
    first: FameEntry | None  # the campaign that earned it


def class_records(entries: Sequence[FameEntry]) -> list[ClassRecord]:
    """List the records in one game's entries. A victory beats any score that is not one."""
    records = []
    for hero_class in {one.id: one for entry in entries for one in entry.classes}.values():
        own = [entry for entry in entries if any(c.id == hero_class.id for c in entry.classes)]
        own.sort(key=lambda entry: (entry.depth, entry.ending == "victory", entry.score))
        won = sum(entry.ending == "victory" for entry in own)
        records.append(ClassRecord(hero_class, len(own), won, {one.depth: one for one in own}))
    return sorted(records, key=lambda record: -max(one.score for one in record.best.values()))


def deepest_open(game: str, entries: Iterable[FameEntry]) -> int:
    """Return the deepest depth that a campaign has reached, or opened by a victory above it."""
    own = (one for one in entries if one.game == game)
    return max((max(1, one.depth) + (one.ending == "victory") for one in own), default=1)


def feat_statuses(known: Iterable[Feat], entries: Sequence[FameEntry]) -> list[FeatStatus]:
    """List a game's own feats, earned or not, and then those earned with packs."""
    feats = {one.id: FeatStatus(one.id, one.name, one.about, None) for one in known}
    for entry in sorted(entries, key=lambda entry: entry.day, reverse=True):
        for feat in entry.feats:
            status = feats.get(feat.id, FeatStatus(feat.id, feat.name, "", None))
            feats[feat.id] = status._replace(first=entry)
    return list(feats.values())


def result_line(entry: FameEntry) -> Text:
    """Tell how a campaign went in one line for friends. It gives away nothing of a daily game."""
    name = GAMES[entry.game].name if entry.game in GAMES else entry.game
    daily = _("daily game of {day}", day=entry.daily) if entry.daily else ""
    again = _("try {number}", number=entry.attempt) if entry.attempt > 1 else ""
    score = _("Score: {score}", score=entry.score)
    return join(("Dungeons", join((name, daily, again)), entry.progress, entry.marks, score), " · ")


def news(entry: FameEntry, others: Iterable[FameEntry]) -> list[Text]:
    """Return what to tell as a campaign enters the hall: new feats, and a daily game's result."""
    known = {feat.id for other in others if other.game == entry.game for feat in other.feats}
    fresh = [feat.name for feat in entry.feats if feat.id not in known]
    feats: list[Text] = [_("New feats: {feats}.", feats=join(fresh))] if fresh else []
    return [*feats, result_line(entry)] if entry.daily else feats
