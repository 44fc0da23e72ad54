"""Makes the figures beside Expedition's choices: what each roll is likely to bring and to cost."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from dungeons_tui.engine.dice.odds import Odds
from dungeons_tui.engine.figures import (
    Figure,
    average,
    chance,
    hp_changes,
    hp_healed,
    hp_lost,
    success,
)
from dungeons_tui.engine.records import Action, Event, Step, Tone
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.expedition.combat.damage import Damage
from dungeons_tui.games.expedition.combat.rounds import Everyone
from dungeons_tui.games.expedition.model.content import Table
from dungeons_tui.games.expedition.model.world import Play, View
from dungeons_tui.games.expedition.phases.fight import Attack, Fight
from dungeons_tui.games.expedition.phases.traps import Blaze, Traps
from dungeons_tui.games.expedition.rules.rolls import MayReroll
from dungeons_tui.games.expedition.text.events import Earned, Hurt

_WITHIN_REACH = Fraction(1, 4)  # a likelier win matters more than the count of wounds
_NOTHING_AHEAD: dict[str, Text] = {
    "pathfinding": _("clear"),
    "trap-luck": _("clear"),
    "horde-luck": _("no foes"),
}


def measure(before: Play, after: Play, events: Sequence[Event]) -> Iterator[tuple[str, int]]:
    was, now = before.world.characters, after.world.characters
    if was is not now:
        yield from hp_changes([one.hp for one in was], [one.hp for one in now])
        if isinstance(before.phase, Traps):
            yield "caught", any(isinstance(one, Hurt) and one.amount.total for one in events)
        yield from (("coins", one.amount.total) for one in events if isinstance(one, Earned))
    fight, later = before.phase, after.phase
    if isinstance(fight, Fight) and isinstance(later, Fight) and later.wounds > fight.wounds:
        yield "wounds", later.wounds - fight.wounds
        yield "wins", later.foe_down


def figures(action: Action, view: View, odds: Odds) -> Iterator[Figure]:
    rerolls = (question.roll for question in view.questions if isinstance(question, MayReroll))
    roll: Step = next(rerolls, action)
    table = view.content.table_of(odds.outcomes[0][0]) if odds.outcomes else None
    coins = average(_("coins found"), odds.average("coins"), _("coins ≈{mean}"), "gold")
    win = chance(_("the foe falls"), odds.average("wins"), _("win"))
    costly = isinstance(roll, Damage | Blaze)
    if isinstance(roll, Everyone) and isinstance(view.phase, Fight):
        wounds = average(_("wounds dealt"), odds.average("wounds"), _("wounds ≈{mean}"))
        if roll.defend or view.phase.foe_down:
            costly = True
        elif odds.average("wins") >= _WITHIN_REACH:
            yield from (win, wounds)
        else:
            yield from (wounds, win) if win.chance else (wounds,)
    elif table and table.id == "treasure":
        yield coins
        yield from () if isinstance(roll, Everyone) else _rows(table, odds)
    elif isinstance(roll, Blaze):  # it stops at the first wound, so its cost alone would flatter it
        yield chance(_("all get through unhurt"), 1 - odds.average("caught"), _("success"))
    elif isinstance(roll, Everyone):
        costly = True
    elif table and len(table.rows) > 2:
        yield from _rows(table, odds)
    elif isinstance(roll, Attack):
        yield chance(_("a hit"), odds.success or Fraction(), _("hits"))
        yield from (win,) if win.chance else ()
    elif odds.success is not None:
        yield success(odds.success)
    if costly or odds.average("hp_lost"):
        yield hp_lost(odds)
    if odds.average("hp_healed"):
        yield hp_healed(odds)
    if odds.average("coins") and not (table and table.id == "treasure"):
        yield coins


def _rows(table: Table, odds: Odds) -> Iterator[Figure]:
    """Give the chance of each row of a table, the best first."""
    chances, prize = dict(odds.outcomes), _("reward") if table.id == "carousing" else _("best")
    for row in reversed(table.rows):
        of, best = chances.get(row.id, Fraction()), row is table.rows[-1]
        harmless = not (row.times if table.id == "horde-luck" else row.die)  # a pack may change it
        brief = _NOTHING_AHEAD.get(table.id, prize) if harmless else prize
        if of or best:
            tone: Tone = "good" if best else "bad" if row is table.rows[0] else "gold"
            yield chance(row.name, of, brief if best else "", tone)
