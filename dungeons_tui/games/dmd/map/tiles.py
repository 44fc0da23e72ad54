"""What the signs of a map mean."""

from __future__ import annotations

from typing import NamedTuple

from dungeons_tui.engine.text import Words


class Terrain(NamedTuple):
    id: str
    name: Words
    walkable: bool = True
    clear: bool = True  # sight passes it


FLOOR, WALL, DOOR, OPEN, LOCKED, SECRET = ".#+/LS"
TRIED = "K"  # only in play: a door that the party has found to be locked
UNKNOWN = "?"  # only in a player's view
MOST_CELLS = 200  # along either side

TERRAIN = {
    FLOOR: Terrain("floor", Words("Floor", "Пол")),
    WALL: Terrain("wall", Words("Wall", "Стена"), False, False),
    DOOR: Terrain("door", Words("Door", "Дверь"), True, False),
    OPEN: Terrain("open-door", Words("Open door", "Открытая дверь")),
    LOCKED: Terrain("locked-door", Words("Locked door", "Запертая дверь"), False, False),
    SECRET: Terrain("secret-door", Words("Secret door", "Потайная дверь"), False, False),
    ",": Terrain("grass", Words("Grass", "Трава")),
    ":": Terrain("road", Words("Road", "Дорога")),
    "~": Terrain("water", Words("Shallows", "Мелководье")),
    "W": Terrain("deep-water", Words("Deep water", "Омут"), False),
    "_": Terrain("pit", Words("Pit", "Провал"), False),
    "T": Terrain("tree", Words("Tree", "Дерево"), False, False),
    "O": Terrain("pillar", Words("Pillar", "Колонна"), False, False),
    "=": Terrain("furniture", Words("Furniture", "Мебель"), False),
    "<": Terrain("stairs-up", Words("Stairs up", "Лестница вверх")),
    ">": Terrain("stairs-down", Words("Stairs down", "Лестница вниз")),
}
IN_PLAY = {
    **TERRAIN,
    TRIED: TERRAIN[LOCKED],
    UNKNOWN: Terrain("unknown", Words("Unseen", "Не видно")),
}
WALKABLE = frozenset(sign for sign, one in IN_PLAY.items() if one.walkable)
OPAQUE = frozenset(sign for sign, one in IN_PLAY.items() if not one.clear)
STANDABLE = WALKABLE - {DOOR, UNKNOWN}
