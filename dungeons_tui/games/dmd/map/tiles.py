"""Each sign of a map stands for one of these tiles."""

from __future__ import annotations

from typing import NamedTuple

from dungeons_tui.engine.text import Localized


class Tile(NamedTuple):
    id: str
    name: Localized
    walkable: bool = True
    clear: bool = True  # sight passes it


FLOOR, WALL, DOOR, OPEN, LOCKED, SECRET = ".#+/LS"
TRIED = "K"  # only in play: a door that the party has found to be locked
UNKNOWN = "?"  # only in a player's view
MOST_CELLS = 200  # along either side

TILES = {
    FLOOR: Tile("floor", Localized("Floor", "Пол")),
    WALL: Tile("wall", Localized("Wall", "Стена"), False, False),
    DOOR: Tile("door", Localized("Door", "Дверь"), True, False),
    OPEN: Tile("open-door", Localized("Open door", "Открытая дверь")),
    LOCKED: Tile("locked-door", Localized("Locked door", "Запертая дверь"), False, False),
    SECRET: Tile("secret-door", Localized("Secret door", "Потайная дверь"), False, False),
    ",": Tile("grass", Localized("Grass", "Трава")),
    ":": Tile("road", Localized("Road", "Дорога")),
    "~": Tile("water", Localized("Shallows", "Мелководье")),
    "W": Tile("deep-water", Localized("Deep water", "Омут"), False),
    "_": Tile("pit", Localized("Pit", "Провал"), False),
    "T": Tile("tree", Localized("Tree", "Дерево"), False, False),
    "O": Tile("pillar", Localized("Pillar", "Колонна"), False, False),
    "=": Tile("furniture", Localized("Furniture", "Мебель"), False),
    "<": Tile("stairs-up", Localized("Stairs up", "Лестница вверх")),
    ">": Tile("stairs-down", Localized("Stairs down", "Лестница вниз")),
}
IN_PLAY = {
    **TILES,
    TRIED: TILES[LOCKED],
    UNKNOWN: Tile("unknown", Localized("Unseen", "Не видно")),
}
WALKABLE = frozenset(sign for sign, one in IN_PLAY.items() if one.walkable)
OPAQUE = frozenset(sign for sign, one in IN_PLAY.items() if not one.clear)
STANDABLE = WALKABLE - {DOOR, UNKNOWN}
