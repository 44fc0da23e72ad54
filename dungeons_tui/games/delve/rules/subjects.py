"""Says which hero and which item or spell an action is about, so that a menu can file it."""

from __future__ import annotations

from dungeons_tui.engine.records import Action
from dungeons_tui.games.delve.combat.attacks import Attack, Shoot
from dungeons_tui.games.delve.items.equipment import Equip, Remove
from dungeons_tui.games.delve.items.inventory import Drop, Give, Light, Take
from dungeons_tui.games.delve.items.shop import Buy, Recharge, Sell
from dungeons_tui.games.delve.phases.obstacles import Cross
from dungeons_tui.games.delve.rules.actions import Personal
from dungeons_tui.games.delve.rules.casting import MagicAction
from dungeons_tui.games.delve.rules.groups import Order, Split


def hero_of(action: Action) -> int:
    """Return whose action it is (of several heroes, the first), or 0 if it is the group's."""
    if isinstance(action, Order | Split):
        return action.heroes[0] if action.heroes else 0
    return action.who if isinstance(action, Personal | Attack | Cross) else 0


def thing_of(action: Action) -> str:
    """Return the id of the spell or item that an action names, if it names one."""
    match action:
        case MagicAction():
            return action.source
        case Equip() | Remove() | Give() | Drop() | Take() | Light():
            return action.item
        case Buy() | Sell() | Recharge() | Attack() | Shoot() | Cross():
            return action.item
    return ""
