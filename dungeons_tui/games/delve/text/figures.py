"""Works out what each of Delve's choices is likely to do to the monster and the party."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from dungeons_tui.engine.dice.odds import Odds
from dungeons_tui.engine.figures import (
    Figure,
    chance,
    damage_dealt,
    hp_changes,
    hp_healed,
    hp_lost,
    success,
)
from dungeons_tui.engine.records import Action, Event
from dungeons_tui.engine.text import _
from dungeons_tui.games.delve.combat.answers import Brace
from dungeons_tui.games.delve.combat.retreat import Retreat
from dungeons_tui.games.delve.combat.ruses import Outwit
from dungeons_tui.games.delve.combat.state import battle_of, fighting
from dungeons_tui.games.delve.model.world import Play, View
from dungeons_tui.games.delve.phases.obstacles import Cross
from dungeons_tui.games.delve.rules.casting import MagicAction
from dungeons_tui.games.delve.text.events import Struck

_WITHIN_REACH = Fraction(1, 4)  # a likelier kill matters more than the damage


def measure(before: Play, after: Play, events: Sequence[Event]) -> Iterator[tuple[str, int]]:
    was, now = before.world.heroes, after.world.heroes
    if was is not now:
        yield from hp_changes([hero.hp for hero in was], [hero.hp for hero in now])
    for event in events:
        if isinstance(event, Struck):
            yield "damage", battle_of(before).hp - event.hp


def figures(action: Action, view: View, odds: Odds) -> Iterator[Figure]:
    passes = dict(odds.outcomes).get("success", Fraction())  # the first check
    magic = action if isinstance(action, MagicAction) else None
    crowd = isinstance(action, Cross) and len(action.actors(view)) > 1
    if magic and magic.against_comrade(view):
        yield chance(_("the comrade resists"), passes, _("resists"))
    elif isinstance(action, Brace | Retreat) or crowd:
        if odds.average("hp_lost") or crowd or isinstance(action, Brace):
            yield hp_lost(odds)
        if isinstance(action, Retreat) and odds.outcomes:
            yield chance(_("the blow is dodged"), passes)
        return
    elif action.aims_to_defeat(view):
        yield from _against_the_monster(odds)
    elif isinstance(action, Outwit):
        yield chance(_("the relic is taken"), odds.success or Fraction(), _("success"))
    elif odds.outcomes:
        yield success(passes)
    if magic and odds.average("hp_healed"):
        yield hp_healed(odds)
    if odds.average("hp_lost"):  # in a fight it is the monster's doing, and not the action's
        lost = hp_lost(odds)
        yield lost._replace(name=_("HP lost this round")) if fighting(view) else lost


def _against_the_monster(odds: Odds) -> Iterator[Figure]:
    wins = odds.success or Fraction()
    win = chance(_("the foe is overcome"), wins, _("kills"))  # "win" is the forecast's word
    if odds.outcomes and not odds.average("damage"):  # a charm or a curse: all or nothing
        yield chance(win.name, wins, _("success"))
    elif wins >= _WITHIN_REACH:
        yield from (win, damage_dealt(odds))
    else:
        yield from (damage_dealt(odds), win) if wins else (damage_dealt(odds),)
