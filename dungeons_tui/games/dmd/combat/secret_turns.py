"""While the GM plays a creature that the players do not know of, nothing may show it.

Next to a seen NPC in the order, its turn looks like part of that NPC's. Anywhere else a pause
would betray it, so the order moves on at once and two turns are open together: the GM has the
secret one, and the players have the next.
"""

from __future__ import annotations

from collections.abc import Collection

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.map.fog import visible
from dungeons_tui.games.dmd.model.world import Play, World, has_no_gm


def with_public_turn(world: World) -> World:
    return world.with_fight(world.fight.public()) if world.fight.secret else world


def apparent_turn(world: World, seen: Collection[int]) -> int:
    """Returns the creature that has the turn or, if it is unseen, a seen NPC beside it, or 0."""
    turn = world.fight.turn
    if not turn or turn in seen:
        return turn
    order = turns.turn_order(world)
    at = next(n for n, one in enumerate(order) if one.id == turn)
    for side in (reversed(order[:at]), order[at:]):
        one = next((other for other in side if other.up and other.id in seen), None)
        if one and not (one.hero or one.follows):
            return one.id
    return 0


def _would_betray(play: Play, world: World) -> bool:
    one = world.find(world.fight.turn)
    if has_no_gm(play) or not (one and one.up and one.unsuspected):
        return False
    seen = {other.id for other in (*world.heroes, *visible(play, world.fight.place))}
    return not apparent_turn(world, seen) and turns.has_a_known_fighter(world)


def arrange(play: Play) -> bool:
    """Makes a turn secret if it must be, and gives it to the GM. Says whether anything changed."""
    fight, public = play.world.fight, with_public_turn(play.world)
    if _would_betray(play, public):
        fight = public.fight
        if fight.other_turn:
            fight = evolve(fight, owed=(*fight.owed, fight.turn))
        else:
            fight = evolve(fight, other_turn=fight.open_turn())
        play.world = public.with_fight(fight)
        turns.pass_turn(play)
        return True
    if fight.other_turn is None:
        return False
    other = play.world.find(fight.other_turn.who)
    if fight.secret and other and other.up:
        return False
    play.world = play.world.with_fight(fight.swapped())
    return True
