"""These actions are possible both in free play and in a battle."""

from __future__ import annotations

from dungeons_tui.engine.records import Action
from dungeons_tui.games.dmd.gm import narration
from dungeons_tui.games.dmd.items import equipment, inventory
from dungeons_tui.games.dmd.map import disarming, doors, movement
from dungeons_tui.games.dmd.rules import levelling, powers, searching, stealing
from dungeons_tui.games.dmd.story import examining, requests

SHARED_ACTIONS: tuple[type[Action], ...] = (
    movement.Move, doors.Open, doors.Shut, doors.Unlock, movement.Stand, powers.Cast, powers.Use,
    equipment.Swap, inventory.Give, inventory.Pay, inventory.Drop, inventory.Take, inventory.Loot,
    stealing.Steal, searching.Study, searching.Search,
    examining.Examine, requests.Try, narration.Stage,
    levelling.Learn, disarming.Disarm,
)  # fmt: skip
