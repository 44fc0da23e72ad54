"""Makes the figures beside DmD's choices, where a seat knows the number to beat."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from dungeons_tui.engine.dice.odds import Odds
from dungeons_tui.engine.figures import Figure, average, chance, damage_dealt, success
from dungeons_tui.engine.records import Action, Event
from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.model.world import Play, View
from dungeons_tui.games.dmd.rules.powers import AimedPower
from dungeons_tui.games.dmd.text.events import Hurt


def measure(before: Play, after: Play, events: Sequence[Event]) -> Iterator[tuple[str, int]]:
    if any(isinstance(event, Hurt) for event in events):
        for was, now in zip(before.world.creatures, after.world.creatures, strict=False):
            if now.hp < was.hp:
                yield "damage", was.hp - now.hp
                yield "knockouts", not now.hp


def figures(action: Action, view: View, odds: Odds) -> Iterator[Figure]:
    if isinstance(action, AimedPower) and ((power := action.power(view)).routine or power.is_area):
        yield from _of_many_attacks(odds, area=power.is_area)
        return
    outcomes = dict(odds.outcomes)
    if not outcomes.keys() & {"miss", "hit", "critical"}:
        yield from () if odds.success is None else (success(odds.success),)
        return
    yield chance(_("a hit"), odds.success or Fraction(), _("hits"))
    if knockout := odds.average("knockouts"):
        yield chance(_("the target is knocked out"), knockout)
    if odds.average("damage"):
        yield damage_dealt(odds)
    if critical := outcomes.get("critical"):
        yield chance(_("a critical hit"), critical, tone="gold")


def _of_many_attacks(odds: Odds, *, area: bool) -> Iterator[Figure]:
    if odds.average("damage"):
        yield damage_dealt(odds)
    if (knockouts := odds.average("knockouts")) and area:
        yield average(_("foes knocked out"), knockouts, _("down ≈{mean}"))
    elif knockouts:
        yield chance(_("the target is knocked out"), knockouts)
    if odds.success is not None:
        yield chance(_("every attack hits"), odds.success, _("hits"))
