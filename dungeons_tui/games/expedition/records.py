"""Imports the modules that define the game's records. A save or a command can name only those."""

from dungeons_tui.games.expedition.combat import damage, rounds
from dungeons_tui.games.expedition.gm import overrides
from dungeons_tui.games.expedition.items import coins, inheritance, shop, trading
from dungeons_tui.games.expedition.phases import (
    base,
    departure,
    endings,
    fight,
    halt,
    obstacles,
    pathfinding,
    town,
    traps,
    treasure,
    trip,
)
from dungeons_tui.games.expedition.rules import (
    actions,
    amounts,
    healing,
    party,
    rolls,
    spells,
    tavern,
)
from dungeons_tui.games.expedition.text import events, notes, tale, twists
