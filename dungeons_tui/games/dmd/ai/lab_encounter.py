"""An encounter is one battle by itself, on an open field, for the balance lab."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.engine import play as engine
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.grammar import look_up
from dungeons_tui.engine.optional_parts import EncounterRequest
from dungeons_tui.engine.state import Scene, State
from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.combat import setup as combat_setup
from dungeons_tui.games.dmd.map import placement
from dungeons_tui.games.dmd.model.adventure import FORMAT, NOWHERE, OPEN_FIELD, Placed
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.world import Content, Creature, View, World
from dungeons_tui.games.dmd.phases.free_play import Free
from dungeons_tui.games.dmd.rules import characters

ARENA = "arena"
MOST_NPCS = 40

_GOODS = ("effect", "spell", "ability", "item")  # what a hero may have brought from an adventure


@frozen
class Encounter:
    npcs: tuple[Creature, ...]
    level: int = 1  # of new heroes
    ambush: bool = False  # the enemies act first

    def check(self) -> None:
        if all(one.side == "allies" for one in self.npcs):
            raise InvalidError(_("There is no enemy here."))
        if len(self.npcs) > MOST_NPCS:
            raise InvalidError(_("An encounter has at most {limit} creatures.", limit=MOST_NPCS))

    def begin(
        self, game: AnyGame, setup: Setup, veterans: Sequence[Creature], dice: Dice
    ) -> State[World]:
        heroes = veterans or game.begin(setup, dice).world.heroes
        cast = [evolve(one, id=n, place="") for n, one in enumerate((*heroes, *self.npcs), 1)]
        world = World(tuple(cast), {}, ARENA, len(cast) + 1)
        play = engine.Play(game, State(world, (Scene(Free()),)), dice)
        across = combat_setup.across_from(play, ARENA, NOWHERE)
        for one in cast:
            placement.put(play, one.id, ARENA, NOWHERE if one.side == "allies" else across)
        play.run(combat_setup.Begin("enemies" if self.ambush else "allies", ARENA))
        return play.state()

    def run_result(self, view: View) -> bool | None:
        """Says whether the battle was won. A lost one has ended the adventure."""
        return None if view.world.fighting else not view.phase.over

    def arena(self, game: AnyGame) -> AnyGame:
        """Returns the game with its adventure's items and powers, but no places or story."""
        entrance, table = list(OPEN_FIELD.entrance), PLAIN.write(game.content.adventure)
        field = {"id": ARENA, "name": ARENA, "map": OPEN_FIELD.map, "entrance": entrance}
        goods = {key: value for key, value in table.items() if key in _GOODS}
        return game.with_adventure(
            {"format": FORMAT, "name": ARENA, "level": self.level, "location": [field], **goods}
        )


def make_npc(book: Compendium, kind: str) -> Creature:
    return characters.new_npc(book, Placed(kind), 0, "")


def parse_npcs(book: Compendium, spec: str) -> tuple[Creature, ...]:
    """Reads creatures written as `goblin` or `goblin:3`."""
    word, colon, count = spec.partition(":")
    if colon and not (count.isascii() and count.isdigit() and 0 < int(count[:9]) <= MOST_NPCS):
        raise InvalidError(
            _(
                "“{spec}” is not a creature. Write it as goblin:3, with at most {limit}.",
                spec=spec,
                limit=MOST_NPCS,
            )
        )
    kind = look_up(word, {one.id: one.name for one in book.creature}, _("CREATURE"))
    return (make_npc(book, kind),) * int(count or 1)


def rested(one: Creature) -> Creature:
    return evolve(_out_of_battle(one.refreshed()), hp=one.max_hp)


def _out_of_battle(one: Creature) -> Creature:
    return evolve(
        one, effects=(), initiative=0, prone=False, fled=False, hidden=False, bystander=False
    )


def current_encounter(view: View) -> tuple[Creature, ...]:
    """Lists who fights now, or would if the GM began a battle. Only the GM gets any."""
    world = view.world
    if view.seat.role != "gm":
        return ()
    fighters = (world[who] for who in world.fight.order)
    there = fighters if world.fighting else combat_setup.foes_present(view, world.stage)
    return tuple(_out_of_battle(one) for one in there if one.up and not one.hero)


def requested_encounter(
    content: Content, view: View | None, request: EncounterRequest
) -> Encounter:
    """Builds what `dungeons sim --against` or `--table` asks for. `view` is the GM's."""
    highest = content.book.top_level
    if request.level and request.level > highest:
        raise InvalidError(_("The highest level is {limit}.", limit=highest))
    level = request.level or (view.world.leader.level if view else content.adventure.level)
    npcs = [*(current_encounter(view) if view and request.from_table else ())]
    npcs += (one for spec in request.against for one in parse_npcs(content.book, spec))
    return Encounter(tuple(npcs), min(level, highest), request.ambush)
