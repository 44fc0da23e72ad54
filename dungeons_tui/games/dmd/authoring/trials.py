"""A trial puts a party into the middle of a draft, to play from there or to forecast a fight."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from attrs import frozen

from dungeons_tui.engine import play as engine
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.state import GM, PARTY, State
from dungeons_tui.engine.state import Scene as Stage
from dungeons_tui.games.dmd.adventures import stocking
from dungeons_tui.games.dmd.ai.lab_encounter import MOST_NPCS, rested
from dungeons_tui.games.dmd.combat import setup
from dungeons_tui.games.dmd.game import Dmd
from dungeons_tui.games.dmd.map import placement, tiles
from dungeons_tui.games.dmd.map.fog import update_fog
from dungeons_tui.games.dmd.map.grid import MapGrid, grid_of
from dungeons_tui.games.dmd.model.adventure import NOWHERE, Adventure, Location, Placed, Scene
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.enums import Cell, Side, distance
from dungeons_tui.games.dmd.model.world import Creature, Play, View, World
from dungeons_tui.games.dmd.phases.free_play import Free
from dungeons_tui.games.dmd.rules import characters
from dungeons_tui.games.dmd.story.scenes import Cue, Enact

LIVE = -1  # in place of a ready-made party's number
_UNLOCKED = str.maketrans(dict.fromkeys((tiles.DOOR, tiles.LOCKED, tiles.SECRET), tiles.OPEN))


@frozen
class Party:
    """This is the party that tries a draft."""

    ready: int = 0  # which of the ready-made ones, or LIVE
    level: int = 0  # of a ready-made one; with none, the adventure's
    first: Side = "enemies"  # who begins a fight that is forecast
    live: tuple[Creature, ...] = ()  # the heroes of the campaign that is open

    def size(self, book: Compendium) -> int:
        return len(self.live if self.ready == LIVE else book.ready_party[self.ready].heroes)

    def heroes(self, book: Compendium, adventure: Adventure, language: str) -> list[Creature]:
        if self.ready == LIVE:
            return [
                evolve(rested(one), id=n, alias=None, place="", at=NOWHERE, side="allies")
                for n, one in enumerate(self.live, 1)
            ]
        specs, level = book.ready_party[self.ready].heroes, self.level or adventure.level
        return [
            characters.new_hero(book, spec.spellings(language), n, (), level)
            for n, spec in enumerate(specs, 1)
        ]


def _begun(game: Dmd, heroes: Sequence[Creature], place: str, dice: Dice) -> Play:
    state = State(stocking.first_world(game.content, heroes, place), (Stage(Free()),))
    return engine.Play(game, state, dice, seat=GM)


def _meeting(world: World, needs: Sequence[str]) -> World:
    """Returns a world in which these conditions hold."""
    for condition in needs:
        (kind, _colon, key), leader = condition.partition(":"), world.leader
        match kind if key else "":
            case "item":
                world = world.put(evolve(leader, pack=(*leader.pack, key)))
            case "coins":
                world = world.put(evolve(leader, coins=max(leader.coins, int(key))))
            case "language":
                world = world.put(characters.with_language(leader, key))
            case "down":
                world = world.put(*(evolve(o, hp=0) for o in world.creatures if o.tag == key))
            case "played":
                world = evolve(world, played=(*world.played, key))
            case _:
                world = evolve(world, flags=tuple(sorted({*world.flags, condition})))
    return world


def cell_of(here: Location, scene: Scene) -> Cell | None:
    """Returns the cell at which a scene is set off, if it has one."""
    creatures = (one.at for one in here.creature if scene.subject and one.tag == scene.subject)
    structures = (one.at for one in here.structure if one.id == scene.subject)
    traps = (one.at for one in here.trap if one.scene == scene.id)
    return next(iter((*scene.area, *creatures, *structures, *traps)), None)


def opening(
    game: Dmd, heroes: Sequence[Creature], place: str, cell: Cell, scene: Scene | None, dice: Dice
) -> Play:
    """Begins play at a cell: with a scene whose conditions are met, or else as on arrival."""
    play = _begun(game, heroes, place, dice)
    play.world = _meeting(play.world, scene.needs if scene else ())
    placement.arrive(play, play.world.heroes, place, cell)
    leader = play.world.leader.id
    play.run(Enact(scene.id, leader) if scene else Cue("enter", leader))
    return play


class Fight(NamedTuple):
    """This is the moment before a fight, as the GM sees it."""

    game: Dmd
    view: View
    foes: list[Creature]


def nearest_foe(adventure: Adventure, here: Location, cell: Cell, heroes: int) -> Placed | None:
    """Finds the nearest creature that is an enemy, or that a scene makes one."""
    turned = {tag for scene in adventure.scene for tag in scene.hostile}
    foes = (
        one
        for one in here.creature
        if one.is_there_for(heroes)
        and (one.tag in turned or (one.side == "enemies" and not one.bystander))
    )
    return min(foes, key=lambda one: distance(one.at, cell), default=None)


def _arena(adventure: Adventure, here: Location, foe: Placed) -> Adventure:
    """Returns the adventure with no story, and no creatures but those around a roused foe."""

    def roused(one: Placed) -> Placed:
        fights = one is foe or (foe.tag and one.tag == foe.tag)
        return evolve(one, side="enemies", hidden=False, bystander=False) if fights else one

    near = sorted(here.creature, key=lambda one: (distance(one.at, foe.at), one is not foe))
    here = evolve(here, creature=tuple(map(roused, near[:MOST_NPCS])), trap=())
    places = (
        here if one.id == here.id else evolve(one, creature=(), trap=())
        for one in adventure.location
    )
    return evolve(adventure, location=tuple(places), scene=(), table=(), handout=())


def _approach(play: Play, here: Location, foe: Placed) -> Cell:
    """Opens the way from the entrance, and returns where on it the foe would notice the party."""
    rows = tuple(row.translate(_UNLOCKED) for row in here.rows)
    grid = MapGrid(rows, grid_of(play, here.id).solid, here.sight)
    path = grid.route(here.entrance, foe.at, (), play.content.book.numbers.notice)
    if path is None or not grid.sees(foe.at, end := (here.entrance, *path)[-1]):
        return setup.across_from(play, here.id, foe.at)
    for x, y in path:
        if here.rows[y][x] != rows[y][x]:
            placement.change_cells(play, here.id, (x, y), tiles.OPEN)
    return end


def fight(
    compendium: Compendium,
    adventure: Adventure,
    here: Location,
    foe: Placed,
    heroes: Sequence[Creature],
) -> Fight:
    """Brings a rested party up to a foe. Those who would join it take part too."""
    game = Dmd(compendium, _arena(adventure, here, foe))
    play = _begun(game, heroes, here.id, Dice())
    placement.gather(play, heroes, here.id, _approach(play, here, foe) if here.rows else NOWHERE)
    update_fog(play)
    view = game.view(play.state(), GM)
    present = setup.foes_present(evolve(view, seat=PARTY), here.id)
    return Fight(game, view, [one for one in present if one.side == "enemies"])
