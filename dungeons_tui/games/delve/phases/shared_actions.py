"""Holds the actions that several phases share."""

from collections.abc import Iterator

from dungeons_tui.engine.records import Action
from dungeons_tui.games.delve.items.equipment import Equip, Remove, gear_offers
from dungeons_tui.games.delve.items.inventory import Give, Light, Pool, trade_offers
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.games.delve.rules.casting import Cast, Use, magic_offers
from dungeons_tui.games.delve.rules.future_knowledge import Forget, Recall, vision_offers
from dungeons_tui.games.delve.rules.groups import (
    Join,
    Order,
    Split,
    Switch,
    group_offers,
    switch_offers,
)
from dungeons_tui.games.delve.rules.rolls import AskLuck

ANY_TIME: tuple[type[Action], ...] = (Cast, Use, Equip, Remove, Switch, Recall, Forget, AskLuck)
OUT_OF_COMBAT: tuple[type[Action], ...] = (*ANY_TIME, Give, Pool, Light, Order, Split, Join)


def any_time_offers(view: View) -> Iterator[Action]:
    yield from magic_offers(view)
    yield from gear_offers(view)
    yield from switch_offers(view)
    yield from vision_offers(view)


def out_of_combat_offers(view: View) -> Iterator[Action]:
    yield from any_time_offers(view)
    yield from trade_offers(view)
    yield from group_offers(view)
