"""Defines the command that prints the hall of fame: campaigns, records and feats."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from dungeons_tui.cli.common import JSON, Console, command
from dungeons_tui.engine.text import Text, _, join

if TYPE_CHECKING:
    from dungeons_tui.campaign.hall_of_fame import FameEntry
    from dungeons_tui.campaign.hall_records import ClassRecord, FeatStatus


@command("hall", _("Show a game's hall of fame: results, records and feats."))
@click.argument("game")
@JSON
def hall(console: Console, game: str, as_json: bool) -> None:
    from dungeons_tui.campaign.hall_of_fame import read_entries
    from dungeons_tui.campaign.hall_records import class_records, feat_statuses
    from dungeons_tui.content.feats import feats_of
    from dungeons_tui.games.registry import load_game

    rules = load_game(game)
    entries = [entry for entry in read_entries() if entry.game == rules.id]
    show = _dump if as_json else _print
    show(console, entries, class_records(entries), feat_statuses(feats_of(rules.info), entries))


def _best_score(depth: int, entry: FameEntry) -> Text:
    label = _("depth {depth}:", depth=depth) if depth else _("best score:")
    return join((label, entry.score, "✓" * (entry.ending == "victory")), " ")


def _print(
    console: Console, entries: list[FameEntry], records: list[ClassRecord], feats: list[FeatStatus]
) -> None:
    from dungeons_tui.campaign.hall_records import result_line

    if not entries:
        console.tell(_("No campaign has ended yet."))
    for place, entry in enumerate(entries, 1):
        console.tell(join((place, ". ", entry.campaign, ": ", result_line(entry)), ""))
    if records:
        console.tell()
        console.tell(_("Records"))
    for record in records:
        best = (_best_score(depth, entry) for depth, entry in record.best.items())
        won = _("won {won} of {played}", won=record.won, played=record.played)
        console.tell(join(("  ", join((record.hero_class.name, won, *best), " · ")), ""))
    if feats:
        console.tell()
        console.tell(_("Feats"))
    for feat in feats:
        mark = "  [x]" if feat.first else "  [ ]"
        console.tell(join((mark, join((feat.name, feat.about), ". ")), " "))


def _dump(
    console: Console, entries: list[FameEntry], records: list[ClassRecord], feats: list[FeatStatus]
) -> None:
    from dungeons_tui.campaign.hall_records import result_line

    say = console.say
    campaigns = [
        {
            "name": entry.campaign,
            "day": entry.day,
            "daily": entry.daily or None,
            "ending": entry.ending,
            "score": entry.score,
            "result": say(result_line(entry)),
        }
        for entry in entries
    ]
    best = [
        {"class": one.hero_class.id, "depth": depth or None, "ending": e.ending, "score": e.score}
        for one in records
        for depth, e in one.best.items()
    ]
    earned = [{"id": one.id, "name": say(one.name), "earned": bool(one.first)} for one in feats]
    console.dump({"campaigns": campaigns, "records": best, "feats": earned})


COMMANDS = [hall]
