"""The modules that define the game's records. A save or a command can name only those."""

from dungeons_tui.games.delve.combat import damage, flow, retreat, state
from dungeons_tui.games.delve.gm import overrides, stock_rooms
from dungeons_tui.games.delve.items import equipment, inventory, shop
from dungeons_tui.games.delve.map import entering_rooms
from dungeons_tui.games.delve.phases import endings, exploring, fight, obstacle, surface
from dungeons_tui.games.delve.rules import (
    actions,
    casting,
    future_knowledge,
    groups,
    rewards,
    rolls,
)
from dungeons_tui.games.delve.text import events

RECORD_MODULES = (
    damage,
    flow,
    retreat,
    state,
    overrides,
    stock_rooms,
    equipment,
    inventory,
    shop,
    entering_rooms,
    endings,
    exploring,
    fight,
    obstacle,
    surface,
    actions,
    casting,
    future_knowledge,
    groups,
    rewards,
    rolls,
    events,
)
