"""Defines the Surface: rest, the shop, and the stair down."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Action, Phase
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.delve.items.finds import refill
from dungeons_tui.games.delve.items.shop import Buy, Recharge, Sell, shop_offers
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.entering_rooms import Enter
from dungeons_tui.games.delve.map.generator import generator_of
from dungeons_tui.games.delve.model.world import ENTRANCE, Play, PlayOrView, View
from dungeons_tui.games.delve.phases.shared_actions import OUT_OF_COMBAT, out_of_combat_offers
from dungeons_tui.games.delve.rules.danger import depth_of
from dungeons_tui.games.delve.rules.hall_of_fame import score
from dungeons_tui.games.delve.rules.healing import rested
from dungeons_tui.games.delve.rules.rumours import hear_of_keeper, more_to_hear
from dungeons_tui.games.delve.text.notes import Note

_ROOMS_A_RUMOUR = 12  # those on the Surface tell more to a party that has seen more


def hear_rumour(play: Play) -> None:
    play.world = evolve(play.world, lair=generator_of(play).lair())
    play.emit(Note("rumour", other=grid.format_spot(play.world.lair)))
    if play.world.depth:
        hear_of_keeper(play)


def _next_depth(now: PlayOrView) -> int:
    """Return the depth of the next dungeon. Depth 0 counts as the first."""
    return min(max(1, now.world.depth) + 1, len(now.content.depth))


def _some_below(view: View) -> Text | None:
    world = view.world
    if any(group.at and world.anyone_up(group) for group in world.groups):
        return _("Somebody is still in the dungeon.")
    return None


@frozen
class Descend(Action):
    verb = Localized("descend", "спуститься")
    title = _("Go down")

    def explain(self, view: View) -> Text:
        if view.world.relic_is_home:
            return _("This dungeon has given up its relic, but not all its gold.")
        return _(
            "Rumour puts the relic and its guardian at {other}.",
            other=grid.format_spot(view.world.lair),
        )

    def run(self, play: Play) -> None:
        play.emit(Note("descended"))
        play.go("down")
        play.then(Enter(ENTRANCE))


@frozen
class Anew(Action):
    verb = Localized("anew", "заново")
    title = _("Seek a new dungeon")

    def refusal(self, view: View) -> Text | None:
        if not view.world.relic_is_home:
            return _("First bring back this dungeon's relic.")
        return _some_below(view)

    def explain(self, view: View) -> Text:
        number = _next_depth(view)
        depth = depth_of(view.content, number)
        where = _("Depth {number}: {name}.", number=number, name=depth.name)
        return join(
            (where, depth.about, _("The old map is put away, with whatever was left in it.")), " "
        )

    def run(self, play: Play) -> None:
        world = play.world
        waiting = tuple(other for other in world.waiting if not other.group.at)
        lost = [who for other in world.waiting if other.group.at for who in other.group.members]
        heroes = tuple(hero for hero in world.heroes if hero.id not in lost)
        play.world = evolve(
            world, dungeon=world.dungeon + 1, rooms={}, unseen={}, waiting=waiting, heroes=heroes
        )
        play.world = evolve(play.world, last_depth=world.depth, depth=_next_depth(play))
        play.world = evolve(play.world, party=play.world.size, keeper="", rumours=0)
        hear_rumour(play)


@frozen
class Retire(Action):
    verb = Localized("retire", "покой")
    title = _("Retire")
    final = True

    def refusal(self, view: View) -> Text | None:
        return (
            _some_below(view)
            if view.world.rooms or view.world.relics
            else _("Not before a first trip.")
        )

    def explain(self, view: View) -> Text:
        points = score(view.content, view.world)
        return _(
            "The campaign ends, and enters the hall of fame with a score of {score}.", score=points
        )

    def run(self, play: Play) -> None:
        play.go("retire with a relic" if play.world.relics else "retire")


@frozen
class Surface(Phase):
    title = _("The Surface")
    verbs = (Descend, Buy, Sell, Recharge, Anew, Retire, *OUT_OF_COMBAT)

    def enter(self, play: Play) -> None:
        relic = play.world.group.relic
        play.world = play.world.in_group(at="", came_from="", relic=False)
        play.emit(Note("surfaced"))
        refill(play)
        play.world = rested(play.content, play.world)
        if relic:
            play.world = evolve(play.world, relics=play.world.relics + 1)
            play.emit(Note("relic-home"))
        world = play.world
        earned = world.explored >= _ROOMS_A_RUMOUR * world.rumours and not world.relic_is_home
        if world.depth and earned and more_to_hear(play):
            hear_of_keeper(play)

    def actions(self, view: View) -> Iterable[Action]:
        yield Descend()
        yield from shop_offers(view)
        yield from out_of_combat_offers(view)
        yield from (Anew(), Retire())
