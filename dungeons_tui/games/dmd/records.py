"""Imports the modules that define the game's records. A save or a command can name only those."""

from dungeons_tui.games.dmd.adventures import adopting, switching
from dungeons_tui.games.dmd.combat import attacks, changing_sides, end_turn, flow, setup
from dungeons_tui.games.dmd.gm import (
    checks,
    creatures,
    hazards,
    locations,
    narration,
    notebook,
    overrides,
    random_tables,
    rulings,
    targets,
)
from dungeons_tui.games.dmd.items import crafting, equipment, gathering, inventory, shop
from dungeons_tui.games.dmd.map import disarming, doors, movement, traps
from dungeons_tui.games.dmd.phases import endings, fight, free_play
from dungeons_tui.games.dmd.rules import (
    actions,
    counters,
    free_rolls,
    levelling,
    powers,
    resting,
    rolls,
    searching,
    stealing,
    visibility,
)
from dungeons_tui.games.dmd.story import examining, requests, scenes, talking, writing
from dungeons_tui.games.dmd.text import events
