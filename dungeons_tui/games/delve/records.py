"""Imports the modules that define the game's records. A save or a command can name only those."""

from dungeons_tui.games.delve.combat import (
    answers,
    attacks,
    blows,
    damage,
    finishing,
    monster_blows,
    monster_turn,
    retreat,
    ruses,
    state,
)
from dungeons_tui.games.delve.gm import overrides, stock_rooms
from dungeons_tui.games.delve.items import equipment, gains, inventory, shop
from dungeons_tui.games.delve.map import entering_rooms, locks
from dungeons_tui.games.delve.phases import at_event, endings, exploring, fight, obstacles, surface
from dungeons_tui.games.delve.rules import (
    actions,
    casting,
    experience,
    future_knowledge,
    groups,
    guide,
    healing,
    rewards,
    rolls,
    rumours,
)
from dungeons_tui.games.delve.story import outcomes
from dungeons_tui.games.delve.text import events, moves, notes
