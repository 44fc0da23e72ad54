"""This makes a short random adventure, and single locations, for a party that is under way."""

from __future__ import annotations

from itertools import accumulate
from random import Random
from typing import NamedTuple

from attrs import evolve

from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.authoring import edits, map_generator
from dungeons_tui.games.dmd.authoring.map_generator import Style
from dungeons_tui.games.dmd.map.grid import MapGrid
from dungeons_tui.games.dmd.model.adventure import (
    FORMAT,
    Adventure,
    Exit,
    Line,
    Location,
    Placed,
    Scene,
)
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.enums import Cell, distance

STOCKED: tuple[Style, ...] = ("rooms", "cave", "forest")

_BLANK_SIZE, _STOCKED_SIZE = (24, 18), (30, 20)
_COINS_A_LEVEL = 30
_GROUPS = 2  # of enemies on a map
_LEADER = "leader"
_SITES = {
    "rooms": Localized("The Halls", "Чертоги"),
    "cave": Localized("The Caves", "Пещеры"),
    "forest": Localized("The Wood", "Лес"),
}
_EPITHETS = (
    Localized("of Ashes", "Пепла"),
    Localized("of the Last Bell", "Последнего колокола"),
    Localized("of Whispers", "Шёпотов"),
    Localized("of the Pale King", "Бледного короля"),
    Localized("of Thorns", "Терний"),
    Localized("of the Drowned Moon", "Утонувшей луны"),
    Localized("of Old Debts", "Старых долгов"),
    Localized("of the Crooked Star", "Кривой звезды"),
)
_DEPTHS = (Localized("The way in", "Преддверие"), Localized("The lair", "Логово"))
_CAMP = Localized("The camp", "Лагерь")
_AT_CAMP = Localized(
    "A dry hollow out of the wind, and a good place to rest. The trail goes on from here.",
    "Сухая ложбина, укрытая от ветра: здесь можно отдохнуть. Отсюда след ведёт дальше.",
)
_ABOUT = Localized(
    "Travellers have been going missing, and there is a purse for whoever puts an end to it.",
    "Путники пропадают один за другим, и за того, кто в этом повинен, назначена награда.",
)
_WON = Localized(
    "The lair is silent, and the road is safe again. The purse is yours.",
    "В логове тихо, и дорога снова безопасна. Награда ваша.",
)


class Party(NamedTuple):
    """This is whom the enemies are measured against."""

    level: int
    heroes: int


def location(
    book: Compendium, key: str, name: Localized, style: Style | None, party: Party, seed: int
) -> Location:
    """Makes a stocked map, a blank one or, with no style, a side view."""
    if style is None:
        return Location(key, name)
    size = _STOCKED_SIZE if style in STOCKED else _BLANK_SIZE
    bare = evolve(map_generator.generate(style, *size, seed), id=key, name=name)
    return _stocked(bare, book, party, seed) if style in STOCKED else bare


def _stocked(bare: Location, book: Compendium, party: Party, seed: int) -> Location:
    """Stocks a map with as much as a party can fight through without a rest."""
    common = tuple(one for one in book.creature if one.level <= party.level and not one.boss)
    full = map_generator.stocked(bare, evolve(book, creature=common), party.level, seed)
    caches, guards = full.cache[:_GROUPS], list[Placed]()
    for cache in caches:
        group = [one for one in full.creature if distance(one.at, cache.at) == 1]
        levels = accumulate(book.kinds[one.kind].level for one in group)
        guards += group[: max(1, sum(total <= party.level * party.heroes / 2 for total in levels))]
    return evolve(full, creature=tuple(guards), cache=caches)


def _far_end(here: Location) -> Cell:
    """Returns the free cell that is the longest walk from the entrance."""
    grid = MapGrid(here.rows, frozenset(), here.sight)
    taken = {one.at for one in edits.things(here)}
    reached = grid.outwards(here.entrance, lambda _cell: False)
    return [cell for cell in reached if grid.standable(cell) and cell not in taken][-1]


def adventure(book: Compendium, style: Style, party: Party, seed: int) -> Adventure:
    """Makes a camp and two maps. Beating the leader at the far end of the last one wins it."""
    rng, level = Random(seed), party.level
    site, epithet = _SITES[style], rng.choice(_EPITHETS)
    way, lair = (
        location(book, key, name, style, party, rng.randrange(2**32))
        for key, name in zip(("way-in", "lair"), _DEPTHS, strict=True)
    )
    kinds, wanted = [one for one in book.creature if not one.boss], level + (party.heroes > 2)
    gap = min(abs(one.level - wanted) for one in kinds)
    kind = rng.choice([one for one in kinds if abs(one.level - wanted) == gap])
    leader = Placed(kind.id, _far_end(lair), _LEADER)
    places = (
        Location("camp", _CAMP, _AT_CAMP, comfort=True, exit=(Exit(way.id),)),
        evolve(way, exit=(Exit("camp", way.entrance), Exit(lair.id, _far_end(way)))),
        evolve(lair, exit=(Exit(way.id, lair.entrance),), creature=(*lair.creature, leader)),
    )
    won = Scene(
        "won",
        "victory",
        subject=_LEADER,
        line=(Line(_WON),),
        coins=_COINS_A_LEVEL * level,
        level=level + 1,
        ending="victory",
    )
    name = Localized(f"{site.en} {epithet.en}", f"{site.ru} {epithet.ru}")
    return Adventure(FORMAT, name, places, _ABOUT, level, scene=(won,))
